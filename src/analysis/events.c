/* Chooses the event to analyse in each profile. */
#include "analysis/analysis_private.h"

#include "base/error.h"

static const char *const relative_keys[] = {"delta", "speedup", "verdict", "efficiency", nullptr};

/* "cycles" is also "cycles:pp", "cpu-cycles", "cpu/cycles/u" and "CYCLES (count)". */
static bool is_spelling_of(const char *name, const char *wanted)
{
    size_t length = strlen(wanted);
    const char *unit_of_hardware = strchr(name, '/');
    const char *starts[] = {name, unit_of_hardware ? unit_of_hardware + 1 : name};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        const char *start = starts[i] + (g_str_has_prefix(starts[i], "cpu-cycles") && length == 6 ? 4 : 0);
        if (g_ascii_strncasecmp(start, wanted, length) == 0 && strchr(":/ ", start[length]))
            return true;
    }
    return false;
}

static const Event *find_event(const Profile *profile, const char *wanted)
{
    guint32 exact = profile_find_event(profile, wanted);
    if (exact != NONE && event_has_data(profile_event(profile, exact)))
        return profile_event(profile, exact);
    for (guint i = 0; i < profile->events->len; i++) {
        const Event *event = profile_event(profile, i);
        if (is_spelling_of(event->kind.name, wanted) && event_has_data(event))
            return event;
    }
    return nullptr;
}

static const Event *default_event(const Profile *profile)
{
    const Event *best = nullptr;
    int best_rank = -1;
    for (guint i = 0; i < profile->events->len; i++) {
        const Event *event = profile_event(profile, i);
        int rank = i == profile->default_event                  ? 4
                   : event_is_clock(event)                      ? 3
                   : is_spelling_of(event->kind.name, "cycles") ? 2
                                                                : !g_str_equal(event->kind.name, FLOPS_EVENT);
        if (rank > best_rank && event_has_data(event)) {
            best = event;
            best_rank = rank;
        }
    }
    return best;
}

/* The first execution that lacks the event, or nullptr after giving it to all. */
static const Execution *use_event(Analysis *analysis, const char *name)
{
    for (guint i = 0; i < analysis->execution_count; i++) {
        Execution *execution = &analysis->executions[i];
        execution->event = find_event(execution->profile, name);
        if (!execution->event)
            return execution;
    }
    return nullptr;
}

static bool use_default_events(Analysis *analysis, GError **error)
{
    /* An event that all runs have lets their times compare, where each one's own default might not. */
    const char *tried = "";
    for (guint i = 0; i < analysis->execution_count; i++) {
        const Event *own = default_event(analysis->executions[i].profile);
        if (!own)
            return fail(error, "run '%s' has no samples or costs; record it again",
                        study_run(analysis->study, analysis->executions[i].run)->name);
        if (!g_str_equal(tried, own->kind.name) && !use_event(analysis, own->kind.name))
            return true;
        tried = own->kind.name;
    }
    for (guint i = 0; i < analysis->execution_count; i++)
        analysis->executions[i].event = default_event(analysis->executions[i].profile);
    return true;
}

static bool refuse_metric(const Analysis *analysis, const Execution *lacking, GError **error)
{
    const char *metric = analysis->study->settings.metric;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < lacking->profile->events->len; i++) {
        const Event *event = profile_event(lacking->profile, i);
        if (event_has_data(event))
            g_ptr_array_add(names, (char *)event->kind.name);
    }
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (!g_ptr_array_find_with_equal_func(names, measure_keys[measure], g_str_equal, nullptr))
            g_ptr_array_add(names, (char *)measure_keys[measure]);
    }
    g_ptr_array_add(names, nullptr);
    g_autofree char *choices = describe_choices(metric, (const char *const *)names->pdata);
    return fail(error, "run '%s' has no data for the metric '%s'; %s",
                study_run(analysis->study, lacking->run)->name, metric, choices);
}

bool analysis_choose_events(Analysis *analysis, GError **error)
{
    const char *metric = analysis->study->settings.metric;
    analysis->measure = MEASURE_TIME;
    if (!metric)
        return use_default_events(analysis, error);
    const Execution *lacking = use_event(analysis, metric);
    if (!lacking)
        return true;
    g_autofree char *key = g_ascii_strdown(metric, -1);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (g_str_equal(key, measure_keys[measure]))
            analysis->measure = measure;
    }
    if (g_strv_contains(measure_keys, key) || g_strv_contains(relative_keys, key))
        return use_default_events(analysis, error);
    return refuse_metric(analysis, lacking, error);
}
