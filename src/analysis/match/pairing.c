/* Pairs the units of a family across builds, and leaves them apart where there is doubt. */
#include "analysis/match/units.h"

#include <stdlib.h>

/* How many earlier builds one is tried against, which keeps the work linear. */
constexpr int MOST_PARTNERS = 12;

/* A profile may well lack a function that has less than this part of its siblings' cost. */
constexpr double NEGLIGIBLE = 0.02;

/* The candidates for each other that one build has, in source order. */
typedef struct {
    Unit **units;
    guint count;
} Side;

typedef struct {
    Matching *matching;
    Family *family;
    CodeKind kind;
    bool is_crowded;    /* some build has several units */
    bool has_namesakes; /* of one name */
    GArray *pairs;      /* Unit *, an earlier one and a later one in turn */
    GHashTable *taken;  /* the rows, plus one, that the later side has */
} Pairing;

static int by_place(const Unit *a, const Unit *b)
{
    return a->line != b->line ? order_of(a->line, b->line) : order_of(a->symbol->ordinal, b->symbol->ordinal);
}

static int by_spelling(const Unit *a, const Unit *b)
{
    return strcmp(a->symbol->spelling, b->symbol->spelling);
}

/* Only units of one cohort are candidates for each other. */
static int by_cohort(const Pairing *pairing, const Unit *a, const Unit *b)
{
    bool is_named = pairing->kind == CODE_NAMED;
    bool is_by_file = (is_named && pairing->has_namesakes) || pairing->kind == CODE_ORPHAN;
    int order = is_named && pairing->is_crowded ? strcmp(a->variant, b->variant) : 0;
    return !order && is_by_file ? g_strcmp0(a->file, b->file) : order;
}

static int compare_units(gconstpointer first, gconstpointer second, gpointer pairing)
{
    const Unit *a = *(Unit *const *)first, *b = *(Unit *const *)second;
    int order = by_cohort(pairing, a, b);
    order = order ? order : order_of(a->build, b->build);
    order = order ? order : by_place(a, b);
    return order ? order : by_spelling(a, b);
}

static double cost_of(const Pairing *pairing, const Unit *unit)
{
    return member_share(pairing->matching, unit->leader);
}

static double side_cost(const Pairing *pairing, Side side)
{
    double cost = 0;
    for (guint i = 0; i < side.count; i++)
        cost += cost_of(pairing, side.units[i]);
    return cost;
}

static void propose(Pairing *pairing, Unit *earlier, Unit *later)
{
    Unit *pair[] = {earlier, later};
    g_array_append_vals(pairing->pairs, pair, 2);
}

/* Whether each has a place of its own. Instances of one template are in the order of their lambdas. */
static bool is_in_order(Side side)
{
    for (guint i = 0; i < side.count; i++) {
        const Unit *unit = side.units[i], *previous = i ? side.units[i - 1] : nullptr;
        if (!unit->line || (previous && previous->line == unit->line &&
                            (!previous->symbol->ordinal || !by_place(previous, unit))))
            return false;
    }
    return true;
}

/* Each build has the other's file too, so these are static namesakes, and no function that has moved. */
static bool lie_apart(const Matching *matching, const Unit *a, const Unit *b)
{
    return a->file && b->file && a->file != b->file &&
           !((a->symbol->folds | b->symbol->folds) & FOLD_ALIAS) &&
           g_hash_table_contains(matching->columns[a->leader.profile].label_set, b->file) &&
           g_hash_table_contains(matching->columns[b->leader.profile].label_set, a->file);
}

static bool pair_only_candidates(Pairing *pairing, Side a, Side b)
{
    if (a.count != 1 || b.count != 1 || pairing->kind == CODE_ORPHAN ||
        (pairing->kind == CODE_NAMED && pairing->family->needs_ids && !a.units[0]->file) ||
        lie_apart(pairing->matching, a.units[0], b.units[0]))
        return false;
    propose(pairing, a.units[0], b.units[0]);
    return true;
}

static bool pair_in_order(Pairing *pairing, Side a, Side b)
{
    if (a.count != b.count || a.count < 2 || pairing->kind == CODE_ORPHAN || !is_in_order(a) ||
        !is_in_order(b))
        return false;
    for (guint i = 0; i < a.count; i++)
        propose(pairing, a.units[i], b.units[i]);
    return true;
}

static int by_line(const Unit *a, const Unit *b)
{
    return order_of(a->line, b->line);
}

static int compare_spellings(const void *a, const void *b)
{
    return by_spelling(*(Unit *const *)a, *(Unit *const *)b);
}

static bool is_alone(Side side, guint at, int (*order)(const Unit *, const Unit *))
{
    return (!at || order(side.units[at - 1], side.units[at])) &&
           (at + 1 == side.count || order(side.units[at], side.units[at + 1]));
}

