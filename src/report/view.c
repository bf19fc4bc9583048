#include "report/view.h"

#include "analysis/balance.h"
#include "symbols/names/short_names.h"

/* Of a run. Shorter serial phases bend `time` by too little to give up the usual figure. */
static const double least_serial_share = 0.1;

const LevelWords level_words[LEVEL_COUNT] = {
    [LEVEL_FUNCTION] = {"Function", "function", "functions", true},
    [LEVEL_MODULE] = {"Module", "module", "modules", true},
    [LEVEL_REGION] = {"Region", "region", "regions", true},
    [LEVEL_CATEGORY] = {"Category", "category", "categories", false},
    [LEVEL_THREAD] = {"Thread", "thread", "threads", false},
    [LEVEL_LINE] = {"Line", "line", "lines", true},
    [LEVEL_RUN] = {"Run", "run", "runs", false},
};

typedef struct {
    double least, most;
} Extent;

static void extend(Extent *extent, double total)
{
    *extent = (Extent){fmin(extent->least, total), fmax(extent->most, total)};
}

static void choose_scales(View *view)
{
    const Analysis *analysis = view->analysis;
    const char *unit = analysis->runs[0].unit, *time_unit = analysis->runs[0].time_unit;
    const Breakdown *whole = analysis_breakdown(view->analysis, LEVEL_RUN);
    Extent time = {ABSENT, ABSENT}, cost = time, wall = time;
    for (guint run = 0; run < analysis->run_count; run++) {
        const RunSummary *summary = &analysis->runs[run];
        unit = g_strcmp0(unit, summary->unit) == 0 ? unit : nullptr;
        time_unit = g_strcmp0(time_unit, summary->time_unit) == 0 ? time_unit : nullptr;
        extend(&time, summary->profiled_time);
        extend(&cost, breakdown_value(whole, MEASURE_COST, 0, run));
        extend(&wall, fmax(summary->elapsed, breakdown_value(whole, MEASURE_WALL, 0, run)));
    }
    /* Profiled and elapsed seconds stand side by side, so they share a prefix. */
    if (g_strcmp0(time_unit, "s") == 0)
        time.most = wall.most = fmax(time.most, wall.most);
    view->time = scale_choose(time_unit, time.least, time.most);
    view->cost = scale_choose(unit, cost.least, cost.most);
    view->wall = scale_choose("s", fmin(wall.least, wall.most), wall.most);
}

bool view_has_serial_phases(const View *view)
{
    Analysis *analysis = view->analysis;
    double *const *critical_time = analysis_breakdown(analysis, LEVEL_RUN)->critical_time;
    bool has_any = false;
    for (guint run = 0; run < analysis->run_count; run++) {
        if (!analysis->times_compare || !critical_time || is_absent(critical_time[run][0]))
            return false;
        const GArray *phases = analysis_balance(analysis, run)->serial_phases;
        double sum = 0;
        for (guint i = 0; i < phases->len; i++)
            sum += g_array_index(phases, SerialPhase, i).time;
        has_any |= sum >= least_serial_share * analysis->runs[run].profiled_time;
    }
    return has_any;
}

/* The figures that stand beside a change and its verdict must be those that they come from. */
static void choose_measures(View *view)
{
    Analysis *analysis = view->analysis;
    bool has_wall = analysis->run_count > 1;
    for (guint run = 0; run < analysis->run_count && has_wall; run++)
        has_wall = analysis_compare(analysis, LEVEL_RUN, analysis->baseline, run)->basis == BASIS_WALL;
    view->additive = has_wall ? MEASURE_WALL : analysis->times_compare ? MEASURE_TIME : MEASURE_COVERAGE;
    view->change = has_wall                  ? view->wall
                   : analysis->times_compare ? view->time
                                             : (Scale){"points", {.decimals = 2}, .factor = 1};
    const char *asked = analysis->study->settings.metric;
    if (analysis->measure != MEASURE_TIME || (asked && g_ascii_strcasecmp(asked, "time") == 0))
        view->leading = analysis->measure;
    else if (!has_wall && analysis->run_count > 1 && view_has_serial_phases(view))
        view->leading = MEASURE_MAX;
    else
        view->leading = view->additive;
}

