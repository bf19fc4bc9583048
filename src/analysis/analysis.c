#include "analysis/analysis_private.h"

#include "base/error.h"
#include "base/parallel.h"

/* Tables are dense, so runs with nothing in common would take memory by the square. */
constexpr int MOST_FIGURES = 100'000'000;

static void list_executions(Analysis *analysis)
{
    analysis->run_count = analysis->study->runs->len;
    analysis->runs = g_new0(RunSummary, analysis->run_count);
    GArray *executions = g_array_new(false, true, sizeof(Execution));
    for (guint run = 0; run < analysis->run_count; run++) {
        const Run *source = study_run(analysis->study, run);
        analysis->runs[run] = (RunSummary){
            .name = source->name, .first_profile = executions->len, .repeat_count = source->repeats->len};
        for (guint repeat = 0; repeat < source->repeats->len; repeat++) {
            Execution execution = {.profile = matching_profile(analysis->matching, executions->len),
                                   .run = run};
            g_array_append_val(executions, execution);
        }
    }
    analysis->execution_count = executions->len;
    analysis->executions = (Execution *)(void *)g_array_free(executions, false);
}

static bool choose_baseline(Analysis *analysis, GError **error)
{
    const char *name = analysis->study->settings.baseline;
    analysis->baseline = name ? study_find_run(analysis->study, name) : 0;
    if (analysis->baseline != NONE)
        return true;
    g_autofree const char **names = g_new0(const char *, analysis->run_count + 1);
    for (guint run = 0; run < analysis->run_count; run++)
        names[run] = analysis->runs[run].name;
    g_autofree char *choices = describe_choices(name, names);
    return fail(error, "there is no run '%s' to be the baseline; %s", name, choices);
}

static void measure_activity(guint execution, void *data)
{
    Analysis *analysis = data;
    activity_init(&analysis->cache->activities[execution], analysis, execution);
}

Analysis *analysis_new(const Study *study, GError **error)
{
    g_autoptr(Analysis) analysis = g_new0(Analysis, 1);
    analysis->study = study;
    analysis->matching = matching_new(study);
    analysis->notices = g_ptr_array_new_with_free_func(g_free);
    analysis->cache = g_new0(struct AnalysisCache, 1);
    analysis->cache->strings = g_string_chunk_new(4096);
    list_executions(analysis);
    analysis->cache->activities = g_new0(Activity, analysis->execution_count);
    if (!choose_baseline(analysis, error) || !analysis_choose_events(analysis, error))
        return nullptr;

    guint function_count = matching_grouping(analysis->matching, LEVEL_FUNCTION)->items->len;
    if ((guint64)function_count * analysis->execution_count > MOST_FIGURES) {
        fail(error,
             "%u functions in %u executions pass the limit of 100 million figures; compare fewer at once",
             function_count, analysis->execution_count);
        return nullptr;
    }
    parallel_for(analysis->execution_count, (guint)study->settings.jobs, measure_activity, analysis);
    if (!analysis_summarise_runs(analysis, error))
        return nullptr;
    analysis_gather_notices(analysis);
    return g_steal_pointer(&analysis);
}

static void cache_free(struct AnalysisCache *cache, guint execution_count)
{
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        breakdown_free(cache->breakdowns[level]);
        g_clear_pointer(&cache->own_items[level], g_array_unref);
        for (guint execution = 0; cache->members[level] && execution < execution_count; execution++)
            lists_clear(&cache->members[level][execution]);
        g_free(cache->members[level]);
        g_free(cache->groups[level]);
    }
    for (guint execution = 0; execution < execution_count; execution++)
        activity_clear(&cache->activities[execution]);
    g_free(cache->activities);
    g_clear_pointer(&cache->comparisons, g_hash_table_unref);
    g_clear_pointer(&cache->balances, g_hash_table_unref);
    g_clear_pointer(&cache->callers, g_hash_table_unref);
    scaling_free(cache->scaling);
    g_string_chunk_free(cache->strings);
    g_free(cache);
}

void analysis_free(Analysis *analysis)
{
    if (!analysis)
        return;
    cache_free(analysis->cache, analysis->execution_count);
    matching_free(analysis->matching);
    g_ptr_array_unref(analysis->notices);
    g_free(analysis->executions);
    g_free(analysis->runs);
    g_free(analysis);
}
