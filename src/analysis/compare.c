#include "analysis/significance.h"
#include "analysis/statistics.h"
#include "base/parallel.h"

constexpr int ITEMS_WORTH_THREADS = 500;

/* `time` moving this far against `max` leaves the question open. */
constexpr double CONTRARY_RATIO = 1.05;

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {nullptr, "same", "slower", "faster", "unsure", "new", "gone"};
    return names[verdict];
}

static bool run_has(const Breakdown *breakdown, double *const *values, guint run)
{
    for (guint32 item = 0; values && item < breakdown->item_count; item++) {
        if (!is_absent(values[run][item]))
            return true;
    }
    return false;
}

static bool both_have(const Comparison *comparison, const Breakdown *breakdown, double *const *values)
{
    return run_has(breakdown, values, comparison->baseline) && run_has(breakdown, values, comparison->run);
}

static bool is_uneven(const Analysis *analysis, guint run)
{
    guint uneven = 0;
    for (guint i = 0; i < analysis->runs[run].repeat_count; i++)
        uneven += analysis->cache->activities[analysis->runs[run].first_profile + i].is_uneven;
    return 2 * uneven > analysis->runs[run].repeat_count;
}

static Basis choose_basis(const Analysis *analysis, const Comparison *comparison, const Breakdown *breakdown)
{
    if (!analysis->times_compare)
        return BASIS_COVERAGE;
    if (g_str_equal(analysis->runs[comparison->run].time_unit, "s") &&
        both_have(comparison, breakdown, breakdown->values[MEASURE_WALL]))
        return BASIS_WALL;
    if (both_have(comparison, breakdown, breakdown->critical_time) &&
        (is_uneven(analysis, comparison->baseline) || is_uneven(analysis, comparison->run)))
        return BASIS_CRITICAL_THREAD;
    return BASIS_TIME;
}

/* Half the 95 % interval of a difference of means. A side with one repeat is taken to vary as the other does.
 */
static double margin_of_difference(const double *before, size_t before_count, const double *after,
                                   size_t after_count)
{
    double freedom = (double)(before_count + after_count - 2);
    double squares = sample_variance(before, before_count) * (double)(before_count - 1) +
                     sample_variance(after, after_count) * (double)(after_count - 1);
    return student_critical(0.05, freedom) *
           sqrt(squares / freedom * (1 / (double)before_count + 1 / (double)after_count));
}

static double sampling_margin(double before, double before_samples, double after, double after_samples)
{
    double variance =
        (before > 0 ? before * before / before_samples : 0) + (after > 0 ? after * after / after_samples : 0);
    return variance > 0 && isfinite(variance) ? student_critical(0.05, INFINITY) * sqrt(variance) : ABSENT;
}

static double item_margin(const Analysis *analysis, const Comparison *comparison, const Breakdown *breakdown,
                          Measure measure, guint32 item)
{
    guint baseline = comparison->baseline, run = comparison->run;
    if (comparison->noise == NOISE_UNKNOWN)
        return sampling_margin(breakdown_value(breakdown, measure, item, baseline),
                               breakdown_value(breakdown, MEASURE_SAMPLES, item, baseline),
                               breakdown_value(breakdown, measure, item, run),
                               breakdown_value(breakdown, MEASURE_SAMPLES, item, run));
    if (comparison->noise == NOISE_NONE)
        return ABSENT;
    const RunSummary *before = &analysis->runs[baseline], *after = &analysis->runs[run];
    g_autofree double *values = g_new(double, before->repeat_count + after->repeat_count);
    for (guint i = 0; i < before->repeat_count; i++)
        values[i] = or_zero(repeat_value(breakdown, measure, item, before->first_profile + i));
    for (guint i = 0; i < after->repeat_count; i++)
        values[before->repeat_count + i] =
            or_zero(repeat_value(breakdown, measure, item, after->first_profile + i));
    return margin_of_difference(values, before->repeat_count, values + before->repeat_count,
                                after->repeat_count);
}

