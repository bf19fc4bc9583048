/* From a figure's choices, as the user wrote them, to its chart. */
#include "base/error.h"
#include "report/charts/parts.h"

/* How many names a message lists. */
constexpr int MOST_CHOICES = 12;

typedef struct {
    const char *noun;
    GPtrArray *names, *labels; /* by candidate */
    const guint32 *indices;    /* the same; nullptr where they count from 0 */
} Candidates;

static bool is_shown(const GArray *shown, guint32 index)
{
    for (guint i = 0; i < shown->len; i++) {
        if (shown_at(shown, i)->index == index)
            return true;
    }
    return false;
}

/* Returns how many match. */
static guint add_matches(const Pick *pick, const Candidates *candidates, bool as_glob, GArray *shown)
{
    guint count = 0;
    for (guint i = 0; i < candidates->names->len; i++) {
        const char *name = candidates->names->pdata[i], *label = candidates->labels->pdata[i];
        if (as_glob ? !g_pattern_match_simple(pick->name, name) && !g_pattern_match_simple(pick->name, label)
                    : !g_str_equal(pick->name, name) && !g_str_equal(pick->name, label))
            continue;
        count++;
        Shown match = {candidates->indices ? candidates->indices[i] : i, pick->label ? pick->label : label};
        if (!is_shown(shown, match.index))
            g_array_append_val(shown, match);
    }
    return count;
}

static bool add_picks(const GArray *picks, const Candidates *candidates, GArray *shown, GError **error)
{
    for (guint i = 0; i < picks->len; i++) {
        const Pick *pick = &g_array_index(picks, Pick, i);
        /* Names come before patterns, since C++ signatures hold asterisks. */
        guint count = add_matches(pick, candidates, false, shown);
        count = count ? count : add_matches(pick, candidates, true, shown);
        if (count > 1 && pick->label)
            return fail(error, "'%s' matches %u %ss, which cannot share the label '%s'; name one of them",
                        pick->name, count, candidates->noun, pick->label);
        if (!count) {
            const char *first[MOST_CHOICES + 1] = {};
            for (guint j = 0; j < MIN(candidates->labels->len, MOST_CHOICES); j++)
                first[j] = candidates->labels->pdata[j];
            g_autofree char *advice = describe_choices(pick->name, first);
            return fail(error, "no %s matches '%s'; %s%s", candidates->noun, pick->name, advice,
                        candidates->labels->len > MOST_CHOICES ? " and more" : "");
        }
    }
    return true;
}

static bool pick_runs(ChartRequest *request, const ChartSpec *spec, const GArray *picks, GError **error)
{
    View *view = request->view;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint run = 0; run < view->analysis->run_count; run++)
        g_ptr_array_add(names, (void *)view->run_names[run]);
    GArray *runs = g_array_set_size(request->runs, 0);
    if (!add_picks(picks, &(Candidates){"run", names, view->run_labels, nullptr}, runs, error))
        return false;
    if (spec->scope == SHOWS_ALL_RUNS)
        return true;
    if (runs->len > (spec->level == LEVEL_THREAD ? 1 : 2))
        return fail(error, "the chart '%s' shows one run; name one, and make a figure for each", spec->name);
    request->run = shown_at(runs, runs->len - 1)->index;
    if (runs->len == 2)
        request->baseline = shown_at(runs, 0)->index;
    if (spec->scope == SHOWS_ONE_CHANGE && request->run == request->baseline)
        return fail(error, "'%s' is the baseline; name another run, or another --baseline",
                    view->run_names[request->run]);
    return true;
}

static bool pick_items(ChartRequest *request, const ChartSpec *spec, const GArray *picks, GError **error)
{
    if (spec->make == make_threads_chart || spec->make == make_flame_chart)
        return fail(error, "the chart '%s' has no choice of functions; leave them out", spec->name);
    const Breakdown *breakdown = analysis_breakdown(request->view->analysis, request->level);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (guint32 i = 0; i < breakdown->order_count; i++) {
        g_ptr_array_add(names, (void *)breakdown->items[breakdown->order[i]].name);
        g_ptr_array_add(labels, (void *)view_label(request->view, request->level, breakdown->order[i]));
    }
    Candidates candidates = {level_words[request->level].singular, names, labels, breakdown->order};
    return add_picks(picks, &candidates, request->items, error);
}

Chart *chart_of_figure(View *view, const FigureSpec *figure, GError **error)
{
    const ChartSpec *spec = chart_choose(figure->chart, error);
    if (!spec)
        return nullptr;
    g_auto(ChartRequest) request = chart_request(view, spec);
    request.top = figure->top;
    request.is_normalised = figure->normalised;
    if ((figure->metric && !(request.column = chart_choose_column(spec, figure->metric, error))) ||
        (figure->runs->len && !pick_runs(&request, spec, figure->runs, error)) ||
        (figure->items->len && !pick_items(&request, spec, figure->items, error)))
        return nullptr;
    Chart *chart = spec->make(&request);
    if (chart)
        chart->is_vertical = figure->vertical;
    else
        fail(error, "the chart '%s' needs %s, which this input lacks; choose another", spec->name,
             spec->needs);
    return chart;
}
