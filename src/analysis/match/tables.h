/* The two kinds of hash table that matching needs, without an allocation for each entry. */
#pragma once

#include "base/index.h"

/* One copy of each text, so that equal texts are equal pointers. Starts zeroed. */
typedef struct {
    GStringChunk *chunk;
    GPtrArray *texts;
    Index index;
} TextPool;

const char *text_pool_add(TextPool *pool, const char *text);
void text_pool_clear(TextPool *pool);

/* From a pointer and a number to a number. Starts zeroed. */
typedef struct {
    GArray *entries;
    Index index;
} PairMap;

/* The place of the key's value, which is NONE at first. It lasts until the next call. */
guint32 *pair_map_at(PairMap *map, const void *pointer, guint64 number);
void pair_map_clear(PairMap *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PairMap, pair_map_clear)
