#include "symbols/symbolizer.h"

#include "symbols/demangle.h"
#include "symbols/outlined.h"
#include "symbols/source_function.h"

#include <dwarf.h>

/* Comments and blank lines have no code, but should not split a range. */
constexpr int LONGEST_GAP_IN_RANGE = 10;
constexpr int DEEPEST_CONSTRUCT = 16;

/* Samples crowd into few parts of the code, so each part of 2^PART_BITS bytes keeps its last answer. */
constexpr int PART_BITS = 9;
constexpr int MOST_PARTS = 1 << 14;

typedef struct {
    guint64 offset;
    guint32 size, function;
} Answer;

struct Symbolizer {
    Builder *builder;
    guint32 module;
    Binary *binary;
    SymbolTable *symbols;
    bool with_source;
    DebugInfo *info; /* these two are made on first use */
    OutlinedUses *outlined_uses;

    Answer *answers;
    guint32 part_mask;
    guint32 nameless;
    guint32 *function_of_symbol;  /* plus one; 0 until it is asked for */
    GHashTable *symbol_functions; /* the set of those */
};

Symbolizer *symbolizer_new(Builder *builder, guint32 module, Binary *binary, bool with_source)
{
    binary = binary ? binary : binary_from_symbols(symbol_table_new());
    Symbolizer *symbolizer = g_new(Symbolizer, 1);
    *symbolizer = (Symbolizer){
        .builder = builder,
        .module = module,
        .binary = binary,
        .symbols = binary_symbols(binary),
        .with_source = with_source,
        .nameless = NONE,
        .function_of_symbol = g_new0(guint32, symbol_table_count(binary_symbols(binary))),
        .symbol_functions = g_hash_table_new(nullptr, nullptr),
    };
    while (symbolizer->part_mask < MIN(MOST_PARTS - 1, symbol_table_count(symbolizer->symbols)))
        symbolizer->part_mask = 2 * symbolizer->part_mask + 1;
    symbolizer->answers = g_new0(Answer, symbolizer->part_mask + 1);
    return symbolizer;
}

void symbolizer_free(Symbolizer *symbolizer)
{
    if (!symbolizer)
        return;
    debug_info_free(symbolizer->info);
    outlined_uses_free(symbolizer->outlined_uses);
    binary_free(symbolizer->binary);
    g_free(symbolizer->function_of_symbol);
    g_free(symbolizer->answers);
    g_hash_table_unref(symbolizer->symbol_functions);
    g_free(symbolizer);
}

static DebugInfo *debug_info(Symbolizer *symbolizer)
{
    if (!symbolizer->info)
        symbolizer->info = debug_info_new(binary_dwarf(symbolizer->binary));
    return symbolizer->info;
}

static const Symbol *symbol_starting_at(Symbolizer *symbolizer, guint64 address, guint32 *position)
{
    *position = address ? symbol_table_find(symbolizer->symbols, address) : NONE;
    const Symbol *symbol = *position == NONE ? nullptr : symbol_table_at(symbolizer->symbols, *position);
    return symbol && symbol->start == address ? symbol : nullptr;
}

static Scope *scope_of_symbol(Symbolizer *symbolizer, const Symbol *symbol)
{
    Scope *scope = debug_info_scope_at(debug_info(symbolizer), symbol->start);
    while (scope && scope->tag != DW_TAG_subprogram)
        scope = scope->outer;
    return scope;
}

/* libiberty cannot read how clang mangles constrained and dependent template parameters, so DWARF names such
 * a function. `suffix` is that of a clone, or empty. nullptr if DWARF cannot. */
static char *name_from_source(Symbolizer *symbolizer, const Symbol *symbol, const char *suffix)
{
    bool is_wanted = is_mangled_cplusplus(symbol->name) && !is_outlined(symbol->name);
    Scope *scope = is_wanted ? scope_of_symbol(symbolizer, symbol) : nullptr;
    g_autofree char *name = scope ? source_function_name(symbolizer->info, scope) : nullptr;
    return name && *suffix ? g_strdup_printf("%s [clone %s]", name, suffix) : g_steal_pointer(&name);
}

/* "solve" for "solve.constprop.0". */
static char *name_without_clone(Symbolizer *symbolizer, const Symbol *symbol)
{
    g_autofree char *plain = g_strndup(symbol->name, strcspn(symbol->name, "."));
    char *name = demangle(plain);
    name = name ? name : name_from_source(symbolizer, symbol, "");
    return name ? name : g_steal_pointer(&plain);
}

