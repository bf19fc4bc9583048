/* One chart on its own: as a file for a paper, or inline in a page. */
#pragma once

#include "doc/chart.h"

typedef enum { FIGURE_PDF, FIGURE_SVG, FIGURE_PNG } FigureFormat;

typedef struct {
    FigureFormat format;
    double width;     /* of the page, exactly, in points */
    double height;    /* the same, or 0 for what the chart needs */
    bool for_print;   /* greys and hatching */
    double font_size; /* 7 or more, or 0 for one that suits the width */
} FigureOptions;

/* Fails, with advice, if the chart cannot be drawn legibly at that size. */
GBytes *render_figure(const Chart *chart, Theme *theme, FigureOptions options, GError **error);

/* Appends <svg> markup laid out for `width` CSS pixels: Cairo's shapes under real text and hover targets. It
 * has no ids, and takes its colours from theme_append_css, so it follows light and dark. */
void render_inline_chart(GString *html, const Chart *chart, Theme *theme, double width);
