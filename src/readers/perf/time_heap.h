/* A priority queue of timed items: the earliest first, and among equals the lowest item. */
#pragma once

#include <glib.h>

typedef struct {
    guint64 time, item;
} Timed;

/* Starts zeroed; free `entries`. The first entry is the earliest. */
typedef struct {
    Timed *entries;
    size_t count, capacity;
} TimeHeap;

static inline bool timed_is_before(Timed a, Timed b)
{
    return a.time < b.time || (a.time == b.time && a.item < b.item);
}

static inline void time_heap_push(TimeHeap *heap, Timed entry)
{
    if (heap->count == heap->capacity) {
        heap->capacity = 2 * heap->capacity + 16;
        heap->entries = g_renew(Timed, heap->entries, heap->capacity);
    }
    size_t at = heap->count++;
    for (; at && timed_is_before(entry, heap->entries[(at - 1) / 2]); at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
}

static inline void time_heap_replace_first(TimeHeap *heap, Timed entry)
{
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && timed_is_before(heap->entries[child + 1], heap->entries[child]);
        if (!timed_is_before(heap->entries[child], entry))
            break;
        heap->entries[at] = heap->entries[child];
    }
    heap->entries[at] = entry;
}

static inline void time_heap_remove_first(TimeHeap *heap)
{
    heap->count--;
    time_heap_replace_first(heap, heap->entries[heap->count]);
}
