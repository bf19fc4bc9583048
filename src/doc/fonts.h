/* Text as glyphs. Pango shapes each string once, at one large size and without hinting, so that the result
 * scales to any size and measures the same on every surface. */
#pragma once

#include "doc/theme.h"

#include <cairo.h>

typedef struct Fonts Fonts;

/* A stretch of one font. Positions are in ems from the start of the text, on its baseline. */
typedef struct {
    cairo_font_face_t *font;
    const cairo_glyph_t *glyphs;
    guint count;
} GlyphRun;

typedef struct {
    double width; /* in ems */
    guint run_count;
    GlyphRun runs[];
} Shaped;

/* `faces` has FACE_COUNT entries. */
Fonts *fonts_new(const FontFace *faces);
void fonts_free(Fonts *fonts);

/* One line of any bytes. What the theme's fonts lack comes from the system's. `fonts` owns the result. */
const Shaped *fonts_shape(Fonts *fonts, Face face, const char *text);
