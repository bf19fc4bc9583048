/* Runs independent tasks on several threads. */
#pragma once

#include <glib.h>

typedef void (*ParallelTask)(guint index, void *data);

/* Calls `task` for each index below `count`, started in order, and waits for all. 0 jobs is one per
 * processor. */
void parallel_for(guint count, guint jobs, ParallelTask task, void *data);
