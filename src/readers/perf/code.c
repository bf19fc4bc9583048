#include "readers/perf/code.h"

#include "base/files.h"
#include "readers/perf/tally.h"
#include "symbols/symbolizer.h"

constexpr double LEAST_EXPLAINED_SHARE = 0.01;

typedef enum { CODE_FILE, CODE_JIT, CODE_KERNEL, CODE_KERNEL_MODULE, CODE_OTHER } CodeKind;

typedef struct {
    guint64 offset;
    guint32 site;
} KnownSite;

struct Code {
    CodeSet *set;
    CodeKind kind;
    char *name;            /* of its module */
    MappingRecord mapping; /* the first, with strings that the set owns */

    guint32 module;         /* NONE until it is needed */
    Symbolizer *symbolizer; /* nullptr until it is needed */
    Binary *binary;         /* the symbolizer's; nullptr if none was found */
    const char *build_id;
    Unwinder *unwinder;
    GArray *sites;
    Index site_index;
};

struct CodeSet {
    Builder *builder;
    const Header *header;
    const LoadOptions *options;
    gint64 written;     /* when the recording was, in microseconds since 1970 */
    GPtrArray *folders; /* the user's and the recording's own, ending with nullptr */
    GPtrArray *codes;
    GHashTable *by_identity;
    GStringChunk *texts;
    GArray *lineless_sites; /* by function, plus one */
    Code *kernel, *unmapped;
};

static void code_free(void *data)
{
    Code *code = data;
    unwinder_free(code->unwinder);
    symbolizer_free(code->symbolizer);
    g_array_unref(code->sites);
    index_clear(&code->site_index);
    g_free(code->name);
    g_free(code);
}

CodeSet *code_set_new(Builder *builder, const Header *header, const LoadOptions *options, const char *path)
{
    CodeSet *set = g_new(CodeSet, 1);
    *set = (CodeSet){.builder = builder,
                     .header = header,
                     .options = options,
                     .written = identity_time_of_writing(path),
                     .folders = g_ptr_array_new_with_free_func(g_free),
                     .codes = g_ptr_array_new_with_free_func(code_free),
                     .by_identity = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
                     .texts = g_string_chunk_new(4096),
                     .lineless_sites = g_array_new(false, true, sizeof(guint32))};
    for (const char *const *folder = options->symbol_paths; folder && *folder; folder++)
        g_ptr_array_add(set->folders, g_strdup(*folder));
    g_ptr_array_add(set->folders, g_path_get_dirname(path));
    g_ptr_array_add(set->folders, nullptr);
    set->unmapped = code_set_add(set, &(MappingRecord){.path = "[unknown]"});
    return set;
}

void code_set_free(CodeSet *set)
{
    g_ptr_array_unref(set->folders);
    g_ptr_array_unref(set->codes);
    g_hash_table_unref(set->by_identity);
    g_string_chunk_free(set->texts);
    g_array_unref(set->lineless_sites);
    g_free(set);
}

static CodeKind kind_of(const MappingRecord *mapping)
{
    static const char *const anonymous[] = {
        "//anon", "/dev/zero", "/anon_hugepage", "/memfd:", "/SYSV", "[heap]", "[stack", "[anon:"};
    const char *path = mapping->path;
    if (mapping->is_kernel)
        return g_str_has_prefix(path, "[kernel.") ? CODE_KERNEL : CODE_KERNEL_MODULE;
    for (size_t i = 0; i < G_N_ELEMENTS(anonymous); i++) {
        if (g_str_has_prefix(path, anonymous[i]))
            return CODE_JIT;
    }
    /* A 32-bit process has another vdso than ours. */
    bool is_vdso = g_str_equal(path, "[vdso]") && mapping->start > G_MAXUINT32;
    return *path != '[' || is_vdso ? CODE_FILE : CODE_OTHER;
}

