/* All that a site's top pages tell: each run's trend, the lasting changes and the latest verdict. */
#pragma once

#include "analysis/history/changes.h"
#include "analysis/history/gate.h"
#include "site/archive.h"

typedef struct {
    const char *title;
    const char *commit_url; /* with {} for the label, or nullptr */
} SiteStyle;

typedef struct {
    Trend *trend;      /* with at least one point */
    GPtrArray *labels; /* by series: its short name */
    GArray *changes;   /* LastingChange */
    guint position;    /* among the runs, for its colour */
} RunHistory;

typedef struct {
    const RunHistory *run;
    const LastingChange *change;
} ListedChange;

typedef struct {
    const Archive *archive;
    const History *history; /* with at least one night */
    const Night *latest;
    SiteStyle style;
    GPtrArray
        *runs; /* RunHistory: the latest night's in their order, then the others by when they were seen */
    GArray *changes; /* ListedChange, newest first */
    Gate *gate;
} Overview;

#define overview_run(overview, at) ((const RunHistory *)(overview)->runs->pdata[at])
#define overview_change(overview, at) (&g_array_index((overview)->changes, ListedChange, at))

/* `limits` are the latest night's. */
Overview *overview_new(const Archive *archive, SiteStyle style, const GArray *limits);
void overview_free(Overview *overview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overview, overview_free)

const char *run_history_label(const RunHistory *run, const Series *series);
/* The functions to show: the largest of the latest night, and then those behind a change. Series. */
GPtrArray *run_history_top_functions(const RunHistory *run, guint largest, guint most);

/* Each of these is the caller's to free. */

/* Relative to the site's top. `file` is NIGHT_PAGE or NIGHT_PDF. */
char *night_path(const Night *night, const char *file);
/* nullptr without a label or a pattern. */
char *night_commit_url(const Night *night, SiteStyle style);
/* "gcc is 12 % slower", or "gcc: advect is 15 % slower". */
char *change_headline(const ListedChange *listed);

#define NIGHT_PAGE "index.html"
#define NIGHT_PDF "report.pdf"
#define NIGHT_TO_TOP "../../"
#define UNTITLED_SITE "Nightly performance"
