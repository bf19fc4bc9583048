#include "base/index.h"

static void place(Index *index, IndexSlot slot)
{
    guint32 mask = index->capacity - 1;
    guint32 at = slot.hash & mask;
    while (index->slots[at].position)
        at = (at + 1) & mask;
    index->slots[at] = slot;
}

static void grow(Index *index)
{
    Index old = *index;
    index->capacity = old.capacity ? old.capacity * 2 : 64;
    /* Fresh pages from calloc would fault twice: when a slot is read, and again when it is written. */
    index->slots = g_new(IndexSlot, index->capacity);
    memset(index->slots, 0, index->capacity * sizeof(IndexSlot));
    for (guint32 at = 0; at < old.capacity; at++) {
        if (old.slots[at].position)
            place(index, old.slots[at]);
    }
    g_free(old.slots);
}

void index_add(Index *index, guint32 hash, guint32 position)
{
    if (index->count >= index->capacity / 4 * 3)
        grow(index);
    place(index, (IndexSlot){hash, position + 1});
    index->count++;
}

void index_clear(Index *index)
{
    g_free(index->slots);
    *index = (Index){};
}

guint32 hash_bytes(guint32 seed, const void *bytes, size_t length)
{
    const guint8 *at = bytes;
    guint64 state = length;
    for (; length >= sizeof(guint64); at += sizeof(guint64), length -= sizeof(guint64)) {
        guint64 word;
        memcpy(&word, at, sizeof word);
        state = (state ^ word) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
        state ^= state >> 29;
    }
    guint64 tail = 0;
    for (size_t i = 0; i < length; i++)
        tail = tail << 8 | at[i];
    return hash_number(seed, state ^ tail << 8);
}
