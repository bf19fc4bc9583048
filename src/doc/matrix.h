/* A table of items by runs by metrics. It can have millions of cells, so it asks its source for each. */
#pragma once

#include "doc/value.h"

typedef struct {
    Column column;
    gboolean is_relative;  /* it depends on the baseline */
    gboolean is_additive;  /* so it has an "other" and a total */
    gboolean is_toned;     /* its cells take the tone of their change from the baseline */
    gboolean is_data_only; /* for CSV and JSON, not for reading: id, file, line, unit */
    gboolean is_empty;     /* no cell has a value; only CSV and JSON keep it */
    gboolean is_printed;   /* shown where the reader cannot switch: PDF, text, Markdown, LaTeX */
} Metric;

typedef struct {
    const char *label; /* short, and unlike the others */
    const char *name;  /* in full */
    const char *group; /* a function's module, or NULL */
} MatrixRow;

/* A titled list in an opened row: its source ranges, members, callers, hottest lines. */
typedef struct {
    const char *title;
    gboolean is_code;
    GPtrArray *lines; /* text */
    GPtrArray *notes; /* text or NULL, to show beside each line: a share, a run's name */
} Detail;

typedef struct Matrix Matrix;

/* Rows past the last item, which only additive metrics have values for. */
#define MATRIX_OTHER (G_MAXUINT32 - 1) /* the sum of the rows from `shown_count` on */
#define MATRIX_TOTAL G_MAXUINT32

struct Matrix {
    const char *key;              /* "function": the item's column in CSV and JSON; NULL for whole runs */
    const char *heading, *plural; /* "Function", "functions" */
    const char *group_key;        /* "module", or NULL */
    gboolean labels_are_code;
    guint row_count, shown_count; /* rows are in order of weight; the first are shown at once */
    MatrixRow *rows;
    guint run_count;
    const char *const *run_labels, *const *run_names; /* short, and in full */
    guint baseline;
    gboolean has_any_baseline; /* whether `value` also answers for baselines other than that one */
    guint metric_count, first_metric;
    Metric *metrics;

    gboolean (*has)(const Matrix *matrix, guint row, guint run);
    /* The tone says how the cell compares with the baseline's. */
    Value (*value)(const Matrix *matrix, guint metric, guint row, guint run, guint baseline);
    /* Detail, which the caller unrefs. May be NULL, and may return NULL. */
    GArray *(*details)(const Matrix *matrix, guint row);
    void (*free)(Matrix *matrix);
    void *source;
};

static inline void matrix_free(Matrix *matrix)
{
    if (matrix)
        matrix->free(matrix);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matrix, matrix_free)
