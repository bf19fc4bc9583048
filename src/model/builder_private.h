/* What the builder's own files share. */
#pragma once

#include "model/builder.h"

typedef struct {
    guint32 function;
    SourceRange range;
} PendingRange;

struct Builder {
    Profile *profile;
    Index modules, functions, sites, frames, threads, nodes, texts;
    GPtrArray *interned;
    GArray *ranges; /* PendingRange, until they are sorted and joined */
    guint joined_range_count;
    guint32 stand_in_thread;
    CellScratch scratch;
    guint32 merged_count;
};

guint32 builder_node(Builder *builder, guint32 key);
guint32 builder_intern_thread(Builder *builder, Thread thread);
ThreadCosts *builder_costs(Builder *builder, guint32 event, guint32 thread);
/* For text that is already scrubbed. */
guint32 builder_intern_function(Builder *builder, guint32 module, const char *name, const char *id);
/* Sorts the pending ranges, joins those that touch, and points each function at its own. */
void builder_join_ranges(Builder *builder);
