/* The charts of a report, by name. A new chart is one function and one line in charts.c. */
#pragma once

#include "doc/chart.h"
#include "report/columns.h"

/* A run or an item, and the label to show for it. */
typedef struct {
    guint32 index;
    const char *label;
} Shown;

typedef struct {
    View *view;
    Level level;
    GArray *runs;             /* Shown, in order */
    GArray *items;            /* Shown; empty leaves the choice to the chart */
    guint baseline, run;      /* for a chart of one run */
    const ColumnSpec *column; /* nullptr leaves the choice to the chart */
    int top;                  /* how many items: 0 is all, and -1 leaves it to the chart */
    bool is_normalised;       /* relative to the baseline */
} ChartRequest;

typedef enum {
    SHOWS_ALL_RUNS,
    SHOWS_ONE_RUN,
    SHOWS_ONE_CHANGE, /* one run against the baseline */
} ChartScope;

typedef enum { TAKES_NO_COLUMN, TAKES_ADDITIVE_COLUMN, TAKES_ANY_COLUMN } ChartColumns;

typedef struct {
    const char *name, *summary;
    const char *needs; /* what an input must have for it */
    Level level;
    ChartScope scope;
    ChartColumns columns;
    /* nullptr where the input lacks what it needs. The description serves as its caption. The view must
     * outlive the chart. */
    Chart *(*make)(const ChartRequest *request);
} ChartSpec;

/* Ends with a nullptr name. */
extern const ChartSpec chart_specs[];

/* nullptr, with the choices, if there is none of this name. */
const ChartSpec *chart_choose(const char *name, GError **error);
/* The column of this key, if the chart can show it. */
const ColumnSpec *chart_choose_column(const ChartSpec *spec, const char *key, GError **error);

/* For all runs, with every choice left to the chart. */
ChartRequest chart_request(View *view, const ChartSpec *spec);
void chart_request_clear(ChartRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChartRequest, chart_request_clear)

/* The chart that a user's choices describe. */
Chart *chart_of_figure(View *view, const FigureSpec *figure, GError **error);
