/* Rows of delimited text under a heading row, as tools write them and spreadsheets save them. The separator
 * is whichever of , ; tab | and : gives the heading row. What stands above that row is skipped, and so are
 * blank rows, comments and copies of the heading row. */
#pragma once

#include "base/index.h"
#include "base/input.h"

typedef struct Delimited Delimited;

/* Whether these cells, which end with nullptr, are the format's heading row. */
typedef bool (*HeadingTest)(const char *const *cells);

/* Whether a heading row is among the first lines of `head`. */
bool delimited_probe(const char *head, size_t size, HeadingTest is_heading);
/* Reads up to and with the heading row; nullptr if there is none. The input must outlive the table. */
Delimited *delimited_open(Input *input, HeadingTest is_heading, GError **error);
void delimited_free(Delimited *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Delimited, delimited_free)

/* Ends with nullptr. */
const char *const *delimited_headings(const Delimited *table);
/* The column under this heading, in any letter case, or NONE. */
guint32 delimited_column(const Delimited *table, const char *heading);

/* Moves to the next row. false at the end, or at a damaged row; delimited_check tells them apart. */
bool delimited_next(Delimited *table);
bool delimited_check(const Delimited *table, GError **error);

/* How many cells the row has. It may lack the last ones. */
guint32 delimited_width(const Delimited *table);
/* How many spaces the row begins with. */
guint32 delimited_indent(const Delimited *table);
/* Without the blanks around it, and valid until the next row. "" for NONE, and past the row's end. */
const char *delimited_cell(const Delimited *table, guint32 column);
/* ABSENT for NONE, an empty cell, NA or a dash. Takes decimal commas and groups of thousands, and fails where
 * the file does not show which of the two a mark is. */
bool delimited_number(Delimited *table, guint32 column, double *value, GError **error);
/* For a tool that writes decimal points whatever its separator. */
void delimited_expect_points(Delimited *table);
/* An error at the line where the row begins. Returns false. */
bool delimited_fail(const Delimited *table, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
