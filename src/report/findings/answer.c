/* The first sentence: which run is fastest, or where the time goes. */
#include "report/findings/finding.h"

#include <string.h>

constexpr int MOST_NAMED = 3;

/* In percent: a function is named among the hottest from here on, and a profile is flat below the second. */
static const double least_hot_coverage = 3, flat_coverage = 10;

static const char *headline_of(const Findings *findings, guint run)
{
    View *view = findings->view;
    return view_printf(view, "%s %s", view_headline_cell(view, run), view_headline_scale(view)->unit);
}

/* A sum over threads must not pass for the time that a user waits. */
static const char *kind_of_time(const Findings *findings)
{
    return g_str_equal(view_headline_name(findings->view), "CPU time") ? " of CPU time" : "";
}

/* The run's largest functions that do work. Returns how many there are. */
static guint hottest_functions(const Findings *findings, guint run, Effect hottest[MOST_NAMED + 1])
{
    const Breakdown *functions = analysis_breakdown(findings->analysis, LEVEL_FUNCTION);
    guint count = 0;
    for (guint32 i = 0; i < functions->order_count; i++) {
        Effect function = {functions->order[i],
                           breakdown_value(functions, MEASURE_COVERAGE, functions->order[i], run)};
        if (!(function.size > 0) || functions->items[function.item].is_waiting)
            continue;
        guint at = count;
        for (; at > 0 && hottest[at - 1].size < function.size; at--)
            hottest[at] = hottest[at - 1];
        hottest[at] = function;
        count = MIN(count + 1, MOST_NAMED);
    }
    while (count > 1 && hottest[count - 1].size < least_hot_coverage)
        count--;
    return count;
}

void find_hot_functions(Findings *findings, double rank)
{
    View *view = findings->view;
    guint run = findings->outcome->focus;
    Effect hottest[MOST_NAMED + 1];
    guint count = hottest_functions(findings, run, hottest);
    if (!count)
        return;
    Prose prose = findings_add(findings, rank, "#table-function");
    const char *whole = name_of_whole(findings, run);
    if (findings->analysis->run_count > 1)
        whole = view_printf(view, "%s in %s", whole, view_run_label(view, run));
    if (hottest[0].size < flat_coverage) {
        say(&prose, "No function stands out: the largest, %f, takes %s of %s.", hottest[0].item,
            view_percent(view, hottest[0].size / 100), whole);
        return;
    }
    say(&prose, "%f", hottest[0].item);
    say_origin(&prose, hottest[0].item);
    say(&prose, " takes %s of %s", view_percent(view, hottest[0].size / 100), whole);
    prose.style = 0;
    for (guint i = 1; i < count; i++)
        say(&prose, "%s%f (%s)", i == 1 ? ", followed by " : " and ", hottest[i].item,
            view_percent(view, hottest[i].size / 100));
    say(&prose, ".");
}

static void describe_one_run(Findings *findings)
{
    View *view = findings->view;
    const RunSummary *run = findings->analysis->runs;
    find_hot_functions(findings, RANK_ANSWER);
    if (is_absent(run->headline))
        return;
    Prose prose = findings_add(findings, RANK_EXPLANATION, "#runs");
    bool is_time = view_headline_scale(view)->is_time;
    double cost = breakdown_value(analysis_breakdown(findings->analysis, LEVEL_RUN), MEASURE_COST, 0, 0);
    if (is_time)
        say(&prose, "The run takes %s%s", headline_of(findings, 0), kind_of_time(findings));
    else
        say(&prose, "The profile holds %s",
            is_absent(cost) ? headline_of(findings, 0) : view_amount(view, &view->cost, cost));
    if (is_time && run->repeat_count > 1 && !is_absent(run->headline_margin))
        say(&prose, " (±%s over %s repeats)",
            view_amount(view, view_headline_scale(view), run->headline_margin),
            number_in_words(view, run->repeat_count));
    if (run->working_threads > 1)
        say(&prose, " on %s",
            run->ranks == run->working_threads ? view_count(view, run->ranks, "rank", "ranks")
                                               : view_count(view, run->working_threads, "thread", "threads"));
    say(&prose, ".");
}

static void explain_no_ranking(Findings *findings)
{
    const Analysis *analysis = findings->analysis;
    const char *reason = analysis->times_compare ? "their times are summed over different numbers of threads"
                                                 : "they are measured in different units";
    for (guint run = analysis->run_count; run-- > 0;) {
        if (analysis->runs[run].is_cut)
            reason = view_printf(findings->view, "the recording of %s was cut short",
                                 view_run_label(findings->view, run));
        else if (is_absent(analysis->runs[run].profiled_time))
            reason = "the input gives shares and no times";
    }
    Prose prose = findings_add(findings, RANK_ANSWER, "#notices");
    say(&prose, "The runs [cannot be ranked] by speed, since %s.", reason);
    find_hot_functions(findings, RANK_EXPLANATION);
}

