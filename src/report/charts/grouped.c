/* The top items, with a bar for each run. */
#include "report/charts/parts.h"

/* With more runs than this, neither the colours nor the bars of a group can be told apart. */
enum { MOST_SERIES = 12, USUAL_BARS = 44, FEWEST_GROUPS = 3, MOST_GROUPS = 8 };

static const double least_coverage = 1.5;

/* Returns whether any cell has a value. */
static gboolean fill_values(Chart *chart, const ChartRequest *request, const GArray *items, double factor)
{
    const ColumnSpec *column = request->column;
    Position at = {request->view, analysis_breakdown(request->view->analysis, request->level),
                   .baseline = request->baseline};
    gboolean has_value = FALSE;
    for (guint row = 0; row < chart->row_count; row++) {
        at.item = shown_at(items, row)->index;
        at.run = request->baseline;
        if (request->is_normalised) {
            double reference = column->value(column, &at).number;
            factor = reference > 0 ? 1 / reference : ABSENT;
        }
        for (guint series = 0; series < chart->series_count; series++) {
            at.run = shown_at(request->runs, series)->index;
            Value value = column->value(column, &at);
            chart->values[row * chart->series_count + series] = value.number * factor;
            chart->margins[row * chart->series_count + series] = value.margin * factor;
            has_value |= !is_absent(value.number * factor);
        }
    }
    return has_value;
}

Chart *make_grouped_chart(const ChartRequest *request)
{
    View *view = request->view;
    const GArray *runs = request->runs;
    if (!view_has_level(view, request->level))
        return NULL;
    const ColumnSpec *column = request->column;
    if (runs->len > MOST_SERIES && column->flags & COLUMN_ADDITIVE && !(column->flags & COLUMN_RELATIVE))
        return make_stacked_chart(request);

    Metric metric = column_describe(column, view, analysis_breakdown(view->analysis, request->level));
    g_autoptr(GArray) items =
        request_items(request, CLAMP(USUAL_BARS / runs->len, FEWEST_GROUPS, MOST_GROUPS), least_coverage);
    g_autoptr(Chart) chart = chart_new(CHART_GROUPED, items->len, runs->len);
    for (guint row = 0; row < items->len; row++)
        chart->rows[row] = item_row(view, request->level, *shown_at(items, row));
    for (guint series = 0; series < runs->len; series++) {
        const Shown *run = shown_at(runs, series);
        chart->series[series] =
            (ChartSeries){run->label, view->run_names[run->index], .paint = {INK_SERIES, run->index}};
    }
    if (metric.is_data_only || !fill_values(chart, request, items, pow(10, metric.column.style.shift)))
        return NULL;

    const char *heading = metric.column.heading;
    if (request->is_normalised)
        heading =
            view_printf(view, "%s, relative to %s", heading, request_run_label(request, request->baseline));
    chart_set_quantity(chart, heading, request->is_normalised ? NULL : metric.column.unit);
    gboolean has_whiskers = view->analysis->execution_count > view->analysis->run_count;
    chart->description =
        view_printf(view, "%s of the top %s.%s", metric.column.heading, level_words[request->level].plural,
                    has_whiskers ? " Whiskers are 95 % intervals from the repeats." : "");
    return g_steal_pointer(&chart);
}
