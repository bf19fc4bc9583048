#include "symbols/symbol_lists.h"

#include "base/cursor.h"
#include "base/input.h"

constexpr int LARGEST_KERNEL_FUNCTION = 1 << 20;

/* A number and the blank after it. strtoull would take a third of the time of reading the kernel's list. */
static bool scan_hex_field(char **text, guint64 *value)
{
    char *start = *text + (g_str_has_prefix(*text, "0x") ? 2 : 0), *at = start;
    for (*value = 0; g_ascii_isxdigit(*at); at++)
        *value = *value << 4 | (guint64)((*at & 0xf) + (*at > '9' ? 9 : 0));
    *text = at + 1;
    return at > start && *at == ' ';
}

static Input *open_list(const char *path)
{
    return path && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? input_open(path, nullptr) : nullptr;
}

/* Lines read "address type name", then a tab and "[module]" outside the kernel proper. Without the right to
 * see them, all addresses are 0. */
static SymbolTable *read_kallsyms(const char *path, const char *module)
{
    SymbolTable *table = symbol_table_new();
    g_autoptr(Input) input = open_list(path);
    guint64 start = 0;
    for (char *line; input && (line = input_line(input, nullptr));) {
        if (!scan_hex_field(&line, &start) || !start)
            continue;
        char type = g_ascii_tolower(*line);
        if ((type != 't' && type != 'w') || line[1] != ' ')
            continue;
        char *name = line + 2, *owner = strchr(name, '\t');
        if (owner)
            *owner++ = '\0';
        if (g_strcmp0(owner, module) == 0 && *name != '$')
            symbol_table_add(table,
                             (Symbol){start, symbol_table_keep(table, name), LARGEST_KERNEL_FUNCTION,
                                      *line == 't' ? BINDING_LOCAL : BINDING_GLOBAL, .is_open_ended = true});
    }
    return table;
}

static char *running_kernel_build_id(void)
{
    g_autofree char *bytes = nullptr;
    gsize size = 0;
    if (!g_file_get_contents("/sys/kernel/notes", &bytes, &size, nullptr))
        return nullptr;
    for (Cursor notes = cursor_over(bytes, size); cursor_left(&notes);) {
        GElf_Nhdr note;
        cursor_copy(&notes, &note, sizeof note);
        const guint8 *owner = cursor_take(&notes, (note.n_namesz + 3ULL) / 4 * 4);
        const guint8 *value = cursor_take(&notes, (note.n_descsz + 3ULL) / 4 * 4);
        if (value && note.n_type == NT_GNU_BUILD_ID && note.n_namesz == 4 && memcmp(owner, "GNU", 4) == 0)
            return build_id_text(value, note.n_descsz);
    }
    return nullptr;
}

static bool is_running(const KernelIdentity *identity)
{
    g_autofree char *running = identity->build_id ? running_kernel_build_id() : nullptr;
    return identity->build_id ? build_id_matches(identity->build_id, running) : identity->is_from_this_system;
}

static Binary *relocated(Binary *kernel, const KernelIdentity *identity)
{
    if (kernel && binary_relocate(kernel, identity->anchor, identity->anchor_address))
        return kernel;
    binary_free(kernel);
    return nullptr;
}

Binary *kernel_open(const KernelIdentity *identity, const char *const *folders)
{
    if (!identity->anchor_address)
        return nullptr;
    /* The cached copy goes first, as the kernel is slow to print its list. */
    g_autofree char *cached = locate_cached(identity->build_id, "kallsyms", folders);
    Binary *kernel = relocated(binary_from_symbols(read_kallsyms(cached, nullptr)), identity);
    if (!kernel && is_running(identity)) {
        g_autoptr(SymbolTable) running = read_kallsyms("/proc/kallsyms", nullptr);
        /* A rebuilt kernel may keep its release name, but one that has not moved is of the same boot. */
        if (identity->build_id ||
            symbol_table_start_of(running, identity->anchor) == identity->anchor_address)
            kernel = relocated(binary_from_symbols(g_steal_pointer(&running)), identity);
    }
    if (!kernel && identity->build_id)
        kernel = relocated(
            binary_open(&(BinaryIdentity){.path = "/boot/vmlinux", .build_id = identity->build_id}, folders),
            identity);
    return kernel;
}

Binary *kernel_open_module(const KernelIdentity *identity, const char *name, guint64 start)
{
    if (!identity->is_from_this_system || !is_running(identity))
        return nullptr;
    g_autoptr(SymbolTable) symbols = read_kallsyms("/proc/kallsyms", name);
    guint32 first = symbol_table_find(symbols, start);
    return first == 0 && symbol_table_at(symbols, first)->start == start
               ? binary_from_symbols(g_steal_pointer(&symbols))
               : nullptr;
}

/* Lines read "address size name". */
static Binary *read_jit_map(const char *folder, guint32 process)
{
    g_autofree char *path = g_strdup_printf("%s/perf-%u.map", folder, process);
    g_autoptr(Input) input = open_list(path);
    if (!input)
        return nullptr;
    SymbolTable *table = symbol_table_new();
    guint64 start = 0, size = 0;
    for (char *line; (line = input_line(input, nullptr));) {
        if (scan_hex_field(&line, &start) && scan_hex_field(&line, &size))
            symbol_table_add(table, (Symbol){start, symbol_table_keep(table, line), MIN(size, G_MAXUINT32),
                                             .binding = BINDING_GLOBAL});
    }
    return binary_from_symbols(table);
}

Binary *jit_open(guint32 process, bool is_from_this_system, const char *const *folders)
{
    Binary *binary = nullptr;
    for (; !binary && folders && *folders; folders++)
        binary = read_jit_map(*folders, process);
    return !binary && is_from_this_system ? read_jit_map("/tmp", process) : binary;
}
