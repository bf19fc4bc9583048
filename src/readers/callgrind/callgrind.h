/* Valgrind's callgrind and cachegrind files, which other profilers write too. header.c reads the
 * "key: value" lines, body.c the names and costs between them. */
#pragma once

#include "readers/reader.h"

constexpr int CALLGRIND_MOST_EVENTS = 256;
constexpr int CALLGRIND_MOST_POSITIONS = 3;

/* What the header lines have said so far. */
typedef struct {
    Builder *builder;
    const LoadOptions *options;
    Input *input;

    guint32 events[CALLGRIND_MOST_EVENTS]; /* by cost column */
    guint event_count;
    bool skips_events;                   /* the later columns are not wanted */
    guint position_count, line_position; /* the second is NONE where no position is a line */
    gint64 process, thread;              /* 0 where unstated */
    char *program;                       /* the base name of the command */
    char system_time_unit[3];
    bool is_callgrind; /* written by that tool itself */
    bool has_preamble; /* lines that cachegrind never writes */

    /* Of the first event, in the current part. */
    double cost, summary;
    bool is_closed; /* by a total that the costs add up to */
} CallgrindHeader;

bool callgrind_read_header_line(CallgrindHeader *header, const char *key, char *value, GError **error);
bool callgrind_is_header_key(const char *line, size_t length);
/* Cachegrind names no objects, and its "fl=" is the file of the code, not that of the function. */
bool callgrind_is_cachegrind(const CallgrindHeader *header);

/* Reads the whole file. */
bool callgrind_read_lines(CallgrindHeader *header, GError **error);
