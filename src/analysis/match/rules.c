/* Which rows the manifest's <region>, <category> and <same> pick. */
#include "analysis/match/private.h"
#include "symbols/names/signature.h"

typedef struct {
    const Selector *selector;
    GPatternSpec *pattern;
    guint32 rule;
} Test;

/* All that a selector may be written against. */
typedef struct {
    const char *names[4], *modules[3], *file;
    guint32 line;
} Subject;

static bool matches_any(GPatternSpec *pattern, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (g_pattern_match_string(pattern, texts[i]))
            return true;
    }
    return false;
}

/* A file may be given with any number of its folders. */
static bool matches_file(GPatternSpec *pattern, const char *path)
{
    const char *ending = path;
    while (!g_pattern_match_string(pattern, ending)) {
        const char *separator = strpbrk(ending, "/\\");
        if (!separator)
            return false;
        ending = separator + 1;
    }
    return true;
}

static bool passes(const Test *test, const Subject *subject)
{
    const Selector *selector = test->selector;
    switch (selector->kind) {
    case SELECT_FUNCTION:
        return matches_any(test->pattern, subject->names, G_N_ELEMENTS(subject->names));
    case SELECT_MODULE:
        return matches_any(test->pattern, subject->modules, G_N_ELEMENTS(subject->modules));
    default:
        return subject->file && subject->line >= selector->first_line &&
               (!selector->last_line || subject->line <= selector->last_line) &&
               matches_file(test->pattern, subject->file);
    }
}

static guint32 first_rule(Matching *matching, const GArray *tests, Member member, const Row *row)
{
    const Symbol *symbol = member_symbol(matching, member);
    const Function *function = member_function(matching, member);
    const Module *module = member_module(matching, member);
    g_autofree char *bare = signature_bare(symbol->canonical);
    const char *module_key = matching->module_keys->pdata[symbol->module];
    Subject subject = {
        {symbol->spelling, symbol->canonical, bare, row_name(matching, row)},
        {module->name, module->path,
         module_key ? module_key : matching_item(matching, LEVEL_MODULE, symbol->module)->name},
        function->file,
        function->line,
    };
    for (guint i = 0; i < tests->len; i++) {
        if (passes(&g_array_index(tests, Test, i), &subject))
            return g_array_index(tests, Test, i).rule;
    }
    return NONE;
}

static void test_clear(gpointer test)
{
    g_pattern_spec_free(((Test *)test)->pattern);
}

static GArray *compile(const GArray *rules)
{
    GArray *tests = g_array_new(false, false, sizeof(Test));
    g_array_set_clear_func(tests, test_clear);
    for (guint32 rule = 0; rule < rules->len; rule++) {
        const GArray *selectors = g_array_index(rules, Rule, rule).selectors;
        for (guint i = 0; i < selectors->len; i++) {
            const Selector *selector = &g_array_index(selectors, Selector, i);
            Test test = {selector, g_pattern_spec_new(selector->glob), rule};
            g_array_append_val(tests, test);
        }
    }
    return tests;
}

static void note_idle_rules(Matching *matching, const GArray *rules, const guint32 *picks,
                            const char *element)
{
    g_autofree bool *is_used = g_new0(bool, rules->len);
    for (guint32 row = 0; row < matching->rows->len; row++) {
        if (picks[row] != NONE)
            is_used[picks[row]] = true;
    }
    for (guint rule = 0; rule < rules->len; rule++) {
        if (!is_used[rule])
            matching_add_notice(matching, "The manifest's <%s> '%s' picks no function.", element,
                                g_array_index(rules, Rule, rule).name);
    }
}

guint32 *rules_pick(Matching *matching, const GArray *rules, const char *element)
{
    if (!rules->len)
        return nullptr;
    g_autoptr(GArray) tests = compile(rules);
    guint32 *picks = g_new(guint32, matching->rows->len + 1);
    memset(picks, 0xff, (matching->rows->len + 1) * sizeof *picks);
    /* Most members are just like one of an earlier run. */
    g_auto(PairMap) seen = {};
    for (Member member = {}; member_exists(matching, &member); member.function++) {
        guint32 row = *member_row(matching, member);
        guint64 symbol = matching->columns[member.profile].symbols[member.function];
        guint32 *last_row = pair_map_at(&seen, member_file(matching, member),
                                        symbol << 32 | member_function(matching, member)->line);
        guint32 rule =
            *last_row == row ? NONE : first_rule(matching, tests, member, matching_row(matching, row));
        picks[row] = MIN(picks[row], rule);
        *last_row = row;
    }
    note_idle_rules(matching, rules, picks, element);
    return picks;
}
