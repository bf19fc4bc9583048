#include "doc/chart.h"

#include "base/number.h"

static void side_clear(void *side)
{
    g_free((void *)((ChartSide *)side)->cells);
}

Chart *chart_new(ChartKind kind, guint row_count, guint series_count)
{
    size_t size = (size_t)row_count * series_count;
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){
        .kind = kind,
        .row_count = row_count,
        .series_count = series_count,
        .rows = g_new0(ChartRow, row_count),
        .series = g_new0(ChartSeries, series_count),
        .values = g_new(double, size),
        .margins = g_new(double, size),
        .sides = g_array_new(false, true, sizeof(ChartSide)),
        .strings = g_string_chunk_new(1024),
    };
    g_array_set_clear_func(chart->sides, side_clear);
    for (size_t i = 0; i < size; i++)
        chart->values[i] = chart->margins[i] = ABSENT;
    return chart;
}

void chart_free(Chart *chart)
{
    if (!chart)
        return;
    g_free(chart->rows);
    g_free(chart->series);
    g_free(chart->values);
    g_free(chart->margins);
    g_array_unref(chart->sides);
    g_string_chunk_free(chart->strings);
    g_free(chart);
}

const char *chart_text(Chart *chart, const char *text)
{
    return text ? g_string_chunk_insert(chart->strings, text) : nullptr;
}

const char **chart_add_side(Chart *chart, const char *heading)
{
    ChartSide side = {chart_text(chart, heading), g_new0(const char *, chart->row_count)};
    g_array_append_val(chart->sides, side);
    return side.cells;
}
