/* Samples whose code is yet to be looked up and tallied. That is half of the work, and a second thread can do
 * it while the first decodes. Call backlog_finish before using the builder, the tally or a code, and before
 * changing the header. */
#pragma once

#include "readers/perf/processes.h"
#include "readers/perf/tally.h"

typedef struct Backlog Backlog;

Backlog *backlog_new(Tally *tally, bool with_lines, bool with_thread);
void backlog_free(Backlog *backlog);

/* The sample's function and site are taken from `place`. */
void backlog_add(Backlog *backlog, Place place, const TalliedSample *sample);
/* Returns once all that was added is tallied, in its order. More may be added after. */
void backlog_finish(Backlog *backlog);
