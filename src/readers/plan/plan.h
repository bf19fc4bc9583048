/* A plan is what the command line or a manifest asks to be read. Loading it fills a study with runs. */
#pragma once

#include "model/study.h"
#include "readers/reader.h"

typedef enum {
    ENTRY_PATH,    /* a profile, or a plain folder or pattern, whose files show what they are */
    ENTRY_PARTS,   /* a pattern whose matches together are one execution */
    ENTRY_REPEATS, /* a pattern of which each match is a repeat */
} EntryKind;

typedef struct {
    EntryKind kind;
    const char *folder;  /* what a relative `pattern` starts from; nullptr for the working folder */
    const char *pattern; /* as the user wrote it */
    double wall;         /* or ABSENT */
    const char *origin;  /* "FILE:LINE: " for messages, or "" */
} Entry;

/* One execution that was read. */
typedef struct {
    Profile *profile;  /* nullptr once the study has it */
    const char *label; /* the path to name it after, if the user gives no name; the same for repeats */
    const char *own_name, *run_name; /* what its file calls the run, or nullptr; and what the study does */
    guint entry;                     /* which of the request's it comes from */
} Loaded;

/* One argument, or one <run>. The study owns the strings, which are nullptr where not given. */
typedef struct {
    const char *name, *select, *unit;
    GArray *entries; /* Entry; at least one */
    GArray *facts;   /* Fact */
    guint32 threads, ranks;
    GArray *loaded; /* Loaded, after plan_load */
} Request;

typedef struct {
    Study *study; /* not owned */
    GPtrArray *requests;
    GPtrArray *symbol_paths;
    Input *opened; /* the only input, if it is open already: a pipe cannot be opened twice */
} Plan;

Plan *plan_new(Study *study);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

#define plan_request(plan, at) ((Request *)(plan)->requests->pdata[at])
#define request_entry(request, at) (&g_array_index((request)->entries, Entry, at))
#define request_loaded(request, at) (&g_array_index((request)->loaded, Loaded, at))

Request *plan_add_request(Plan *plan);
/* Adds the request of a PATH or NAME=PATH. */
bool plan_add_argument(Plan *plan, const char *argument, GError **error);
/* `path` as seen from `folder`, which may be nullptr. A leading "~/" is the home folder. */
char *plan_resolve_path(const char *folder, const char *path);

bool execution_has_data(const Profile *profile);

/* Reads everything, and adds the runs to the study. */
bool plan_load(Plan *plan, const LoadOptions *options, GError **error);
