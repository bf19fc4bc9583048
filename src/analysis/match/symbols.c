/* Finds the distinct names of all profiles, parses each, and sorts them into families. */
#include "analysis/match/private.h"
#include "symbols/demangle.h"
#include "symbols/names/module_names.h"
#include "symbols/names/name_key.h"
#include "symbols/names/outlined.h"

constexpr int BATCH_SIZE = 64;
constexpr int CACHE_LINE = 64;

static const char *fold(Matching *matching, const char *name, bool is_in_libc, guint *folds)
{
    g_autofree char *folded = canonical_name(name, is_in_libc, folds);
    return folded ? text_pool_add(&matching->texts, folded) : name;
}

static void parse_body(Matching *matching, Symbol *symbol, const Outlined *body)
{
    /* A parent that is still mangled here is one that only DWARF can name. */
    bool is_named = body->parent_length && !(symbol->stated_parent && is_mangled_cplusplus(body->parent));
    const char *parent = is_named ? matching_printf(matching, "%.*s", (int)body->parent_length, body->parent)
                                  : symbol->stated_parent;
    guint ignored = 0;
    symbol->kind = parent ? CODE_BODY : CODE_ORPHAN;
    symbol->subject = parent ? fold(matching, parent, false, &ignored) : "";
    symbol->scheme = body->scheme;
    symbol->line = body->line;
    symbol->is_inner = body->is_inner;
}

static void parse_symbol(Matching *matching, Symbol *symbol, const Module *module)
{
    bool is_exact = matching->study->settings.exact_names;
    symbol->subject = symbol->canonical = symbol->spelling;
    if (canonical_is_unknown(symbol->spelling, module->name)) {
        symbol->kind = is_exact ? CODE_NAMED : CODE_UNKNOWN;
        symbol->subject = symbol->canonical = is_exact ? symbol->spelling : UNKNOWN_FUNCTION;
        symbol->folds = JOINED_UNKNOWN;
        return;
    }
    if (is_exact)
        return;
    symbol->subject = symbol->canonical =
        fold(matching, symbol->spelling, module_name_is_libc(module->name), &symbol->folds);
    Outlined body;
    Closure closure;
    if (outlined_parse(symbol->canonical, &body))
        parse_body(matching, symbol, &body);
    if (name_find_closure(symbol->subject, symbol->subject + strlen(symbol->subject), &closure)) {
        symbol->ordinal = closure.ordinal;
        symbol->scheme = symbol->kind ? symbol->scheme : closure.scheme;
        symbol->kind = symbol->kind ? symbol->kind : CODE_LOCAL;
    } else if (!symbol->kind) {
        symbol->scheme = g_str_has_suffix(symbol->canonical, "_");
    }
}

static bool is_symbol(const void *key, guint32 position, const void *matching)
{
    const Symbol *a = key, *b = matching_symbol((const Matching *)matching, position);
    return a->module == b->module && g_str_equal(a->spelling, b->spelling) &&
           g_strcmp0(a->stated_parent, b->stated_parent) == 0;
}

static bool is_any(const void *, guint32, const void *)
{
    return true;
}

/* With many runs, waiting for memory takes most of the time. So a batch's symbols are guessed from their
 * hashes and fetched together, before any name is compared. */
static void hash_batch(const Matching *matching, const Column *column, const Index *index, guint first,
                       guint count, guint32 *hashes)
{
    guint32 guesses[BATCH_SIZE];
    for (guint i = 0; i < count; i++) {
        const Function *function = profile_function(column->profile, first + i);
        hashes[i] = hash_text(
            hash_bytes(column->module_items[function->module], function->name, strlen(function->name)),
            function->parent);
    }
    for (guint i = 0; i < count; i++) {
        guesses[i] = index_find(index, hashes[i], is_any, nullptr, nullptr);
        if (guesses[i] != NONE)
            __builtin_prefetch(matching_symbol(matching, guesses[i]));
    }
    for (guint i = 0; i < count; i++) {
        if (guesses[i] == NONE)
            continue;
        __builtin_prefetch(matching_symbol(matching, guesses[i])->spelling);
        __builtin_prefetch(matching_symbol(matching, guesses[i])->spelling + CACHE_LINE);
    }
}

static void find_symbols(Matching *matching, Column *column, Index *index)
{
    const Profile *profile = column->profile;
    guint32 hashes[BATCH_SIZE];
    column->symbols = g_new(guint32, profile->functions->len);
    for (guint at = 0; at < profile->functions->len; at++) {
        if (at % BATCH_SIZE == 0)
            hash_batch(matching, column, index, at, MIN(BATCH_SIZE, profile->functions->len - at), hashes);
        const Function *function = profile_function(profile, at);
        Symbol symbol = {.spelling = function->name,
                         .stated_parent = function->parent,
                         .module = column->module_items[function->module]};
        column->symbols[at] = index_find(index, hashes[at % BATCH_SIZE], is_symbol, &symbol, matching);
        if (column->symbols[at] != NONE)
            continue;
        parse_symbol(matching, &symbol, profile_module(profile, function->module));
        column->symbols[at] = matching->symbols->len;
        index_add(index, hashes[at % BATCH_SIZE], matching->symbols->len);
        g_array_append_val(matching->symbols, symbol);
    }
}

