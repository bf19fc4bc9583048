/* The two levels that are no grouping of functions: threads and source lines. */
#pragma once

#include "analysis/figures.h"

/* Each adds the level's items to `items`, and returns the Figures of every execution. */
Figures *thread_figures(Analysis *analysis, GArray *items);
Figures *line_figures(Analysis *analysis, GArray *items);

/* A profile's threads by process, then by id. The caller frees it. */
guint32 *threads_in_order(const Profile *profile);
bool threads_share_process(const Profile *profile, const Thread *a, const Thread *b);
