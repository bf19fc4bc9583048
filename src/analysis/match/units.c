/* Decides which functions of one build are one source function. */
#include "analysis/match/units.h"

#include "symbols/names/name_key.h"
#include "symbols/names/word_list.h"

#include <stdlib.h>

typedef struct {
    Unit unit; /* as if it were one alone */
    const Function *function;
    const char *module;
    guint32 position; /* among the family's members */
    guint32 scope;    /* within which ids tell namesakes apart: its profile, or NONE for a whole table */
    const char *private_suffix;
} Candidate;

typedef int (*Order)(const void *, const void *);

static int by_build(const void *first, const void *second)
{
    const Unit *a = first, *b = second;
    if (a->build != b->build)
        return order_of(a->build, b->build);
    return a->variant == b->variant ? 0 : strcmp(a->variant, b->variant);
}

static int by_file(const void *first, const void *second)
{
    return g_strcmp0(((const Unit *)first)->file, ((const Unit *)second)->file);
}

static int by_line(const void *first, const void *second)
{
    return order_of(((const Unit *)first)->line, ((const Unit *)second)->line);
}

static int by_identity(const void *first, const void *second)
{
    const Candidate *a = first, *b = second;
    int order = g_strcmp0(a->private_suffix, b->private_suffix);
    return order ? order : g_strcmp0(a->function->id, b->function->id);
}

static int by_spelling(const void *first, const void *second)
{
    const Candidate *a = first, *b = second;
    if (a->scope != b->scope)
        return order_of(a->scope, b->scope);
    if (a->unit.symbol != b->unit.symbol)
        return a->unit.symbol < b->unit.symbol ? -1 : 1;
    return strcmp(a->module, b->module);
}

static bool has_twins(Candidate *candidates, guint count)
{
    qsort(candidates, count, sizeof *candidates, by_spelling);
    for (guint i = 1; i < count; i++) {
        if (by_spelling(&candidates[i - 1], &candidates[i]) == 0 &&
            g_strcmp0(candidates[i - 1].function->id, candidates[i].function->id) != 0)
            return true;
    }
    return false;
}

/* "helper.llvm.11" and "helper.llvm.22" were static functions of two files. */
static bool has_private_twins(const Candidate *candidates, guint count)
{
    const char *first = nullptr;
    for (guint i = 0; i < count; i++) {
        const char *suffix = candidates[i].private_suffix;
        first = first ? first : suffix;
        if (suffix && suffix != first && strncmp(suffix, first, strlen(".llvm")) == 0)
            return true;
    }
    return false;
}

static bool file_is_header(const char *file)
{
    const char *dot = strrchr(file, '.');
    return !dot || g_str_equal(dot, ".h") ||
           word_list_has(" hh hpp hxx h++ tcc inc inl", dot + 1, strlen(dot + 1));
}

/* A clone that holds only inlined code can seem to begin in a header, and libc's variants have many files. */
static bool has_two_files(const Candidate *candidates, guint count)
{
    const char *first = nullptr;
    for (guint i = 0; i < count; i++) {
        const Unit *unit = &candidates[i].unit;
        if (!unit->file || unit->file == first || (unit->symbol->folds & FOLD_ALIAS) ||
            (unit->symbol->folds && file_is_header(unit->file)))
            continue;
        if (first)
            return true;
        first = unit->file;
    }
    return false;
}

/* Namesakes that DWARF declares on one line are copies, such as those of a header's static function. */
static bool are_copies(const Matching *matching, const Candidate *candidates, guint count)
{
    for (guint i = 0; i < count; i++) {
        if (!candidates[i].function->line || !candidates[i].function->producer)
            return false;
    }
    return !matching->study->settings.exact_names;
}

/* The member that best shows where the function begins. */
static bool leads(const Unit *a, const Unit *b)
{
    if (!a->line != !b->line)
        return a->line != 0;
    if (!a->symbol->folds != !b->symbol->folds)
        return !a->symbol->folds;
    return a->leader.profile != b->leader.profile ? a->leader.profile < b->leader.profile
                                                  : a->leader.function < b->leader.function;
}

