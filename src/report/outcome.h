/* How the runs rank as wholes, and which comparison a report explains first. */
#pragma once

#include "analysis/compare.h"

typedef struct {
    bool is_ranked; /* there are several runs, and their headline times compare */
    /* The runs are one program on ever more threads or ranks, so the question is how it scales. */
    bool is_scaling;
    guint fastest, slowest;
    /* The run that is set against the baseline: the largest of a scaling series, else the fastest, or the
     * slowest where none beats the baseline. With one run, that run. */
    guint focus;
    Level level; /* that explains it */
} Outcome;

Outcome outcome_of(Analysis *analysis);

/* The change of the headline time. */
const Change *whole_change(Analysis *analysis, guint baseline, guint run);
/* Whether neither run is clearly faster. */
bool runs_tie(Analysis *analysis, guint a, guint b);

typedef struct {
    guint32 item;
    double size; /* its part in the run's change, with its sign */
} Effect;

/* Functions; but regions where much of both runs is in functions that have no match, and their regions do. */
Level explaining_level(Analysis *analysis, guint baseline, guint run);
/* Effect: up to `count` of the level's items, largest first, and none of size 0. */
GArray *largest_effects(Analysis *analysis, Level level, guint baseline, guint run, guint count);
/* The sum over all functions, in `before` and `after`. */
Change profiled_change(Analysis *analysis, const Comparison *comparison);
/* Whether the functions' effects are parts of the headline's change, and not of some other quantity. */
bool effects_add_up(const Analysis *analysis, const Comparison *comparison);
/* Whether a function that runs on one thread is a phase of the program. One thread is also alone in loading
 * it, in starting MPI, in joining the others and in a rare system call. */
bool is_own_work(Analysis *analysis, guint32 function, guint run);
/* Whether the verdict backs the direction of the effect. */
bool change_is_clear(const Change *change);