static void measure_changes(const Analysis *analysis, Comparison *comparison, const Breakdown *breakdown)
{
    Measure measure = comparison->basis == BASIS_WALL       ? MEASURE_WALL
                      : comparison->basis == BASIS_COVERAGE ? MEASURE_COVERAGE
                                                            : MEASURE_TIME;
    bool has_speed = analysis->times_compare && runs_compare_in_speed(&analysis->runs[comparison->baseline],
                                                                      &analysis->runs[comparison->run]);
    for (guint32 item = 0; item < breakdown->item_count; item++) {
        double before = breakdown_value(breakdown, measure, item, comparison->baseline);
        double after = breakdown_value(breakdown, measure, item, comparison->run);
        Change *change = &comparison->changes[item];
        *change = (Change){ABSENT, ABSENT, ABSENT, before, after, VERDICT_NONE};
        if (is_absent(before) && is_absent(after))
            continue;
        change->delta = or_zero(after) - or_zero(before);
        change->speedup = has_speed && before > 0 && after > 0 ? before / after : ABSENT;
        if (comparison->basis == BASIS_CRITICAL_THREAD) {
            change->before = breakdown->critical_time[comparison->baseline][item];
            change->after = breakdown->critical_time[comparison->run][item];
        }
        if (comparison->baseline == comparison->run)
            continue;
        change->margin = item_margin(analysis, comparison, breakdown, measure, item);
        if (is_absent(before) || is_absent(after))
            change->verdict = has_few_samples(breakdown, item, comparison->baseline, comparison->run)
                                  ? VERDICT_UNSURE
                              : is_absent(before) ? VERDICT_NEW
                                                  : VERDICT_GONE;
    }
}

static bool is_move(Verdict verdict)
{
    return verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER;
}

/* An item's own figures, most telling first. `max` is what the run waits for; `cost` has less noise, but
 * grows with the threads; `time` carries other functions' serial phases, and is the last resort. */
static guint choose_measures(const Analysis *analysis, const Comparison *comparison,
                             const Breakdown *breakdown, Measure measures[2])
{
    const RunSummary *before = &analysis->runs[comparison->baseline],
                     *after = &analysis->runs[comparison->run];
    bool has_cost = both_have(comparison, breakdown, breakdown->values[MEASURE_COST]) &&
                    g_str_equal(before->unit, after->unit) &&
                    before->working_threads == after->working_threads;
    guint count = 0;
    if (both_have(comparison, breakdown, breakdown->values[MEASURE_MAX]) &&
        (!has_cost || after->working_threads > 1))
        measures[count++] = MEASURE_MAX;
    if (has_cost)
        measures[count++] = MEASURE_COST;
    return count;
}

static void judge_changes(const Analysis *analysis, Comparison *comparison, const Breakdown *breakdown)
{
    Measure measures[3];
    guint own_count = choose_measures(analysis, comparison, breakdown, measures);
    measures[own_count] = MEASURE_TIME;
    for (guint i = 0; i <= own_count; i++) {
        bool is_last_resort = i == own_count, is_needed = !is_last_resort;
        for (guint32 item = 0; !is_needed && item < breakdown->item_count; item++)
            is_needed = !comparison->changes[item].verdict && !is_absent(comparison->changes[item].delta);
        if (!is_needed)
            break;
        Question question = {breakdown,       measures[i],       comparison->baseline,
                             comparison->run, comparison->noise, FALSE_ALARM_CHANCE / MAX(own_count, 1)};
        Answer answer = significance_test(analysis, &question);
        for (guint32 item = 0; item < breakdown->item_count; item++) {
            Verdict *verdict = &comparison->changes[item].verdict;
            if (answer.verdicts[item] && (!*verdict || (!is_last_resort && !is_move(*verdict))))
                *verdict = answer.verdicts[item];
        }
        if (!is_last_resort || !own_count) {
            comparison->drift = answer.drift;
            comparison->drift_verdict = answer.drift_verdict;
            comparison->detectable = answer.detectable;
        }
        g_free(answer.verdicts);
    }
}

/* A verdict that the figure beside it contradicts, or that rests on half a recording or on an item that could
 * not be paired, is withheld. */
static void withhold_doubtful(const Analysis *analysis, Comparison *comparison, const Breakdown *breakdown)
{
    bool is_cut = analysis->runs[comparison->baseline].is_cut || analysis->runs[comparison->run].is_cut;
    for (guint32 item = 0; item < breakdown->item_count; item++) {
        Change *change = &comparison->changes[item];
        bool is_contrary = change->verdict == VERDICT_SLOWER
                               ? change->before > CONTRARY_RATIO * change->after
                               : change->after > CONTRARY_RATIO * change->before;
        /* The region of code with no source position is mostly runtimes, and their waiting. */
        bool is_medley = breakdown->level == LEVEL_REGION && breakdown->items[item].is_unknown;
        if (change->verdict && (is_cut || breakdown->items[item].is_unpaired ||
                                (is_move(change->verdict) && (is_contrary || is_medley))))
            change->verdict = VERDICT_UNSURE;
    }
    /* Like waiting, idle time swings between identical runs. */
    if (breakdown->idle_item != NONE && comparison->changes[breakdown->idle_item].verdict)
        comparison->changes[breakdown->idle_item].verdict =
            comparison->changes[breakdown->idle_item].delta == 0 ? VERDICT_SAME : VERDICT_UNSURE;
    if (is_cut && comparison->whole.verdict)
        comparison->whole.verdict = VERDICT_UNSURE;
}

