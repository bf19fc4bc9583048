/* Adds samples to a profile, and works out what their times tell: seconds, the elapsed time and wall shares.
 * perf.data and perf script text both go through it, and so give the same figures. */
#pragma once

#include "model/builder.h"

typedef struct Tally Tally;

typedef struct {
    const char *name;
    const char *counted; /* "cycles", "cpu-clock"; nullptr to tell it from the name */
    bool has_periods;
    guint64 frequency; /* samples a second; 0 for a fixed period, or where unknown */
} SampledEvent;

typedef struct {
    guint32 event, thread, function; /* `thread` may be NONE */
    guint32 frame, site;             /* NONE where unknown */
    bool stack_is_cut;
    guint64 cost;
    guint64 time; /* in nanoseconds, and in order; 0 where unknown */
} TalliedSample;

Tally *tally_new(Builder *builder, bool with_wall);
void tally_free(Tally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)

/* The profile's event. Those of a hybrid processor's kinds of core are one. */
guint32 tally_event(Tally *tally, SampledEvent sampled);
void tally_add(Tally *tally, const TalliedSample *sample);
/* Something other than a sample shows that the program was alive then. */
void tally_note_time(Tally *tally, guint64 time);
void tally_note_cut(Tally *tally);
/* Also judges the stacks; see chains.h. */
void tally_finish(Tally *tally);

/* Each function's share, from 0 to 1, of the first event that has costs. The caller frees the array. */
double *tally_function_shares(const Profile *profile);
