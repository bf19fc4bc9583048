/* The items of one level as a Matrix. */
#pragma once

#include "report/columns.h"

typedef enum {
    MATRIX_FOR_DATA,   /* CSV and JSON: plain values, and names in full */
    MATRIX_FOR_TEXT,   /* only the shown rows and printed columns are read */
    MATRIX_FOR_REPORT, /* all rows and columns, with details */
} MatrixUse;

typedef struct {
    Level level;
    MatrixUse use;
    guint top;                /* how many rows to show; 0 is all */
    const GPtrArray *columns; /* ColumnSpec, in order, or nullptr for all */
    const GPtrArray *printed; /* those to print, or nullptr for a few that suit the number of runs */
    bool is_literal;          /* `printed` is shown even where a column is meant for data, or tells nothing */
    bool marks_best;          /* in each row */
} MatrixOptions;

Matrix *item_matrix_new(View *view, MatrixOptions options);
