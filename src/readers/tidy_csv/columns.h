/* The columns of tidy CSV, and the units that their headings and cells state. */
#pragma once

#include "model/measure.h"
#include "readers/delimited.h"

/* The first columns are the measures. Those before COLUMN_RUN hold figures. */
enum {
    COLUMN_FLOPS = MEASURE_COUNT,
    COLUMN_RUN,
    COLUMN_REPEAT,
    COLUMN_RANK,
    COLUMN_THREAD,
    COLUMN_FUNCTION,
    COLUMN_MODULE,
    COLUMN_FILE,
    COLUMN_LINE,
    COLUMN_ID,
    COLUMN_UNIT,
    COLUMN_TIME_UNIT,
    COLUMN_COUNT
};

typedef struct {
    guint32 position[COLUMN_COUNT]; /* or NONE */
    char unit[COLUMN_COUNT][32];    /* from the heading, or "" */
} Columns;

/* A HeadingTest. */
bool columns_are_heading(const char *const *cells);

/* Fails if two headings name one column. */
bool columns_find(Columns *columns, const Delimited *table, GError **error);

static inline bool columns_have(const Columns *columns, int column)
{
    return columns->position[column] != NONE;
}

static inline bool columns_have_threads(const Columns *columns)
{
    return columns_have(columns, COLUMN_THREAD) || columns_have(columns, COLUMN_RANK);
}
