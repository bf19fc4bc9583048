/* The gate's evidence from the comparison with a baseline. */
#include "analysis/compare.h"
#include "analysis/history/evidence.h"
#include "analysis/history/limits.h"
#include "analysis/significance.h"

/* Of the run, for a new function to count as a regression. */
constexpr double LEAST_NEW_SHARE = 0.01;

static const char *proof(const Comparison *comparison)
{
    return comparison->noise == NOISE_NONE ? "the counts are exact" : "beyond the noise of the repeats";
}

static void observe_whole(GArray *observations, const Comparison *comparison)
{
    const Change *whole = &comparison->whole;
    bool is_slower = whole->verdict == VERDICT_SLOWER && comparison->noise != NOISE_UNKNOWN;
    Observation observation = {{LEVEL_RUN,
                                "",
                                "",
                                {whole->verdict ? whole->before : ABSENT, whole->after, false},
                                is_slower ? RULING_REGRESSION : RULING_PASS,
                                proof(comparison)},
                               whole->after,
                               false};
    g_array_append_val(observations, observation);
}

static void observe_level(GArray *observations, Analysis *analysis, Level level, guint run)
{
    const Breakdown *breakdown = analysis_breakdown(analysis, level);
    const Comparison *comparison = analysis_compare(analysis, level, analysis->baseline, run);
    const Item *modules = analysis_breakdown(analysis, LEVEL_MODULE)->items;
    bool compares = comparison->whole.verdict != VERDICT_NONE && comparison->basis != BASIS_COVERAGE;
    for (guint32 i = 0; i < breakdown->order_count; i++) {
        guint32 position = breakdown->order[i];
        if (position == breakdown->idle_item)
            continue;
        const Item *item = &breakdown->items[position];
        const Change *change = &comparison->changes[position];
        double time = or_zero(breakdown_value(breakdown, MEASURE_TIME, position, run));
        Move move = compares ? (Move){or_zero(change->before), or_zero(change->after), false}
                             : (Move){ABSENT, time, false};
        Observation observation = {
            {level, item->name, level == LEVEL_FUNCTION ? modules[item->module].name : "", move, RULING_PASS,
             proof(comparison)},
            is_absent(analysis->runs[run].profiled_time) ? ABSENT : time,
            comparison->noise != NOISE_NONE && has_few_samples(breakdown, position, analysis->baseline, run)};
        bool is_new = change->verdict == VERDICT_NEW && !item->is_waiting &&
                      change->after >= LEAST_NEW_SHARE * analysis->runs[run].profiled_time;
        if (level == LEVEL_FUNCTION && compares && comparison->noise != NOISE_UNKNOWN &&
            (change->verdict == VERDICT_SLOWER || is_new))
            observation.finding.ruling = RULING_REGRESSION;
        g_array_append_val(observations, observation);
    }
}

static const char *why_untested(const Comparison *comparison)
{
    if (comparison->baseline == comparison->run)
        return "There is only one run, so nothing was compared; add a baseline, or give --site.";
    if (comparison->whole.verdict == VERDICT_NONE)
        return "Its times do not compare with the baseline's; record both in the same way.";
    if (comparison->noise == NOISE_UNKNOWN)
        return "With one execution a side the noise is not known; add repeats, or set a limit.";
    return nullptr;
}

static void judge_against_baseline(Judge *judge, Analysis *analysis, guint run)
{
    const RunSummary *summary = &analysis->runs[run], *baseline = &analysis->runs[analysis->baseline];
    Decision decision = {.name = summary->name,
                         .unit = summary->time_unit,
                         .reference =
                             summary == baseline ? nullptr : judge_printf(judge, "%s", baseline->name)};
    g_autoptr(GArray) observations = g_array_new(false, false, sizeof(Observation));
    if (summary->is_cut || baseline->is_cut) {
        judge_run(judge, decision, observations,
                  judge_printf(judge, "The recording of %s was cut short; record it again.",
                               summary->is_cut ? summary->name : baseline->name));
        return;
    }
    const Comparison *comparison = analysis_compare(analysis, LEVEL_FUNCTION, analysis->baseline, run);
    observe_whole(observations, comparison);
    for (Level level = LEVEL_FUNCTION; level <= LEVEL_REGION; level++) {
        if (level == LEVEL_FUNCTION || limits_apply(judge->limits, summary->name, level, nullptr))
            observe_level(observations, analysis, level, run);
    }
    judge_run(judge, decision, observations, why_untested(comparison));
}

Gate *gate_against_baseline(Analysis *analysis)
{
    Judge judge = judge_start(analysis->study->limits);
    for (guint run = 0; run < analysis->run_count; run++) {
        if (run != analysis->baseline || analysis->run_count == 1)
            judge_against_baseline(&judge, analysis, run);
    }
    return judge_finish(&judge);
}
