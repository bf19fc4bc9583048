/* What the layouts of the kinds of chart share. A layout works downwards from the top. */
#pragma once

#include "base/number.h"
#include "doc/plot/plot.h"

constexpr int DISTINCT_FILLS = 11;

typedef struct {
    Colour colour;
    Hatch hatch;
    bool starts_family; /* the first of several shades of one hue */
} Fill;

typedef struct {
    const Chart *chart;
    Theme *theme;
    PlotOptions options;
    const Fill *fills;  /* by series */
    bool has_fractions; /* counts need no decimals */
    Drawing *drawing;
    double em;      /* the font size, which is the unit of all spacing */
    double line;    /* the height of a line of text */
    double stretch; /* on every height that text does not fix */
    double y;       /* how far down the drawing has got */
} Plot;

/* A linear or logarithmic map from values to places. */
typedef struct {
    double low, high, step; /* a logarithmic step is a factor */
    double from, to;
    bool is_logarithmic;
} Scale;

/* The layouts. */
void plot_rows(Plot *plot);
void plot_columns(Plot *plot);
void plot_panels(Plot *plot);
void plot_lines(Plot *plot);
void plot_threads(Plot *plot);
void plot_flame(Plot *plot);
/* How many rows plot_columns has room for. */
guint plot_column_limit(const Plot *plot);

/* fills.c */

Colour plot_ink(const Plot *plot, Ink ink);
/* The paint, or in print the `index`th of DISTINCT_FILLS greys and hatchings. */
Fill plot_fill(const Plot *plot, Paint paint, guint index);
/* With `strength` of its colour, from 0 (the paper's) to 1. */
Fill plot_tint(const Plot *plot, Paint paint, double strength);
/* One for each series. The caller frees them. */
Fill *plot_choose_fills(const Plot *plot);

/* marks.c */

/* Absent if it is not finite. */
double plot_value(const Plot *plot, guint row, guint series);
/* 0 for none. */
double plot_margin(const Plot *plot, guint row, guint series);

TextStyle plot_style(const Plot *plot, bool is_code, bool is_strong);

Mark *plot_text(Plot *plot, Ink ink, TextStyle style, const char *text, Point at, Align align);
/* In the plain face and the muted ink. */
Mark *plot_note(Plot *plot, const char *text, Point at, Align align);
double plot_note_width(const Plot *plot, const char *text);
/* Lines, one below another, with `at` in the middle of them all. Returns the last. */
Mark *plot_wrapped(Plot *plot, Ink ink, TextStyle style, const GPtrArray *lines, Point at, Align align,
                   const char *hover, const char *link);
/* Muted lines across the drawing, centred on `x` as far as they can be. Nothing for nullptr. */
void plot_caption(Plot *plot, const char *text, double x);
/* A hairline, with no points yet. */
Mark *plot_stroke(Plot *plot, MarkKind kind, Ink ink);
Mark *plot_shape(Plot *plot, MarkKind kind, Fill fill, Box box);
/* In a colour that can be read on the shape, and only if it fits there. */
void plot_text_inside(Plot *plot, const Mark *shape, TextStyle style, const char *text, Align align);
/* A level or upright interval with its end ticks. */
void plot_whisker(Plot *plot, Colour colour, Point from, Point to, double cap);
/* nullptr unless the chart is for a screen. The drawing owns it. */
const char *plot_hover(Plot *plot, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* "name: 1.234 ± 0.012 s", or nullptr like plot_hover. */
const char *plot_value_hover(Plot *plot, guint row, guint series);
/* A target that lists a row's values. */
void plot_row_target(Plot *plot, guint row, Box box);

/* legend.c */

typedef struct {
    const char *label, *hover;
    bool is_code;
    Fill fill;
    bool is_line;
    double dash;
    int symbol; /* of a line, or -1 */
} LegendEntry;

/* LegendEntry for each series that has a value, by its fill. */
GArray *legend_of_series(const Plot *plot);
/* In a band of its own, from `x` if it fits on one line there. A single entry needs no legend. */
void plot_legend(Plot *plot, const GArray *entries, double x);
/* A series' line, symbol and dash. */
void plot_symbol(Plot *plot, const LegendEntry *entry, Point at);

/* scale.c */

/* Rounds the range outwards, to at most about `intervals` steps. */
Scale scale_new(double low, double high, double intervals);
Scale scale_new_logarithmic(double low, double high, double intervals);
double scale_place(const Scale *scale, double value);
/* With as many decimals as give `largest` that many digits. The drawing owns it. */
const char *plot_number(Plot *plot, double value, double largest, int digits, bool is_signed);
/* The unit as it follows a number: " s", "×" or "". */
const char *plot_unit(Plot *plot);
/* Under `area`: ticks, the value axis' title, and a grid unless `has_grid` is false. */
void plot_level_axis(Plot *plot, const Scale *scale, Box area, bool has_grid);
/* Ticks and a grid for an area of `height` that ends `inset` before the right edge. Sets the
 * scale's places and moves below the area, which it returns. */
Box plot_upright_axis(Plot *plot, Scale *scale, double height, double inset);
/* Where that area will begin. */
double plot_upright_axis_width(Plot *plot, const Scale *scale);
/* The usual height of such an area. */
double plot_area_height(const Plot *plot);

/* labels.c */

typedef struct {
    const char *text, *hover, *link;
    TextStyle style;
    double x;
} AxisLabel;

AxisLabel axis_label_of_row(const Plot *plot, guint row, double x);
/* Under an area, every one of `labels`, which are `pitch` apart: wrapped, or else turned. */
void plot_all_labels(Plot *plot, const GArray *labels, double pitch);
/* As many as can stand level, evenly chosen, with ticks. */
void plot_some_labels(Plot *plot, const GArray *labels);

/* bars.c */

/* The strip across the value axis that holds a row's bars. */
typedef struct {
    const Scale *scale;
    bool is_upright;
    double start, size;
} Band;

/* Of all bars with their whiskers, and 0. */
void bars_range(const Plot *plot, double *low, double *high);
/* The text at the end of a bar, or nullptr. */
const char *bars_end_label(Plot *plot, guint row, guint series, const Scale *scale);
/* "1.2–3.4": a row's least and greatest value. */
const char *bars_range_label(Plot *plot, guint row, const Scale *scale);
/* Draws them, with the labels that have room. */
void plot_bars(Plot *plot, guint row, Band band);