/* A first word that all tied runs, and no others, have: "gcc" of gcc_O2 and gcc_O3. */
static const char *family_name(const Findings *findings, const bool *is_tied)
{
    View *view = findings->view;
    const char *label = view_run_label(view, findings->outcome->fastest);
    for (size_t length = 2; length < strlen(label); length++) {
        bool is_family = strchr("_-/ ", label[length]) != nullptr;
        for (guint run = 0; is_family && run < findings->analysis->run_count; run++)
            is_family = is_tied[run] == (strncmp(view_run_label(view, run), label, length + 1) == 0);
        if (is_family)
            return view_printf(view, "%.*s", (int)length, label);
    }
    return nullptr;
}

static void say_tied_runs(const Prose *prose, const Findings *findings, const bool *is_tied, guint count)
{
    const char *family = count > 2 ? family_name(findings, is_tied) : nullptr;
    if (family) {
        say(prose, "The %s %s runs", number_in_words(prose->view, count), family);
    } else if (count > MOST_NAMED) {
        say(prose, "%r and %s other runs", findings->outcome->fastest,
            number_in_words(prose->view, count - 1));
    } else {
        for (guint run = 0, said = 0; run < findings->analysis->run_count; run++) {
            if (is_tied[run])
                say(prose, "%s%r", list_separator(said++, count), run);
        }
    }
}

/* "51.1 s", or "51.1 to 51.6 s". */
static const char *headline_range(const Findings *findings, guint fastest, guint slowest)
{
    const char *least = view_headline_cell(findings->view, fastest);
    return g_str_equal(least, view_headline_cell(findings->view, slowest))
               ? headline_of(findings, fastest)
               : view_printf(findings->view, "%s to %s", least, headline_of(findings, slowest));
}

/* "23 % longer", or "2.40× as long". */
static const char *how_much_more(View *view, double speedup)
{
    bool is_time = view_headline_scale(view)->is_time;
    return speedup > 0.5 ? view_printf(view, is_time ? "%s longer than" : "%s more than",
                                       view_percent(view, 1 / speedup - 1))
                         : view_printf(view, is_time ? "%s as long as" : "%s as much as",
                                       view_ratio(view, 1 / speedup));
}

static void compare_two(const Prose *prose, const Findings *findings)
{
    View *view = findings->view;
    guint baseline = findings->analysis->baseline, run = findings->outcome->focus;
    const Change *change = whole_change(findings->analysis, baseline, run);
    bool is_time = view_headline_scale(view)->is_time;
    if (change->verdict == VERDICT_SLOWER)
        say(prose, "%r %s %s %r", run, is_time ? "takes" : "costs", how_much_more(view, change->speedup),
            baseline);
    else if (change->verdict == VERDICT_FASTER && is_time)
        say(prose, "%r is %s as fast as %r", run, view_ratio(view, change->speedup), baseline);
    else if (change->verdict == VERDICT_FASTER)
        say(prose, "%r costs %s less than %r", run, view_percent(view, 1 - 1 / change->speedup), baseline);
    else
        say(prose, change->verdict == VERDICT_SAME ? "%r ties with %r" : "%r cannot be told apart from %r",
            run, baseline);
    say(prose, ": %s%s against %s.", headline_of(findings, run), kind_of_time(findings),
        headline_of(findings, baseline));
}

static void compare_many(const Prose *prose, const Findings *findings)
{
    View *view = findings->view;
    Analysis *analysis = findings->analysis;
    const Outcome *outcome = findings->outcome;
    g_autofree bool *is_tied = g_new(bool, analysis->run_count);
    guint count = 0, last = outcome->fastest, baseline = analysis->baseline;
    for (guint run = 0; run < analysis->run_count; run++) {
        is_tied[run] = runs_tie(analysis, outcome->fastest, run);
        count += is_tied[run];
        last = is_tied[run] && analysis->runs[run].headline > analysis->runs[last].headline ? run : last;
    }
    const char *range =
        view_printf(view, "%s%s", headline_range(findings, outcome->fastest, last), kind_of_time(findings));
    if (count == analysis->run_count) {
        say(prose, "No run is clearly ahead: all %s lie at %s.", number_in_words(view, count), range);
        return;
    }
    bool is_time = view_headline_scale(view)->is_time;
    say_tied_runs(prose, findings, is_tied, count);
    say(prose, "%s %s, at %s", count > 1 ? " tie for" : " is", is_time ? "fastest" : "cheapest", range);
    double speedup = whole_change(analysis, baseline, outcome->focus)->speedup;
    const char *about = count > 1 ? "about " : "";
    if (is_tied[baseline] && runs_tie(analysis, baseline, outcome->slowest))
        say(prose, ".");
    else if (is_tied[baseline])
        say(prose, "; %r %s %s the baseline.", outcome->slowest, is_time ? "takes" : "costs",
            how_much_more(view, speedup));
    else if (is_time)
        say(prose, ": %s%s the speed of the baseline.", about, view_ratio(view, speedup));
    else
        say(prose, ": %s%s less than the baseline.", about, view_percent(view, 1 - 1 / speedup));
}

bool find_answer(Findings *findings)
{
    guint run_count = findings->analysis->run_count;
    if (run_count == 1 || !findings->outcome->is_ranked) {
        (run_count == 1 ? describe_one_run : explain_no_ranking)(findings);
        return true;
    }
    if (!findings->outcome->is_scaling) {
        Prose prose = findings_add(findings, RANK_ANSWER, nullptr);
        (run_count == 2 ? compare_two : compare_many)(&prose, findings);
    }
    return false;
}
