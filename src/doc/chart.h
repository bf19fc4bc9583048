/* A chart as data. Layout turns it into geometry for one width. */
#pragma once

#include "doc/theme.h"

typedef enum {
    CHART_STACKED,   /* a bar per row, with a segment per series */
    CHART_GROUPED,   /* a group per row, with a bar per series */
    CHART_DIVERGING, /* one series; a bar per row, to the faster or slower side */
    CHART_LINES,     /* a line per series, over the rows' x */
    CHART_THREADS,   /* stacked series over any number of rows (threads), of which few are labelled */
    CHART_FLAME,     /* a box per row, on its parent; series 0 is the width and series 1 the baseline's */
} ChartKind;

typedef struct {
    const char *label;
    const char *hover; /* the full name, or nullptr */
    const char *note;  /* muted, after the label ("new"); in CHART_LINES, marks an event at this x */
    const char *link;
    bool is_code, is_strong;
    bool is_neutral; /* CHART_DIVERGING and CHART_FLAME: no verdict, so no colour */
    double x;        /* CHART_LINES */
    guint32 parent;  /* CHART_FLAME: an earlier row, or G_MAXUINT32 */
} ChartRow;

typedef struct {
    const char *label, *hover;
    Paint paint;
    bool is_code;
    bool is_guide; /* CHART_LINES: a dashed reference, such as ideal scaling */
} ChartSeries;

/* A column of text beside the bars: the total, the speedup. */
typedef struct {
    const char *heading;
    const char **cells; /* by row; nullptr for none */
} ChartSide;

typedef struct {
    ChartKind kind;
    const char *description; /* one sentence, for those who cannot see it */
    const char *value_axis;  /* "Profiled time (s)" */
    const char *row_axis;    /* CHART_LINES and CHART_THREADS */
    const char *unit;        /* after a value in labels and hover text */
    guint row_count, series_count;
    ChartRow *rows;
    ChartSeries *series;
    double *values;  /* [row * series_count + series]; NaN is absent */
    double *margins; /* the same, for whiskers; NaN is none. A stacked bar's is that of its last series */
    GArray *sides;   /* ChartSide */
    double axis_low,
        axis_high; /* bars: the value axis reaches at least these, so that charts can share a scale */
    bool is_vertical;
    bool is_logarithmic; /* CHART_LINES: x doubles at even steps */
    bool omits_zero;     /* CHART_LINES: the value axis spans only the data, so that a small step shows */
    GStringChunk *strings;
} Chart;

/* Rows and series start zeroed, and values and margins absent. */
Chart *chart_new(ChartKind kind, guint row_count, guint series_count);
void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

/* A copy that the chart owns. nullptr for nullptr. */
const char *chart_text(Chart *chart, const char *text);
/* Returns its cells, to fill in. */
const char **chart_add_side(Chart *chart, const char *heading);