/* As perf shows them. */
static char *module_name(const MappingRecord *mapping, CodeKind kind)
{
    const char *path = mapping->path;
    if (kind == CODE_KERNEL)
        return g_strdup(KERNEL_NAME);
    if (kind == CODE_JIT)
        return g_strdup_printf("[JIT] tid %u", mapping->process);
    if (kind == CODE_KERNEL_MODULE && *path == '/') {
        const char *name = strrchr(path, '/') + 1;
        return g_strdelimit(g_strdup_printf("[%.*s]", (int)strcspn(name, "."), name), "-", '_');
    }
    return g_strndup(path, strlen(path) - (g_str_has_suffix(path, " (deleted)") ? strlen(" (deleted)") : 0));
}

Code *code_set_add(CodeSet *set, const MappingRecord *mapping)
{
    CodeKind kind = kind_of(mapping);
    g_autofree char *name = module_name(mapping, kind);
    g_autofree char *identity = kind == CODE_JIT
                                    ? g_strdup(name)
                                    : g_strdup_printf("%d %s %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %s",
                                                      kind, name, mapping->inode, mapping->generation,
                                                      mapping->build_id ? mapping->build_id : "");
    Code *code = g_hash_table_lookup(set->by_identity, identity);
    if (code)
        return code;
    code = g_new(Code, 1);
    *code = (Code){set,      kind, g_steal_pointer(&name),
                   *mapping, NONE, .sites = g_array_new(false, false, sizeof(KnownSite))};
    code->mapping.path = kind == CODE_FILE ? code->name : g_string_chunk_insert(set->texts, mapping->path);
    code->mapping.build_id =
        mapping->build_id ? g_string_chunk_insert(set->texts, mapping->build_id) : nullptr;
    g_ptr_array_add(set->codes, code);
    g_hash_table_insert(set->by_identity, g_steal_pointer(&identity), code);
    set->kernel = kind == CODE_KERNEL ? code : set->kernel;
    return code;
}

Code *code_set_unmapped(CodeSet *set)
{
    return set->unmapped;
}

bool code_is_file(const Code *code)
{
    return code->kind == CODE_FILE;
}

static void open_binary(Code *code)
{
    const CodeSet *set = code->set;
    const char *const *folders = (const char *const *)set->folders->pdata;
    KernelIdentity kernel = identity_of_kernel(set->header, set->kernel ? &set->kernel->mapping : nullptr);
    if (code->kind == CODE_FILE) {
        BinaryIdentity identity = identity_of_file(set->header, set->written, &code->mapping);
        code->build_id = builder_text(set->builder, identity.build_id);
        code->binary = binary_open(&identity, folders);
    } else if (code->kind == CODE_KERNEL) {
        code->build_id = builder_text(set->builder, kernel.build_id);
        code->binary = kernel_open(&kernel, folders);
    } else if (code->kind == CODE_KERNEL_MODULE && *code->name == '[') {
        code->binary = kernel_open_module(&kernel, code->name, code->mapping.start);
    } else if (code->kind == CODE_JIT) {
        code->binary = jit_open(code->mapping.process, kernel.is_from_this_system, folders);
    }
    if (code->binary && binary_build_id(code->binary))
        code->build_id = builder_text(set->builder, binary_build_id(code->binary));
}

guint32 code_module(Code *code)
{
    if (code->module == NONE)
        code->module = builder_module(code->set->builder, code->name);
    return code->module;
}

static Symbolizer *symbolizer_of(Code *code)
{
    if (code->symbolizer)
        return code->symbolizer;
    Builder *builder = code->set->builder;
    guint32 module = code_module(code);
    open_binary(code);
    profile_module(builder_profile(builder), module)->build_id = code->build_id;
    code->symbolizer =
        symbolizer_new(builder, module, code->binary, (code->set->options->needs & NEED_SOURCE) != 0);
    return code->symbolizer;
}

guint32 code_function(Code *code, guint64 offset)
{
    guint32 function = symbolizer_function(symbolizer_of(code), offset);
    if (code->kind == CODE_KERNEL_MODULE) /* its name does not show it */
        profile_function(builder_profile(code->set->builder), function)->category = CATEGORY_KERNEL;
    return function;
}

static bool is_offset(const void *offset, guint32 position, const void *sites)
{
    return g_array_index((const GArray *)sites, KnownSite, position).offset == *(const guint64 *)offset;
}

