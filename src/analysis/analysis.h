/* All figures of a study. Each is computed once, on first use, and owned by the analysis; so no call here is
 * safe from two threads. Runs are numbered as in the study. With repeats, a run's figure is their mean. */
#pragma once

#include "analysis/match/matching.h"

typedef struct {
    const char *name;
    guint first_profile, repeat_count; /* its repeats, in Analysis.executions */
    const char *event;                 /* the one that is analysed */
    const char *unit;                  /* of cost and inclusive */
    const char *time_unit;             /* of time, max, dev_time and the headline */
    bool time_is_estimated;
    bool time_is_summed; /* T is CPU time over all threads, since the input has no threads */
    bool is_deterministic, is_cut;
    double profiled_time;   /* T; ABSENT where the input has only coverage */
    double elapsed;         /* wall-clock seconds, or ABSENT */
    double headline;        /* one of those two: see Analysis.headline_is_elapsed */
    double headline_margin; /* half its 95 % interval; ABSENT with one repeat */
    double idle_wall;       /* seconds in which no thread ran, or ABSENT */
    double samples;         /* or ABSENT */
    /* 0 where unknown. Working threads are those that are not idle helpers. */
    guint32 threads, working_threads, ranks, nodes;
} RunSummary;

typedef struct {
    const Profile *profile;
    const Event *event; /* the one that is analysed */
    guint run;
    double profiled_time, headline;
} Execution;

/* The items of one level, with their figures in every run. */
typedef struct {
    Level level;
    guint32 item_count;
    const Item *items;
    /* Where there is a wall time, the item for the time when no thread ran; else NONE. It has no members. */
    guint32 idle_item;
    /* The items that some run has, by their coverage summed over the runs, largest first. Threads are in
     * their own order. */
    guint32 *order;
    guint32 order_count;
    /* [run][item], and the same for each execution. nullptr where none has the measure. */
    double **values[MEASURE_COUNT], **repeat_values[MEASURE_COUNT];
    /* As `values`: the time on the thread with the most useful work. nullptr without per-thread costs. */
    double **critical_time;
} Breakdown;

typedef struct {
    const Study *study;
    Matching *matching;
    guint run_count, execution_count;
    RunSummary *runs;
    Execution *executions;
    guint baseline;
    Measure measure;          /* to show first: the column that --metric names, else time, else coverage */
    bool headline_is_elapsed; /* since every run has an elapsed time */
    bool times_compare;       /* if not, units differ or times are unknown, and only coverage compares */
    GPtrArray *notices;       /* of the study, its profiles and the analysis, as whole sentences */
    struct AnalysisCache *cache;
} Analysis;

/* Fails on a baseline or metric that the study does not have. The study must outlive the analysis. */
Analysis *analysis_new(const Study *study, GError **error);
void analysis_free(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

/* "function", "module", ...: by Level. Ends with nullptr. */
extern const char *const level_keys[LEVEL_COUNT + 1];

/* It has no items where the input has no such level. */
const Breakdown *analysis_breakdown(Analysis *analysis, Level level);

static inline double breakdown_value(const Breakdown *breakdown, Measure measure, guint32 item, guint run)
{
    return breakdown->values[measure] ? breakdown->values[measure][run][item] : ABSENT;
}

static inline bool breakdown_has(const Breakdown *breakdown, guint32 item, guint run)
{
    return !is_absent(breakdown_value(breakdown, MEASURE_COVERAGE, item, run));
}

/* Half the 95 % interval of a figure, from its repeats; ABSENT with one. */
double analysis_margin(const Analysis *analysis, const Breakdown *breakdown, Measure measure, guint32 item,
                       guint run);

/* The functions of one execution's profile that make up an item, for the four levels of matching_grouping. */
const guint32 *analysis_members(Analysis *analysis, Level level, guint32 item, guint execution,
                                guint32 *count);
/* The module, region or category item that holds a function item. */
guint32 analysis_group_of(Analysis *analysis, Level level, guint32 function_item);
