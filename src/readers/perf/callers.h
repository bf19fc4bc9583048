/* Finds the functions that a sample's code was called from, in whichever way they were recorded. */
#pragma once

#include "readers/perf/processes.h"
#include "readers/perf/sample.h"

constexpr int DEEPEST_STACK = 8192;

typedef struct {
    guint32 functions[DEEPEST_STACK]; /* the innermost first */
    guint32 depth;
    bool is_cut; /* the outer callers are known to be missing */
} Stack;

/* Whether samples of this event can have callers. */
bool callers_are_recorded(const Attribute *attribute);
/* Adds to a stack that holds the sampled function. `space` is that of the sample's process. */
void callers_add(Stack *stack, const Header *header, const Sample *sample, Processes *processes,
                 const AddressSpace *space);
