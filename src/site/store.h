/* A site's snapshots, which are its whole database. An entry's key names its files: the date, its place among
 * that date's entries, and a hash of its label, as in "2026-03-14_1_9f3a2c1b". Stored sites depend on that.
 */
#pragma once

#include "site/folder.h"
#include "snapshot/snapshot.h"

#define STORE_FOLDER "snapshots"

typedef struct {
    char *key;
    bool is_accepted;
} StoredEntry;

/* "2026-03-14", or "2026-03-14 02:30:00" in UTC, from ISO 8601 text. nullptr text is today. */
char *store_parse_date(const char *text, GError **error);
/* Whether the entry is of a later date. A date without a time holds its whole day. */
bool store_is_after(const char *key, const char *date);

/* A history follows a run by its name, so one that was named after a path ("perf-2026-03-14") loses the date
 * in it. `arguments` are the command's inputs. Returns whether any run was renamed. */
bool store_undate_runs(Study *study, const char *const *arguments);

/* StoredEntry, oldest first; none if the site has no store. */
GArray *store_list(const char *site, GError **error);
/* Relative to the site. */
char *store_file_name(const char *key);
/* `is_newer` tells a later release's snapshot from a damaged one. It and `entry` may be nullptr. */
Study *store_load(const char *site, const char *key, SnapshotEntry *entry, bool *is_newer, GError **error);

/* Returns the entry's key, and whether the store changed. Different data under the same date and label is
 * refused, unless it is to replace the old, which is then kept in a folder of its own. */
char *store_add(SiteFolder *folder, const Study *study, SnapshotEntry entry, bool replace, bool *is_new,
                GError **error);
/* The key of the latest entry that has the date and the label, of which either may be nullptr. */
char *store_find(const char *site, SnapshotEntry wanted, GError **error);
bool store_accept(SiteFolder *folder, const char *key, GError **error);
