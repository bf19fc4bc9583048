/* Figures that the input stores for the whole run. They are taken as they are, and what cannot be derived
 * from them stays absent. */
#include "analysis/figures.h"

static const Measure additive_measures[] = {MEASURE_COVERAGE, MEASURE_TIME, MEASURE_COST, MEASURE_WALL,
                                            MEASURE_SAMPLES};
static const Measure single_measures[] = {MEASURE_INCLUSIVE,    MEASURE_MAX,      MEASURE_THREADS,
                                          MEASURE_DEV_COVERAGE, MEASURE_DEV_TIME, MEASURE_IMBALANCE,
                                          MEASURE_GFLOPS};

/* The stored measure that says how the run divides among its functions, or nullptr. */
static const CellList *stored_shares(const Event *event)
{
    for (size_t i = 0; i < 3; i++) {
        if (event->stored[additive_measures[i]].count)
            return &event->stored[additive_measures[i]];
    }
    return nullptr;
}

static double find_cost(const CellList *list, guint32 item)
{
    for (guint32 i = 0; i < list->count; i++) {
        if (list->cells[i].item == item)
            return list->cells[i].cost;
    }
    return ABSENT;
}

/* Both columns are rounded, and the top row loses least by that. */
static double time_from_top_row(const Event *event)
{
    const CellList *coverage = &event->stored[MEASURE_COVERAGE];
    Cell top = coverage->cells[0];
    for (guint32 i = 1; i < coverage->count; i++)
        top = coverage->cells[i].cost > top.cost ? coverage->cells[i] : top;
    return top.cost > 0 ? 100 * find_cost(&event->stored[MEASURE_TIME], top.item) / top.cost : ABSENT;
}

double figures_profiled_time(const Execution *execution, const Activity *activity)
{
    const Event *event = execution->event;
    const CellList *stored = event->stored;
    if (!is_absent(event->profiled_time))
        return event->profiled_time;
    if (stored[MEASURE_TIME].count)
        return stored[MEASURE_COVERAGE].count ? time_from_top_row(event) : cells_total(&stored[MEASURE_TIME]);
    double busiest = 0;
    for (guint thread = 0; thread < event->threads->len; thread++)
        busiest = MAX(busiest, activity->active[thread]);
    if (busiest > 0)
        return busiest * activity->time_per_count;
    if (stored[MEASURE_COST].count)
        return cells_total(&stored[MEASURE_COST]) / event->kind.scale * activity->time_per_count;
    return ABSENT;
}

static void apply_additive(Figures *figures, const Execution *execution, const Activity *activity,
                           FunctionMap map)
{
    const CellList *stored = execution->event->stored, *shares = stored_shares(execution->event);
    for (size_t i = 0; i < G_N_ELEMENTS(additive_measures); i++) {
        Measure measure = additive_measures[i];
        if (stored[measure].count)
            g_clear_pointer(&figures->values[measure], g_free);
        figures_add_cells(figures, measure, &stored[measure], map, 1);
    }
    bool has_coverage = stored[MEASURE_COVERAGE].count > 0;
    if (!shares || (!has_coverage && activity->total > 0))
        return;
    double whole = has_coverage ? 100 : cells_total(shares);
    if (!has_coverage && whole > 0)
        figures_add_cells(figures, MEASURE_COVERAGE, shares, map, 100 / whole);
    if (!stored[MEASURE_TIME].count) {
        g_clear_pointer(&figures->values[MEASURE_TIME], g_free);
        if (!is_absent(execution->profiled_time) && whole > 0)
            figures_add_cells(figures, MEASURE_TIME, shares, map, execution->profiled_time / whole);
    }
}

/* A rate is its operations over its time, and both of those add up. */
static void apply_merged_gflops(Figures *figures, const Execution *execution, FunctionMap map,
                                const guint32 *member_counts)
{
    const CellList *rates = &execution->event->stored[MEASURE_GFLOPS],
                   *times = &execution->event->stored[MEASURE_TIME];
    if (!rates->count || !times->count)
        return;
    g_autofree double *function_times = g_new0(double, execution->profile->functions->len);
    for (guint32 i = 0; i < times->count; i++)
        function_times[times->cells[i].item] = times->cells[i].cost;
    double *values = figures_column(figures, MEASURE_GFLOPS);
    for (guint32 i = 0; i < rates->count; i++) {
        Cell rate = rates->cells[i];
        guint32 item = map.item_of_function[rate.item];
        double time = figures->values[MEASURE_TIME][item];
        if (member_counts[item] > 1 && time > 0)
            values[item] = or_zero(values[item]) + rate.cost * function_times[rate.item] / time;
    }
}

void figures_apply_stored(Figures *figures, const Analysis *analysis, guint execution, FunctionMap map)
{
    const Execution *source = &analysis->executions[execution];
    apply_additive(figures, source, &analysis->cache->activities[execution], map);

    g_autofree guint32 *member_counts = g_new0(guint32, map.item_count);
    for (guint32 function = 0; function < source->profile->functions->len; function++)
        member_counts[map.item_of_function[function]]++;
    for (size_t m = 0; m < G_N_ELEMENTS(single_measures); m++) {
        const CellList *stored = &source->event->stored[single_measures[m]];
        for (guint32 i = 0; i < stored->count; i++) {
            guint32 item = map.item_of_function[stored->cells[i].item];
            if (member_counts[item] == 1)
                figures_column(figures, single_measures[m])[item] = stored->cells[i].cost;
        }
    }
    apply_merged_gflops(figures, source, map, member_counts);
}
