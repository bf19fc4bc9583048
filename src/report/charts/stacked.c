/* A bar for each run, split into items. */
#include "report/charts/parts.h"

constexpr int NAMED_FUNCTIONS = 5;
constexpr int NAMED_ITEMS = 7;

/* In percent of some run: what is smaller everywhere is left to the "other" segment. */
static const double least_function = 5, least_item = 1, least_segment = 2.5, least_remainder = 0.5,
                    least_other = 0.05;

/* What the bars are made of. */
typedef struct {
    const ChartRequest *request;
    Measure measure;
    bool is_headline;        /* each bar is as long as its run's headline time */
    bool is_critical_thread; /* and split as the thread that works most */
    const char *heading;
    Scale scale;
} Bars;

typedef struct {
    ChartSeries series;
    double *amounts; /* by shown run */
} Segment;

static Bars bars_of_column(const ChartRequest *request, const ColumnSpec *column)
{
    const Breakdown *whole = analysis_breakdown(request->view->analysis, LEVEL_RUN);
    Column described = column_describe(column, request->view, whole).column;
    Bars bars = {request, column->field, .heading = described.heading,
                 .scale = {.style = described.style, .factor = pow(10, described.style.shift)}};
    g_strlcpy(bars.scale.unit, described.unit ? described.unit : "", sizeof bars.scale.unit);
    return bars;
}

static Bars bars_of_headline(const ChartRequest *request)
{
    View *view = request->view;
    Analysis *analysis = view->analysis;
    if (!analysis->headline_is_elapsed && !analysis->times_compare)
        return bars_of_column(request, column_find("coverage"));
    const Breakdown *whole = analysis_breakdown(analysis, LEVEL_RUN);
    bool has_wall = analysis->headline_is_elapsed;
    for (guint run = 0; run < analysis->run_count; run++)
        has_wall &= !is_absent(breakdown_value(whole, MEASURE_WALL, 0, run));
    return (Bars){request,
                  has_wall ? MEASURE_WALL : MEASURE_COVERAGE,
                  .is_headline = true,
                  .is_critical_thread = !has_wall && view_has_serial_phases(view),
                  .heading = view_headline_name(view),
                  .scale = *view_headline_scale(view)};
}

static double amount_of(const Bars *bars, Level level, guint32 item, guint run)
{
    Analysis *analysis = bars->request->view->analysis;
    const Breakdown *breakdown = analysis_breakdown(analysis, level);
    if (bars->is_critical_thread)
        return breakdown->critical_time[run][item];
    double amount = breakdown_value(breakdown, bars->measure, item, run);
    if (!bars->is_headline || bars->measure != MEASURE_COVERAGE)
        return amount;
    const RunSummary *summary = &analysis->runs[run];
    bool is_same_unit = !analysis->headline_is_elapsed || g_strcmp0(summary->time_unit, "s") == 0;
    return amount / 100 *
           (is_same_unit ? fmin(summary->profiled_time, summary->headline) : summary->headline);
}

static double bar_length(const Bars *bars, guint run)
{
    return bars->is_headline ? bars->request->view->analysis->runs[run].headline
                             : amount_of(bars, LEVEL_RUN, 0, run);
}

static Segment segment_of(const Bars *bars, Level level, guint32 item, ChartSeries series)
{
    const GArray *runs = bars->request->runs;
    Segment segment = {series, g_new(double, runs->len)};
    for (guint i = 0; i < runs->len; i++)
        segment.amounts[i] = amount_of(bars, level, item, shown_at(runs, i)->index);
    return segment;
}

/* Takes the segments from `first` on out of `rest`, and adds what is left if some run has enough of it. */
static void add_rest(const Bars *bars, GArray *segments, guint first, Segment rest, double least_percent)
{
    const GArray *runs = bars->request->runs;
    bool is_visible = false;
    for (guint i = 0; i < runs->len; i++) {
        for (guint at = first; at < segments->len; at++)
            rest.amounts[i] -= fmax(g_array_index(segments, Segment, at).amounts[i], 0);
        rest.amounts[i] = rest.amounts[i] < 0 ? 0 : rest.amounts[i];
        is_visible |= 100 * rest.amounts[i] > least_percent * bar_length(bars, shown_at(runs, i)->index);
    }
    if (is_visible)
        g_array_append_val(segments, rest);
    else
        g_free(rest.amounts);
}