/* A symbol is the surest spelling, even that of a clone. */
static char *name_of_scope(Symbolizer *symbolizer, Scope *scope)
{
    guint32 position = NONE;
    const Symbol *symbol =
        symbol_starting_at(symbolizer, (scope->copy ? scope->copy : scope)->entry, &position);
    return symbol && !is_outlined(symbol->name) ? name_without_clone(symbolizer, symbol)
                                                : source_function_name(symbolizer->info, scope);
}

/* clang wraps an OpenMP body in further functions, and inlines it there. The source has only one. */
static Scope *skip_inlined_bodies(Scope *scope)
{
    while (scope && scope->tag == DW_TAG_inlined_subroutine && is_clang_outlined(dwarf_diename(&scope->die)))
        scope = scope->outer;
    return scope;
}

static char *name_of_clang_parent(Symbolizer *symbolizer, const Symbol *body)
{
    if (!symbolizer->outlined_uses)
        symbolizer->outlined_uses = outlined_uses_new(symbolizer->binary);
    for (guint depth = 0; depth < DEEPEST_CONSTRUCT; depth++) {
        guint64 use = outlined_uses_find(symbolizer->outlined_uses, body->start);
        guint32 user = use ? symbol_table_find(symbolizer->symbols, use) : NONE;
        if (user == NONE)
            break;
        Scope *scope = skip_inlined_bodies(debug_info_scope_at(symbolizer->info, use));
        if (scope && scope->tag == DW_TAG_inlined_subroutine)
            return name_of_scope(symbolizer,
                                 debug_info_follow(symbolizer->info, scope, DW_AT_abstract_origin));
        body = symbol_table_at(symbolizer->symbols, user);
        if (!is_clang_outlined(body->name))
            return name_without_clone(symbolizer, body);
    }
    return nullptr;
}

static void describe(Symbolizer *symbolizer, guint32 function, Scope *scope)
{
    Builder *builder = symbolizer->builder;
    SourceLine start = source_function_start(symbolizer->info, scope);
    builder_locate(builder, function, start.file, start.line);
    Scope *parent = source_function_parent(symbolizer->info, scope);
    g_autofree char *parent_name = parent ? name_of_scope(symbolizer, parent) : nullptr;
    Function *described = profile_function(builder_profile(builder), function);
    described->parent = builder_text(builder, parent_name);
    described->producer = builder_text(builder, debug_info_producer(scope));
}

