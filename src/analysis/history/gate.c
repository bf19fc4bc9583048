#include "analysis/history/evidence.h"
#include "analysis/history/limits.h"

constexpr int MOST_CONTRIBUTORS = 5;
/* Of the whole's rise, for a function to be named beside it. */
constexpr double LEAST_PART = 0.1;
/* Of the run. Below it, a rise means nothing to a limit with wildcards. */
constexpr double LEAST_SHARE = 0.001;

const char *ruling_name(Ruling ruling)
{
    static const char *const names[] = {"pass", "warning", "undecided", "regression"};
    return names[ruling];
}

static void decision_clear(void *decision)
{
    g_array_unref(((Decision *)decision)->findings);
}

void gate_free(Gate *gate)
{
    if (!gate)
        return;
    g_array_unref(gate->decisions);
    g_ptr_array_unref(gate->notes);
    g_string_chunk_free(gate->strings);
    g_free(gate);
}

Judge judge_start(const GArray *limits)
{
    Gate *gate = g_new(Gate, 1);
    *gate = (Gate){RULING_PASS, g_array_new(false, false, sizeof(Decision)), g_ptr_array_new(),
                   g_string_chunk_new(1024)};
    g_array_set_clear_func(gate->decisions, decision_clear);
    return (Judge){gate, limits, g_new0(bool, limits->len)};
}

const char *judge_printf(Judge *judge, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    return g_string_chunk_insert(judge->gate->strings, text);
}

static double rise_of(const Finding *finding)
{
    return finding->move.after - finding->move.before;
}

static bool passes_rise(const Limit *limit, const Observation *observation, double whole)
{
    const Finding *finding = &observation->finding;
    bool is_faint = limit->glob && strpbrk(limit->glob, "*?") && rise_of(finding) < LEAST_SHARE * whole;
    /* Exactly at the limit is within it, whatever the rounding. */
    return finding->move.after > finding->move.before * (1 + limit->rise) * (1 + 1e-12) &&
           !observation->has_few_samples && !is_faint;
}

/* A limit on the rise takes the place of the test against noise. Returns whether any limit was checked. */
static bool apply_limits(Judge *judge, const Decision *decision, Observation *observation)
{
    Finding *finding = &observation->finding;
    const char *breach = nullptr;
    bool is_checked = false;
    for (guint i = 0; i < judge->limits->len; i++) {
        const Limit *limit = &g_array_index(judge->limits, Limit, i);
        if (!limit_applies(limit, decision->name, finding->level, finding->name))
            continue;
        judge->limit_is_used[i] = true;
        if (!is_absent(limit->rise) && !is_absent(finding->move.before)) {
            is_checked = true;
            finding->ruling = RULING_PASS;
            if (passes_rise(limit, observation, decision->whole.after))
                breach = judge_printf(judge, "over the limit of +%g %%", 100 * limit->rise);
        }
        is_checked |= !is_absent(limit->most) && !is_absent(observation->time);
        if (observation->time > limit->most)
            breach = judge_printf(judge, "over the limit of %g %s", limit->most, decision->unit);
    }
    if (breach) {
        finding->ruling = RULING_REGRESSION;
        finding->reason = breach;
    }
    return is_checked;
}

/* Renaming or inlining moves time from functions that vanish into others, and slows nothing. */
static void excuse_moved_time(GArray *observations)
{
    double vanished = 0;
    for (guint i = 1; i < observations->len; i++) {
        const Finding *finding = &g_array_index(observations, Observation, i).finding;
        if (finding->level == LEVEL_FUNCTION && finding->move.after < finding->move.before / 10 &&
            !g_array_index(observations, Observation, i).has_few_samples)
            vanished -= rise_of(finding);
    }
    for (guint i = 1; i < observations->len; i++) {
        Finding *finding = &g_array_index(observations, Observation, i).finding;
        if (finding->level != LEVEL_FUNCTION || !finding->ruling || 0.8 * rise_of(finding) > vanished)
            continue;
        vanished -= 0.8 * rise_of(finding);
        finding->ruling = RULING_WARNING;
        finding->reason = "as much time left functions that are gone, so probably renamed or inlined";
    }
}

