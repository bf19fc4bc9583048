/* Speedup and efficiency over runs that differ in threads or ranks. */
#pragma once

#include "analysis/analysis.h"

typedef struct {
    guint run;
    guint32 workers;
    /* Against the first point. Under weak scaling the speedup is the scaled one: workers' ratio x efficiency.
     */
    double ideal, speedup, efficiency;
} ScalingPoint;

typedef struct {
    guint32 function; /* its item */
    guint point;      /* the first at which its efficiency is under a half, and stays so */
    double lost;      /* its time above the ideal at the last point */
} ScalingStop;

typedef struct Scaling {
    bool is_weak;
    bool kind_is_assumed;    /* the manifest does not say strong or weak */
    const char *worker_name; /* "threads" or "ranks" */
    GArray *points;          /* ScalingPoint, fewest workers first */
    GArray *stops;           /* ScalingStop, most time lost first */
} Scaling;

/* nullptr unless the runs differ in threads or ranks, and their times compare. */
const Scaling *analysis_scaling(Analysis *analysis);
/* An item's efficiency in a run, against the first point; ABSENT if either lacks it. */
double scaling_efficiency(Analysis *analysis, const Breakdown *breakdown, guint32 item, guint run);
