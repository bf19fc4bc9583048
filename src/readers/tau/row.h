/* One row of a TAU profile, and what its name and groups say. */
#pragma once

#include "model/profile.h"

#define TAU_PATH_ARROW " => "

typedef enum {
    ROW_TIMER,
    ROW_PATH,       /* the part of a timer that one call path leads to */
    ROW_SAMPLE,     /* its name has lost the "[SAMPLE]" */
    ROW_REPETITION, /* any other time that the timers already hold */
} RowKind;

typedef struct {
    RowKind kind;
    char *name;
    const char *groups;
    double calls, exclusive, inclusive;
} Row;

/* Reads: "name" calls subroutines exclusive inclusive 0 GROUP="A | B". The row points into the line. */
bool row_parse(char *line, Row *row);
Category row_category(const Row *row);
/* From "[{file} {line,column}-{line,column}]" or "[OpenMP location: file:path <line, line>]" in a name; zeros
 * if there is neither. The caller frees *path, which the range points to. */
SourceRange row_parse_place(const char *name, char **path);
