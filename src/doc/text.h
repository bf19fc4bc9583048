/* Measuring text, and fitting it into a width. */
#pragma once

#include "doc/fonts.h"

/* In ems: the box that a line's letters stay in, its middle's height above the baseline, and the distance
 * between the lines of a label. */
constexpr double TEXT_HEIGHT = 1.1;
constexpr double TEXT_MIDDLE = 0.32;
constexpr double TEXT_LEADING = 1.2;

/* In points: what publishers accept. */
constexpr double LEAST_FONT_SIZE = 7.0;

typedef struct {
    Fonts *fonts;
    Face face;
    double size;
} TextStyle;

/* Where a line may end, from worst to best. */
typedef enum { BREAK_ANYWHERE, BREAK_IN_NAME, BREAK_AT_SPACE } Break;

/* Never below the least size. Code is wide, so it is set a little smaller; it has no strong face. */
TextStyle text_style(Theme *theme, bool is_code, bool is_strong, double size);

/* 0 for nullptr. */
double text_width(TextStyle style, const char *text);
/* The length in bytes of the longest start of `text` that fits, and ends at such a break or a better one. It
 * includes the spaces there, and may be 0. */
size_t text_fit(TextStyle style, const char *text, double width, Break worst);
/* The same for a line that has to hold something: at the break that looks best. */
size_t text_break(TextStyle style, const char *text, double width);
/* The least width at which the text wraps with no worse break. */
double text_least_width(TextStyle style, const char *text, Break worst);

/* A copy that fits, with "…" in place of its middle if need be. */
char *text_shorten(TextStyle style, const char *text, double width);
/* At least one line, and at most `line_limit`, of which the last is shortened if need be. */
GPtrArray *text_wrap(TextStyle style, const char *text, double width, guint line_limit);
