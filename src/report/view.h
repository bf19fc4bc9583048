/* An analysis as people see it: the labels and units that stay the same throughout a report. */
#pragma once

#include "base/lists.h"
#include "report/outcome.h"
#include "report/scale.h"

typedef struct {
    const char *heading, *singular, *plural;
    bool is_code;
} LevelWords;

/* By Level. */
extern const LevelWords level_words[LEVEL_COUNT];

typedef struct {
    Analysis *analysis;
    const char **run_names;
    GPtrArray *run_labels;
    Scale time, cost, wall; /* the last is also that of elapsed times */
    Scale change;           /* of differences: the time's, or points of coverage where times do not compare */
    Measure leading;        /* what tables and charts of items show first */
    Measure additive;       /* what stacked bars are made of */

    /* Made on first use. */
    const char **labels[LEVEL_COUNT];
    Outcome *outcome;
    Lists children[LEVEL_COUNT];
    GStringChunk *strings;
    guint references;
} View;

/* The analysis must outlive it. */
View *view_new(Analysis *analysis);
View *view_ref(View *view);
void view_unref(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_unref)

static inline const char *view_run_label(const View *view, guint run)
{
    return view->run_labels->pdata[run];
}

const Outcome *view_outcome(View *view);
/* Whether some run has long ones, as per-thread costs show. `time` spreads them over all functions. */
bool view_has_serial_phases(const View *view);
/* Whether the input says anything at this level: one nameless module or region says nothing. */
bool view_has_level(View *view, Level level);
/* Largest first: the lines of a function, or the functions of a module, region or category. */
const guint32 *view_children(View *view, Level level, guint32 item, guint32 *count);

/* Short, and unlike the others of its level. */
const char *view_label(View *view, Level level, guint32 item);
/* The name of a function's or line's module; nullptr where the input has none. */
const char *view_module(View *view, const Item *item);

/* "Elapsed time", "Profiled time", "CPU time" or "Cost". */
const char *view_headline_name(const View *view);
const Scale *view_headline_scale(const View *view);
/* That of all runs, or the run's own where their units differ. */
Scale view_time_scale(const View *view, guint run);
/* The run's total in the unit of changes. */
double view_total(const View *view, guint run);

/* The scale's style for a level's items: with more decimals where even the largest is a small part of a run.
 */
NumberStyle view_item_style(const View *view, const Scale *scale, const Breakdown *breakdown);

/* Each returns text that the view owns. */
const char *view_printf(View *view, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *view_number(View *view, double number, NumberStyle style);
/* "1,283 functions", "1 function". */
const char *view_count(View *view, double count, const char *singular, const char *plural);
/* "16.1 s". */
const char *view_amount(View *view, const Scale *scale, double amount);
/* A run's headline time without its unit, with as many decimals as the other runs'. */
const char *view_headline_cell(View *view, guint run);
/* "1.32×". */
const char *view_ratio(View *view, double ratio);
/* "32 %" for 0.32, with a decimal where it is small. */
const char *view_percent(View *view, double fraction);
/* "file.c:12", without the file's folders; nullptr without a file. */
const char *view_place(View *view, const char *file, guint32 line);
