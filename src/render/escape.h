/* Plain text, made safe for each place that it can be written to. Each function appends. Bytes that are not
 * UTF-8, and control characters that the place cannot hold, become U+FFFD. */
#pragma once

#include <glib.h>

/* HTML, SVG and XML: element content, or an attribute's value between quotes. */
void escape_markup(GString *out, const char *text);
/* A JSON string with its quotes, which may also stand in a <script> element. nullptr is null. */
void escape_json(GString *out, const char *text);
/* One field, quoted if need be. Text that a spreadsheet would run (any apostrophes, then one of = + - @, tab
 * or carriage return) gets one more apostrophe in front. */
void escape_csv(GString *out, const char *text);
/* Markdown prose or a table's cell, on one line. */
void escape_markdown(GString *out, const char *text);
/* A code span with its backticks, for a table's cell. */
void escape_markdown_code(GString *out, const char *text);
/* ASCII that pdflatex sets with no package. A character that it has no glyph for shows as [U+4E2D]. */
void escape_latex(GString *out, const char *text);
/* The same in a typewriter face. */
void escape_latex_code(GString *out, const char *text);
/* One line that cannot steer a terminal. */
void escape_terminal(GString *out, const char *text);