static int compare_lines(gconstpointer first, gconstpointer second)
{
    const SourceLine *a = first, *b = second;
    int order = a->file == b->file ? 0 : strcmp(a->file, b->file);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

static void add_ranges(Symbolizer *symbolizer, guint32 function, const Symbol *symbol)
{
    g_autoptr(GArray) array = debug_info_lines(symbolizer->info, symbol->start, symbol->start + symbol->size);
    g_array_sort(array, compare_lines);
    const SourceLine *lines = (const SourceLine *)(void *)array->data;
    for (guint first = 0, next = 1; first < array->len; next++) {
        if (next < array->len && g_str_equal(lines[next].file, lines[first].file) &&
            lines[next].line - lines[next - 1].line <= LONGEST_GAP_IN_RANGE)
            continue;
        builder_add_range(symbolizer->builder, function, lines[first].file, lines[first].line,
                          lines[next - 1].line);
        first = next;
    }
}

static void add_source(Symbolizer *symbolizer, guint32 function, const Symbol *symbol)
{
    Scope *scope = scope_of_symbol(symbolizer, symbol);
    if (scope) {
        describe(symbolizer, function, scope);
    } else { /* assembly code has only lines */
        SourceLine start = debug_info_line_at(symbolizer->info, symbol->start);
        builder_locate(symbolizer->builder, function, start.file, start.line);
    }
    add_ranges(symbolizer, function, symbol);
    g_autofree char *parent =
        is_clang_outlined(symbol->name) ? name_of_clang_parent(symbolizer, symbol) : nullptr;
    if (parent)
        profile_function(builder_profile(symbolizer->builder), function)->parent =
            builder_text(symbolizer->builder, parent);
}

/* Demangling drops what tells a Rust function's instances apart, and a deleting destructor from the other. */
static bool loses_identity(const char *symbol, const char *demangled)
{
    size_t length = strcspn(symbol, "@"), hash_length = strlen("17h0123456789abcdefE");
    return demangled && (g_str_has_suffix(symbol, "D0Ev") ||
                         (length > hash_length && g_str_has_prefix(symbol + length - hash_length, "17h")));
}

/* The binary decides which functions get an id, and not the samples, so that all ranks agree. */
static guint32 add_symbol(Symbolizer *symbolizer, guint32 position)
{
    const Symbol *symbol = symbol_table_at(symbolizer->symbols, position);
    g_autofree char *demangled = demangle(symbol->name);
    if (!demangled)
        demangled = name_from_source(symbolizer, symbol, strchrnul(symbol->name, '.'));
    const char *name = demangled ? demangled : symbol->name;
    guint32 function = NONE;
    if (!loses_identity(symbol->name, demangled) && !symbol_table_has_namesake(symbolizer->symbols, position))
        function = builder_function(symbolizer->builder, symbolizer->module, name, nullptr);
    /* A JIT compiles one function many times. */
    bool is_taken = function != NONE && binary_elf(symbolizer->binary) &&
                    !g_hash_table_add(symbolizer->symbol_functions, GUINT_TO_POINTER(function));
    if (function == NONE || is_taken) {
        g_autofree char *id = g_strdup_printf("0x%" G_GINT64_MODIFIER "x", symbol->start);
        function = builder_function(symbolizer->builder, symbolizer->module, name, id);
    }
    /* Only the source shows which loop an OpenMP body is. */
    if (symbolizer->with_source || is_outlined(name))
        add_source(symbolizer, function, symbol);
    return function;
}

static guint32 function_of_symbol(Symbolizer *symbolizer, guint32 position)
{
    if (!symbolizer->function_of_symbol[position])
        symbolizer->function_of_symbol[position] = add_symbol(symbolizer, position) + 1;
    return symbolizer->function_of_symbol[position] - 1;
}

static Answer look_up(Symbolizer *symbolizer, guint64 offset)
{
    guint64 address = 0;
    Stretch stretch = {0, 1};
    guint32 position = binary_address(symbolizer->binary, offset, &address)
                           ? symbol_table_find_stretch(symbolizer->symbols, address, &stretch)
                           : NONE;
    if (position == NONE && symbolizer->nameless == NONE)
        symbolizer->nameless = builder_function(symbolizer->builder, symbolizer->module, nullptr, nullptr);
    /* Beyond the part, offsets may belong to another segment. */
    guint64 part_size = 1 << PART_BITS, before = MIN(address - stretch.start, offset % part_size);
    return (Answer){offset - before, MIN(before + MIN(stretch.end - address, part_size), part_size),
                    position == NONE ? symbolizer->nameless : function_of_symbol(symbolizer, position)};
}

guint32 symbolizer_function(Symbolizer *symbolizer, guint64 offset)
{
    Answer *answer = &symbolizer->answers[offset >> PART_BITS & symbolizer->part_mask];
    if (offset - answer->offset >= answer->size)
        *answer = look_up(symbolizer, offset);
    return answer->function;
}

static guint32 add_inlined(Symbolizer *symbolizer, Scope *origin)
{
    guint32 position = NONE;
    const Symbol *symbol =
        symbol_starting_at(symbolizer, (origin->copy ? origin->copy : origin)->entry, &position);
    if (symbol && !strchr(symbol->name + 1, '.'))
        return function_of_symbol(symbolizer, position);
    g_autofree char *name = name_of_scope(symbolizer, origin);
    SourceLine start = source_function_start(symbolizer->info, origin);
    g_autofree char *file = start.file ? g_path_get_basename(start.file) : nullptr;
    g_autofree char *id =
        file && source_function_is_static(origin) ? g_strdup_printf("%s:%u", file, start.line) : nullptr;
    guint32 function = builder_function(symbolizer->builder, symbolizer->module, name, id);
    if (name && !profile_function(builder_profile(symbolizer->builder), function)->file)
        describe(symbolizer, function, origin);
    return function;
}

/* The site of `line`, which is in the code of `scope`. */
static guint32 add_site(Symbolizer *symbolizer, guint32 host, Scope *scope, SourceLine line)
{
    scope = skip_inlined_bodies(scope);
    Site site = {builder_text(symbolizer->builder, line.file), line.line, host, NONE};
    if (scope && scope->tag == DW_TAG_inlined_subroutine) {
        Scope *origin = debug_info_follow(symbolizer->info, scope, DW_AT_abstract_origin);
        if (!origin->mark)
            origin->mark = add_inlined(symbolizer, origin) + 1;
        site.function = origin->mark - 1;
        site.caller = add_site(symbolizer, host, scope->outer, debug_info_called_at(symbolizer->info, scope));
    }
    return builder_site(symbolizer->builder, site);
}

guint32 symbolizer_site(Symbolizer *symbolizer, guint64 offset)
{
    guint32 host = symbolizer_function(symbolizer, offset);
    guint64 address = 0;
    if (host == symbolizer->nameless || !binary_address(symbolizer->binary, offset, &address))
        return add_site(symbolizer, host, nullptr, (SourceLine){});
    DebugInfo *info = debug_info(symbolizer);
    return add_site(symbolizer, host, debug_info_scope_at(info, address), debug_info_line_at(info, address));
}
