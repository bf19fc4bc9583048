/* How a matrix looks when the page opens, and that view as markup, which is all that shows without scripts.
 */
#pragma once

#include "render/sheet.h"

typedef struct {
    const Matrix *matrix;
    guint metric;      /* or SHEET_PRINTED, where so few runs leave room for those metrics side by side */
    guint row_count;   /* the shown rows, or as many as a browser lays out quickly */
    bool shows_groups; /* unless all rows are in the same */
    /* By run: how many bytes of its label it shares with its neighbours, as "gcc_14_" in "gcc_14_neon". The
     * table writes them once, above those runs. */
    guint *family_sizes;
} MatrixView;

MatrixView *matrix_view_new(const Matrix *matrix);
void matrix_view_free(void *view);

void matrix_view_append(GString *html, const MatrixView *view);
