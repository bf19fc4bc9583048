/* The .psheet format, both ways: zstd-compressed, tab-separated text that keeps profiles, and the study that
 * they belong to, for good. docs/snapshots.md defines it. */
#pragma once

#include "base/input.h"
#include "model/study.h"

/* What a site's snapshot says about its night. The label may be nullptr; both are in any other snapshot. */
typedef struct {
    const char *date, *label;
} SnapshotEntry;

/* The whole file. Of a study it keeps all but the figures, the template and the paths. `entry` may be
 * nullptr.
 */
GBytes *snapshot_of_study(const Study *study, const SnapshotEntry *entry);
GBytes *snapshot_of_profile(const Profile *profile);

/* `head` is the start of the unpacked content, with a NUL after it. */
bool snapshot_probe(const char *head, size_t size);
/* Fails if a later release wrote the input in a format that this one does not know. Consumes nothing. */
bool snapshot_check_version(Input *input, GError **error);

/* Adds the runs, rules and notices to an empty study, and sets the settings that a snapshot keeps. A run
 * without a name takes the file's. `entry` may be nullptr; the study owns its text. */
bool snapshot_read_study(Input *input, Study *study, SnapshotEntry *entry, GError **error);
/* Adds a Builder for each profile, and folds into it what the study says of its run. The caller owns them,
 * also on failure. */
bool snapshot_read_profiles(Input *input, GPtrArray *builders, GError **error);
