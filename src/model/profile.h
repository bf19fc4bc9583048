/* A profile is one execution of a program, whatever tool recorded it. A Builder makes it, and then it is
 * read-only. Things refer to each other by position in the profile's arrays, or NONE. The profile owns all
 * its strings, which are valid UTF-8 with no control character, host name or home folder. */
#pragma once

#include "base/number.h"
#include "model/cells.h"
#include "model/measure.h"

typedef enum {
    CATEGORY_UNSTATED, /* the input does not say, so the names decide */
    CATEGORY_APPLICATION,
    CATEGORY_MPI,
    CATEGORY_OPENMP,
    CATEGORY_MATH,
    CATEGORY_MEMORY,
    CATEGORY_IO,
    CATEGORY_LIBRARY,
    CATEGORY_KERNEL,
    CATEGORY_COUNT
} Category;

typedef struct {
    const char *name; /* the base name; "" where the input has no modules */
    const char *path; /* as recorded, which may be only the name */
    const char *build_id;
    bool is_main; /* the program's own executable */
} Module;

typedef struct {
    const char *file;
    guint32 first, last;
} SourceRange;

/* The name of the one function that pools a module's nameless code. */
#define UNKNOWN_FUNCTION "[unknown]"

/* Strings other than the name are nullptr where unknown, and a line is 0. */
typedef struct {
    const char *name;     /* as the input spells it; a symbol read from ELF is demangled */
    const char *id;       /* tells namesakes of one module apart */
    const char *file;     /* with `line`, where it begins */
    const char *parent;   /* the function whose source holds this outlined body or lambda */
    const char *producer; /* the compiler and its flags */
    guint32 module, line;
    guint32 first_range, range_count; /* in Profile.ranges */
    Category category;
} Function;

/* A source line that cost falls on. In inlined code, `function` is the inlined one and `caller` is the site
 * of the call, and so on outwards. The outermost site's function is the host, which owns the cost. */
typedef struct {
    const char *file;
    guint32 line, function, caller;
} Site;

/* A node of the call tree. A parent comes before its children. */
typedef struct {
    guint32 parent, function;
} Frame;

/* For formats that have caller-callee pairs in place of stacks. `cost` is the callee's, with its callees. */
typedef struct {
    guint32 caller, callee;
    double cost, count;
} Call;

typedef struct {
    guint32 node;   /* numbered by first appearance; NONE where unknown */
    guint32 part;   /* which of the merged files it came from */
    gint64 process; /* the MPI rank if the profile `has_ranks`, else the process id */
    gint64 id;      /* the thread's id or number within the process */
    bool is_gpu;    /* a device stream, which takes no part in load balance */
} Thread;

/* Own costs on one thread. `sites` and `frames` are the same cost in more detail, where it is known. */
typedef struct {
    CellList functions, sites, frames;
} ThreadCosts;

/* What an event's costs mean. They are kept as the input counts them, so that integers stay exact. */
typedef struct {
    const char *name;
    const char *unit;      /* "s" for every clock, else what is counted: "cycles", "bytes", "samples" */
    double scale;          /* units per count: 1e-9 for a clock in nanoseconds. 0 is taken as 1 */
    double seconds;        /* estimated seconds per count, for an event that is no clock; 0 where unknown */
    bool is_deterministic; /* the same in every execution, as callgrind's counts are */
} EventKind;

/* An event of this name counts floating-point operations, and gives GFLOP/s. */
#define FLOPS_EVENT "flops"

typedef struct {
    EventKind kind;
    GArray *threads;  /* ThreadCosts, by thread; a finished profile has one for each */
    CellList samples; /* how many samples fell in each function; empty if it was not sampled */
    CellList wall;    /* each function's share of the elapsed seconds; empty without timestamps */
    double idle_wall; /* the elapsed seconds in which no thread ran */
    GArray *calls;    /* Call */
    /* Run-level figures that the input stores, by measure and function, in the measure's own unit. They win
     * over what the cells give. */
    CellList stored[MEASURE_COUNT];
    double profiled_time; /* T where the input stores it, in the time unit; else ABSENT */
} Event;

/* A line of the report's table of runs. Usual keys: machine, architecture, system, compiler, flags. */
typedef struct {
    const char *key, *value;
} Fact;

typedef struct {
    GArray *modules, *functions, *ranges, *sites, *frames, *threads, *events, *facts;
    GPtrArray *notices; /* whole sentences that the reader of the report should see */
    GStringChunk *strings;

    const char *format;   /* the profiler or file format, for people */
    const char *run_name; /* where the file names its runs; equal names are repeats */
    /* Profiles with the same key are columns of one table, whose function ids pair their rows. */
    const char *table_key;
    /* Files with different keys are separate executions, and not ranks of one. nullptr where the file does
     * not show it. */
    const char *execution_key;
    guint32 default_event; /* the one that the file declares */
    double elapsed;        /* wall-clock seconds, or ABSENT */
    double
        start_time; /* seconds on its node's own clock, or ABSENT. Like node_keys, only for telling parts */
    guint32 part_count;
    guint32 stated_threads, stated_ranks; /* in all, where the input says so; else 0 */
    GArray *node_keys; /* guint32 hashes of host names, by node, for merging. Never written anywhere */

    bool has_threads;         /* if not, all cost is on one stand-in thread */
    bool has_ranks;           /* see Thread.process */
    bool threads_are_partial; /* the stored figures count threads that have no cells */
    bool is_process_piece;    /* as a part, its threads are the same as other parts' with equal ids */
    bool stacks_are_broken;   /* inclusive figures would be wrong; a notice says why */
    bool is_cut;              /* the recording ended early; a notice says so */
} Profile;

void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

#define profile_module(profile, at) (&g_array_index((profile)->modules, Module, at))
#define profile_function(profile, at) (&g_array_index((profile)->functions, Function, at))
#define profile_range(profile, at) (&g_array_index((profile)->ranges, SourceRange, at))
#define profile_site(profile, at) (&g_array_index((profile)->sites, Site, at))
#define profile_frame(profile, at) (&g_array_index((profile)->frames, Frame, at))
#define profile_thread(profile, at) (&g_array_index((profile)->threads, Thread, at))
#define profile_event(profile, at) (&g_array_index((profile)->events, Event, at))
#define event_costs(event, thread) (&g_array_index((event)->threads, ThreadCosts, thread))

/* The event of exactly this name, or NONE. */
guint32 profile_find_event(const Profile *profile, const char *name);
/* The fact's value, or nullptr. */
const char *profile_fact(const Profile *profile, const char *key);
/* The function that owns a site's cost. */
guint32 profile_site_host(const Profile *profile, guint32 site);

bool event_is_clock(const Event *event);
/* Seconds per count, known or estimated; 0 if neither. */
double event_seconds(const Event *event);
/* Whether any function has a cost or a stored figure above zero. */
bool event_has_data(const Event *event);
bool profile_has_data(const Profile *profile);
