/* The charts of parallel runs: work on each thread, and scaling. */
#include "analysis/balance.h"
#include "analysis/scaling.h"
#include "report/charts/parts.h"

constexpr int SCALED_FUNCTIONS = 3;

static const double least_scaled_coverage = 5;

Chart *make_threads_chart(const ChartRequest *request)
{
    static const struct {
        ChartSeries series;
        size_t field;
    } parts[] = {
        {{"useful work", .paint = {INK_APPLICATION, 0}}, offsetof(ThreadTime, useful)},
        {{"in MPI", .paint = {INK_MPI, 0}}, offsetof(ThreadTime, mpi)},
        {{"waiting in OpenMP", .paint = {INK_OPENMP, 0}}, offsetof(ThreadTime, openmp)},
    };
    View *view = request->view;
    const Balance *balance = analysis_balance(view->analysis, request->run);
    const RunSummary *run = &view->analysis->runs[request->run];
    if (!balance->threads || balance->threads->len < 2)
        return nullptr;
    const bool is_used[] = {true, balance->mpi_share > 0, balance->openmp_share > 0};
    Scale scale = view_time_scale(view, request->run);
    double factor = request->is_normalised ? 100 / run->profiled_time : scale.factor;

    Chart *chart = chart_new(CHART_THREADS, balance->threads->len, 1 + is_used[1] + is_used[2]);
    for (guint part = 0, series = 0; part < G_N_ELEMENTS(parts); series += is_used[part++]) {
        for (guint row = 0; is_used[part] && row < chart->row_count; row++) {
            const ThreadTime *thread = &g_array_index(balance->threads, ThreadTime, row);
            chart->series[series] = parts[part].series;
            chart->values[row * chart->series_count + series] =
                G_STRUCT_MEMBER(const double, thread, parts[part].field) * factor;
        }
    }
    for (guint row = 0; row < chart->row_count; row++)
        chart->rows[row].label = view_printf(view, "%u", row);
    bool are_ranks = run->ranks == chart->row_count;
    chart->row_axis = are_ranks ? "Rank" : "Working thread";
    chart_set_quantity(chart, scale.is_time ? "Time" : "Cost", request->is_normalised ? "%" : scale.unit);
    const char *helpers =
        view_count(view, balance->helper_count, "idle helper thread is", "idle helper threads are");
    chart->description =
        view_printf(view, "Work and waiting on each %s of %s.%s", are_ranks ? "rank" : "thread",
                    request_run_label(request, request->run),
                    balance->helper_count ? view_printf(view, " %s left out.", helpers) : "");
    return chart;
}

/* ScalingPoint, of the request's runs. */
static GArray *shown_points(const ChartRequest *request, const Scaling *scaling)
{
    GArray *points = g_array_new(false, false, sizeof(ScalingPoint));
    for (guint i = 0; i < scaling->points->len; i++) {
        const ScalingPoint *point = &g_array_index(scaling->points, ScalingPoint, i);
        for (guint j = 0; j < request->runs->len; j++) {
            if (shown_at(request->runs, j)->index == point->run)
                g_array_append_vals(points, point, 1);
        }
    }
    return points;
}

/* Shown: the top functions, without those that only wait. */
static GArray *scaled_functions(const ChartRequest *request, const Breakdown *breakdown)
{
    GArray *functions = request_items(request, 4 * SCALED_FUNCTIONS, least_scaled_coverage);
    if (request->items->len || request->top >= 0)
        return functions;
    for (guint i = functions->len; i-- > 0;) {
        if (breakdown->items[shown_at(functions, i)->index].is_waiting)
            g_array_remove_index(functions, i);
    }
    return g_array_set_size(functions, MIN(functions->len, SCALED_FUNCTIONS));
}

Chart *make_scaling_chart(const ChartRequest *request)
{
    View *view = request->view;
    const Scaling *scaling = analysis_scaling(view->analysis);
    g_autoptr(GArray) points = scaling ? shown_points(request, scaling) : nullptr;
    if (!points || points->len < 2)
        return nullptr;
    const Breakdown *breakdown = analysis_breakdown(view->analysis, LEVEL_FUNCTION);
    g_autoptr(GArray) functions = scaled_functions(request, breakdown);
    bool is_efficiency = scaling->is_weak || request->is_normalised;

    Chart *chart = chart_new(CHART_LINES, points->len, 2 + functions->len);
    chart->series[0] = (ChartSeries){"whole run", .paint = {INK_TEXT, 0}};
    for (guint i = 0; i < functions->len; i++)
        chart->series[1 + i] = item_series(view, LEVEL_FUNCTION, *shown_at(functions, i));
    chart->series[1 + functions->len] = (ChartSeries){"ideal", .paint = {INK_MUTED, 0}, .is_guide = true};
    for (guint row = 0; row < points->len; row++) {
        const ScalingPoint *point = &g_array_index(points, ScalingPoint, row);
        double ideal = is_efficiency ? 1 : point->ideal, *values = &chart->values[row * chart->series_count];
        chart->rows[row] = (ChartRow){.label = view_number(view, point->workers, (NumberStyle){}),
                                      .hover = view->run_names[point->run],
                                      .x = point->workers};
        values[0] = ideal * point->efficiency;
        for (guint i = 0; i < functions->len; i++)
            values[1 + i] = ideal * scaling_efficiency(view->analysis, breakdown,
                                                       shown_at(functions, i)->index, point->run);
        values[1 + functions->len] = ideal;
    }
    /* On a linear axis the ideal speedup is a straight line. */
    chart->is_logarithmic = is_efficiency && chart->rows[points->len - 1].x >= 8 * chart->rows[0].x;
    chart->row_axis = g_str_equal(scaling->worker_name, "ranks") ? "Ranks" : "Threads";
    chart_set_quantity(chart, is_efficiency ? "Efficiency" : "Speedup", nullptr);
    chart->description = view_printf(
        view, "%s scaling: %s of the whole run and of its top functions, against the run with the fewest %s.",
        scaling->is_weak ? "Weak" : "Strong", is_efficiency ? "efficiency" : "speedup", scaling->worker_name);
    return chart;
}
