/* The pieces of markup that all parts of a page use. */
#pragma once

#include "doc/document.h"

/* Like printf, but knows only %s, which it escapes, %u, and %m for markup that is already safe. */
void markup_append(GString *html, const char *format, ...);
/* ` name="value"`, or nothing if the value is nullptr. */
void markup_append_attribute(GString *html, const char *name, const char *value);
/* Text that may wrap after its punctuation, as long names must. */
void markup_append_name(GString *html, const char *name);
void markup_append_span(GString *html, const Span *span);
void markup_append_spans(GString *html, const GArray *spans);
/* A <td>, or the <th> that names a row. */
void markup_append_cell(GString *html, Value value, const Column *column, bool names_row);
/* Opens a table's frame, which scrolls sideways where the table is too wide, and the <table>. The count
 * of columns leaves out the names. */
void markup_open_table(GString *html, const char *name, const char *kind, guint column_count);
void markup_close_table(GString *html);

/* The link if it is relative or leads to the web or to mail, else nullptr: no link may run code. */
const char *link_if_safe(const char *link);
