/* Tells whether call chains can be believed. Code without frame pointers loses its callers, and the figures
 * that result look like any others. */
#pragma once

#include "model/builder.h"

/* Adds a notice if many of the event's stacks miss callers, and withholds inclusive costs if a third do.
 * `cut_frames` are the costs of stacks that are known to have been cut. */
void chains_judge(Builder *builder, guint32 event, const CellList *cut_frames);
