/* What the reader should know about the data before trusting the figures. */
#include "analysis/analysis_private.h"

constexpr int MOST_RUNS_NAMED = 3;
constexpr double LEAST_UNRESOLVED_PERCENT = 1;

static void G_GNUC_PRINTF(2, 3) add_notice(Analysis *analysis, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_ptr_array_add(analysis->notices, g_strdup_vprintf(format, args));
    va_end(args);
}

static void add_for_runs(Analysis *analysis, const char *notice, const GPtrArray *names)
{
    if (names->len == analysis->run_count) {
        add_notice(analysis, "%s", notice);
        return;
    }
    g_autoptr(GString) list = g_string_new(nullptr);
    for (guint i = 0; i < MIN(names->len, MOST_RUNS_NAMED); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", (const char *)names->pdata[i]);
    if (names->len > MOST_RUNS_NAMED)
        g_string_append_printf(list, " and %u more", names->len - MOST_RUNS_NAMED);
    add_notice(analysis, "%s: %s", list->str, notice);
}

/* A notice that several runs share is given once. */
static void add_profiles_notices(Analysis *analysis)
{
    g_autoptr(GHashTable) runs_of_notice =
        g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) in_order = g_ptr_array_new();
    for (guint execution = 0; execution < analysis->execution_count; execution++) {
        const GPtrArray *notices = analysis->executions[execution].profile->notices;
        const char *run = analysis->runs[analysis->executions[execution].run].name;
        for (guint i = 0; i < notices->len; i++) {
            GPtrArray *runs = g_hash_table_lookup(runs_of_notice, notices->pdata[i]);
            if (!runs) {
                runs = g_ptr_array_new();
                g_hash_table_insert(runs_of_notice, notices->pdata[i], runs);
                g_ptr_array_add(in_order, notices->pdata[i]);
            }
            if (!runs->len || runs->pdata[runs->len - 1] != run)
                g_ptr_array_add(runs, (char *)run);
        }
    }
    for (guint i = 0; i < in_order->len; i++)
        add_for_runs(analysis, in_order->pdata[i], g_hash_table_lookup(runs_of_notice, in_order->pdata[i]));
}

static void add_comparison_notices(Analysis *analysis)
{
    const RunSummary *baseline = &analysis->runs[analysis->baseline], *other_unit = nullptr,
                     *other_threads = nullptr;
    const char *format = analysis->executions[baseline->first_profile].profile->format,
               *other_format = nullptr;
    for (guint run = analysis->run_count; run-- > 0;) {
        const RunSummary *summary = &analysis->runs[run];
        const char *own_format = analysis->executions[summary->first_profile].profile->format;
        other_unit = g_str_equal(summary->time_unit, baseline->time_unit) ? other_unit : summary;
        other_threads = runs_compare_in_speed(baseline, summary) ? other_threads : summary;
        other_format = g_strcmp0(own_format, format) == 0 ? other_format : own_format;
    }
    if (other_unit)
        add_notice(
            analysis,
            "The runs are in different units (%s in %s, %s in %s), so they are compared by coverage alone.",
            baseline->name, baseline->time_unit, other_unit->name, other_unit->time_unit);
    else if (!analysis->times_compare && analysis->run_count > 1)
        add_notice(analysis, "Not every run has times, so the runs are compared by coverage alone.");
    else if (other_threads)
        add_notice(
            analysis,
            "%s and %s differ in threads, and CPU time summed over threads gives no speedup between them.",
            baseline->name, other_threads->name);
    if (format && other_format)
        add_notice(analysis,
                   "The runs come from different tools (%s, %s), which differ in overhead and in what they "
                   "count as a function. Small differences may be the tools'.",
                   format, other_format);
}

static void add_flop_notices(Analysis *analysis)
{
    for (guint i = 0; i < analysis->study->flop_terms->len; i++) {
        const char *event = g_array_index(analysis->study->flop_terms, FlopTerm, i).event;
        g_autoptr(GPtrArray) lacking = g_ptr_array_new();
        for (guint run = 0; run < analysis->run_count; run++) {
            if (profile_find_event(analysis->executions[analysis->runs[run].first_profile].profile, event) ==
                NONE)
                g_ptr_array_add(lacking, (char *)analysis->runs[run].name);
        }
        g_autofree char *notice = g_strdup_printf("There is no event '%s' to compute GFLOP/s from.", event);
        if (lacking->len)
            add_for_runs(analysis, notice, lacking);
    }
}

static void add_unresolved_notice(Analysis *analysis)
{
    const Breakdown *functions = analysis_breakdown(analysis, LEVEL_FUNCTION);
    double largest = 0;
    guint worst = 0;
    for (guint run = 0; run < analysis->run_count; run++) {
        double share = 0;
        for (guint32 item = 0; item < functions->item_count; item++)
            share += functions->items[item].is_unknown
                         ? or_zero(breakdown_value(functions, MEASURE_COVERAGE, item, run))
                         : 0;
        worst = share > largest ? run : worst;
        largest = MAX(largest, share);
    }
    if (largest < LEAST_UNRESOLVED_PERCENT)
        return;
    if (analysis->run_count == 1)
        add_notice(analysis, "%.1f %% of the profile is in code that has no name.", largest);
    else
        add_notice(analysis, "Up to %.1f %% of a run (%s) is in code that has no name.", largest,
                   analysis->runs[worst].name);
}

void analysis_gather_notices(Analysis *analysis)
{
    const GPtrArray *lists[] = {analysis->study->notices, matching_notices(analysis->matching)};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (guint i = 0; i < lists[list]->len; i++)
            add_notice(analysis, "%s", (const char *)lists[list]->pdata[i]);
    }
    add_unresolved_notice(analysis);
    add_profiles_notices(analysis);
    add_comparison_notices(analysis);
    add_flop_notices(analysis);
}
