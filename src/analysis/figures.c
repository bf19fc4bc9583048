#include "analysis/figures.h"

/* Welford's running mean and sum of squared deviations. */
typedef struct {
    double mean, squares;
} Spread;

typedef struct {
    double on_thread; /* on the thread being added */
    double total, most, working_total, working_most, critical;
    Spread cost, coverage;
    guint32 thread_count;
    guint32 last_thread; /* plus one; 0 while the item has no cell */
} Tally;

typedef struct {
    Tally *items;
    guint32 *touched, touched_count; /* the items that the thread being added has */
} Tallies;

double *figures_column(Figures *figures, int measure)
{
    if (!figures->values[measure]) {
        figures->values[measure] = g_new(double, MAX(figures->item_count, 1));
        for (guint32 item = 0; item < figures->item_count; item++)
            figures->values[measure][item] = ABSENT;
    }
    return figures->values[measure];
}

void figures_clear(Figures *figures)
{
    for (int measure = 0; measure < FIGURE_COUNT; measure++)
        g_clear_pointer(&figures->values[measure], g_free);
}

void figures_append_idle(Figures *figures, double wall)
{
    guint32 item = figures->item_count++;
    for (int measure = 0; measure < FIGURE_COUNT; measure++) {
        if (!figures->values[measure])
            continue;
        bool is_zero =
            wall > 0 && (measure == MEASURE_COVERAGE || measure == MEASURE_TIME || measure == MEASURE_COST);
        figures->values[measure] = g_renew(double, figures->values[measure], figures->item_count);
        figures->values[measure][item] = is_zero ? 0 : measure == MEASURE_WALL && wall > 0 ? wall : ABSENT;
    }
}

void figures_add_cells(Figures *figures, int measure, const CellList *cells, FunctionMap map, double factor)
{
    double *values = cells->count ? figures_column(figures, measure) : nullptr;
    for (guint32 i = 0; i < cells->count; i++) {
        guint32 item = map.item_of_function[cells->cells[i].item];
        values[item] = or_zero(values[item]) + cells->cells[i].cost * factor;
    }
}

static void spread_add(Spread *spread, double value, guint32 count)
{
    double step = value - spread->mean;
    spread->mean += step / count;
    spread->squares += step * (value - spread->mean);
}

static double spread_deviation(Spread spread, guint32 count)
{
    return count > 1 ? sqrt(spread.squares / (count - 1)) : 0;
}

static void tally_cost(Tallies *tallies, guint32 item, guint32 thread, double cost)
{
    Tally *tally = &tallies->items[item];
    if (tally->last_thread != thread + 1) {
        tally->last_thread = thread + 1;
        tally->on_thread = 0;
        tallies->touched[tallies->touched_count++] = item;
    }
    tally->on_thread += cost;
}

static void tally_cells(Tallies *tallies, const Execution *execution, guint32 thread, CostMap map)
{
    const ThreadCosts *costs = event_costs(execution->event, thread);
    const guint32 *item_of_function = map.functions.item_of_function;
    for (guint32 i = 0; i < costs->functions.count; i++)
        tally_cost(tallies, item_of_function[costs->functions.cells[i].item], thread,
                   costs->functions.cells[i].cost);
    for (guint32 i = 0; map.item_of_site && i < costs->sites.count; i++) {
        Cell cell = costs->sites.cells[i];
        tally_cost(tallies, map.item_of_site[cell.item], thread, cell.cost);
        tally_cost(tallies, item_of_function[profile_site_host(execution->profile, cell.item)], thread,
                   -cell.cost);
    }
}

static void close_thread(Tallies *tallies, const Activity *activity, guint32 thread)
{
    /* What taking the lines from a function leaves of fractional costs. */
    double rounding = 1e-13 * activity->active[thread];
    for (guint32 i = 0; i < tallies->touched_count; i++) {
        Tally *tally = &tallies->items[tallies->touched[i]];
        double cost = fabs(tally->on_thread) > rounding ? tally->on_thread : 0;
        tally->total += cost;
        if (cost <= 0)
            continue;
        tally->most = MAX(tally->most, cost);
        tally->thread_count++;
        spread_add(&tally->cost, cost, tally->thread_count);
        spread_add(&tally->coverage, 100 * cost / activity->active[thread], tally->thread_count);
        if (activity->is_working[thread]) {
            tally->working_total += cost;
            tally->working_most = MAX(tally->working_most, cost);
        }
        if (thread == activity->critical_thread)
            tally->critical = cost;
    }
    tallies->touched_count = 0;
}