static const char *make_key(Matching *matching, GString *buffer, const Symbol *symbol, KeyKind kind)
{
    const Settings *settings = &matching->study->settings;
    /* One profile spells each function in one way. */
    if (settings->exact_names ||
        (matching->column_count == 1 && symbol->kind == CODE_NAMED && !settings->inlined))
        return text_pool_add(&matching->texts, symbol->canonical);
    name_key(buffer, symbol->subject, kind);
    return text_pool_add(&matching->texts, buffer->str);
}

/* A table of the one value that a key has been offered, which forgets a key that was offered two. */
static void offer(GHashTable *offers, const void *key, const void *value)
{
    gpointer known = nullptr;
    bool is_known = g_hash_table_lookup_extended(offers, key, nullptr, &known);
    g_hash_table_insert(offers, (gpointer)key, !is_known || known == value ? (gpointer)value : nullptr);
}

/* Some profilers print no parameters. Their "step" is "step(int)" unless that has an overload. */
static void complete_bare_keys(Matching *matching, GString *buffer, const char **keys)
{
    g_autoptr(GHashTable) full_keys = g_hash_table_new(nullptr, nullptr);
    for (guint i = 0; i < matching->symbols->len; i++) {
        const char *bare = make_key(matching, buffer, matching_symbol(matching, i), KEY_BARE);
        if (bare != keys[i])
            offer(full_keys, bare, keys[i]);
    }
    for (guint i = 0; i < matching->symbols->len; i++) {
        const char *full = g_hash_table_lookup(full_keys, keys[i]);
        keys[i] = full ? full : keys[i];
    }
}

/* The module item of the profiles that name no module, or NONE. */
static guint32 find_missing_module(const Matching *matching)
{
    for (guint i = 0; i < matching->column_count; i++) {
        const Profile *profile = matching->columns[i].profile;
        if (profile->modules->len == 1 && !*profile_module(profile, 0)->name)
            return matching->columns[i].module_items[0];
    }
    return NONE;
}

/* Where an input has no modules, a name is taken to lie in the one module that has it in the other runs. */
static guint32 *find_family_modules(Matching *matching, const char **keys, bool may_guess)
{
    guint32 missing = may_guess ? find_missing_module(matching) : NONE;
    g_autoptr(GHashTable) homes = g_hash_table_new(nullptr, nullptr);
    for (guint i = 0; missing != NONE && i < matching->symbols->len; i++) {
        const Symbol *symbol = matching_symbol(matching, i);
        if (symbol->module != missing && symbol->kind != CODE_UNKNOWN)
            offer(homes, keys[i], GUINT_TO_POINTER(symbol->module + 1));
    }
    guint32 *modules = g_new(guint32, matching->symbols->len);
    for (guint i = 0; i < matching->symbols->len; i++) {
        modules[i] = matching_symbol(matching, i)->module;
        guint home = modules[i] == missing ? GPOINTER_TO_UINT(g_hash_table_lookup(homes, keys[i])) : 0;
        modules[i] = home ? home - 1 : modules[i];
    }
    return modules;
}

guint32 match_symbols(Matching *matching)
{
    Index index = {};
    for (guint i = 0; i < matching->column_count; i++)
        find_symbols(matching, &matching->columns[i], &index);
    index_clear(&index);

    g_autoptr(GString) buffer = g_string_new(nullptr);
    g_autofree const char **keys = g_new0(const char *, matching->symbols->len);
    for (guint i = 0; i < matching->symbols->len; i++)
        keys[i] = make_key(matching, buffer, matching_symbol(matching, i), KEY_FAMILY);
    bool may_guess = matching->study->runs->len > 1 && !matching->study->settings.exact_names;
    if (may_guess)
        complete_bare_keys(matching, buffer, keys);
    g_autofree guint32 *modules = find_family_modules(matching, keys, may_guess);

    g_auto(PairMap) families = {};
    guint32 count = 0;
    for (guint i = 0; i < matching->symbols->len; i++) {
        Symbol *symbol = matching_symbol(matching, i);
        guint32 *family = pair_map_at(&families, keys[i], (guint64)symbol->kind << 32 | modules[i]);
        symbol->family = *family = *family == NONE ? count++ : *family;
    }
    return count;
}
