/* The function that makes each chart, and what they share. */
#pragma once

#include "report/charts/charts.h"

Chart *make_runs_chart(const ChartRequest *asked);
Chart *make_stacked_chart(const ChartRequest *request);
Chart *make_grouped_chart(const ChartRequest *request);
Chart *make_changes_chart(const ChartRequest *asked);
Chart *make_threads_chart(const ChartRequest *request);
Chart *make_scaling_chart(const ChartRequest *request);
Chart *make_flame_chart(const ChartRequest *request);

#define shown_at(array, at) (&g_array_index(array, Shown, at))

/* The label that the request gives a run. */
const char *request_run_label(const ChartRequest *request, guint run);
/* Shown: the request's items, else the largest: its `top`, or up to `usual_count` of those that hold
 * `least_coverage` percent of some run. */
GArray *request_items(const ChartRequest *request, guint usual_count, double least_coverage);

/* The category item of a function, or of the largest function of a module or region. NONE for the pool of
 * code with no source position. */
guint32 category_of_item(View *view, Level level, guint32 item);
/* The shade for what a category's named functions leave of it. */
constexpr int REST_VARIANT = 2;

ChartRow item_row(View *view, Level level, Shown item);
ChartSeries item_series(View *view, Level level, Shown item);
/* Sets the axis to "Time (s)", and the unit, which may be nullptr or empty. */
void chart_set_quantity(Chart *chart, const char *heading, const char *unit);
