/* anchor.xml, the part of a .cubex that names the metrics, the call tree and the threads. */
#pragma once

#include "readers/reader.h"

typedef struct {
    guint64 id; /* its members are ID.index and ID.data */
    const char *name, *type, *unit;
    bool is_inclusive, is_derived;
} CubeMetric;

/* A node of the call tree. Several can share a frame, where they differ only in parameters. */
typedef struct {
    guint32 parent, frame;
} CubeNode;

typedef struct {
    GArray *metrics; /* CubeMetric */
    GArray *nodes;   /* CubeNode, in the document's order */
    GArray *threads; /* guint32, by location id; NONE for a location that only holds counters */
    GStringChunk *strings;
} Anchor;

/* Adds the functions, frames and threads to the builder. `path` is for messages. */
Anchor *anchor_read(Builder *builder, const char *path, const char *text, size_t size, GError **error);
void anchor_free(Anchor *anchor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Anchor, anchor_free)
