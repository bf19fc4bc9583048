/* Gathers each execution's figures into the table of one level. */
#include "analysis/places.h"
#include "analysis/statistics.h"
#include "base/parallel.h"

const char *const level_keys[LEVEL_COUNT + 1] = {"function", "module", "region", "category",
                                                 "thread",   "line",   "run"};

FunctionMap analysis_function_map(Analysis *analysis, Level level, guint execution)
{
    const Grouping *grouping = matching_grouping(analysis->matching, level);
    return (FunctionMap){grouping->item_of_function[execution], grouping->items->len};
}

typedef struct {
    const Analysis *analysis;
    const Grouping *grouping; /* nullptr puts all functions into one item */
    Figures *figures;
} Grouped;

/* The stacks do not show a function's inlined copies, whose cost it has been given. */
static void withhold_inlined_inclusive(Figures *figures, const Grouping *grouping)
{
    for (guint32 item = 0; figures->values[MEASURE_INCLUSIVE] && item < figures->item_count; item++) {
        if (g_array_index(grouping->items, Item, item).is_inlined)
            figures->values[MEASURE_INCLUSIVE][item] = ABSENT;
    }
}

static void compute_grouped(guint execution, void *data)
{
    const Grouped *work = data;
    guint function_count = work->analysis->executions[execution].profile->functions->len;
    g_autofree guint32 *all_in_one = work->grouping ? nullptr : g_new0(guint32, function_count);
    FunctionMap map = {all_in_one, 1};
    if (work->grouping)
        map = (FunctionMap){work->grouping->item_of_function[execution], work->grouping->items->len};
    Figures *figures = &work->figures[execution];
    *figures = figures_compute(work->analysis, execution, (CostMap){map, nullptr});
    if (work->grouping) {
        withhold_inlined_inclusive(figures, work->grouping);
        return;
    }
    /* The whole run is more than the sum of its rows, which may be rounded, and leave out idle time. */
    figures_column(figures, MEASURE_COVERAGE)[0] = 100;
    if (figures->values[MEASURE_TIME])
        figures->values[MEASURE_TIME][0] = work->analysis->executions[execution].profiled_time;
    if (figures->values[MEASURE_WALL])
        figures->values[MEASURE_WALL][0] += work->analysis->executions[execution].event->idle_wall;
}

static Figures *level_figures(Analysis *analysis, Level level, const GArray **items)
{
    Grouped work = {analysis, nullptr, nullptr};
    if (level <= LEVEL_CATEGORY) {
        work.grouping = matching_grouping(analysis->matching, level);
        *items = work.grouping->items;
    } else {
        GArray *own = analysis->cache->own_items[level] = g_array_new(false, true, sizeof(Item));
        *items = own;
        if (level != LEVEL_RUN)
            return (level == LEVEL_THREAD ? thread_figures : line_figures)(analysis, own);
        Item whole = {.name = "all", .module = NONE, .function = NONE};
        g_array_append_val(own, whole);
    }
    work.figures = g_new(Figures, analysis->execution_count);
    parallel_for(analysis->execution_count, (guint)analysis->study->settings.jobs, compute_grouped, &work);
    return work.figures;
}

static bool has_wall(const Analysis *analysis)
{
    for (guint execution = 0; execution < analysis->execution_count; execution++) {
        if (analysis->executions[execution].event->wall.count)
            return true;
    }
    return false;
}

/* With it, the wall times of a level add up to the elapsed time. */
static const GArray *add_idle_item(Analysis *analysis, Level level, const GArray *matched, Figures *figures)
{
    GArray *items = analysis->cache->own_items[level] = g_array_new(false, true, sizeof(Item));
    guint32 module =
        level == LEVEL_FUNCTION ? matching_grouping(analysis->matching, LEVEL_MODULE)->items->len : NONE;
    Item idle = {.name = "[no thread ran]", .module = module, .function = NONE};
    g_array_append_vals(items, matched->data, matched->len);
    g_array_append_val(items, idle);
    for (guint execution = 0; execution < analysis->execution_count; execution++) {
        const Event *event = analysis->executions[execution].event;
        figures_append_idle(&figures[execution], event->wall.count ? event->idle_wall : ABSENT);
    }
    return items;
}

/* One measure of all executions, which give theirs up. nullptr if none has it. */
static double **gather(Figures *figures, guint execution_count, int measure, guint32 item_count)
{
    bool is_known = false;
    for (guint execution = 0; execution < execution_count; execution++)
        is_known |= figures[execution].values[measure] != nullptr;
    if (!is_known || !item_count)
        return nullptr;
    double **values = g_new0(double *, execution_count + 1);
    for (guint execution = 0; execution < execution_count; execution++) {
        figures[execution].item_count = item_count;
        values[execution] = figures_column(&figures[execution], measure);
        figures[execution].values[measure] = nullptr;
    }
    return values;
}

/* A null row ends them. */
static void rows_free(double **rows)
{
    for (double **row = rows; row && *row; row++)
        g_free(*row);
    g_free(rows);
}