static void set_from_tally(Figures *figures, guint32 item, const Tally *tally, const Execution *execution,
                           const Activity *activity)
{
    figures_column(figures, MEASURE_COVERAGE)[item] = 100 * tally->total / activity->total;
    figures_column(figures, MEASURE_TIME)[item] =
        tally->total * (execution->profiled_time / (activity->total * activity->time_per_count)) *
        activity->time_per_count;
    if (!execution->profile->threads_are_partial)
        figures_column(figures, MEASURE_COST)[item] = tally->total * execution->event->kind.scale;
    if (!activity->is_per_thread)
        return;
    figures_column(figures, MEASURE_MAX)[item] = tally->most * activity->time_per_count;
    figures_column(figures, MEASURE_THREADS)[item] = tally->thread_count;
    figures_column(figures, MEASURE_DEV_COVERAGE)[item] =
        spread_deviation(tally->coverage, tally->thread_count);
    figures_column(figures, MEASURE_DEV_TIME)[item] =
        spread_deviation(tally->cost, tally->thread_count) * activity->time_per_count;
    figures_column(figures, FIGURE_CRITICAL)[item] = tally->critical * activity->time_per_count;
    if (tally->working_total > 0)
        figures_column(figures, MEASURE_IMBALANCE)[item] =
            tally->working_most * activity->working_count / tally->working_total;
}

static void add_from_cells(Figures *figures, const Execution *execution, const Activity *activity,
                           CostMap map)
{
    g_autofree Tally *items = g_new0(Tally, figures->item_count);
    g_autofree guint32 *touched = g_new(guint32, figures->item_count);
    Tallies tallies = {items, touched, 0};
    for (guint32 thread = 0; thread < execution->event->threads->len; thread++) {
        tally_cells(&tallies, execution, thread, map);
        close_thread(&tallies, activity, thread);
    }
    g_autofree double *inclusive =
        map.item_of_site ? nullptr : inclusive_of_items(execution->profile, execution->event, map.functions);
    for (guint32 item = 0; item < figures->item_count; item++) {
        bool has_cost = map.item_of_site ? items[item].total > 0 : items[item].last_thread != 0;
        if (!has_cost && !(inclusive && inclusive[item] > 0))
            continue;
        set_from_tally(figures, item, &items[item], execution, activity);
        if (inclusive)
            figures_column(figures, MEASURE_INCLUSIVE)[item] = inclusive[item] * execution->event->kind.scale;
    }
}

static void add_operations(Figures *operations, const Profile *profile, const char *name, double weight,
                           FunctionMap map)
{
    guint32 position = profile_find_event(profile, name);
    if (position == NONE)
        return;
    const Event *event = profile_event(profile, position);
    const CellList *stored = &event->stored[MEASURE_COST];
    figures_add_cells(operations, MEASURE_COST, stored, map, weight);
    for (guint thread = 0; !stored->count && thread < event->threads->len; thread++)
        figures_add_cells(operations, MEASURE_COST, &event_costs(event, thread)->functions, map,
                          weight * event->kind.scale);
}

static void add_gflops(Figures *figures, const Study *study, const Execution *execution, FunctionMap map)
{
    if (!figures->values[MEASURE_TIME] || event_seconds(execution->event) <= 0)
        return;
    Figures operations = {.item_count = figures->item_count};
    bool has_all_terms = study->flop_terms->len > 0;
    for (guint i = 0; i < study->flop_terms->len; i++)
        has_all_terms &= profile_find_event(execution->profile,
                                            g_array_index(study->flop_terms, FlopTerm, i).event) != NONE;
    for (guint i = 0; has_all_terms && i < study->flop_terms->len; i++) {
        const FlopTerm *term = &g_array_index(study->flop_terms, FlopTerm, i);
        add_operations(&operations, execution->profile, term->event, term->weight, map);
    }
    if (!has_all_terms)
        add_operations(&operations, execution->profile, FLOPS_EVENT, 1, map);
    for (guint32 item = 0; operations.values[MEASURE_COST] && item < figures->item_count; item++) {
        double time = figures->values[MEASURE_TIME][item], count = operations.values[MEASURE_COST][item];
        if (time > 0 && !is_absent(count))
            figures_column(figures, MEASURE_GFLOPS)[item] = count / time / 1e9;
    }
    figures_clear(&operations);
}

/* An item that ran has 0 of a measure that gave it nothing; one that did not run has no figure. */
static void align_with_coverage(Figures *figures, int measure)
{
    double *values = figures->values[measure];
    const double *coverage = figures_column(figures, MEASURE_COVERAGE);
    for (guint32 item = 0; values && item < figures->item_count; item++)
        values[item] = is_absent(coverage[item]) ? ABSENT : or_zero(values[item]);
}

Figures figures_compute(const Analysis *analysis, guint execution, CostMap map)
{
    const Execution *source = &analysis->executions[execution];
    const Activity *activity = &analysis->cache->activities[execution];
    Figures figures = {.item_count = map.functions.item_count};
    if (activity->total > 0)
        add_from_cells(&figures, source, activity, map);
    if (map.item_of_site)
        return figures;
    figures_add_cells(&figures, MEASURE_SAMPLES, &source->event->samples, map.functions, 1);
    figures_add_cells(&figures, MEASURE_WALL, &source->event->wall, map.functions, 1);
    figures_apply_stored(&figures, analysis, execution, map.functions);
    align_with_coverage(&figures, MEASURE_SAMPLES);
    align_with_coverage(&figures, MEASURE_WALL);
    add_gflops(&figures, analysis->study, source, map.functions);
    return figures;
}
