/* The rows of a ONE View page, whether it was saved as HTML, pasted from a browser or written as Markdown. */
#pragma once

#include "base/input.h"

/* A table row, or a line of text as a row of one cell. */
typedef struct {
    guint64 line;
    char **cells; /* trimmed; ends with nullptr */
    guint width;
} PageRow;

/* An array of PageRow, without blank rows and Markdown's rules; nullptr on failure. */
GArray *oneview_read_rows(Input *input, GError **error);