static void add_unit(Family *family, const Candidate *candidates, guint count)
{
    const Unit *best = &candidates[0].unit;
    for (guint i = 0; i < count; i++) {
        family->unit_of_member[candidates[i].position] = family->units->len;
        best = leads(&candidates[i].unit, best) ? &candidates[i].unit : best;
    }
    g_array_append_vals(family->units, best, 1);
}

enum { SPLIT_BUILD, SPLIT_FILE, SPLIT_LINE, SPLIT_IDENTITY, SPLIT_COUNT };

static bool is_one_function(const Matching *matching, Family *family, Candidate *candidates, guint count,
                            int step)
{
    if (count == 1 || step == SPLIT_COUNT)
        return true;
    if (step == SPLIT_BUILD || (step == SPLIT_FILE && has_two_files(candidates, count)))
        return false;
    if (step == SPLIT_IDENTITY && are_copies(matching, candidates, count))
        return true;
    if (has_twins(candidates, count)) {
        family->needs_ids = true;
        return false;
    }
    return (step > SPLIT_FILE && candidates->unit.file) || !has_private_twins(candidates, count);
}

/* Splits by ever finer marks, until no part has two functions of the source. */
static void split(const Matching *matching, Family *family, Candidate *candidates, guint count, int step)
{
    static const Order orders[SPLIT_COUNT] = {by_build, by_file, by_line, by_identity};
    if (is_one_function(matching, family, candidates, count, step)) {
        add_unit(family, candidates, count);
        return;
    }
    qsort(candidates, count, sizeof *candidates, orders[step]);
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && orders[step](&candidates[first], &candidates[end]) == 0)
            end++;
        split(matching, family, candidates + first, end - first, step + 1);
    }
}

static const char *variant_of(Matching *matching, Symbol *symbol)
{
    if (!symbol->variant) {
        g_autoptr(GString) key = g_string_new(nullptr);
        name_key(key, symbol->canonical, KEY_VARIANT);
        /* clang's bodies are numbered anew in each file. */
        if (symbol->kind == CODE_BODY)
            g_string_append(key, symbol->subject);
        symbol->variant = text_pool_add(&matching->texts, key->str);
    }
    return symbol->variant;
}

static Candidate describe(Matching *matching, Member member, guint32 position)
{
    const Column *column = &matching->columns[member.profile];
    const Function *function = member_function(matching, member);
    Symbol *symbol = matching_symbol(matching, column->symbols[member.function]);
    /* A table has the rows of several builds, and only their ways of naming tell them apart. */
    bool is_in_table = column->profile->table_key != nullptr;
    size_t length = 0;
    const char *suffix =
        symbol->folds & FOLD_CLONE ? canonical_private_suffix(symbol->spelling, &length) : nullptr;
    return (Candidate){
        .unit = {.leader = member,
                 .symbol = symbol,
                 .variant = variant_of(matching, symbol),
                 .file = member_file(matching, member),
                 .line = function->line ? function->line : symbol->line,
                 .build =
                     (guint64)column->builds[function->module] << 32 | (is_in_table ? symbol->scheme : 0),
                 .row = NONE},
        .function = function,
        .module = member_module(matching, member)->name,
        .position = position,
        .scope = is_in_table ? NONE : member.profile,
        .private_suffix = suffix ? matching_printf(matching, "%.*s", (int)length, suffix) : nullptr,
    };
}

void family_gather_units(Matching *matching, Family *family)
{
    g_autofree Candidate *candidates = g_new(Candidate, family->member_count);
    for (guint32 i = 0; i < family->member_count; i++)
        candidates[i] = describe(matching, family->members[i], i);
    split(matching, family, candidates, family->member_count, SPLIT_BUILD);
}
