/* Text as glyphs. Pango shapes each string once, at one large size and without hinting, so that the result
 * scales to any size and measures the same on every surface. Lengths are in ems. */
#pragma once

#include "doc/theme.h"

#include <cairo.h>

typedef struct Fonts Fonts;

typedef struct {
    cairo_font_face_t *font;
    guint32 index;
    gunichar letter; /* beyond ASCII, where one glyph may serve several characters, which it is; else 0 */
    double x, y;     /* from the start of the text, on its baseline */
} Glyph;

/* Whether a PDF can embed it. This starts neither Pango nor Fontconfig. */
bool font_file_is_usable(const char *path);

/* `faces` has FACE_COUNT entries. */
Fonts *fonts_new(const FontFace *faces);
void fonts_free(Fonts *fonts);

/* Returns the width of one line of any bytes, and appends its Glyphs unless `glyphs` is nullptr. What the
 * theme's fonts lack comes from the system's. */
double fonts_shape(Fonts *fonts, Face face, const char *text, GArray *glyphs);
/* The width of one character, whatever its neighbours. */
double fonts_advance(Fonts *fonts, Face face, gunichar character);