static void compare_headlines(const Analysis *analysis, Comparison *comparison)
{
    const RunSummary *before = &analysis->runs[comparison->baseline],
                     *after = &analysis->runs[comparison->run];
    Change *whole = &comparison->whole;
    *whole = (Change){ABSENT, ABSENT, ABSENT, before->headline, after->headline, VERDICT_NONE};
    if (!analysis->times_compare && !analysis->headline_is_elapsed)
        return;
    whole->delta = after->headline - before->headline;
    if ((!analysis->headline_is_elapsed && !runs_compare_in_speed(before, after)) || !(after->headline > 0))
        return;
    whole->speedup = before->headline / after->headline;
    if (before == after)
        return;
    g_autofree double *times = g_new(double, before->repeat_count + after->repeat_count);
    double *later = times + before->repeat_count;
    for (guint i = 0; i < before->repeat_count; i++)
        times[i] = analysis->executions[before->first_profile + i].headline;
    for (guint i = 0; i < after->repeat_count; i++)
        later[i] = analysis->executions[after->first_profile + i].headline;
    whole->verdict =
        significance_of_whole(times, before->repeat_count, later, after->repeat_count, comparison->noise);
    if (comparison->noise == NOISE_MEASURED)
        whole->margin = margin_of_difference(times, before->repeat_count, later, after->repeat_count);
}

static Comparison *comparison_new(const Analysis *analysis, const Breakdown *breakdown, guint baseline,
                                  guint run)
{
    const RunSummary *before = &analysis->runs[baseline], *after = &analysis->runs[run];
    Comparison *comparison = g_new(Comparison, 1);
    *comparison = (Comparison){
        .baseline = baseline,
        .run = run,
        .noise = before->is_deterministic && after->is_deterministic ? NOISE_NONE
                 : before->repeat_count + after->repeat_count > 2    ? NOISE_MEASURED
                                                                     : NOISE_UNKNOWN,
        .changes = g_new(Change, breakdown->item_count),
        .drift = ABSENT,
        .detectable = ABSENT,
    };
    comparison->basis = choose_basis(analysis, comparison, breakdown);
    compare_headlines(analysis, comparison);
    measure_changes(analysis, comparison, breakdown);
    if (breakdown->level == LEVEL_RUN)
        comparison->changes[0] = comparison->whole;
    else if (baseline != run && analysis->times_compare && runs_compare_in_speed(before, after))
        judge_changes(analysis, comparison, breakdown);
    withhold_doubtful(analysis, comparison, breakdown);
    return comparison;
}

/* Every run against one baseline, at one level. */
typedef struct {
    const Analysis *analysis;
    const Breakdown *breakdown;
    guint baseline, asked_count;
    Comparison *by_run[];
} Comparisons;

static void comparisons_free(void *data)
{
    Comparisons *all = data;
    for (guint run = 0; run < all->analysis->run_count; run++) {
        if (all->by_run[run])
            g_free(all->by_run[run]->changes);
        g_free(all->by_run[run]);
    }
    g_free(all);
}

static void compare_run(guint run, void *data)
{
    Comparisons *all = data;
    if (!all->by_run[run])
        all->by_run[run] = comparison_new(all->analysis, all->breakdown, all->baseline, run);
}

const Comparison *analysis_compare(Analysis *analysis, Level level, guint baseline, guint run)
{
    if (!analysis->cache->comparisons)
        analysis->cache->comparisons = g_hash_table_new_full(nullptr, nullptr, nullptr, comparisons_free);
    void *key = GUINT_TO_POINTER(baseline * LEVEL_COUNT + level);
    Comparisons *all = g_hash_table_lookup(analysis->cache->comparisons, key);
    if (!all) {
        all = g_malloc0(sizeof *all + analysis->run_count * sizeof(Comparison *));
        *all = (Comparisons){analysis, analysis_breakdown(analysis, level), baseline, 0};
        g_hash_table_insert(analysis->cache->comparisons, key, all);
    }
    /* A chart asks for one or two runs. A third means a table, which will want them all. */
    if (!all->by_run[run] && ++all->asked_count > 2 && all->breakdown->item_count > ITEMS_WORTH_THREADS)
        parallel_for(analysis->run_count, (guint)analysis->study->settings.jobs, compare_run, all);
    compare_run(run, all);
    return all->by_run[run];
}
