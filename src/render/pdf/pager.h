/* Fills the pages of a PDF from the top down: page breaks, footers, running text, links and bookmarks. */
#pragma once

#include "doc/document.h"
#include "render/canvas.h"

/* Sizes are multiples of the theme's font size. */
typedef struct {
    double size, leading, before, after, indent;
    SpanStyle style;
} ParagraphStyle;

/* Text that has been broken into lines. */
typedef struct {
    ParagraphStyle style;
    GArray *pieces;
    guint line_count;
    double line_height;
    const char *bookmark; /* or nullptr */
    bool is_section;      /* a bookmark that later ones go under */
    const char *id;       /* where links lead, or nullptr */
} Paragraph;

typedef struct {
    Canvas *canvas;
    Theme *theme;
    const char *title, *section; /* for the footer */
    double em;                   /* the theme's font size */
    double small;                /* that of tables and charts */
    Box area;                    /* within the margins */
    double y;
    double space; /* owed before whatever comes next on this page */
    int page;
    GPtrArray *held; /* Paragraph: headings and captions that wait for what they introduce */
    const char *footer_section;
    int section_bookmark;
    GHashTable *targets; /* ids that links may name */
} Pager;

Pager *pager_new(GByteArray *output, Theme *theme, const char *title);
bool pager_finish(Pager *pager, GError **error);

guint32 pager_ink(const Pager *pager, Ink ink);
TextStyle pager_style(const Pager *pager, SpanStyle style, double size);

/* Asks for at least that much white before the next thing, unless it starts a page. */
void pager_space(Pager *pager, double height);
/* The height that is left below the held paragraphs: on this page, or on a new one. */
double pager_room(const Pager *pager, bool on_new_page);
/* Turns the page unless the held paragraphs and `height` fit. Then writes them, and leaves `y` below them. */
void pager_require(Pager *pager, double height);
/* Makes the next thing start a page, with the held paragraphs. */
void pager_break(Pager *pager);

/* Links lead only to ids that were declared before the first link, and to the web. */
void pager_declare(Pager *pager, const char *id);
/* Makes `y` the place of the id, which may be nullptr. */
void pager_anchor(Pager *pager, const char *id);
void pager_link(Pager *pager, const char *link, Box box);

/* paragraph.c */

Paragraph *paragraph_new(const Pager *pager, const Span *spans, guint count, ParagraphStyle style,
                         double width);
double paragraph_height(const Paragraph *paragraph);
/* Writes and frees it, turning pages as needed. */
void paragraph_write(Paragraph *paragraph, Pager *pager);
/* Keeps it for the page on which the next thing starts, and frees it then. */
void paragraph_hold(Paragraph *paragraph, Pager *pager);
void pager_bookmark(Pager *pager, const char *title, bool is_section);
