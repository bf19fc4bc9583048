/* Pairs of functions between which time moves because one build inlined one into the other. */
#pragma once

#include "report/prose.h"

typedef struct {
    ProbableInlining pair; /* as in the run where most time moves */
    guint run;             /* that run */
    guint run_count;       /* how many runs show the pair against the baseline */
} Inlining;

/* Inlining, largest first. The caller frees it. */
GArray *inlinings_find(View *view);
void say_inlining(const Prose *prose, const Inlining *inlining);