static guint32 lineless_site(CodeSet *set, guint32 function)
{
    if (function >= set->lineless_sites->len)
        g_array_set_size(set->lineless_sites, function + 1);
    guint32 *site = &g_array_index(set->lineless_sites, guint32, function);
    if (!*site)
        *site = builder_site(set->builder, (Site){nullptr, 0, function, NONE}) + 1;
    return *site - 1;
}

guint32 code_site(Code *code, guint64 offset, guint32 function)
{
    if (!code->binary || !binary_dwarf(code->binary))
        return lineless_site(code->set, function);
    guint32 hash = hash_number(0, offset);
    guint32 found = index_find(&code->site_index, hash, is_offset, &offset, code->sites);
    if (found != NONE)
        return g_array_index(code->sites, KnownSite, found).site;
    KnownSite known = {offset, symbolizer_site(code->symbolizer, offset)};
    index_add(&code->site_index, hash, code->sites->len);
    g_array_append_val(code->sites, known);
    return known.site;
}

UnwindStep code_unwind(Code *code, guint64 offset, MachineState *state)
{
    symbolizer_of(code);
    if (!code->binary)
        return UNWIND_LOST;
    if (!code->unwinder)
        code->unwinder = unwinder_new(code->binary);
    return unwinder_step(code->unwinder, offset, state);
}

typedef enum { CAUSE_JIT, CAUSE_KERNEL, CAUSE_STRIPPED, CAUSE_MISSING, CAUSE_UNPROVED, CAUSE_COUNT } Cause;

static Cause cause_of_namelessness(const Code *code)
{
    if (code->kind != CODE_FILE)
        return code->kind == CODE_JIT ? CAUSE_JIT : CAUSE_KERNEL;
    return code->binary ? CAUSE_STRIPPED : code->build_id ? CAUSE_MISSING : CAUSE_UNPROVED;
}

/* The notices hold no figures, so that those of a thousand ranks are one. */
static void explain(CodeSet *set, Cause cause, double *nameless_shares)
{
    static const char *const texts[CAUSE_COUNT] = {
        "Code that was compiled while the program ran has no names. Have the runtime write perf-PID.map, and "
        "put that beside the recording.",
        "Kernel code has no names, as the recorded kernel's symbols cannot be read here. Make a snapshot on "
        "the machine that recorded it, with kernel.kptr_restrict set to 0.",
        "has no names, as the symbols are stripped. Install the debug symbols, or give the folder of the "
        "debug files with --symbols.",
        "has no names, as the recorded build is not here or has been rebuilt. Give the folder of a copy with "
        "--symbols, or make a snapshot right after recording.",
        "has no names, as the file is gone or has changed, and its build id was not recorded. Record with "
        "--buildid-mmap, or make a snapshot right after recording.",
    };
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < set->codes->len; i++) {
        const Code *code = set->codes->pdata[i];
        if (code->symbolizer && code->kind != CODE_OTHER && cause_of_namelessness(code) == cause &&
            nameless_shares[code->module] >= LEAST_EXPLAINED_SHARE) {
            g_ptr_array_add(names, (char *)profile_module(builder_profile(set->builder), code->module)->name);
            nameless_shares[code->module] = 0;
        }
    }
    if (!names->len)
        return;
    sort_naturally(names);
    g_ptr_array_add(names, nullptr);
    g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
    if (cause < CAUSE_STRIPPED)
        builder_add_notice(set->builder, "%s", texts[cause]);
    else
        builder_add_notice(set->builder, "Code in %s %s", list, texts[cause]);
}

void code_set_explain(CodeSet *set)
{
    const Profile *profile = builder_profile(set->builder);
    g_autofree double *shares = tally_function_shares(profile);
    g_autofree double *nameless_shares = g_new0(double, profile->modules->len);
    for (guint32 i = 0; i < profile->functions->len; i++) {
        if (g_str_equal(profile_function(profile, i)->name, UNKNOWN_FUNCTION))
            nameless_shares[profile_function(profile, i)->module] = shares[i];
    }
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        explain(set, cause, nameless_shares);
}
