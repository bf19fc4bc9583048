/* Paints text and drawings with Cairo, in the light colours. */
#pragma once

#include "doc/drawing.h"

typedef struct {
    cairo_t *cairo;
    /* Text is collected while its font and colour stay the same, since a call to Cairo costs more than a
     * glyph. */
    GArray *waiting; /* cairo_glyph_t */
    cairo_font_face_t *font;
    double size;
    guint32 colour;
    GArray *shaped; /* Glyph; scratch */
} Canvas;

/* A PDF that names no author, tool version or date, unless SOURCE_DATE_EPOCH gives one. It goes to `output`.
 */
cairo_surface_t *canvas_pdf_surface(GByteArray *output, double width, double height, const char *title);
/* A cairo_write_func_t that appends to a GByteArray. */
cairo_status_t canvas_write(void *output, const unsigned char *data, unsigned int length);

/* Takes over the surface. */
Canvas *canvas_new(cairo_surface_t *surface);
/* Finishes the surface and frees the canvas. Fails if Cairo did at any point. */
bool canvas_finish(Canvas *canvas, GError **error);

/* From a point on the baseline. Returns the text's width. */
double canvas_text(Canvas *canvas, TextStyle style, guint32 colour, const char *text, Point at);
/* Paints the waiting text. Call it before using `cairo` directly. */
void canvas_flush(Canvas *canvas);
void canvas_box(Canvas *canvas, guint32 colour, Box box);
void canvas_boxes(Canvas *canvas, guint32 colour, const Box *boxes, guint count);
void canvas_drawing(Canvas *canvas, const Drawing *drawing, Point at);

/* Adds a shape's outline to Cairo's path. */
void mark_trace(const Mark *mark, cairo_t *cairo);
