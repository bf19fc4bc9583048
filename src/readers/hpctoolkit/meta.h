/* HPCToolkit's meta.db, which names the metrics and the calling contexts of a version 4 database. */
#pragma once

#include "base/cursor.h"
#include "readers/reader.h"

constexpr int DATABASE_MAGIC_SIZE = 14;
constexpr int DATABASE_FOOTER_SIZE = 8;
constexpr int DATABASE_SECTIONS_AT = 16;

typedef struct {
    guint32 frame; /* where the context is a call, else NONE */
    guint32 site;  /* where it is a source line that is wanted, else NONE */
} MetaContext;

/* What a value with some metric id is. */
typedef struct {
    guint32 event;
    enum { SCOPE_OTHER, SCOPE_OWN, SCOPE_INCLUSIVE } scope;
} MetaMetric;

typedef struct {
    GArray *metrics;             /* MetaMetric, by the id in thread profiles */
    GArray *contexts;            /* MetaContext */
    GHashTable *context_of_id;   /* the position there, plus one */
    GPtrArray *identifier_kinds; /* "NODE", "RANK", ... */
} Meta;

/* Adds the events, functions and frames to the builder. */
Meta *meta_read(Builder *builder, Input *input, const LoadOptions *options, GError **error);
void meta_free(Meta *meta);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Meta, meta_free)

/* Checks how one of the database's files begins and ends. `name` is "meta" or "prof". */
bool database_check_file(const char *path, const char *name, Cursor head, Cursor footer, guint64 size,
                         GError **error);
