/* Turns rows into function items: applies <same>, and names each for people. */
#include "analysis/match/private.h"
#include "symbols/names/category.h"
#include "symbols/names/name_key.h"
#include "symbols/names/outlined.h"
#include "symbols/names/signature.h"

/* Without return type and parameters, which a place makes needless. */
static const char *bare_name(Matching *matching, const char *name, const char *end)
{
    g_autofree char *text = g_strndup(name, (size_t)(end - name));
    g_autofree char *bare = signature_bare(text);
    if (g_str_has_suffix(bare, "::operator()"))
        bare[strlen(bare) - strlen("::operator()")] = '\0';
    return text_pool_add(&matching->texts, bare);
}

static const char *name_body(Matching *matching, const Row *row, const Symbol *symbol)
{
    const char *file = member_file(matching, row->leader);
    guint32 line = member_function(matching, row->leader)->line;
    const char *construct =
        strstr(symbol->canonical, "task") && !strstr(symbol->subject, "task") ? "task" : "parallel";
    const char *parent = symbol->kind == CODE_ORPHAN ? "OpenMP body"
                                                     : bare_name(matching, symbol->subject,
                                                                 symbol->subject + strlen(symbol->subject));
    if (file && (line || symbol->line))
        return matching_printf(matching, "%s [%s at %s:%u]", parent, construct, file,
                               line ? line : symbol->line);
    if (symbol->line)
        return matching_printf(matching, "%s [%s at line %u]", parent, construct, symbol->line);
    if (symbol->kind == CODE_ORPHAN)
        return symbol->canonical;
    Outlined body;
    if (row->has_siblings && outlined_parse(symbol->canonical, &body))
        return matching_printf(matching, "%s [%s #%u]", symbol->subject, construct, body.counter);
    return matching_printf(matching, "%s [%s]", symbol->subject, construct);
}

/* A lambda itself is named by its place. A template's instance for one keeps its name. */
static const char *name_local(Matching *matching, const Row *row, const Symbol *symbol)
{
    static const char call[] = "::operator()";
    const char *file = member_file(matching, row->leader);
    guint32 line = member_function(matching, row->leader)->line;
    Signature parts = signature_split(symbol->canonical);
    const char *last_call = g_strrstr_len(parts.name, parts.parameters - parts.name, call);
    Closure closure;
    if (!file || !line || !last_call || !name_find_closure(parts.name, last_call, &closure) ||
        closure.end != last_call || closure.start - parts.name < 3 ||
        !g_str_has_prefix(closure.start - 2, "::"))
        return symbol->canonical;
    const char *arguments = last_call + strlen(call);
    if (arguments < parts.parameters && (*arguments != '<' || signature_next(arguments) != parts.parameters))
        return symbol->canonical;
    return matching_printf(matching, "%s [lambda%.*s at %s:%u]",
                           bare_name(matching, parts.name, closure.start - strlen("::")),
                           (int)(parts.parameters - arguments), arguments, file, line);
}

const char *row_name(Matching *matching, const Row *row)
{
    const Symbol *symbol = member_symbol(matching, row->leader);
    if (row->rule_name)
        return row->rule_name;
    if (symbol->kind == CODE_BODY || symbol->kind == CODE_ORPHAN)
        return name_body(matching, row, symbol);
    if (symbol->kind == CODE_LOCAL)
        return name_local(matching, row, symbol);
    if (!(symbol->folds & FOLD_ALIAS) || row->is_spelt_apart)
        return symbol->canonical;
    /* In libc, "__random" may be "random". But with no such twin, the shorter name need not exist. */
    guint folds = 0;
    g_autofree char *folded = canonical_name(symbol->spelling, false, &folds);
    return folded ? text_pool_add(&matching->texts, folded) : symbol->spelling;
}

static const char *explain(Matching *matching, guint joined)
{
    static const struct {
        guint flag;
        const char *text;
    } reasons[] = {
        {JOINED_RULE, "Joined by the manifest."},
        {JOINED_ONLY_CANDIDATE, "The only candidate with this parent in each build."},
        {JOINED_ORDER, "In the same source order within its parent in each build."},
        {JOINED_PLACE, "On the same source line in each build."},
        {JOINED_UNKNOWN, "Code with no name."},
        {FOLD_CLONE, "The compiler's clones of one function."},
        {FOLD_ALIAS, "A library's aliases and processor variants of one function."},
        {FOLD_MANGLING, "Manglings of one name."},
        {FOLD_MARK, "One function, which the profiler lists by line, depth or mode."},
    };
    g_autoptr(GString) text = g_string_new(nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(reasons); i++) {
        if (joined & reasons[i].flag)
            g_string_append_printf(text, "%s%s", text->len ? " " : "", reasons[i].text);
    }
    return text_pool_add(&matching->texts, text->len ? text->str : "Spellings of one name.");
}

