#include "symbols/binary.h"

#include <link.h>
#include <sys/auxv.h>

typedef struct {
    guint64 offset, size, address;
} Segment;

struct Binary {
    Elf *elf, *debug_file;
    char *image; /* of the vdso */
    char *build_id;
    GArray *segments;
    SymbolTable *symbols;
    Dwarf *dwarf;
    bool dwarf_was_tried;
};

static void set_only_segment(Binary *binary, Segment segment)
{
    g_array_append_val(g_array_set_size(binary->segments, 0), segment);
}

Binary *binary_from_symbols(SymbolTable *symbols)
{
    Binary *binary = g_new0(Binary, 1);
    binary->symbols = symbols;
    binary->segments = g_array_new(false, false, sizeof(Segment));
    set_only_segment(binary, (Segment){0, G_MAXUINT64, 0});
    return binary;
}

void binary_free(Binary *binary)
{
    if (!binary)
        return;
    dwarf_end(binary->dwarf);
    elf_end(binary->debug_file);
    elf_end(binary->elf);
    symbol_table_free(binary->symbols);
    g_array_unref(binary->segments);
    g_free(binary->build_id);
    g_free(binary->image);
    g_free(binary);
}

/* Every process under one kernel has the same vdso, unless it is a 32-bit one. */
static Elf *open_own_vdso(Binary *binary, const BinaryIdentity *identity)
{
    const ElfW(Ehdr) *header = (const ElfW(Ehdr) *)getauxval(AT_SYSINFO_EHDR);
    if (!header)
        return nullptr;
    size_t size = header->e_shoff + (size_t)header->e_shnum * header->e_shentsize;
    binary->image = memcpy(g_malloc(size), header, size);
    g_autoptr(Elf) elf = elf_file_from_memory(binary->image, size);
    g_autofree char *build_id = elf ? elf_file_build_id(elf) : nullptr;
    bool is_same =
        identity->build_id ? build_id_matches(identity->build_id, build_id) : identity->is_from_this_system;
    return is_same ? g_steal_pointer(&elf) : nullptr;
}

/* A debug file keeps a segment's address but not its offset. A mapping of the whole segment gives that. */
static bool place_by_mapping(Segment *segment, const BinaryIdentity *identity)
{
    for (guint64 page = 4 << 10; page <= 64 << 10; page *= 4) {
        guint64 lead = segment->address % page;
        if ((lead + segment->size + page - 1) / page * page == identity->mapped_size) {
            segment->offset = identity->mapped_offset + lead;
            return true;
        }
    }
    return false;
}

static void read_segments(Binary *binary, const BinaryIdentity *identity)
{
    GElf_Shdr text = {};
    bool has_code = elf_file_section(binary->elf, ".text", &text) || !elf_nextscn(binary->elf, nullptr);
    g_array_set_size(binary->segments, 0);
    GElf_Phdr header;
    for (int i = 0; gelf_getphdr(binary->elf, i, &header); i++) {
        Segment segment = {header.p_offset, header.p_memsz, header.p_vaddr};
        if (header.p_type == PT_LOAD && header.p_flags & PF_X &&
            (has_code || place_by_mapping(&segment, identity)))
            g_array_append_val(binary->segments, segment);
    }
}

Binary *binary_open(const BinaryIdentity *identity, const char *const *folders)
{
    g_autoptr(Binary) binary = binary_from_symbols(symbol_table_new());
    if (g_str_equal(identity->path, "[vdso]"))
        binary->elf = open_own_vdso(binary, identity);
    if (!binary->elf)
        binary->elf = locate_binary(identity, folders);
    if (!binary->elf)
        return nullptr;
    binary->build_id = elf_file_build_id(binary->elf);
    if (!elf_file_has_dwarf(binary->elf))
        binary->debug_file = locate_debug_file(binary->elf, identity->path, folders);
    read_segments(binary, identity);
    if (!elf_file_add_symbols(binary->elf, ".symtab", binary->symbols) &&
        !(binary->debug_file && elf_file_add_symbols(binary->debug_file, ".symtab", binary->symbols)))
        elf_file_add_symbols(binary->elf, ".dynsym", binary->symbols);
    elf_file_add_stubs(binary->elf, binary->symbols);
    return g_steal_pointer(&binary);
}

bool binary_relocate(Binary *binary, const char *symbol, guint64 address)
{
    guint64 start = symbol_table_start_of(binary->symbols, symbol);
    set_only_segment(binary, (Segment){0, G_MAXUINT64, start - address});
    return start != 0;
}

bool binary_address(const Binary *binary, guint64 offset, guint64 *address)
{
    for (guint i = 0; i < binary->segments->len; i++) {
        const Segment *segment = &g_array_index(binary->segments, Segment, i);
        if (offset - segment->offset < segment->size) {
            *address = offset - segment->offset + segment->address;
            return true;
        }
    }
    return false;
}

SymbolTable *binary_symbols(const Binary *binary)
{
    return binary->symbols;
}

const char *binary_build_id(const Binary *binary)
{
    return binary->build_id;
}

Elf *binary_elf(const Binary *binary)
{
    return binary->elf;
}

/* libdw 0.188 reads past a string table that lacks its last NUL. It has unpacked the sections by now. */
static bool has_whole_strings(Elf *elf)
{
    static const char *const tables[] = {".debug_str", ".debug_line_str", ".zdebug_str", ".zdebug_line_str"};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        const Elf_Data *data = elf_getdata(elf_file_section(elf, tables[i], nullptr), nullptr);
        if (data && data->d_buf && data->d_size && ((const char *)data->d_buf)[data->d_size - 1])
            return false;
    }
    return true;
}

Dwarf *binary_dwarf(Binary *binary)
{
    if (binary->elf && !binary->dwarf_was_tried) {
        Elf *elf = binary->debug_file ? binary->debug_file : binary->elf;
        binary->dwarf = dwarf_begin_elf(elf, DWARF_C_READ, nullptr);
        if (binary->dwarf && !has_whole_strings(elf)) {
            dwarf_end(binary->dwarf);
            binary->dwarf = nullptr;
        }
    }
    binary->dwarf_was_tried = true;
    return binary->dwarf;
}
