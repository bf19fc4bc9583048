#include "base/error.h"
#include "report/charts/parts.h"

const ChartSpec chart_specs[] = {
    {"runs", "A bar for each run, split into its top functions and categories", "functions", LEVEL_FUNCTION,
     SHOWS_ALL_RUNS, TAKES_ADDITIVE_COLUMN, make_runs_chart},
    {"functions", "The top functions, with a bar for each run", "values of this metric", LEVEL_FUNCTION,
     SHOWS_ALL_RUNS, TAKES_ANY_COLUMN, make_grouped_chart},
    {"regions", "The top source regions, with a bar for each run",
     "source positions, and values of this metric", LEVEL_REGION, SHOWS_ALL_RUNS, TAKES_ANY_COLUMN,
     make_grouped_chart},
    {"modules", "A bar for each run, split by module", "modules, and values of this metric", LEVEL_MODULE,
     SHOWS_ALL_RUNS, TAKES_ADDITIVE_COLUMN, make_stacked_chart},
    {"categories", "A bar for each run, split by category", "values of this metric", LEVEL_CATEGORY,
     SHOWS_ALL_RUNS, TAKES_ADDITIVE_COLUMN, make_stacked_chart},
    {"changes", "The functions behind one run's difference from the baseline", "two runs", LEVEL_FUNCTION,
     SHOWS_ONE_CHANGE, TAKES_NO_COLUMN, make_changes_chart},
    {"threads", "Work and waiting on each thread of one run", "costs for each of several threads",
     LEVEL_THREAD, SHOWS_ONE_RUN, TAKES_NO_COLUMN, make_threads_chart},
    {"scaling", "Speedup or efficiency against the ideal", "runs that differ in threads or ranks",
     LEVEL_FUNCTION, SHOWS_ALL_RUNS, TAKES_NO_COLUMN, make_scaling_chart},
    {"flame", "One run's call tree, coloured by the change from the baseline", "call stacks", LEVEL_FUNCTION,
     SHOWS_ONE_RUN, TAKES_NO_COLUMN, make_flame_chart},
    {},
};

const ChartSpec *chart_choose(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(chart_specs)] = {};
    for (size_t i = 0; chart_specs[i].name; i++) {
        names[i] = chart_specs[i].name;
        if (g_ascii_strcasecmp(name, names[i]) == 0)
            return &chart_specs[i];
    }
    g_autofree char *advice = describe_choices(name, names);
    fail(error, "there is no chart '%s'; %s", name, advice);
    return nullptr;
}

static bool can_show(const ChartSpec *spec, const ColumnSpec *column)
{
    bool is_amount = column->flags & COLUMN_ADDITIVE && !(column->flags & COLUMN_RELATIVE);
    return column->unit != UNIT_TEXT && !(column->flags & COLUMN_DATA_ONLY) &&
           column_fits(column, spec->level) &&
           (spec->columns == TAKES_ANY_COLUMN || (spec->columns == TAKES_ADDITIVE_COLUMN && is_amount) ||
            g_str_equal(column->key, "time"));
}

const ColumnSpec *chart_choose_column(const ChartSpec *spec, const char *key, GError **error)
{
    const ColumnSpec *chosen = column_find(key);
    if (chosen && can_show(spec, chosen))
        return chosen;
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (const ColumnSpec *column = column_specs; column->key; column++) {
        if (can_show(spec, column))
            g_ptr_array_add(keys, (void *)column->key);
    }
    g_ptr_array_add(keys, nullptr);
    g_autofree char *advice = describe_choices(key, (const char *const *)keys->pdata);
    fail(error, "the chart '%s' cannot show '%s'; %s", spec->name, key, advice);
    return nullptr;
}

ChartRequest chart_request(View *view, const ChartSpec *spec)
{
    const Analysis *analysis = view->analysis;
    ChartRequest request = {
        .view = view,
        .level = spec->level,
        .runs = g_array_new(false, false, sizeof(Shown)),
        .items = g_array_new(false, false, sizeof(Shown)),
        .baseline = analysis->baseline,
        .run = view_outcome(view)->focus,
        .top = -1,
    };
    for (guint run = 0; run < analysis->run_count; run++) {
        Shown shown = {run, view_run_label(view, run)};
        g_array_append_val(request.runs, shown);
    }
    if (spec->columns == TAKES_ANY_COLUMN)
        request.column = column_find(measure_keys[view->leading]);
    return request;
}

void chart_request_clear(ChartRequest *request)
{
    g_clear_pointer(&request->runs, g_array_unref);
    g_clear_pointer(&request->items, g_array_unref);
}
