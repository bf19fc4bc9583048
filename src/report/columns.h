/* The columns that a table of items can have. A new column is one entry in columns.c. */
#pragma once

#include "doc/matrix.h"
#include "report/view.h"

typedef struct ColumnSpec ColumnSpec;

/* Where in a table a cell is. */
typedef struct {
    View *view;
    const Breakdown *breakdown;
    guint32 item;
    guint run, baseline;
} Position;

typedef enum {
    UNIT_TEXT,
    UNIT_COUNT,
    UNIT_NUMBER,
    UNIT_RATIO,
    UNIT_PERCENT,
    UNIT_TIME,
    UNIT_COST,
    UNIT_WALL,
    UNIT_CHANGE,
} UnitKind;

typedef enum {
    COLUMN_RELATIVE = 1 << 0, /* it depends on the baseline */
    COLUMN_ADDITIVE = 1 << 1,
    COLUMN_DATA_ONLY = 1 << 2,
    COLUMN_TONED = 1 << 3, /* coloured by the item's verdict */
    COLUMN_LESS_IS_BETTER = 1 << 4,
    COLUMN_MORE_IS_BETTER = 1 << 5,
    COLUMN_OF_FUNCTIONS = 1 << 6, /* with one of these three, other levels lack it */
    COLUMN_OF_LINES = 1 << 7,
    COLUMN_OF_RUNS = 1 << 8,
    COLUMN_PARALLEL = 1 << 9, /* it says nothing new where every run has one thread */
} ColumnFlags;

struct ColumnSpec {
    const char *key, *heading;
    UnitKind unit;
    ColumnFlags flags;
    Value (*value)(const ColumnSpec *column, const Position *at);
    size_t field; /* for `value`: a Measure, or an offset in a struct */
    const char *help;
};

/* Ends with a nullptr key. */
extern const ColumnSpec column_specs[];

/* nullptr if there is none. */
const ColumnSpec *column_find(const char *key);
/* ColumnSpec, from keys with commas or blanks between them. "all" is every column that people read. */
GPtrArray *columns_parse(const char *keys, GError **error);

/* Whether the key is that of a column which is no measure, and so no metric that an analysis knows. */
bool column_is_derived(const char *key);
bool column_fits(const ColumnSpec *column, Level level);
/* Its heading, unit and style in this view, and whether the breakdown has any value for it. */
Metric column_describe(const ColumnSpec *column, View *view, const Breakdown *breakdown);
/* The whole run's value of an additive column. */
double column_total(const ColumnSpec *column, const Position *at);
/* Gives a cell the colour of its item's change against the baseline, if that is large enough to matter. */
void column_tone(const Position *at, Value *value);
