/* The functions behind one run's difference from the baseline, as bars that add up to it. */
#include "report/charts/parts.h"

constexpr int USUAL_COUNT = 8;
constexpr int FEWEST = 3;

/* Of the largest change: what is smaller has no visible bar. */
static const double least_share = 0.01;

/* Of the baseline: what is smaller in both runs is only rounding. */
static const double least_sum = 0.0005;

/* Of the baseline, so that noise is not blown up to fill the chart. */
static const double shortest_axis = 0.02;

typedef struct {
    ChartRow row;
    Change change;
} Bar;

static GArray *choose_items(const ChartRequest *request, const Comparison *comparison)
{
    if (request->items->len)
        return g_array_ref(request->items);
    View *view = request->view;
    guint count = request->top < 0 ? USUAL_COUNT : request->top ? (guint)request->top : G_MAXUINT;
    g_autoptr(GArray) largest =
        largest_effects(view->analysis, request->level, comparison->baseline, comparison->run, count);
    GArray *items = g_array_new(false, false, sizeof(Shown));
    for (guint i = 0; i < largest->len; i++) {
        const Effect *effect = &g_array_index(largest, Effect, i);
        if (request->top < 0 && i >= FEWEST &&
            fabs(effect->size) < least_share * fabs(g_array_index(largest, Effect, 0).size))
            break;
        Shown shown = {effect->item, view_label(view, request->level, effect->item)};
        g_array_append_val(items, shown);
    }
    return items;
}

static void add_sum(GArray *bars, const char *label, double before, double after)
{
    Bar bar = {{.label = label, .is_neutral = true}, {.before = before, .after = after, .margin = ABSENT}};
    g_array_append_val(bars, bar);
}

/* What the named functions leave, then what no function explains, and the total. */
static void add_sums(GArray *bars, const ChartRequest *request, const Comparison *comparison)
{
    Analysis *analysis = request->view->analysis;
    Change profiled = profiled_change(analysis, comparison);
    double before = profiled.before, after = profiled.after;
    for (guint i = 0; i < bars->len; i++) {
        before -= fmax(g_array_index(bars, Bar, i).change.before, 0);
        after -= fmax(g_array_index(bars, Bar, i).change.after, 0);
    }
    if (fmax(before, after) > least_sum * profiled.before)
        add_sum(bars, request->level == LEVEL_REGION ? "all other regions" : "all other functions",
                fmax(before, 0), fmax(after, 0));
    if (comparison->basis == BASIS_COVERAGE)
        return;

    Bar total = {{.label = "Total", .is_strong = true, .is_neutral = true}, profiled};
    if (effects_add_up(analysis, comparison)) {
        total.change = comparison->whole;
        total.row.is_neutral = runs_tie(analysis, comparison->baseline, comparison->run);
        before = total.change.before - profiled.before;
        after = total.change.after - profiled.after;
        if (fmax(before, after) > least_sum * total.change.before)
            add_sum(bars,
                    comparison->basis == BASIS_CRITICAL_THREAD ? "idle or not profiled" : "not profiled",
                    fmax(before, 0), fmax(after, 0));
    }
    g_array_append_val(bars, total);
}

static const char *describe(const ChartRequest *request, const Comparison *comparison)
{
    static const char *const bases[] = {
        [BASIS_WALL] = " Each instant of the elapsed time is shared among the threads that work then.",
        [BASIS_CRITICAL_THREAD] = " Times are those of the thread that works most.",
        [BASIS_TIME] = "",
        [BASIS_COVERAGE] = " These are shares: when one function shrinks, all others grow."};
    return view_printf(
        request->view, "What changed from %s to %s, by %s.%s%s",
        request_run_label(request, request->baseline), request_run_label(request, request->run),
        request->level == LEVEL_REGION ? "source region, since the functions’ names do not match"
                                       : "function",
        bases[comparison->basis],
        comparison->basis == BASIS_COVERAGE ? ""
        : comparison->noise == NOISE_MEASURED
            ? " Whiskers are 95 % intervals. Grey marks waiting, sums, and what may be noise."
            : " Grey marks waiting, sums, and what may be noise.");
}

static Chart *chart_of_bars(const ChartRequest *request, const Comparison *comparison, const GArray *bars)
{
    View *view = request->view;
    const Scale *scale = &view->change;
    bool is_share = comparison->basis == BASIS_COVERAGE;
    bool is_normalised = request->is_normalised && !is_share;
    double factor =
        is_normalised ? 100 / g_array_index(bars, Bar, bars->len - 1).change.before : scale->factor;
    Chart *chart = chart_new(CHART_DIVERGING, bars->len, 1);
    chart->series[0] = (ChartSeries){.label = "Change"};
    const char *unit = is_share ? "%" : scale->unit;
    const char **befores = chart_add_side(chart, view_printf(view, "Baseline (%s)", unit));
    const char **afters = chart_add_side(chart, view_printf(view, "This run (%s)", unit));
    NumberStyle style = view_item_style(view, scale, analysis_breakdown(view->analysis, request->level));
    for (guint row = 0; row < bars->len; row++) {
        const Bar *bar = &g_array_index(bars, Bar, row);
        chart->rows[row] = bar->row;
        chart->values[row] = change_effect(&bar->change) * factor;
        if (comparison->noise == NOISE_MEASURED)
            chart->margins[row] = bar->change.margin * factor;
        befores[row] = view_number(view, bar->change.before, style);
        afters[row] = view_number(view, bar->change.after, style);
    }
    chart_set_quantity(chart, is_share ? "Change of coverage" : "Change", is_normalised ? "%" : scale->unit);
    double largest = 0;
    for (guint row = 0; row < bars->len; row++)
        largest = fmax(largest, fabs(chart->values[row]));
    double least_axis = shortest_axis * view_total(view, request->baseline) * factor;
    if (largest < least_axis) {
        chart->axis_low = -least_axis;
        chart->axis_high = least_axis;
    }
    chart->description = describe(request, comparison);
    return chart;
}

Chart *make_changes_chart(const ChartRequest *asked)
{
    View *view = asked->view;
    if (asked->run == asked->baseline)
        return nullptr;
    ChartRequest request = *asked;
    if (!request.items->len)
        request.level = explaining_level(view->analysis, request.baseline, request.run);
    const Comparison *comparison =
        analysis_compare(view->analysis, request.level, request.baseline, request.run);
    g_autoptr(GArray) items = choose_items(&request, comparison);
    g_autoptr(GArray) bars = g_array_new(false, false, sizeof(Bar));
    for (guint i = 0; i < items->len; i++) {
        Shown item = *shown_at(items, i);
        Bar bar = {item_row(view, request.level, item), comparison->changes[item.index]};
        Verdict verdict = bar.change.verdict;
        if (verdict == VERDICT_NEW || verdict == VERDICT_GONE)
            bar.row.note = verdict_name(verdict);
        bar.row.is_neutral = comparison->basis == BASIS_COVERAGE || !change_is_clear(&bar.change);
        g_array_append_val(bars, bar);
    }
    add_sums(bars, &request, comparison);
    return bars->len ? chart_of_bars(&request, comparison, bars) : nullptr;
}
