/* Colours, fonts and page size. Documents name a colour by its meaning, and the theme gives its value. */
#pragma once

#include <glib.h>

typedef enum {
    INK_TEXT,
    INK_MUTED,
    INK_RULE,
    INK_PAPER,
    INK_FASTER,
    INK_SLOWER,
    INK_APPLICATION,
    INK_MPI,
    INK_OPENMP,
    INK_MATH,
    INK_MEMORY,
    INK_IO,
    INK_LIBRARY,
    INK_KERNEL,
    INK_OTHER,
    INK_SERIES, /* runs, and anything else that only has to be told apart */
    INK_COUNT
} Ink;

typedef struct {
    Ink ink;
    guint variant; /* which shade of the ink, or which of the series; 0 is the first */
} Paint;

typedef struct Theme Theme;

/* Reads the default template's theme.xml, and over it that of a template's folder. */
Theme *theme_load(const char *folder, GError **error);
void theme_free(Theme *theme);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Theme, theme_free)

/* "a4" or "letter", in place of the theme's own. */
bool theme_set_paper(Theme *theme, const char *paper, GError **error);

/* In points. */
typedef struct {
    double width, height, margin, font_size;
} PageStyle;

PageStyle theme_page(const Theme *theme);
/* A positive length with its unit ("3.33in"; also cm, mm and pt), in points. */
bool length_parse(const char *text, double *points);

/* 0xRRGGBB. Any variant has a colour: past those that the theme lists come lighter and darker ones. */
guint32 theme_colour(const Theme *theme, Paint paint, bool dark);
/* The custom properties (--text, --muted, --rule, --paper, --faster, --slower, --application, ...,
 * --font-text, --font-code) for light and, on screens that prefer it, dark, and the rules that inline charts
 * need. */
void theme_append_css(const Theme *theme, GString *css);

typedef enum { FACE_TEXT, FACE_STRONG, FACE_CODE, FACE_COUNT } Face;

typedef struct {
    const char *family; /* for the page's @font-face; the same whatever the file */
    int weight;
    const char *file, *web_file; /* full paths: for Pango, and for the page */
} FontFace;

const FontFace *theme_face(const Theme *theme, Face face);

/* The theme's fonts, loaded at the first call. They are for one thread at a time. */
struct Fonts *theme_fonts(Theme *theme);
