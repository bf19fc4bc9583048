/* A chart as geometry: shapes and text at their final places, with y downwards. */
#pragma once

#include "doc/text.h"

typedef struct {
    double x, y;
} Point;

typedef struct {
    double x, y, width, height;
} Box;

typedef struct {
    guint32 light, dark;
} Colour;

typedef enum { HATCH_RISING = 1, HATCH_FALLING = 2, HATCH_UPRIGHT = 4, HATCH_DOTS = 8 } Hatch;

/* In the order of painting. */
typedef enum {
    MARK_GRID,   /* points, stroked under the data */
    MARK_BOX,    /* box, filled */
    MARK_AREA,   /* points, filled */
    MARK_LINE,   /* points, stroked */
    MARK_SYMBOL, /* one of SYMBOL_COUNT shapes in box, filled */
    MARK_PLATE,  /* box, filled to keep hatching off a label */
    MARK_TARGET, /* box, unseen, for its hover text and link */
    MARK_TEXT,   /* text, which takes up box */
} MarkKind;

constexpr int SYMBOL_COUNT = 6;

typedef enum { ALIGN_START, ALIGN_MIDDLE, ALIGN_END } Align;

typedef struct {
    MarkKind kind;
    Colour colour;
    Box box;
    GArray *points;    /* Point; one with an absent x lifts the pen */
    double line_width; /* on a filled shape, that of a black outline, or 0 */
    double dash;       /* the length of one, or 0 */
    Hatch hatch;
    guint symbol;
    const char *text;
    TextStyle style;
    Align align;
    bool is_turned; /* it reads upwards */
    bool is_on_fill;
    const char *hover, *link;
} Mark;

typedef struct {
    double width, height;
    GPtrArray *marks;
    guint end_row; /* the first of the chart's rows that did not fit */
    GStringChunk *strings;
} Drawing;

Drawing *drawing_new(double width);
void drawing_free(Drawing *drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Drawing, drawing_free)

Mark *drawing_add(Drawing *drawing, MarkKind kind, Colour colour, Box box);
/* `at` is halfway up the text, at the end that `align` names. The text is copied. */
Mark *drawing_add_text(Drawing *drawing, Colour colour, TextStyle style, const char *text, Point at,
                       Align align);
/* Turns a text about that same point. */
void mark_turn(Mark *text);
/* That point, moved to the baseline. */
Point mark_anchor(const Mark *text, Align align);

void mark_line_to(Mark *mark, double x, double y);
/* A stroke of its own, within the same mark. */
void mark_add_segment(Mark *mark, Point from, Point to);
