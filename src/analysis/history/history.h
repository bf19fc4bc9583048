/* The few figures of each night that trends, changes and the gate need. They are small enough to hold
 * thousands of nights, and can always be made again from the snapshots. */
#pragma once

#include "analysis/analysis.h"

/* A function, module, region or category. The history owns its text. */
typedef struct {
    Level level;
    const char *key; /* the same on every night, even where the name holds a line number */
    const char *name, *module;
    Category category;
    bool is_waiting;
    bool is_limited;  /* a limit of the manifest names it */
    guint32 identity; /* one number for each level and key */
} Subject;

typedef struct {
    guint32 subject;
    float error; /* of `peak`, relative, from the night's repeats; ABSENT with one */
    double time;
    double peak; /* `max` where there is one, else `time`: a serial phase elsewhere does not move it */
} Reading;

/* One run on one night. */
typedef struct {
    const char *name, *unit;
    const char *machine, *compiler; /* "" where unknown */
    double elapsed, profiled_time;  /* either may be ABSENT */
    double error;                   /* as a reading's */
    double sample_time;             /* the time that one sample stands for; 0 where unknown */
    double cut_off;                 /* the largest peak among the functions that have no reading */
    guint32 repeat_count, threads;
    bool is_exact, is_cut;
    GArray *readings;
} NightRun;

typedef struct {
    const char *key; /* names its files */
    const char *date, *label;
    bool is_accepted; /* its runs are the new normal */
    GArray *runs;     /* NightRun */
} Night;

typedef struct {
    GPtrArray *nights; /* oldest first */
    GArray *subjects;
    Index subject_index, identity_index;
    guint32 identity_count;
    GStringChunk *strings;
} History;

/* A figure before and after. */
typedef struct {
    double before, after;
    bool is_bound; /* the smaller had no reading, and is only known to be at most this */
} Move;

#define history_night(history, at) ((Night *)(history)->nights->pdata[at])
#define history_subject(history, at) (&g_array_index((history)->subjects, Subject, at))
#define night_run(night, at) (&g_array_index((night)->runs, NightRun, at))

History *history_new(void);
void history_free(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

/* A copy that the history owns, one for equal texts. nullptr becomes "". */
const char *history_text(History *history, const char *text);
/* The position of an equal subject, which is added if it is new. */
guint32 history_add_subject(History *history, Subject subject);

/* The caller adds a night to `nights`, or frees it. */
Night *night_new(History *history, const char *key, const char *date, const char *label);
void night_free(Night *night);
/* Adds a run with no readings, which stays valid until the next is added. */
NightRun *night_add_run(Night *night);
/* Adds each of the analysis' runs, with its categories, its largest functions and what the limits name. */
void night_measure(Night *night, History *history, Analysis *analysis);
const NightRun *night_find_run(const Night *night, const char *name);
/* Whether every run of `night` has the very same figures in `other`, as one measurement has. */
bool night_is_within(const Night *night, const Night *other);
