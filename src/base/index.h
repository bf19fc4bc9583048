/* A hash index from keys to positions in the caller's own array. GHashTable would need an allocation for each
 * compound key, and a large profile has millions. */
#pragma once

#include <glib.h>
#include <string.h>

/* No position: an id that names nothing. */
constexpr guint32 NONE = G_MAXUINT32;

typedef struct {
    guint32 hash;
    guint32 position; /* plus one; 0 marks a free slot */
} IndexSlot;

/* Starts zeroed. */
typedef struct {
    IndexSlot *slots;
    guint32 capacity, count;
} Index;

typedef bool (*IndexMatch)(const void *key, guint32 position, const void *owner);

/* The position with this hash that `match` accepts, or NONE. */
static inline guint32 index_find(const Index *index, guint32 hash, IndexMatch match, const void *key,
                                 const void *owner)
{
    if (!index->capacity)
        return NONE;
    guint32 mask = index->capacity - 1;
    for (guint32 at = hash & mask; index->slots[at].position; at = (at + 1) & mask) {
        if (index->slots[at].hash == hash && match(key, index->slots[at].position - 1, owner))
            return index->slots[at].position - 1;
    }
    return NONE;
}

void index_add(Index *index, guint32 hash, guint32 position);
void index_clear(Index *index);

/* Hashes chain: pass 0, or the hash of the key's other fields, as `seed`. */
static inline guint32 hash_number(guint32 seed, guint64 number)
{
    guint64 mixed = (number ^ ((guint64)seed << 32 | seed)) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    return (guint32)(((mixed ^ mixed >> 32) * G_GUINT64_CONSTANT(0xd6e8feb86659fd93)) >> 32);
}

guint32 hash_bytes(guint32 seed, const void *bytes, size_t length);

/* `text` may be nullptr. */
static inline guint32 hash_text(guint32 seed, const char *text)
{
    return text ? hash_bytes(seed, text, strlen(text)) : seed;
}
