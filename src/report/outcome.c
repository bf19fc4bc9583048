#include "report/outcome.h"

#include "analysis/scaling.h"

constexpr int FEWEST_SAMPLES = 20;

/* In percent of a run. */
static const double much_unmatched = 25;

const Change *whole_change(Analysis *analysis, guint baseline, guint run)
{
    return &analysis_compare(analysis, LEVEL_RUN, baseline, run)->whole;
}

bool runs_tie(Analysis *analysis, guint a, guint b)
{
    Verdict verdict = a == b ? VERDICT_SAME : whole_change(analysis, a, b)->verdict;
    return verdict != VERDICT_SLOWER && verdict != VERDICT_FASTER;
}

/* The run with most workers, if each run has a number of its own; else NONE. */
static guint last_of_series(Analysis *analysis)
{
    const Scaling *scaling = analysis_scaling(analysis);
    if (!scaling || scaling->points->len != analysis->run_count)
        return NONE;
    const ScalingPoint *points = &g_array_index(scaling->points, ScalingPoint, 0);
    for (guint i = 1; i < analysis->run_count; i++) {
        if (points[i].workers == points[i - 1].workers)
            return NONE;
    }
    const ScalingPoint *last = &points[analysis->run_count - 1];
    return last->workers >= 2 * points[0].workers ? last->run : NONE;
}

Outcome outcome_of(Analysis *analysis)
{
    guint baseline = analysis->baseline, last = analysis->run_count - 1;
    const RunSummary *runs = analysis->runs;
    Outcome outcome = {.is_ranked = last > 0, .fastest = baseline, .slowest = baseline};
    for (guint run = 0; run <= last; run++) {
        outcome.is_ranked &= !runs[run].is_cut;
        if (run != baseline)
            outcome.is_ranked &= whole_change(analysis, baseline, run)->verdict != VERDICT_NONE;
        outcome.fastest = runs[run].headline < runs[outcome.fastest].headline ? run : outcome.fastest;
        outcome.slowest = runs[run].headline > runs[outcome.slowest].headline ? run : outcome.slowest;
    }
    guint largest = outcome.is_ranked ? last_of_series(analysis) : NONE;
    outcome.is_scaling = largest != NONE;
    outcome.focus = !outcome.is_ranked                              ? last
                    : outcome.is_scaling && largest != baseline     ? largest
                    : runs_tie(analysis, baseline, outcome.fastest) ? outcome.slowest
                                                                    : outcome.fastest;
    if (outcome.focus == baseline && last > 0)
        outcome.focus = baseline == last ? 0 : last;
    outcome.level = explaining_level(analysis, baseline, outcome.focus);
    return outcome;
}

static int compare_effects(const void *a, const void *b)
{
    const Effect *first = a, *second = b;
    if (fabs(first->size) != fabs(second->size))
        return fabs(first->size) > fabs(second->size) ? -1 : 1;
    return first->item < second->item ? -1 : 1;
}

/* Returns the size of the smallest that is kept, or 0 if there is still room. */
static double keep_largest(GArray *effects, guint count)
{
    g_array_sort(effects, compare_effects);
    if (effects->len < count)
        return 0;
    g_array_set_size(effects, count);
    return fabs(g_array_index(effects, Effect, count - 1).size);
}

/* In percent of `run`. Code with no source position is in one region, but is not the same code. */
static double unmatched_share(const Breakdown *breakdown, guint run, guint other)
{
    double share = 0;
    for (guint32 item = 0; item < breakdown->item_count; item++) {
        bool is_pool = breakdown->level == LEVEL_REGION && breakdown->items[item].is_unknown;
        if (breakdown_has(breakdown, item, run) && (is_pool || !breakdown_has(breakdown, item, other)))
            share += breakdown_value(breakdown, MEASURE_COVERAGE, item, run);
    }
    return share;
}

Level explaining_level(Analysis *analysis, guint baseline, guint run)
{
    const Breakdown *functions = analysis_breakdown(analysis, LEVEL_FUNCTION);
    double unmatched =
        fmin(unmatched_share(functions, baseline, run), unmatched_share(functions, run, baseline));
    if (unmatched < much_unmatched)
        return LEVEL_FUNCTION;
    const Breakdown *regions = analysis_breakdown(analysis, LEVEL_REGION);
    double left = fmax(unmatched_share(regions, baseline, run), unmatched_share(regions, run, baseline));
    return left < unmatched / 2 ? LEVEL_REGION : LEVEL_FUNCTION;
}

GArray *largest_effects(Analysis *analysis, Level level, guint baseline, guint run, guint count)
{
    const Comparison *comparison = analysis_compare(analysis, level, baseline, run);
    guint32 item_count = analysis_breakdown(analysis, level)->item_count;
    GArray *effects = g_array_new(false, false, sizeof(Effect));
    double least = 0;
    for (guint32 item = 0; item < item_count; item++) {
        Effect effect = {item, change_effect(&comparison->changes[item])};
        if (fabs(effect.size) > least)
            g_array_append_val(effects, effect);
        if (effects->len / 2 >= count)
            least = keep_largest(effects, count);
    }
    keep_largest(effects, count);
    return effects;
}

static double profiled_total(Analysis *analysis, Basis basis, guint run)
{
    const Breakdown *whole = analysis_breakdown(analysis, LEVEL_RUN);
    if (basis == BASIS_CRITICAL_THREAD)
        return whole->critical_time[run][0];
    return breakdown_value(whole,
                           basis == BASIS_WALL   ? MEASURE_WALL
                           : basis == BASIS_TIME ? MEASURE_TIME
                                                 : MEASURE_COVERAGE,
                           0, run);
}

Change profiled_change(Analysis *analysis, const Comparison *comparison)
{
    return (Change){.before = profiled_total(analysis, comparison->basis, comparison->baseline),
                    .after = profiled_total(analysis, comparison->basis, comparison->run),
                    .margin = ABSENT};
}

bool effects_add_up(const Analysis *analysis, const Comparison *comparison)
{
    if (comparison->basis == BASIS_COVERAGE || comparison->whole.verdict == VERDICT_NONE)
        return false;
    if (comparison->basis == BASIS_WALL)
        return analysis->headline_is_elapsed;
    const RunSummary *before = &analysis->runs[comparison->baseline],
                     *after = &analysis->runs[comparison->run];
    /* CPU time that is summed over threads can exceed the elapsed time. */
    return !analysis->headline_is_elapsed ||
           (g_str_equal(before->time_unit, "s") && before->profiled_time <= 1.05 * before->headline &&
            after->profiled_time <= 1.05 * after->headline);
}

bool is_own_work(Analysis *analysis, guint32 function, guint run)
{
    const Breakdown *functions = analysis_breakdown(analysis, LEVEL_FUNCTION);
    const Item *item = &functions->items[function];
    return !item->is_unknown && item->category != CATEGORY_MPI && item->category != CATEGORY_KERNEL &&
           !g_str_has_prefix(item->name, "pthread_") && !g_str_has_prefix(item->name, "_dl_") &&
           !(breakdown_value(functions, MEASURE_SAMPLES, function, run) < FEWEST_SAMPLES);
}

bool change_is_clear(const Change *change)
{
    return change_effect(change) > 0 ? change->verdict == VERDICT_SLOWER || change->verdict == VERDICT_NEW
                                     : change->verdict == VERDICT_FASTER || change->verdict == VERDICT_GONE;
}