/* How much a member tells of its function: first its module, then its place. */
static int worth_of(const Matching *matching, Member member)
{
    const Function *function = member_function(matching, member);
    return 4 * (*member_module(matching, member)->name != '\0') + 2 * (function->line != 0) +
           (function->file != nullptr);
}

/* Notes how a row's members differ, and makes the first of those that tell most its leader. */
static void review_members(Matching *matching)
{
    g_autofree const Symbol **symbols = g_new(const Symbol *, matching->rows->len);
    g_autofree int *worths = g_new(int, matching->rows->len);
    for (guint32 i = 0; i < matching->rows->len; i++) {
        symbols[i] = member_symbol(matching, matching_row(matching, i)->leader);
        worths[i] = worth_of(matching, matching_row(matching, i)->leader);
    }
    for (Member member = {}; member_exists(matching, &member); member.function++) {
        guint32 position = *member_row(matching, member);
        Row *row = matching_row(matching, position);
        const Symbol *a = symbols[position], *b = member_symbol(matching, member);
        if (a != b && !g_str_equal(a->spelling, b->spelling)) {
            row->is_spelt_apart = true;
            row->joined |= a->folds | b->folds;
        }
        if (worth_of(matching, member) > worths[position]) {
            row->leader = member;
            worths[position] = worth_of(matching, member);
        }
    }
}

static void apply_sames(Matching *matching)
{
    const GArray *rules = matching->study->sames;
    g_autofree guint32 *picks =
        matching->study->settings.exact_names ? nullptr : rules_pick(matching, rules, "same");
    if (!picks)
        return;
    g_auto(PairMap) row_of_name = {};
    guint32 kept = 0;
    for (guint32 i = 0; i < matching->rows->len; i++) {
        Row row = *matching_row(matching, i);
        guint32 alone = NONE, *target = &alone;
        if (picks[i] != NONE) {
            const char *name = text_pool_add(&matching->texts, g_array_index(rules, Rule, picks[i]).name);
            row =
                (Row){.leader = row.leader, .joined = JOINED_RULE, .is_spelt_apart = true, .rule_name = name};
            target = pair_map_at(&row_of_name, name, 0);
        }
        if (*target == NONE)
            *matching_row(matching, *target = kept++) = row;
        picks[i] = *target;
    }
    g_array_set_size(matching->rows, kept);
    for (Member member = {}; member_exists(matching, &member); member.function++)
        *member_row(matching, member) = picks[*member_row(matching, member)];
}

static void note_unpaired(Matching *matching)
{
    guint32 largest = NONE;
    double largest_share = 0.01; /* smaller ones are not worth a notice */
    for (guint32 i = 0; i < matching->rows->len; i++) {
        const Row *row = matching_row(matching, i);
        if (row->is_unpaired && member_share(matching, row->leader) > largest_share) {
            largest = i;
            largest_share = member_share(matching, row->leader);
        }
    }
    if (largest != NONE && !matching->study->settings.exact_names)
        matching_add_notice(
            matching,
            "Some functions, such as %s, could not be paired across runs with certainty, and keep "
            "their own rows. Compare them by region, or join them with <same> in a manifest.",
            matching_quote(matching, largest));
}

void match_items(Matching *matching)
{
    review_members(matching);
    apply_sames(matching);
    for (guint32 i = 0; i < matching->rows->len; i++) {
        const Row *row = matching_row(matching, i);
        const Symbol *symbol = member_symbol(matching, row->leader);
        const Function *function = member_function(matching, row->leader);
        Category category =
            category_of_function(matching_item(matching, LEVEL_MODULE, symbol->module)->category,
                                 member_module(matching, row->leader), function);
        bool is_unknown = (symbol->folds & JOINED_UNKNOWN) && !row->rule_name;
        Item item = {.name = row_name(matching, row),
                     .file = symbol->kind == CODE_UNKNOWN ? nullptr : function->file,
                     .line = symbol->kind == CODE_UNKNOWN ? 0 : function->line,
                     .module = symbol->module,
                     .function = NONE,
                     .category = category,
                     .is_waiting = category_is_waiting(category, function),
                     .is_unknown = is_unknown,
                     .is_unpaired = row->is_unpaired,
                     .joined = row->is_spelt_apart ? explain(matching, row->joined) : nullptr};
        g_array_append_val(matching->groupings[LEVEL_FUNCTION].items, item);
    }
    note_unpaired(matching);
}
