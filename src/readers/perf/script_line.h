/* The lines that `perf script` prints. Users choose its fields, so most may be missing. */
#pragma once

#include <glib.h>

/* A stretch of a line. `length` is 0 where the field is missing. */
typedef struct {
    const char *start;
    size_t length;
} Field;

/* "command pid/tid [cpu] time: period event: rest" */
typedef struct {
    Field command, event;
    bool has_thread, has_period;
    bool is_certain; /* it has a time or an event; without those, many a line looks like one */
    gint64 process, thread;
    guint64 time, period; /* the time is in nanoseconds, or 0 */
    const char *rest;     /* the sampled code, unless a call chain follows */
} SampleLine;

bool script_parse_sample(const char *line, SampleLine *sample);

/* "address symbol+offset (module)" */
typedef struct {
    guint64 address;
    Field symbol, module;
    bool is_inlined;
} FrameLine;

bool script_parse_frame(const char *line, FrameLine *frame);