/* A repeat that never ran the item spent 0 on it, but has no ratio or spread to offer. */
static size_t collect_repeats(const Breakdown *breakdown, double *const *values, int measure, guint32 item,
                              const RunSummary *run, double *repeats)
{
    bool is_ratio = measure == MEASURE_DEV_COVERAGE || measure == MEASURE_DEV_TIME ||
                    measure == MEASURE_GFLOPS || measure == MEASURE_IMBALANCE;
    size_t count = 0, known = 0;
    for (guint execution = run->first_profile; execution < run->first_profile + run->repeat_count;
         execution++) {
        double value = values[execution][item];
        known += !is_absent(value);
        if (!is_absent(value) ||
            (!is_ratio && is_absent(repeat_value(breakdown, MEASURE_COVERAGE, item, execution))))
            repeats[count++] = or_zero(value);
    }
    return known ? count : 0;
}

static double **mean_of_repeats(const Analysis *analysis, const Breakdown *breakdown, double **values,
                                int measure)
{
    if (!values || analysis->execution_count == analysis->run_count)
        return values;
    double **means = g_new0(double *, analysis->run_count + 1);
    g_autofree double *repeats = g_new(double, analysis->execution_count);
    for (guint run = 0; run < analysis->run_count; run++) {
        means[run] = g_new(double, breakdown->item_count);
        for (guint32 item = 0; item < breakdown->item_count; item++) {
            size_t count = collect_repeats(breakdown, values, measure, item, &analysis->runs[run], repeats);
            means[run][item] = count ? sample_mean(repeats, count) : ABSENT;
        }
    }
    return means;
}

double analysis_margin(const Analysis *analysis, const Breakdown *breakdown, Measure measure, guint32 item,
                       guint run)
{
    if (analysis->runs[run].repeat_count < 2 || !breakdown->repeat_values[measure])
        return ABSENT;
    g_autofree double *repeats = g_new(double, analysis->runs[run].repeat_count);
    return sample_margin(repeats, collect_repeats(breakdown, breakdown->repeat_values[measure], measure, item,
                                                  &analysis->runs[run], repeats));
}

typedef struct {
    double weight;
    const Item *item;
} Ranked;

/* Names break ties, so that the order of a file's rows or of a run's parts does not show. */
static int compare_ranked(const void *first, const void *second)
{
    const Ranked *a = first, *b = second;
    if (a->weight != b->weight)
        return a->weight < b->weight ? 1 : -1;
    int order = strcmp(a->item->name, b->item->name);
    return order ? order : (a->item > b->item) - (a->item < b->item);
}

static void order_items(Breakdown *breakdown, guint run_count)
{
    g_autofree Ranked *ranked = g_new0(Ranked, breakdown->item_count + 1);
    for (guint32 item = 0; item < breakdown->item_count; item++)
        ranked[item] = (Ranked){ABSENT, &breakdown->items[item]};
    for (guint run = 0; run < run_count; run++) {
        for (guint32 item = 0; item < breakdown->item_count; item++) {
            if (breakdown_has(breakdown, item, run))
                ranked[item].weight =
                    or_zero(ranked[item].weight) + breakdown_value(breakdown, MEASURE_COVERAGE, item, run);
        }
    }
    guint32 count = 0;
    for (guint32 item = 0; item < breakdown->item_count; item++) {
        if (!is_absent(ranked[item].weight))
            ranked[count++] = ranked[item];
    }
    if (breakdown->level != LEVEL_THREAD)
        qsort(ranked, count, sizeof *ranked, compare_ranked);
    breakdown->order_count = count;
    breakdown->order = g_new(guint32, count);
    for (guint32 i = 0; i < count; i++)
        breakdown->order[i] = (guint32)(ranked[i].item - breakdown->items);
}

const Breakdown *analysis_breakdown(Analysis *analysis, Level level)
{
    if (analysis->cache->breakdowns[level])
        return analysis->cache->breakdowns[level];
    const GArray *items = nullptr;
    g_autofree Figures *figures = level_figures(analysis, level, &items);
    guint32 idle_item = level <= LEVEL_CATEGORY && has_wall(analysis) ? items->len : NONE;
    if (idle_item != NONE)
        items = add_idle_item(analysis, level, items, figures);
    Breakdown *breakdown = analysis->cache->breakdowns[level] = g_new(Breakdown, 1);
    *breakdown = (Breakdown){.level = level,
                             .idle_item = idle_item,
                             .item_count = items->len,
                             .items = (const Item *)(void *)items->data};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        breakdown->repeat_values[measure] = gather(figures, analysis->execution_count, measure, items->len);
        breakdown->values[measure] =
            mean_of_repeats(analysis, breakdown, breakdown->repeat_values[measure], measure);
    }
    double **critical = gather(figures, analysis->execution_count, FIGURE_CRITICAL, items->len);
    breakdown->critical_time = mean_of_repeats(analysis, breakdown, critical, FIGURE_CRITICAL);
    if (critical != breakdown->critical_time)
        rows_free(critical);
    for (guint execution = 0; execution < analysis->execution_count; execution++)
        figures_clear(&figures[execution]);
    order_items(breakdown, analysis->run_count);
    return breakdown;
}

void breakdown_free(Breakdown *breakdown)
{
    if (!breakdown)
        return;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (breakdown->values[measure] != breakdown->repeat_values[measure])
            rows_free(breakdown->values[measure]);
        rows_free(breakdown->repeat_values[measure]);
    }
    rows_free(breakdown->critical_time);
    g_free(breakdown->order);
    g_free(breakdown);
}
