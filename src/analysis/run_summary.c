/* Each run as a whole: its units, times and thread counts, and whether the runs compare. */
#include "analysis/places.h"
#include "analysis/statistics.h"
#include "base/error.h"

static const char *time_unit_of(const Event *event)
{
    return event_seconds(event) > 0 ? "s" : event->kind.unit;
}

/* Without per-thread costs, the hottest rows show how many threads work; helpers only touch cold ones. */
static void count_stored_threads(RunSummary *summary, const Execution *execution)
{
    const CellList *threads = &execution->event->stored[MEASURE_THREADS];
    const CellList *coverage = &execution->event->stored[MEASURE_COVERAGE];
    g_autofree double *shares = g_new0(double, execution->profile->functions->len);
    double top = 0;
    for (guint32 i = 0; i < coverage->count; i++) {
        shares[coverage->cells[i].item] = coverage->cells[i].cost;
        top = MAX(top, coverage->cells[i].cost);
    }
    for (guint32 i = 0; i < threads->count; i++) {
        guint32 count = (guint32)CLAMP(threads->cells[i].cost, 0, G_MAXINT);
        summary->threads = MAX(summary->threads, count);
        if (shares[threads->cells[i].item] >= top / 4)
            summary->working_threads = MAX(summary->working_threads, count);
    }
}

static void count_threads(RunSummary *summary, const Execution *execution, const Activity *activity)
{
    const Profile *profile = execution->profile;
    summary->threads = MAX(summary->threads, profile->stated_threads);
    summary->ranks = MAX(summary->ranks, profile->stated_ranks);
    if (!activity->working_count) {
        count_stored_threads(summary, execution);
        return;
    }
    g_autofree guint32 *order = threads_in_order(profile);
    const Thread *last = nullptr;
    guint32 ranks = 0;
    for (guint i = 0; i < profile->threads->len; i++) {
        const Thread *thread = profile_thread(profile, order[i]);
        if (thread->node != NONE)
            summary->nodes = MAX(summary->nodes, thread->node + 1);
        if (activity->is_working[order[i]]) {
            ranks += !last || !threads_share_process(profile, last, thread);
            last = thread;
        }
    }
    summary->ranks = MAX(summary->ranks, ranks);
    summary->threads = MAX(summary->threads, activity->active_count);
    summary->working_threads = MAX(summary->working_threads, activity->working_count);
}

static void add_repeat(RunSummary *summary, Execution *execution, const Activity *activity)
{
    const Event *event = execution->event;
    double samples = cells_total(&event->samples) + cells_total(&event->stored[MEASURE_SAMPLES]);
    execution->profiled_time = figures_profiled_time(execution, activity);
    summary->profiled_time += execution->profiled_time / summary->repeat_count;
    summary->elapsed += execution->profile->elapsed / summary->repeat_count;
    summary->idle_wall += (event->wall.count ? event->idle_wall : ABSENT) / summary->repeat_count;
    summary->samples += (samples > 0 ? samples : ABSENT) / summary->repeat_count;
    summary->time_is_estimated |= !event_is_clock(event) && event->kind.seconds > 0;
    summary->time_is_summed |= !execution->profile->has_threads && is_absent(event->profiled_time) &&
                               !event->stored[MEASURE_TIME].count;
    summary->is_deterministic &= event->kind.is_deterministic;
    summary->is_cut |= execution->profile->is_cut;
    count_threads(summary, execution, activity);
}

static bool summarise_run(Analysis *analysis, guint run, GError **error)
{
    RunSummary *summary = &analysis->runs[run];
    const Event *first = analysis->executions[summary->first_profile].event;
    summary->event = first->kind.name;
    summary->unit = first->kind.unit;
    summary->time_unit = time_unit_of(first);
    summary->is_deterministic = true;
    for (guint at = summary->first_profile; at < summary->first_profile + summary->repeat_count; at++) {
        const Event *event = analysis->executions[at].event;
        if (!g_str_equal(event->kind.unit, summary->unit) ||
            !g_str_equal(time_unit_of(event), summary->time_unit))
            return fail(
                error,
                "the repeats of run '%s' measure different things, %s and %s; give them different names",
                summary->name, first->kind.name, event->kind.name);
        add_repeat(summary, &analysis->executions[at], &analysis->cache->activities[at]);
    }
    const Run *stated = study_run(analysis->study, run);
    if (stated->ranks)
        summary->ranks = stated->ranks;
    if (stated->threads)
        summary->working_threads = stated->threads;
    if (!summary->working_threads)
        summary->working_threads = MAX(summary->threads, summary->ranks);
    summary->threads = MAX(summary->threads, summary->working_threads);
    return true;
}

static void set_headline(Analysis *analysis, RunSummary *summary)
{
    g_autofree double *repeats = g_new(double, summary->repeat_count);
    for (guint i = 0; i < summary->repeat_count; i++) {
        Execution *execution = &analysis->executions[summary->first_profile + i];
        execution->headline =
            analysis->headline_is_elapsed ? execution->profile->elapsed : execution->profiled_time;
        repeats[i] = execution->headline;
    }
    summary->headline = sample_mean(repeats, summary->repeat_count);
    summary->headline_margin = sample_margin(repeats, summary->repeat_count);
}

bool analysis_summarise_runs(Analysis *analysis, GError **error)
{
    analysis->times_compare = analysis->headline_is_elapsed = true;
    for (guint run = 0; run < analysis->run_count; run++) {
        if (!summarise_run(analysis, run, error))
            return false;
        const RunSummary *summary = &analysis->runs[run];
        analysis->times_compare &= !is_absent(summary->profiled_time) &&
                                   g_str_equal(summary->time_unit, analysis->runs[0].time_unit);
        /* Elapsed seconds cannot head bars of bytes or instructions. */
        analysis->headline_is_elapsed &= summary->elapsed > 0 && g_str_equal(summary->time_unit, "s");
    }
    for (guint run = 0; run < analysis->run_count; run++)
        set_headline(analysis, &analysis->runs[run]);
    if (!analysis->times_compare && analysis->measure == MEASURE_TIME)
        analysis->measure = MEASURE_COVERAGE;
    return true;
}

bool runs_compare_in_speed(const RunSummary *a, const RunSummary *b)
{
    if (a->time_is_summed && b->time_is_summed)
        return a->working_threads == b->working_threads || !a->working_threads || !b->working_threads;
    if (a->time_is_summed || b->time_is_summed)
        return a->working_threads <= 1 && b->working_threads <= 1;
    return true;
}
