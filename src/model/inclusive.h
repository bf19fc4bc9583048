/* Cost with callees, for any grouping of a profile's functions. */
#pragma once

#include "model/profile.h"

typedef struct {
    const guint32 *item_of_function; /* NONE leaves a function out */
    guint32 item_count;
} FunctionMap;

/* Each frame's cost with its callees, over all threads, in counts. nullptr if the event has no stacks. */
double *inclusive_of_frames(const Profile *profile, const Event *event);

/* Each item's cost with its callees, in counts, from stacks or else from calls. An item counts once per
 * stack, however often it recurs. nullptr if the input has neither, or its stacks are broken. */
double *inclusive_of_items(const Profile *profile, const Event *event, FunctionMap map);
