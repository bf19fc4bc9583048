/* What the files of the analysis share. */
#pragma once

#include "analysis/analysis.h"
#include "base/lists.h"
#include "model/inclusive.h"

/* How one execution's cost lies on its threads. Costs are in the event's counts. */
typedef struct {
    double *active; /* A(t), by thread */
    double total;
    bool *is_working; /* by thread */
    guint32 active_count, working_count;
    guint32 critical_thread; /* the working one with the most useful work, or NONE */
    bool is_per_thread;      /* the cells are of real threads, and of all of them */
    bool is_uneven;          /* the critical thread has clearly more useful work than the mean */
    double time_per_count;
} Activity;

struct AnalysisCache {
    Activity *activities; /* by execution */
    Breakdown *breakdowns[LEVEL_COUNT];
    GArray *own_items[LEVEL_COUNT]; /* where the items are not just those of the matching */
    Lists *members[LEVEL_COUNT];    /* by execution */
    guint32 *groups[LEVEL_COUNT];   /* by function item */
    GHashTable *comparisons, *balances, *callers;
    struct Scaling *scaling;
    GStringChunk *strings;
};

void analysis_gather_notices(Analysis *analysis);
/* Sets each execution's event, and the measure to show. */
bool analysis_choose_events(Analysis *analysis, GError **error);
bool analysis_summarise_runs(Analysis *analysis, GError **error);
/* CPU time summed over threads says nothing about speed once the thread counts differ. */
bool runs_compare_in_speed(const RunSummary *a, const RunSummary *b);
FunctionMap analysis_function_map(Analysis *analysis, Level level, guint execution);

void activity_init(Activity *activity, Analysis *analysis, guint execution);
void activity_clear(Activity *activity);

void breakdown_free(Breakdown *breakdown);
void scaling_free(struct Scaling *scaling);

static inline double repeat_value(const Breakdown *breakdown, Measure measure, guint32 item, guint execution)
{
    return breakdown->repeat_values[measure] ? breakdown->repeat_values[measure][execution][item] : ABSENT;
}

static inline double or_zero(double value)
{
    return is_absent(value) ? 0 : value;
}
