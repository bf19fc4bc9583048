#include "analysis/scaling.h"

#include "analysis/analysis_private.h"

/* A function has stopped scaling below this efficiency, and matters if it loses this share of the last run.
 */
constexpr double POOR_EFFICIENCY = 0.5;
constexpr double LEAST_LOST_SHARE = 0.01;

#define point_at(scaling, at) (&g_array_index((scaling)->points, ScalingPoint, at))

static int compare_points(gconstpointer a, gconstpointer b)
{
    guint32 first = ((const ScalingPoint *)a)->workers, second = ((const ScalingPoint *)b)->workers;
    return (first > second) - (first < second);
}

static double efficiency_of(const Scaling *scaling, double first_time, double time, guint32 workers)
{
    double ideal = scaling->is_weak ? 1 : (double)workers / point_at(scaling, 0)->workers;
    return first_time > 0 && time > 0 ? first_time / time / ideal : ABSENT;
}

/* A stray busy thread more or less is no series. */
static bool is_series(const Scaling *scaling)
{
    return point_at(scaling, scaling->points->len - 1)->workers >= 1.2 * point_at(scaling, 0)->workers;
}

/* Four times the ranks in no less time is far more often a growing problem than a failure. With threads it is
 * as often contention, which calling it weak would hide. */
static bool looks_weak(const Scaling *scaling, const Analysis *analysis)
{
    const RunSummary *first = &analysis->runs[point_at(scaling, 0)->run];
    const RunSummary *last = &analysis->runs[point_at(scaling, scaling->points->len - 1)->run];
    for (guint i = 1; i < scaling->points->len; i++) {
        if (analysis->runs[point_at(scaling, i)->run].headline < 0.8 * first->headline)
            return false;
    }
    return last->ranks >= 4 * MAX(first->ranks, 1);
}

static bool add_points(Scaling *scaling, const Analysis *analysis)
{
    bool all_are_ranks = true;
    for (guint run = 0; run < analysis->run_count; run++) {
        const RunSummary *summary = &analysis->runs[run];
        bool has_speed =
            analysis->headline_is_elapsed || (analysis->times_compare && !summary->time_is_summed);
        if (!summary->working_threads || !has_speed || !g_str_equal(summary->time_unit, "s"))
            return false;
        ScalingPoint point = {.run = run, .workers = summary->working_threads};
        g_array_append_val(scaling->points, point);
        all_are_ranks &= summary->ranks == summary->working_threads;
    }
    g_array_sort(scaling->points, compare_points);
    scaling->is_weak |= scaling->kind_is_assumed && looks_weak(scaling, analysis);
    scaling->worker_name = all_are_ranks ? "ranks" : "threads";
    for (guint i = 0; i < scaling->points->len; i++) {
        ScalingPoint *point = point_at(scaling, i);
        point->ideal = (double)point->workers / point_at(scaling, 0)->workers;
        point->efficiency = efficiency_of(scaling, analysis->runs[point_at(scaling, 0)->run].headline,
                                          analysis->runs[point->run].headline, point->workers);
        point->speedup = point->efficiency * point->ideal;
    }
    return is_series(scaling);
}

/* The time that the run spends in an item: on its slowest thread, since `time` would spread a serial phase.
 */
static double time_of(const Analysis *analysis, const Breakdown *breakdown, guint32 item, guint run,
                      bool by_max)
{
    double time = breakdown_value(breakdown, by_max ? MEASURE_MAX : MEASURE_TIME, item, run);
    return !by_max && analysis->runs[run].time_is_summed ? time / analysis->runs[run].working_threads : time;
}

static bool has_max(const Breakdown *breakdown, guint32 item, guint first, guint run)
{
    return !is_absent(breakdown_value(breakdown, MEASURE_MAX, item, first)) &&
           !is_absent(breakdown_value(breakdown, MEASURE_MAX, item, run));
}

double scaling_efficiency(Analysis *analysis, const Breakdown *breakdown, guint32 item, guint run)
{
    const Scaling *scaling = analysis_scaling(analysis);
    if (!scaling || breakdown->level == LEVEL_THREAD)
        return ABSENT;
    guint first = point_at(scaling, 0)->run;
    guint32 workers = analysis->runs[run].working_threads;
    if (breakdown->level == LEVEL_RUN)
        return efficiency_of(scaling, analysis->runs[first].headline, analysis->runs[run].headline, workers);
    bool by_max = has_max(breakdown, item, first, run);
    return efficiency_of(scaling, time_of(analysis, breakdown, item, first, by_max),
                         time_of(analysis, breakdown, item, run, by_max), workers);
}

static int compare_stops(gconstpointer a, gconstpointer b)
{
    double first = ((const ScalingStop *)a)->lost, second = ((const ScalingStop *)b)->lost;
    return (first < second) - (first > second);
}

static void add_stops(Scaling *scaling, Analysis *analysis)
{
    const Breakdown *functions = analysis_breakdown(analysis, LEVEL_FUNCTION);
    guint first = point_at(scaling, 0)->run, last = point_at(scaling, scaling->points->len - 1)->run;
    for (guint32 i = 0; i < functions->order_count; i++) {
        guint32 item = functions->order[i];
        ScalingStop stop = {item, scaling->points->len, 0};
        while (stop.point > 1 && scaling_efficiency(analysis, functions, item,
                                                    point_at(scaling, stop.point - 1)->run) < POOR_EFFICIENCY)
            stop.point--;
        if (stop.point == scaling->points->len)
            continue;
        /* Every thread's longest wait is some other function's work, so waiting counts by its mean. */
        bool by_max = has_max(functions, item, first, last) && !functions->items[item].is_waiting;
        stop.lost = time_of(analysis, functions, item, last, by_max) *
                    (1 - scaling_efficiency(analysis, functions, item, last));
        if (stop.lost >= LEAST_LOST_SHARE * analysis->runs[last].headline)
            g_array_append_val(scaling->stops, stop);
    }
    g_array_sort(scaling->stops, compare_stops);
}

const Scaling *analysis_scaling(Analysis *analysis)
{
    Scaling *scaling = analysis->cache->scaling;
    if (!scaling) {
        scaling = analysis->cache->scaling = g_new(Scaling, 1);
        *scaling = (Scaling){
            .is_weak = analysis->study->settings.scaling == SCALING_WEAK,
            .kind_is_assumed = analysis->study->settings.scaling == SCALING_UNSTATED,
            .points = g_array_new(false, false, sizeof(ScalingPoint)),
            .stops = g_array_new(false, false, sizeof(ScalingStop)),
        };
        if (add_points(scaling, analysis))
            add_stops(scaling, analysis);
        else
            g_array_set_size(scaling->points, 0);
    }
    return scaling->points->len ? scaling : nullptr;
}

void scaling_free(Scaling *scaling)
{
    if (!scaling)
        return;
    g_array_unref(scaling->points);
    g_array_unref(scaling->stops);
    g_free(scaling);
}