/* The rest of what was profiled, and then the rest of the bar. */
static void add_other(const Bars *bars, GArray *segments)
{
    const GArray *runs = bars->request->runs;
    guint32 idle = analysis_breakdown(bars->request->view->analysis, LEVEL_FUNCTION)->idle_item;
    bool has_idle = bars->measure == MEASURE_WALL && idle != NONE;
    Segment other = segment_of(bars, LEVEL_RUN, 0, (ChartSeries){"other", .paint = {INK_OTHER, 0}});
    const char *label = has_idle                   ? "no thread ran"
                        : bars->is_critical_thread ? "idle or not profiled"
                                                   : "not profiled";
    Segment unprofiled = {{label, .paint = {INK_OTHER, 1}}, g_new(double, runs->len)};
    for (guint i = 0; i < runs->len; i++) {
        guint run = shown_at(runs, i)->index;
        other.amounts[i] -= has_idle ? fmax(amount_of(bars, LEVEL_FUNCTION, idle, run), 0) : 0;
        unprofiled.amounts[i] = bar_length(bars, run);
    }
    add_rest(bars, segments, 0, other, least_other);
    add_rest(bars, segments, 0, unprofiled, least_remainder);
}

static void add_sides(Chart *chart, const Bars *bars)
{
    View *view = bars->request->view;
    Analysis *analysis = view->analysis;
    const char *quantity = bars->scale.is_time ? "Time" : "Cost";
    const char **totals = chart_add_side(chart, view_printf(view, "%s (%s)", quantity, bars->scale.unit));
    bool is_ranked = view_outcome(view)->is_ranked;
    const char **speedups =
        is_ranked ? chart_add_side(chart, bars->scale.is_time ? "Speedup" : "Gain") : nullptr;
    for (guint row = 0; row < chart->row_count; row++) {
        guint run = shown_at(bars->request->runs, row)->index;
        totals[row] = view_headline_cell(view, run);
        if (!is_ranked)
            continue;
        speedups[row] = run == analysis->baseline
                            ? "baseline"
                            : view_ratio(view, whole_change(analysis, analysis->baseline, run)->speedup);
        guint fastest = view_outcome(view)->fastest;
        chart->rows[row].is_strong =
            runs_tie(analysis, fastest, run) && !runs_tie(analysis, fastest, view_outcome(view)->slowest);
    }
}

static Chart *chart_of_segments(const Bars *bars, GArray *segments)
{
    const ChartRequest *request = bars->request;
    View *view = request->view;
    double factor = request->is_normalised ? 1 / bar_length(bars, request->baseline) : bars->scale.factor;
    Chart *chart = chart_new(CHART_STACKED, request->runs->len, segments->len);
    for (guint at = 0; at < segments->len; at++) {
        Segment *segment = &g_array_index(segments, Segment, at);
        chart->series[at] = segment->series;
        for (guint row = 0; row < chart->row_count; row++)
            chart->values[row * segments->len + at] = segment->amounts[row] * factor;
        g_free(segment->amounts);
    }
    for (guint row = 0; row < chart->row_count; row++) {
        const Shown *run = shown_at(request->runs, row);
        chart->rows[row] = (ChartRow){.label = run->label, .hover = view->run_names[run->index]};
        if (bars->is_headline && segments->len)
            chart->margins[(row + 1) * segments->len - 1] =
                view->analysis->runs[run->index].headline_margin * factor;
    }
    if (request->is_normalised)
        chart_set_quantity(chart,
                           view_printf(view, "%s, relative to %s", bars->heading,
                                       request_run_label(request, request->baseline)),
                           nullptr);
    else
        chart_set_quantity(chart, bars->heading, bars->scale.unit);
    if (!segments->len || (!*bars->scale.unit && bars->measure != MEASURE_SAMPLES))
        g_clear_pointer(&chart, chart_free);
    return chart;
}

