/* Who calls whom, in terms of function items. */
#pragma once

#include "analysis/analysis.h"

typedef struct {
    guint32 caller; /* its item */
    double share;   /* of the callee's inclusive cost, from 0 to 1 */
} Caller;

/* The callers of a function item in a run, largest first. None where the input has no sound calls. */
const Caller *analysis_callers(Analysis *analysis, guint32 item, guint run, guint32 *count);

typedef struct {
    guint32 parent;       /* NONE for a root */
    guint32 function;     /* its item */
    double before, after; /* mean time per working thread, with callees, in each run; 0 for none */
} CallNode;

/* The call trees of two runs (which may be one and the same) laid over each other, as CallNode. A parent
 * comes before its children. nullptr unless both have sound stacks. The caller frees it. */
GArray *analysis_call_tree(Analysis *analysis, guint baseline, guint run);
