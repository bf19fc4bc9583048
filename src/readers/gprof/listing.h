/* gprof's text as GNU, BSD and AIX print it: a flat profile and a call graph, in either order, with prose
 * between them. */
#pragma once

#include "base/input.h"

typedef struct {
    const char *name;
    const char *file; /* nullptr unless gprof ran with --line or --inline-file-names */
    guint32 line;
    guint32 index;    /* its number in the call graph; 0 in the flat profile */
    double own;       /* seconds */
    double inclusive; /* ABSENT in the flat profile, and for a member of a cycle */
} GprofEntry;

typedef struct {
    guint32 caller, callee; /* their indexes */
    double cost, count;     /* the cost is 0 within a cycle, where gprof gives none */
} GprofCall;

typedef struct {
    GArray *flat, *graph;      /* GprofEntry */
    GArray *calls;             /* GprofCall */
    double seconds_per_sample; /* 0 where unstated */
    double missing_percent;    /* of the samples, which no row of the flat profile has */
    bool is_by_line;           /* the entries are source lines */
    GStringChunk *strings;
} GprofListing;

bool gprof_listing_probe(const char *head, size_t size);
GprofListing *gprof_listing_read(Input *input, GError **error);
void gprof_listing_free(GprofListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GprofListing, gprof_listing_free)