static int compare_findings(gconstpointer first, gconstpointer second)
{
    const Finding *a = first, *b = second;
    if (a->ruling != b->ruling)
        return (int)b->ruling - (int)a->ruling;
    if ((a->level == LEVEL_RUN) != (b->level == LEVEL_RUN))
        return a->level == LEVEL_RUN ? -1 : 1;
    double size_a = fmax(rise_of(a), 0), size_b = fmax(rise_of(b), 0);
    return (size_a < size_b) - (size_a > size_b);
}

static void list_findings(Judge *judge, Decision *decision, const GArray *observations)
{
    const Finding *whole = &g_array_index(observations, Observation, 0).finding;
    for (guint i = 0; i < observations->len; i++) {
        Finding finding = g_array_index(observations, Observation, i).finding;
        bool contributes = whole->ruling && finding.level == LEVEL_FUNCTION && rise_of(whole) > 0 &&
                           rise_of(&finding) >= LEAST_PART * rise_of(whole);
        if (!finding.ruling && !contributes)
            continue;
        finding.name = judge_printf(judge, "%s", finding.name);
        finding.module = judge_printf(judge, "%s", finding.module);
        finding.reason = finding.ruling ? finding.reason : "part of the run's rise";
        decision->ruling = MAX(decision->ruling, finding.ruling);
        g_array_append_val(decision->findings, finding);
    }
    g_array_sort(decision->findings, compare_findings);
    guint flagged = 0;
    while (flagged < decision->findings->len && g_array_index(decision->findings, Finding, flagged).ruling)
        flagged++;
    g_array_set_size(decision->findings, MIN(decision->findings->len, flagged + MOST_CONTRIBUTORS));
}

void judge_run(Judge *judge, Decision decision, GArray *observations, const char *untested)
{
    decision.name = judge_printf(judge, "%s", decision.name);
    decision.unit = judge_printf(judge, "%s", decision.unit);
    decision.findings = g_array_new(false, false, sizeof(Finding));
    decision.whole = observations->len ? g_array_index(observations, Observation, 0).finding.move
                                       : (Move){ABSENT, ABSENT, false};
    excuse_moved_time(observations);
    bool has_limit = false;
    for (guint i = 0; i < observations->len; i++)
        has_limit |= apply_limits(judge, &decision, &g_array_index(observations, Observation, i));
    /* A run that could not be looked at says nothing about a limit's spelling. */
    for (guint i = 0; !observations->len && i < judge->limits->len; i++)
        judge->limit_is_used[i] = true;
    if (observations->len)
        list_findings(judge, &decision, observations);

    if (untested && !has_limit) {
        decision.ruling = RULING_UNDECIDED;
        decision.note = untested;
    } else if (untested && !decision.note) {
        decision.note = "Only the limits were checked, since the noise is not known.";
    }
    decision.awaits_history &= decision.ruling == RULING_UNDECIDED;
    g_array_append_val(judge->gate->decisions, decision);
}

Gate *judge_finish(Judge *judge)
{
    Gate *gate = judge->gate;
    bool is_any_judged = false;
    for (guint i = 0; i < gate->decisions->len; i++) {
        if (gate_decision(gate, i)->awaits_history)
            continue;
        is_any_judged = true;
        gate->ruling = MAX(gate->ruling, gate_decision(gate, i)->ruling);
    }
    for (guint i = 0; i < judge->limits->len; i++) {
        const Limit *limit = &g_array_index(judge->limits, Limit, i);
        if (judge->limit_is_used[i])
            continue;
        g_ptr_array_add(gate->notes, (char *)judge_printf(
                                         judge, "The limit on %s '%s' matches nothing; correct or remove it.",
                                         level_keys[limit_level(limit)],
                                         limit->glob  ? limit->glob
                                         : limit->run ? limit->run
                                                      : "*"));
    }
    if (!is_any_judged || gate->notes->len)
        gate->ruling = MAX(gate->ruling, RULING_UNDECIDED);
    g_free(judge->limit_is_used);
    return gate;
}