View *view_new(Analysis *analysis)
{
    View *view = g_new0(View, 1);
    view->analysis = analysis;
    view->references = 1;
    view->strings = g_string_chunk_new(4096);
    view->run_names = g_new(const char *, analysis->run_count);
    for (guint run = 0; run < analysis->run_count; run++)
        view->run_names[run] = analysis->runs[run].name;
    view->run_labels = short_run_names(view->run_names, analysis->run_count);
    choose_scales(view);
    choose_measures(view);
    return view;
}

View *view_ref(View *view)
{
    view->references++;
    return view;
}

void view_unref(View *view)
{
    if (!view || --view->references)
        return;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        g_free((void *)view->labels[level]);
        lists_clear(&view->children[level]);
    }
    g_free(view->outcome);
    g_free((void *)view->run_names);
    g_ptr_array_unref(view->run_labels);
    g_string_chunk_free(view->strings);
    g_free(view);
}

const Outcome *view_outcome(View *view)
{
    if (!view->outcome) {
        view->outcome = g_new(Outcome, 1);
        *view->outcome = outcome_of(view->analysis);
    }
    return view->outcome;
}

bool view_has_level(View *view, Level level)
{
    const Breakdown *breakdown = analysis_breakdown(view->analysis, level);
    for (guint32 i = 0; i < breakdown->order_count; i++) {
        const Item *item = &breakdown->items[breakdown->order[i]];
        if (level == LEVEL_FUNCTION || level == LEVEL_RUN ||
            (!item->is_unknown && *item->name && breakdown->order[i] != breakdown->idle_item))
            return true;
    }
    return false;
}

static Lists list_children(Analysis *analysis, Level level)
{
    const Breakdown *children =
        analysis_breakdown(analysis, level == LEVEL_FUNCTION ? LEVEL_LINE : LEVEL_FUNCTION);
    g_autofree guint32 *parents = g_new(guint32, children->order_count);
    for (guint32 i = 0; i < children->order_count; i++) {
        guint32 child = children->order[i];
        parents[i] = level == LEVEL_FUNCTION ? children->items[child].function
                                             : analysis_group_of(analysis, level, child);
    }
    guint32 parent_count = analysis_breakdown(analysis, level)->item_count;
    Lists lists = lists_by_key(parents, children->order_count, parent_count);
    for (guint32 i = 0; i < lists.starts[parent_count]; i++)
        lists.values[i] = children->order[lists.values[i]];
    return lists;
}

const guint32 *view_children(View *view, Level level, guint32 item, guint32 *count)
{
    if (!view->children[level].starts)
        view->children[level] = list_children(view->analysis, level);
    const guint32 *starts = view->children[level].starts;
    *count = starts[item + 1] - starts[item];
    return view->children[level].values + starts[item];
}

const char *view_headline_name(const View *view)
{
    bool is_summed = false;
    for (guint run = 0; run < view->analysis->run_count; run++)
        is_summed |= view->analysis->runs[run].time_is_summed;
    return view->analysis->headline_is_elapsed ? "Elapsed time"
           : !view->time.is_time               ? "Cost"
           : is_summed                         ? "CPU time"
                                               : "Profiled time";
}

const Scale *view_headline_scale(const View *view)
{
    return view->analysis->headline_is_elapsed ? &view->wall : &view->time;
}

Scale view_time_scale(const View *view, guint run)
{
    const RunSummary *own = &view->analysis->runs[run];
    return *view->time.unit ? view->time
                            : scale_choose(own->time_unit, own->profiled_time, own->profiled_time);
}

double view_total(const View *view, guint run)
{
    return breakdown_value(analysis_breakdown(view->analysis, LEVEL_RUN), view->additive, 0, run);
}

NumberStyle view_item_style(const View *view, const Scale *scale, const Breakdown *breakdown)
{
    double largest = 0;
    for (guint run = 0; breakdown->order_count && run < view->analysis->run_count; run++)
        largest = fmax(largest, breakdown_value(breakdown, MEASURE_COVERAGE, breakdown->order[0], run));
    NumberStyle style = scale->style;
    style.decimals += scale->is_whole ? 0 : (largest < 10) + (largest < 1);
    return style;
}
