/* A study is what the user asked to compare: the runs, their repeats, and the rules and settings of the
 * manifest and the command line. The study owns everything here. */
#pragma once

#include "model/profile.h"

typedef struct {
    const char *name;
    GPtrArray *repeats;     /* Profile; at least one */
    GArray *facts;          /* Fact, from the manifest; they win over the profiles' */
    guint32 threads, ranks; /* from the manifest, else 0. `threads` counts all ranks' threads */
} Run;

typedef enum { SELECT_FUNCTION, SELECT_MODULE, SELECT_SOURCE } SelectorKind;

typedef struct {
    SelectorKind kind;
    const char *glob;              /* with * and ?; for SELECT_SOURCE, the file */
    guint32 first_line, last_line; /* for SELECT_SOURCE; both 0 is the whole file */
} Selector;

/* A named set of functions: those that any selector picks. */
typedef struct {
    const char *name;
    GArray *selectors; /* Selector */
} Rule;

typedef enum { LIMIT_RUN, LIMIT_FUNCTION, LIMIT_MODULE, LIMIT_REGION } LimitKind;

/* For the gate. Bounds that are not set are ABSENT. */
typedef struct {
    LimitKind kind;
    const char *glob; /* of the function, module or region; nullptr for LIMIT_RUN */
    const char *run;  /* a glob of run names, or nullptr for all */
    double rise;      /* the largest allowed rise, as a fraction of the reference */
    double most;      /* the largest allowed time */
} Limit;

/* Floating-point operations are the sum of these events, each times its weight. */
typedef struct {
    const char *event;
    double weight;
} FlopTerm;

typedef struct {
    const char *name;  /* a run's name, or a glob of function names */
    const char *label; /* what to show instead, or nullptr */
} Pick;

/* A figure's choices, from the manifest or the command line. nullptr and empty take the default. */
typedef struct {
    const char *name, *chart, *metric, *width, *height;
    const char *output;   /* the file to write; from a manifest, already resolved against its folder */
    GArray *runs, *items; /* Pick, in the order to show */
    int top;              /* -1 takes the default */
    bool normalised, vertical, for_print;
    const char *origin; /* "FILE:LINE" for messages, or nullptr */
} FigureSpec;

/* A paragraph of the author's own. */
typedef struct {
    const char *section; /* the id of the template's section; nullptr for the first */
    const char *text;
    const char *origin;
} Paragraph;

typedef enum { SCALING_UNSTATED, SCALING_STRONG, SCALING_WEAK } ScalingKind;

/* The options that the manifest and the command line share. nullptr, false and -1 are "not given". */
typedef struct {
    const char *title, *baseline, *metric, *template_name;
    int top;  /* 0 is all */
    int jobs; /* 0 is one for each processor */
    bool exact_names, inlined, quiet;
    ScalingKind scaling;
} Settings;

#define SETTINGS_INIT {.top = -1}

typedef struct {
    Settings settings;
    GPtrArray *runs;                      /* Run */
    GArray *regions, *categories, *sames; /* Rule; the first that picks a function wins */
    GArray *limits, *flop_terms, *figures, *paragraphs;
    GPtrArray *notices;     /* sentences about the inputs as a whole */
    GPtrArray *input_paths; /* every file and folder that was read, so that none is overwritten */
    GStringChunk *strings;
} Study;

Study *study_new(void);
void study_free(Study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

#define study_run(study, at) ((Run *)(study)->runs->pdata[at])
#define run_repeat(run, at) ((Profile *)(run)->repeats->pdata[at])

/* A copy that the study owns, exactly as given: for paths and patterns. nullptr for nullptr. */
const char *study_string(Study *study, const char *text);
/* The same, scrubbed: for text that will be shown. */
const char *study_text(Study *study, const char *text);

/* The position of the run of this name, or NONE. */
guint32 study_find_run(const Study *study, const char *name);
/* Takes the profile as one more repeat of the run of this name, which is added if it is new. */
Run *study_add_repeat(Study *study, const char *name, Profile *profile);
/* Each adds an empty one, which stays valid until the next is added. `rules` is one of the study's. */
Rule *study_add_rule(Study *study, GArray *rules, const char *name);
FigureSpec *study_add_figure(Study *study);
void study_add_notice(Study *study, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Refuses an output path that is one of the inputs. */
bool study_check_output(const Study *study, const char *path, GError **error);
