/* One run's call tree, with the baseline's time in each of its boxes. */
#include "analysis/calls.h"
#include "report/charts/parts.h"

/* Of the whole width: a narrower box could not be seen. */
static const double least_width = 0.002;

/* Sets each node's row, or NONE where it is not drawn. Returns the number of rows. */
static guint assign_rows(const GArray *tree, guint32 *rows)
{
    const CallNode *nodes = &g_array_index(tree, CallNode, 0);
    double total = 0;
    for (guint i = 0; i < tree->len; i++)
        total += nodes[i].parent == NONE ? nodes[i].after : 0;

    guint count = 0;
    bool has_calls = false;
    for (guint i = 0; i < tree->len; i++) {
        bool is_drawn = nodes[i].after > least_width * total &&
                        (nodes[i].parent == NONE || rows[nodes[i].parent] != NONE);
        rows[i] = is_drawn ? count++ : NONE;
        has_calls |= is_drawn && nodes[i].parent != NONE;
    }
    return has_calls ? count : 0;
}

/* Stacks have no verdicts of their own. A box gets a colour only if its function, or one below it, clearly
 * moved the same way. */
static void mark_unclear(Chart *chart, const GArray *tree, const guint32 *rows, const Comparison *comparison)
{
    enum { ROSE = 1, FELL = 2 };
    g_autofree guint8 *moves = g_malloc0(tree->len);
    for (guint i = tree->len; i-- > 0;) {
        const CallNode *node = &g_array_index(tree, CallNode, i);
        const Change *change = &comparison->changes[node->function];
        if (change_is_clear(change))
            moves[i] |= change_effect(change) > 0 ? ROSE : FELL;
        if (node->parent != NONE)
            moves[node->parent] |= moves[i];
        if (rows[i] != NONE)
            chart->rows[rows[i]].is_neutral = !(moves[i] & (node->after > node->before ? ROSE : FELL));
    }
}

Chart *make_flame_chart(const ChartRequest *request)
{
    View *view = request->view;
    guint baseline = view->analysis->times_compare ? request->baseline : request->run;
    g_autoptr(GArray) tree = analysis_call_tree(view->analysis, baseline, request->run);
    if (!tree && baseline != request->run) {
        baseline = request->run;
        tree = analysis_call_tree(view->analysis, baseline, request->run);
    }
    g_autofree guint32 *rows = tree && tree->len ? g_new(guint32, tree->len) : nullptr;
    guint count = rows ? assign_rows(tree, rows) : 0;
    if (!count)
        return nullptr;

    Scale scale = view_time_scale(view, request->run);
    bool is_compared = baseline != request->run;
    Chart *chart = chart_new(CHART_FLAME, count, is_compared ? 2 : 1);
    chart->series[0] = (ChartSeries){request_run_label(request, request->run), .paint = {INK_APPLICATION, 0}};
    if (is_compared)
        chart->series[1] = (ChartSeries){.label = request_run_label(request, baseline)};
    for (guint i = 0; i < tree->len; i++) {
        const CallNode *node = &g_array_index(tree, CallNode, i);
        if (rows[i] == NONE)
            continue;
        Shown function = {node->function, view_label(view, LEVEL_FUNCTION, node->function)};
        chart->rows[rows[i]] = item_row(view, LEVEL_FUNCTION, function);
        chart->rows[rows[i]].parent = node->parent == NONE ? NONE : rows[node->parent];
        chart->values[rows[i] * chart->series_count] = node->after * scale.factor;
        if (is_compared)
            chart->values[rows[i] * chart->series_count + 1] = node->before * scale.factor;
    }
    if (is_compared)
        mark_unclear(chart, tree, rows,
                     analysis_compare(view->analysis, LEVEL_FUNCTION, baseline, request->run));
    chart_set_quantity(chart, scale.is_time ? "Time with callees" : "Cost with callees", scale.unit);
    chart->description = view_printf(
        view, "The calls of %s. Each box is as wide as a function's %s with its callees%s.",
        chart->series[0].label, scale.is_time ? "time" : "cost",
        is_compared ? view_printf(view, ", and coloured by its change from %s", chart->series[1].label) : "");
    return chart;
}