/* Its named functions, and then the rest of it. */
static void add_category(const Bars *bars, GArray *segments, guint32 category, const GArray *functions)
{
    const ChartRequest *request = bars->request;
    View *view = request->view;
    const Item *items = analysis_breakdown(view->analysis, request->level)->items;
    guint first = segments->len;
    for (guint i = 0; i < functions->len; i++) {
        Shown function = *shown_at(functions, i);
        /* Where in its runtime a thread waits says little. */
        if (category_of_item(view, request->level, function.index) != category ||
            (items[function.index].is_waiting && !request->items->len))
            continue;
        Segment segment =
            segment_of(bars, request->level, function.index, item_series(view, request->level, function));
        g_array_append_val(segments, segment);
    }
    ChartSeries rest =
        item_series(view, LEVEL_CATEGORY, (Shown){category, view_label(view, LEVEL_CATEGORY, category)});
    if (segments->len > first) {
        rest.label = view_printf(view, "rest of %s", rest.label);
        rest.paint.variant = rest.paint.ink == INK_SERIES ? rest.paint.variant : REST_VARIANT;
    }
    rest.hover = nullptr;
    add_rest(bars, segments, first, segment_of(bars, LEVEL_CATEGORY, category, rest), least_segment);
}

Chart *make_runs_chart(const ChartRequest *asked)
{
    View *view = asked->view;
    ChartRequest of_level = *asked, *request = &of_level;
    request->level = asked->items->len ? LEVEL_FUNCTION : view_outcome(view)->level;
    Bars bars = request->column ? bars_of_column(request, request->column) : bars_of_headline(request);
    g_autoptr(GArray) functions = request_items(request, NAMED_FUNCTIONS, least_function);
    g_autoptr(GArray) segments = g_array_new(false, false, sizeof(Segment));
    const Breakdown *categories = analysis_breakdown(view->analysis, LEVEL_CATEGORY);
    for (guint32 i = 0; i < categories->order_count; i++) {
        if (categories->order[i] != categories->idle_item)
            add_category(&bars, segments, categories->order[i], functions);
    }
    add_other(&bars, segments);
    Chart *chart = chart_of_segments(&bars, segments);
    if (!chart)
        return nullptr;
    if (bars.is_headline)
        add_sides(chart, &bars);
    bool has_whiskers = bars.is_headline && view->analysis->execution_count > view->analysis->run_count;
    chart->description =
        view_printf(view, "%s of %s, split into the top %s and kinds of code%s.%s", bars.heading,
                    chart->row_count > 1 ? "each run" : "the run", level_words[request->level].plural,
                    bars.is_critical_thread ? " as on the thread that works most" : "",
                    has_whiskers ? " Whiskers are 95 % intervals from the repeats." : "");
    return chart;
}

Chart *make_stacked_chart(const ChartRequest *request)
{
    View *view = request->view;
    if (!view_has_level(view, request->level))
        return nullptr;
    Bars bars = bars_of_column(request,
                               request->column ? request->column : column_find(measure_keys[view->additive]));
    g_autoptr(GArray) items =
        request_items(request, request->level == LEVEL_CATEGORY ? G_MAXUINT : NAMED_ITEMS, least_item);
    g_autoptr(GArray) segments = g_array_new(false, false, sizeof(Segment));
    for (guint i = 0; i < items->len; i++) {
        Shown item = *shown_at(items, i);
        Segment segment =
            segment_of(&bars, request->level, item.index, item_series(view, request->level, item));
        g_array_append_val(segments, segment);
    }
    add_other(&bars, segments);
    Chart *chart = chart_of_segments(&bars, segments);
    if (chart)
        chart->description =
            view_printf(view, "%s by %s.", bars.heading, level_words[request->level].singular);
    return chart;
}
