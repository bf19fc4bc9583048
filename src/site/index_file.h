/* The index: the history of all nights in one file, so that adding a night reads no old snapshot. It is only
 * a cache. One that is damaged, or from another release, is ignored and made again. */
#pragma once

#include "analysis/history/history.h"
#include "site/folder.h"

#define INDEX_FILE WORK_FOLDER "/index"

/* What a night's figures and pages were made from. */
typedef struct {
    guint64 size;     /* of its snapshot */
    guint32 checksum; /* the same */
    guint32 rules;    /* a checksum of the rules and settings that the figures depend on */
    guint32 pages;    /* a checksum of all that its pages depend on; 0 until they are written */
} Origin;

typedef struct {
    Night *night;
    Origin origin;
} IndexedNight;

/* Key to IndexedNight. The nights' text and subjects are added to `history`, and the nights themselves not.
 */
GHashTable *index_file_read(const char *site, History *history);
/* `origins` has one for each night. */
GBytes *index_file_write(const History *history, const Origin *origins);

/* CRC-32. Chain calls through `seed`, from 0. */
guint32 checksum_of(guint32 seed, const void *data, size_t size);
