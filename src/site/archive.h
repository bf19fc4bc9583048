/* A site's history, from the index where that is still right and from the snapshots where not. Reading it
 * changes nothing and needs no lock. */
#pragma once

#include "site/index_file.h"

typedef void (*Progress)(const char *what, guint64 done, guint64 total);

typedef struct {
    History *history;
    GArray *origins;     /* Origin, by night */
    GPtrArray *damaged;  /* the files, within the site, of the snapshots that were left out */
    GPtrArray *warnings; /* a message for each of those */
} Archive;

typedef struct {
    bool ignores_index;
    const char *fresh_key; /* of a snapshot that was just written, or nullptr */
    Progress progress;     /* or nullptr */
} ArchiveOptions;

/* All nights. A damaged snapshot is left out, and one from a later release is an error. */
Archive *archive_open(const char *site, ArchiveOptions options, GError **error);
/* The nights that the gate needs up to `date`, which may be nullptr, measured under the analysis' rules; and
 * then, once only, the analysis' own. */
Archive *archive_open_for_gate(const char *site, Analysis *tonight, const char *date, GError **error);
void archive_free(Archive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_free)
