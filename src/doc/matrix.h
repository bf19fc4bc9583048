/* A table of items by runs by metrics. It can have millions of cells, so it asks its source for each. */
#pragma once

#include "doc/value.h"

typedef struct {
    Column column;
    bool is_relative;  /* it depends on the baseline */
    bool is_additive;  /* so it has an "other" and a total */
    bool is_toned;     /* its cells take the tone of their change from the baseline */
    bool is_data_only; /* for CSV and JSON, not for reading: id, file, line, unit */
    bool is_empty;     /* no cell has a value; only CSV and JSON keep it */
    bool is_printed;   /* shown where the reader cannot switch: PDF, text, Markdown, LaTeX */
} Metric;

typedef struct {
    const char *label; /* short, and unlike the others */
    const char *name;  /* in full */
    const char *group; /* a function's module, or nullptr */
} MatrixRow;

/* A titled list in an opened row: its source ranges, members, callers, hottest lines. */
typedef struct {
    const char *title;
    bool is_code;
    GPtrArray *lines; /* text */
    GPtrArray *notes; /* text or nullptr, to show beside each line: a share, a run's name */
} Detail;

typedef struct Matrix Matrix;

/* Rows past the last item, which only additive metrics have values for. */
constexpr guint32 MATRIX_OTHER = G_MAXUINT32 - 1; /* the sum of the rows from `shown_count` on */
constexpr guint32 MATRIX_TOTAL = G_MAXUINT32;

struct Matrix {
    const char *key;              /* "function": the item's column in CSV and JSON; nullptr for whole runs */
    const char *heading, *plural; /* "Function", "functions" */
    const char *group_key;        /* "module", or nullptr */
    bool labels_are_code;
    guint row_count, shown_count; /* rows are in order of weight; the first are shown at once */
    MatrixRow *rows;
    guint run_count;
    const char *const *run_labels, *const *run_names; /* short, and in full */
    guint baseline;
    bool has_any_baseline; /* whether `value` also answers for baselines other than that one */
    guint metric_count, first_metric;
    Metric *metrics;

    bool (*has)(const Matrix *matrix, guint row, guint run);
    /* The tone says how the cell compares with the baseline's. */
    Value (*value)(const Matrix *matrix, guint metric, guint row, guint run, guint baseline);
    /* Detail, which the caller unrefs. May be nullptr, and may return nullptr. */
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