/* Pairs equal marks, if that leaves nothing of weight over. An edit that shifted the marks would. */
static bool pair_equals(Pairing *pairing, Side a, Side b, int (*order)(const Unit *, const Unit *))
{
    double paired_a = 0, paired_b = 0;
    for (guint i = 0, k = 0; i < a.count && k < b.count;) {
        int difference = order(a.units[i], b.units[k]);
        if (!difference && is_alone(a, i, order) && is_alone(b, k, order)) {
            propose(pairing, a.units[i], b.units[k]);
            paired_a += cost_of(pairing, a.units[i]);
            paired_b += cost_of(pairing, b.units[k]);
        }
        i += difference <= 0;
        k += difference >= 0;
    }
    return pairing->pairs->len && paired_a >= (1 - NEGLIGIBLE) * side_cost(pairing, a) &&
           paired_b >= (1 - NEGLIGIBLE) * side_cost(pairing, b);
}

static bool pair_equal_lines(Pairing *pairing, Side a, Side b)
{
    return a.units[0]->line && b.units[0]->line && a.units[0]->file == b.units[0]->file &&
           pair_equals(pairing, a, b, by_line);
}

/* A copy of the side, of the units that have at least this part of its cost. */
static Side select_units(const Pairing *pairing, Side side, double least_part)
{
    double least = side.count > 1 && least_part > 0 ? least_part * side_cost(pairing, side) : 0;
    Side selected = {g_new(Unit *, side.count), 0};
    for (guint i = 0; i < side.count; i++) {
        if (least <= 0 || cost_of(pairing, side.units[i]) >= least)
            selected.units[selected.count++] = side.units[i];
    }
    return selected;
}

static void side_clear(Side *side)
{
    g_free(side->units);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, side_clear)

/* Without lines, only the same set of symbols shows that two runs are of the same code. */
static bool pair_equal_symbols(Pairing *pairing, Side a, Side b)
{
    if ((a.units[0]->line && b.units[0]->line && pairing->kind == CODE_NAMED) || pairing->family->needs_ids)
        return false;
    g_auto(Side) sorted_a = select_units(pairing, a, 0), sorted_b = select_units(pairing, b, 0);
    qsort(sorted_a.units, sorted_a.count, sizeof(Unit *), compare_spellings);
    qsort(sorted_b.units, sorted_b.count, sizeof(Unit *), compare_spellings);
    if (!pair_equals(pairing, sorted_a, sorted_b, by_spelling))
        return false;
    for (guint i = 0; i < pairing->pairs->len; i += 2) {
        Unit *const *pair = &g_array_index(pairing->pairs, Unit *, i);
        if ((pair[0]->line && pair[1]->line && pair[0]->line != pair[1]->line) ||
            lie_apart(pairing->matching, pair[0], pair[1]))
            return false;
    }
    return true;
}

/* Whether a build shows a body that hardly runs is chance, so the counts may agree without those. */
static bool pair_weighty(Pairing *pairing, Side a, Side b)
{
    if (pairing->kind == CODE_NAMED)
        return false;
    g_auto(Side) heavy_a = select_units(pairing, a, NEGLIGIBLE),
                 heavy_b = select_units(pairing, b, NEGLIGIBLE);
    return pair_only_candidates(pairing, heavy_a, heavy_b) || pair_in_order(pairing, heavy_a, heavy_b);
}

static const struct {
    bool (*pair)(Pairing *, Side, Side);
    guint reason;
} methods[] = {
    {pair_only_candidates, JOINED_ONLY_CANDIDATE},
    {pair_in_order, JOINED_ORDER},
    {pair_equal_lines, JOINED_PLACE},
    {pair_equal_symbols, 0},
    {pair_weighty, JOINED_ORDER},
};

static void accept_pairs(Pairing *pairing, guint reason)
{
    for (guint i = 0; i < pairing->pairs->len; i += 2) {
        Unit **pair = &g_array_index(pairing->pairs, Unit *, i);
        if (pair[1]->row != NONE || !g_hash_table_add(pairing->taken, GUINT_TO_POINTER(pair[0]->row + 1)))
            continue;
        pair[1]->row = pair[0]->row;
        matching_row(pairing->matching, pair[0]->row)->joined |= pairing->kind == CODE_NAMED ? 0 : reason;
    }
}

static bool pair_sides(Pairing *pairing, Side earlier, Side later)
{
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        g_array_set_size(pairing->pairs, 0);
        if (methods[i].pair(pairing, earlier, later)) {
            accept_pairs(pairing, methods[i].reason);
            return true;
        }
    }
    return false;
}

/* For the units that found no partner. */
static void add_rows(const Pairing *pairing, Side side, bool is_in_doubt)
{
    g_auto(Side) heavy = select_units(pairing, side, NEGLIGIBLE);
    bool has_ranks = heavy.count == 1 || is_in_order(heavy);
    for (guint i = 0, rank = 0; i < side.count; i++) {
        Unit *unit = side.units[i];
        bool is_ranked = has_ranks && rank < heavy.count && heavy.units[rank] == unit;
        rank += is_ranked;
        Row row = {.leader = unit->leader,
                   .is_unpaired = is_in_doubt,
                   .has_siblings = pairing->is_crowded,
                   .rank = is_ranked ? rank : 0,
                   .rank_count = heavy.count};
        if (unit->row == NONE)
            unit->row = g_array_append_val(pairing->matching->rows, row)->len - 1;
    }
}

