/* Lays a chart out for one width. No text overlaps other text or leaves the drawing, and none is scaled down.
 */
#pragma once

#include "doc/chart.h"
#include "doc/drawing.h"

typedef struct {
    double width, font_size;
    double height; /* exactly, or 0 for what the chart needs */
    /* To split horizontal bars over pages: the rows from `first_row` on that fit in `room` (0 is any), and at
     * least one. Every part has the same scale. */
    double room;
    guint first_row;
    bool for_print;  /* greys and hatching */
    bool for_screen; /* hover texts */
    /* Fail, with advice, where the chart could be drawn only in another form or size than was asked for.
     * Otherwise it never fails. */
    bool is_strict;
} PlotOptions;

/* The drawing refers to the chart's texts. */
Drawing *plot_chart(const Chart *chart, Theme *theme, PlotOptions options, GError **error);
