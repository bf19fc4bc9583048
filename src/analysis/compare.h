/* What changed between two runs, and whether it is more than noise. docs/statistics.md has the method. */
#pragma once

#include "analysis/analysis.h"

typedef enum {
    VERDICT_NONE, /* the baseline itself, an item in neither run, or runs that do not compare */
    VERDICT_SAME,
    VERDICT_SLOWER,
    VERDICT_FASTER,
    VERDICT_UNSURE,
    VERDICT_NEW,
    VERDICT_GONE,
} Verdict;

/* "same", "slower", ...; nullptr for VERDICT_NONE. */
const char *verdict_name(Verdict verdict);

/* Sizes are in the time unit, or in points of coverage where times do not compare. */
typedef struct {
    double delta;   /* run - baseline, of wall where both have it, else of time. New and gone count from 0 */
    double speedup; /* baseline / run; ABSENT unless both have it */
    double margin; /* half the 95 % interval of delta. With one repeat: the sampling error alone, or ABSENT */
    /* Its part in the run's time, on each side, on the comparison's basis; ABSENT where the run lacks it. */
    double before, after;
    Verdict verdict;
} Change;

/* after - before: how much of the run's change the item explains. */
static inline double change_effect(const Change *change)
{
    return (is_absent(change->after) ? 0 : change->after) - (is_absent(change->before) ? 0 : change->before);
}

typedef enum {
    BASIS_WALL,
    BASIS_CRITICAL_THREAD, /* the time on the thread that works most, since `time` would smear serial phases
                            */
    BASIS_TIME,
    BASIS_COVERAGE,
} Basis;

typedef enum {
    NOISE_UNKNOWN,  /* one repeat a side */
    NOISE_MEASURED, /* from repeats */
    NOISE_NONE,     /* deterministic counts */
} Noise;

typedef struct {
    guint baseline, run;
    Basis basis;
    Noise noise;
    /* Of the headline time. What the items' effects leave of its delta was not profiled, or idle. Its verdict
     * is VERDICT_NONE, and its speedup ABSENT, where the headlines do not compare. */
    Change whole;
    Change *changes; /* by item */
    /* The shift common to all functions, as a fraction: 0.05 is 5 % slower. ABSENT without repeats. */
    double drift;
    Verdict drift_verdict;
    /* The smallest relative change of the largest item that could be seen, or ABSENT. */
    double detectable;
} Comparison;

const Comparison *analysis_compare(Analysis *analysis, Level level, guint baseline, guint run);

/* A pair of functions in one module whose changes are equal and opposite. */
typedef struct {
    guint32 caller, inlined; /* function items; one of the two runs hardly has `inlined` */
    double moved;            /* the time that went from one to the other */
} ProbableInlining;

/* ProbableInlining, largest first. The caller frees it. */
GArray *analysis_probable_inlining(Analysis *analysis, guint baseline, guint run);