/* `sides` are a cohort's builds so far. Gives rows to the units of the last. */
static void place_side(Pairing *pairing, const Side *sides, guint count)
{
    Matching *matching = pairing->matching;
    Side side = sides[count - 1];
    bool is_in_doubt = false;
    g_hash_table_remove_all(pairing->taken);
    for (guint back = 2; back <= MIN(count, MOST_PARTNERS + 1); back++) {
        Side earlier = sides[count - back];
        if (g_hash_table_size(pairing->taken) == side.count)
            break;
        if (pair_sides(pairing, earlier, side) || (!pairing->has_namesakes && pairing->kind == CODE_NAMED))
            continue;
        is_in_doubt = true;
        for (guint i = 0; i < earlier.count; i++)
            matching_row(matching, earlier.units[i]->row)->is_unpaired = true;
    }
    if (g_hash_table_size(pairing->taken) < side.count)
        add_rows(pairing, side, is_in_doubt);
}

/* Whether `unit` is another part of the source function of the unit before it: the inner half of a clang
 * body, or a lambda's inlined copy, whose name has no number. */
static bool continues(const Unit *previous, const Unit *unit)
{
    if (previous->build != unit->build || previous->file != unit->file || !previous->line)
        return false;
    if (unit->symbol->kind == CODE_LOCAL)
        return previous->line == unit->line && !previous->symbol->ordinal && unit->symbol->ordinal &&
               strstr(unit->symbol->canonical, "::operator()");
    return unit->symbol->is_inner != previous->symbol->is_inner &&
           previous->symbol->ordinal == unit->symbol->ordinal &&
           (unit->line == previous->line || unit->symbol->is_inner);
}

/* Takes such parts out of the sorted `units`, and points their members at the unit that stays. */
static void absorb_parts(Family *family, GPtrArray *units)
{
    Unit *first = family_unit(family, 0), **all = (Unit **)units->pdata;
    g_autofree guint32 *owners = g_new(guint32, units->len);
    guint kept = 0;
    bool is_whole = true;
    for (guint i = 0; i < units->len; i++) {
        guint32 position = (guint32)(all[i] - first);
        is_whole = !is_whole && continues(all[kept - 1], all[i]);
        if (!is_whole)
            all[kept++] = all[i];
        owners[position] = (guint32)(all[kept - 1] - first);
    }
    g_ptr_array_set_size(units, (gint)kept);
    for (guint32 i = 0; i < family->member_count; i++)
        family->unit_of_member[i] = owners[family->unit_of_member[i]];
}

/* A namesake with no file may be any of those that another build has a file for. */
static void doubt_placeless(Matching *matching, Unit *const *units, guint count)
{
    const Unit *placeless = nullptr;
    bool is_in_doubt = false;
    for (guint i = 0; i < count; i++)
        placeless = units[i]->file ? placeless : units[i];
    for (guint i = 0; placeless && i < count; i++)
        is_in_doubt |= units[i]->file && units[i]->build != placeless->build;
    for (guint i = 0; is_in_doubt && i < count; i++)
        matching_row(matching, units[i]->row)->is_unpaired = true;
}

void family_pair_units(Matching *matching, Family *family)
{
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(Unit *));
    g_autoptr(GHashTable) taken = g_hash_table_new(nullptr, nullptr);
    Pairing pairing = {.matching = matching,
                       .family = family,
                       .kind = family_unit(family, 0)->symbol->kind,
                       .pairs = pairs,
                       .taken = taken};
    g_autoptr(GPtrArray) units = g_ptr_array_sized_new(family->units->len);
    for (guint i = 0; i < family->units->len; i++) {
        Unit *unit = family_unit(family, i);
        g_ptr_array_add(units, unit);
        pairing.is_crowded |= i && unit[-1].build == unit->build;
        pairing.has_namesakes |= i && unit[-1].build == unit->build && unit[-1].variant == unit->variant;
    }
    g_ptr_array_sort_with_data(units, compare_units, &pairing);
    absorb_parts(family, units);

    Unit **all = (Unit **)units->pdata;
    g_autofree Side *sides = g_new(Side, units->len);
    for (guint first = 0, end = 0, count = 0; first < units->len; first = end) {
        while (end < units->len && all[end]->build == all[first]->build &&
               !by_cohort(&pairing, all[first], all[end]))
            end++;
        count = count && !by_cohort(&pairing, sides[0].units[0], all[first]) ? count : 0;
        sides[count++] = (Side){all + first, end - first};
        place_side(&pairing, sides, count);
    }
    if (pairing.kind == CODE_NAMED && pairing.has_namesakes)
        doubt_placeless(matching, all, units->len);
}
