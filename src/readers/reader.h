/* What a reader is, and what it is given. A new format is one Reader and one line in registry.c. */
#pragma once

#include "base/input.h"
#include "model/builder.h"

/* Detail that is dear to read. A reader may leave out what is not asked for. */
typedef enum {
    NEED_SOURCE = 1 << 0, /* where functions begin, their ranges and their compiler */
    NEED_LINES = 1 << 1,  /* sites, with their inline chains */
    NEED_STACKS = 1 << 2,
    NEED_WALL = 1 << 3,
    NEED_ALL_EVENTS = 1 << 4,
    NEED_EVERYTHING = (1 << 5) - 1,
} Needs;

typedef struct {
    Needs needs;
    const char *metric;              /* what the user asked for, or nullptr */
    const char *unit;                /* the manifest's, for a file that states none; or nullptr */
    const char *const *symbol_paths; /* where to look for binaries and debug files; may be nullptr */
    guint jobs;                      /* threads that the reader itself may use; 0 is one per processor */
    /* Called from any thread, now and then, with the work done so far. May be nullptr. */
    void (*progress)(const char *what, guint64 done, guint64 total);
} LoadOptions;

/* One file or folder being read. Readers run on several threads at once, each with its own Load. */
typedef struct {
    const LoadOptions *options;
    GPtrArray *builders;
    GPtrArray *paths; /* what was read */
} Load;

/* Starts a profile. Most files hold one; some hold several runs or repeats. The load owns the builder. */
Builder *load_begin_profile(Load *load);
/* Opens a file of a folder that is being read, and notes it as an input. */
Input *load_open(Load *load, const char *path, GError **error);

/* How much of a file its probe sees. */
constexpr int PROBE_SIZE = 64 << 10;

typedef struct {
    const char *name; /* for people: "perf.data", "MAQAO" */
    /* `head` is the start of the unpacked content, with a NUL after it. */
    bool (*probe_file)(const char *head, size_t size);
    bool (*load_file)(Load *load, Input *input, GError **error);
    bool (*probe_folder)(const char *path);
    bool (*load_folder)(Load *load, const char *path, GError **error);
} Reader;
