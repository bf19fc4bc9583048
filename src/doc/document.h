/* A document that knows no output format: sections of text, tables and charts. It owns all that it holds.
 * All text is plain text, which each renderer escapes. */
#pragma once

#include "doc/chart.h"
#include "doc/matrix.h"

typedef enum { SPAN_STRONG = 1, SPAN_MUTED = 2, SPAN_CODE = 4 } SpanStyle;

/* A link is "#" and the id of a section or block, a relative path, or a URL that the user gave. */
typedef struct {
    const char *text;
    SpanStyle style;
    const char *link, *hover;
} Span;

/* A small table with its cells written out. The first column names the row. */
typedef struct {
    GArray *columns; /* Column */
    GArray *cells;   /* Value, row after row */
} Table;

static inline void table_add_column(Table *table, Column column)
{
    g_array_append_val(table->columns, column);
}

static inline void table_add_cell(Table *table, Value cell)
{
    g_array_append_val(table->cells, cell);
}

/* Adds a column with its cells, one for each row. */
void table_insert_column(Table *table, guint position, Column column, const Value *cells, guint row_count);

typedef enum {
    BLOCK_PARAGRAPH, /* text */
    BLOCK_LEAD,      /* text, larger: the answer */
    BLOCK_NOTE,      /* text, small and muted */
    BLOCK_BULLET,    /* text; neighbours make one list */
    BLOCK_HEADING,   /* text: a heading within a section */
    BLOCK_CHART,     /* chart, with text as its caption */
    BLOCK_TABLE,     /* table, with text as its caption */
    BLOCK_MATRIX,    /* matrix, with text as its caption */
    BLOCK_CHOICE,    /* options, of which a page shows one at a time; text stands beside the control */
    BLOCK_PAGE_BREAK,
} BlockKind;

typedef enum { MEDIUM_ANY, MEDIUM_SCREEN, MEDIUM_PAPER } Medium;

typedef struct {
    const char *label;
    GPtrArray *blocks;
    bool is_printed; /* paper, and a page without scripts, show those that are; a page starts on the first */
} Option;

typedef struct {
    BlockKind kind;
    Medium medium;
    const char *id; /* for links, or nullptr */
    GArray *text;   /* Span; may be empty */
    Chart *chart;
    Table table;
    Matrix *matrix;
    GPtrArray *options; /* Option */
} Block;

typedef struct {
    const char *id, *title;
    bool hides_title; /* it is only in the navigation and the bookmarks */
    Medium medium;
    GPtrArray *blocks;
} Section;

typedef struct {
    const char *title, *subtitle;
    GBytes *logo;        /* PNG, or nullptr */
    GArray *links;       /* Span, for a page's top bar: the PDF, a site's other pages */
    GPtrArray *sections; /* Section */
    GStringChunk *strings;
    void *source; /* whatever else its texts point into, or nullptr */
    GDestroyNotify free_source;
} Document;

Document *document_new(void);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

/* Copies that the document owns. nullptr for nullptr. */
const char *document_text(Document *document, const char *text);
const char *document_printf(Document *document, const char *format, ...) G_GNUC_PRINTF(2, 3);

Section *document_add_section(Document *document, const char *id, const char *title);
/* `blocks` are a section's or an option's. The block takes over the chart or matrix that is put into it. */
Block *blocks_add(GPtrArray *blocks, BlockKind kind);
/* The span stays valid until the next is added. */
Span *block_add_text(Document *document, Block *block, SpanStyle style, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
Option *block_add_option(Document *document, Block *block, const char *label);
