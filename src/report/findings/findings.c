#include "report/findings/findings.h"

#include "report/findings/finding.h"

/* With fewer in a run, a share of a tenth is uncertain by half of itself. */
static const double few_samples = 200;
/* Of the elapsed time. */
static const double least_unseen = 0.25;

typedef struct {
    double rank;
    GArray *spans;
} Finding;

Prose findings_add(Findings *findings, double rank, const char *link)
{
    Finding finding = {rank, g_array_new(false, true, sizeof(Span))};
    g_array_append_val(findings->found, finding);
    SpanStyle style = rank == RANK_ANSWER ? SPAN_STRONG : rank == RANK_CAVEAT ? SPAN_MUTED : 0;
    return (Prose){findings->view, finding.spans, style, link, LEVEL_FUNCTION};
}

void say_origin(const Prose *prose, guint32 function)
{
    const Item *item = &analysis_breakdown(prose->view->analysis, prose->level)->items[function];
    const char *module = view_module(prose->view, item);
    if (module && !item->is_unknown && item->category != CATEGORY_APPLICATION)
        say(prose, item->category == CATEGORY_KERNEL ? " in the kernel" : " from %c", module);
}

double profiled_share(const Findings *findings, guint run)
{
    const RunSummary *summary = &findings->analysis->runs[run];
    const Breakdown *functions = analysis_breakdown(findings->analysis, LEVEL_FUNCTION);
    if (!findings->analysis->headline_is_elapsed || !g_str_equal(summary->time_unit, "s"))
        return 1;
    double idle = functions->idle_item == NONE
                      ? ABSENT
                      : breakdown_value(functions, MEASURE_WALL, functions->idle_item, run);
    return fmin((is_absent(idle) ? summary->profiled_time : summary->headline - idle) / summary->headline, 1);
}

const char *name_of_whole(const Findings *findings, guint run)
{
    const RunSummary *summary = &findings->analysis->runs[run];
    if (is_absent(summary->profiled_time))
        return "the profile";
    if (!g_str_equal(summary->time_unit, "s"))
        return view_printf(findings->view, "all %s", summary->time_unit);
    return profiled_share(findings, run) < 0.97 ? "the profiled time" : "the time";
}

const char *unseen_causes(const Findings *findings)
{
    return analysis_breakdown(findings->analysis, LEVEL_FUNCTION)->idle_item != NONE
               ? "time when no thread ran, as in I/O, sleep or waiting for a processor"
               : "time that the profiler did not see, as in start-up, I/O, sleep or waiting for a processor";
}

static void find_unseen_time(Findings *findings)
{
    View *view = findings->view;
    guint run = findings->outcome->focus;
    double share = 1 - profiled_share(findings, run);
    if (share < least_unseen || findings->has_told_unseen)
        return;
    Prose prose =
        findings_add(findings, findings->analysis->run_count > 1 ? share : RANK_EXPLANATION, "#chart-runs");
    if (findings->analysis->run_count > 1)
        say(&prose, "In %r, [%s] of the elapsed time is ", run, view_percent(view, share));
    else
        say(&prose, "Of that, [%s] is ", view_percent(view, share));
    say(&prose, "%s.", unseen_causes(findings));
}

static void find_warnings(Findings *findings)
{
    const Analysis *analysis = findings->analysis;
    if (analysis->run_count == 1 && analysis->runs[0].is_cut) {
        Prose prose = findings_add(findings, RANK_WARNING, "#notices");
        say(&prose, "The recording [was cut short], so these figures cover only a part of the run.");
    }
    const char *first = analysis->executions[0].profile->format;
    for (guint i = 1; i < analysis->execution_count && findings->outcome->is_ranked; i++) {
        if (g_strcmp0(first, analysis->executions[i].profile->format) != 0) {
            Prose prose = findings_add(findings, RANK_WARNING, "#notices");
            say(&prose,
                "The runs come from [different profilers], which may explain part of any difference.");
            return;
        }
    }
}

static void find_caveat(Findings *findings)
{
    Analysis *analysis = findings->analysis;
    View *view = findings->view;
    guint focus = findings->outcome->focus;
    double samples = analysis->runs[focus].samples;
    if (samples < few_samples) {
        Prose prose = findings_add(findings, RANK_CAVEAT, nullptr);
        say(&prose, "With only %s, these figures are rough.", view_count(view, samples, "sample", "samples"));
        return;
    }
    if (!findings->outcome->is_ranked || findings->outcome->is_scaling)
        return;
    const Comparison *comparison = analysis_compare(analysis, LEVEL_FUNCTION, analysis->baseline, focus);
    if (comparison->noise == NOISE_MEASURED && is_absent(comparison->detectable))
        return;
    Prose prose = findings_add(findings, RANK_CAVEAT, nullptr);
    if (comparison->noise == NOISE_NONE)
        say(&prose, "These are exact counts, so no difference is noise.");
    else if (comparison->noise == NOISE_UNKNOWN)
        say(&prose, "%s measured once, so noise is unknown.",
            analysis->execution_count == analysis->run_count ? "Each run was" : "These two runs were");
    else
        say(&prose, "The repeats would show a change of %s or more in the largest function.",
            view_percent(view, comparison->detectable));
}

static int compare_ranks(const void *a, const void *b)
{
    double first = ((const Finding *)a)->rank, second = ((const Finding *)b)->rank;
    return (first < second) - (first > second);
}

/* So that no line breaks between a number and its unit. */
static void bind_units(View *view, GArray *spans)
{
    g_autoptr(GRegex) gap = g_regex_new("(?<=[0-9]) (?=%|[mµn]?s\\b)", 0, 0, nullptr);
    for (guint i = 0; i < spans->len; i++) {
        Span *span = &g_array_index(spans, Span, i);
        if (span->style & SPAN_CODE)
            continue;
        g_autofree char *bound = g_regex_replace_literal(gap, span->text, -1, 0, "\u00a0", 0, nullptr);
        span->text = bound ? view_printf(view, "%s", bound) : span->text;
    }
}

void findings_append(View *view, guint most, GArray *spans)
{
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(Finding));
    Findings findings = {view, view->analysis, view_outcome(view), .told_function = NONE, .found = found};
    bool has_hot_functions = find_answer(&findings);
    find_warnings(&findings);
    if (findings.outcome->is_scaling)
        find_scaling(&findings);
    else
        find_explanations(&findings);
    find_unseen_time(&findings);
    find_parallel_losses(&findings);
    if (!has_hot_functions && found->len < 2)
        find_hot_functions(&findings, RANK_FILLER);
    find_caveat(&findings);
    g_array_sort(found, compare_ranks);

    bool keeps_caveat = most > 2 && g_array_index(found, Finding, found->len - 1).rank == RANK_CAVEAT;
    for (guint i = 0; i < found->len; i++) {
        GArray *sentence = g_array_index(found, Finding, i).spans;
        if (i + keeps_caveat < most || (keeps_caveat && i + 1 == found->len)) {
            say(&(Prose){.view = view, .spans = spans}, i ? " " : "");
            g_array_append_vals(spans, sentence->data, sentence->len);
        }
        g_array_unref(sentence);
    }
    bind_units(view, spans);
}
