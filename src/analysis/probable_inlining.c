/* Without DWARF, inlining shows only as time that left one function and turned up in another. */
#include "analysis/analysis_private.h"
#include "analysis/compare.h"

constexpr int MOST_CANDIDATES = 200;
/* Of the run's time. */
constexpr double LEAST_SHARE = 0.005;
/* The inlined function keeps less than this of its time, and the two changes differ by less than that. */
constexpr double REMAINDER = 0.05;
constexpr double MISMATCH = 0.25;

/* Whether the input has inline chains for the function, so that matching has already compared like with like.
 */
static bool has_lines(Analysis *analysis, guint32 item, guint run)
{
    guint execution = analysis->runs[run].first_profile;
    const Profile *profile = analysis->executions[execution].profile;
    const guint32 *items = analysis_function_map(analysis, LEVEL_FUNCTION, execution).item_of_function;
    for (guint site = 0; site < profile->sites->len; site++) {
        const Site *inner = profile_site(profile, site);
        if (inner->caller != NONE && items[profile_site_host(profile, site)] == item)
            return true;
    }
    return false;
}

static bool nearly_vanishes(const Change *change)
{
    double before = or_zero(change->before), after = or_zero(change->after);
    return MIN(before, after) <= REMAINDER * MAX(before, after);
}

/* Where several functions of about one size vanish, as from -O1 to -O2, one will mirror some change by
 * chance. */
static bool vanishes_alone(const Breakdown *functions, const Comparison *comparison, const GArray *moved,
                           guint32 item)
{
    for (guint i = 0; i < moved->len; i++) {
        guint32 other = g_array_index(moved, guint32, i);
        double ratio = change_effect(&comparison->changes[other]) / change_effect(&comparison->changes[item]);
        if (other != item && functions->items[other].module == functions->items[item].module &&
            nearly_vanishes(&comparison->changes[other]) && ratio > 0.5 && ratio < 2)
            return false;
    }
    return nearly_vanishes(&comparison->changes[item]);
}

/* The one function of the same module whose change mirrors the item's, or NONE. Two would be a guess. */
static guint32 find_mirror(const Breakdown *functions, const Comparison *comparison, const GArray *moved,
                           guint32 item)
{
    double effect = change_effect(&comparison->changes[item]);
    guint32 mirror = NONE;
    for (guint i = 0; i < moved->len; i++) {
        guint32 other = g_array_index(moved, guint32, i);
        const Change *change = &comparison->changes[other];
        if (functions->items[other].module != functions->items[item].module || is_absent(change->before) ||
            is_absent(change->after) || fabs(change_effect(change) + effect) > MISMATCH * fabs(effect))
            continue;
        if (mirror != NONE)
            return NONE;
        mirror = other;
    }
    return mirror;
}

static bool is_paired(const GArray *pairs, guint32 item)
{
    for (guint i = 0; i < pairs->len; i++) {
        const ProbableInlining *pair = &g_array_index(pairs, ProbableInlining, i);
        if (pair->caller == item || pair->inlined == item)
            return true;
    }
    return false;
}

static int compare_pairs(gconstpointer a, gconstpointer b)
{
    double first = ((const ProbableInlining *)a)->moved, second = ((const ProbableInlining *)b)->moved;
    return (first < second) - (first > second);
}

GArray *analysis_probable_inlining(Analysis *analysis, guint baseline, guint run)
{
    GArray *pairs = g_array_new(false, false, sizeof(ProbableInlining));
    const Breakdown *functions = analysis_breakdown(analysis, LEVEL_FUNCTION);
    const Comparison *comparison = analysis_compare(analysis, LEVEL_FUNCTION, baseline, run);
    if (comparison->basis == BASIS_COVERAGE)
        return pairs;
    double least =
        LEAST_SHARE * fmin(analysis->runs[baseline].profiled_time, analysis->runs[run].profiled_time);
    g_autoptr(GArray) moved = g_array_new(false, false, sizeof(guint32));
    for (guint32 i = 0; i < functions->order_count && moved->len < MOST_CANDIDATES; i++) {
        guint32 item = functions->order[i];
        const Change *change = &comparison->changes[item];
        if (!functions->items[item].is_unknown && !functions->items[item].is_waiting &&
            change->verdict != VERDICT_SAME && change->verdict != VERDICT_UNSURE &&
            fabs(change_effect(change)) > least)
            g_array_append_val(moved, item);
    }
    for (guint i = 0; i < moved->len; i++) {
        guint32 inlined = g_array_index(moved, guint32, i);
        double effect = change_effect(&comparison->changes[inlined]);
        guint32 caller = vanishes_alone(functions, comparison, moved, inlined)
                             ? find_mirror(functions, comparison, moved, inlined)
                             : NONE;
        if (caller == NONE || is_paired(pairs, caller) || is_paired(pairs, inlined) ||
            has_lines(analysis, caller, effect > 0 ? baseline : run))
            continue;
        ProbableInlining pair = {caller, inlined,
                                 fmin(fabs(effect), fabs(change_effect(&comparison->changes[caller])))};
        g_array_append_val(pairs, pair);
    }
    g_array_sort(pairs, compare_pairs);
    return pairs;
}
