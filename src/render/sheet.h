/* A matrix laid flat for reading: a line for each shown item, then "other" and the total, with the runs side
 * by side under each printed metric. A matrix of whole runs has a line for each run instead. */
#pragma once

#include "doc/matrix.h"

typedef struct {
    const Column *column;
    char *band;    /* the heading that it shares with its neighbours, or nullptr */
    char *heading; /* its own */
    guint metric, run;
    bool names_run; /* else the heading names the metric, as for the changes between just two runs */
    bool has_margins;
} SheetColumn;

typedef struct {
    const Matrix *matrix;
    guint line_count;
    guint item_count; /* the lines after these are sums */
    guint name_count; /* the first columns, which name the line */
    guint column_count;
    SheetColumn *columns;
    bool has_bands;
    Column item_column, group_column;
    char *other_label; /* "1,274 other functions", or nullptr */
} Sheet;

constexpr guint SHEET_PRINTED = G_MAXUINT;

Sheet *sheet_new(const Matrix *matrix);
/* With one metric or SHEET_PRINTED, and the first `row_count` of the shown rows. */
Sheet *sheet_new_part(const Matrix *matrix, guint only_metric, guint row_count);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

typedef enum { LINE_ITEM, LINE_OTHER, LINE_TOTAL } LineKind;

LineKind sheet_line_kind(const Sheet *sheet, guint line);
/* A cell that has no meaning, such as the total of a maximum, is the empty text. */
Value sheet_value(const Sheet *sheet, guint line, guint column);
/* How many columns from `first` on, and before `end`, share its band. */
guint sheet_band_size(const Sheet *sheet, guint first, guint end);
/* Whether the cell is a name from the source code. */
bool sheet_is_code(const Sheet *sheet, guint line, guint column);

static inline bool metric_is_printed(const Metric *metric)
{
    return metric->is_printed && !metric->is_empty && !metric->is_data_only;
}

/* An additive metric's sum over the rows from `first_row` on, which is at most the matrix's shown count. */
Value matrix_sum_from(const Matrix *matrix, guint metric, guint first_row, guint run, guint baseline);
/* "Time (s)". The caller frees it. */
char *column_title(const Column *column);
/* "±" and the value's margin, after a space; nothing if it has none. */
void value_append_margin(GString *text, Value value, NumberStyle style);
