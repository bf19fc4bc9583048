/* Tables on paper. One that is too wide is split into parts that each repeat the names, and the head is
 * repeated on every page. */
#pragma once

#include "render/pdf/pager.h"
#include "render/sheet.h"

void pager_add_table(Pager *pager, const Table *table);
void pager_add_matrix(Pager *pager, const Matrix *matrix);

/* The rest is for grid.c and grid_columns.c. */

typedef struct {
    const Column *column;
    const char *band; /* the heading that it shares with its neighbours, or nullptr */
    char *heading;
    guint source;         /* its number in the table or sheet */
    bool has_text;        /* which wraps */
    double margin_width;  /* of the "±" part of its numbers */
    double least, wanted; /* widths, without padding: what it needs, and what leaves its cells on one line */
    double x, width, indent; /* in the part that is being written */
} GridColumn;

typedef struct {
    Pager *pager;
    const Table *table; /* or nullptr, for a sheet */
    const Sheet *sheet;
    guint line_count, item_count; /* the lines after the items are sums */
    GArray *columns;              /* GridColumn; the first names the line */
    bool has_groups_with_names;   /* the module shares the names' column, in the first part */
    double em;                    /* the font size */
    double padding;               /* on each side of a cell */
    double width;                 /* of the part that is being written */
    GString *text;                /* scratch */
} Grid;

static inline GridColumn *grid_column(const Grid *grid, guint index)
{
    return &g_array_index(grid->columns, GridColumn, index);
}

Value grid_value(const Grid *grid, guint line, guint source);
TextStyle grid_style(const Grid *grid, guint line, const GridColumn *column, Value value);
TextStyle grid_small_style(const Grid *grid, SpanStyle style);

void grid_measure(Grid *grid);
/* Places the names and as many columns from `first` on as suit one part. Returns the column after them. */
guint grid_place_part(Grid *grid, guint first);
/* The column after the band that `first` is in. */
guint grid_band_end(const Grid *grid, guint first);
