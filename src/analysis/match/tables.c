#include "analysis/match/tables.h"

static bool is_text(const void *text, guint32 position, const void *texts)
{
    return g_str_equal(text, ((const GPtrArray *)texts)->pdata[position]);
}

const char *text_pool_add(TextPool *pool, const char *text)
{
    if (!pool->chunk) {
        pool->chunk = g_string_chunk_new(64 << 10);
        pool->texts = g_ptr_array_new();
    }
    guint32 hash = hash_text(0, text), found = index_find(&pool->index, hash, is_text, text, pool->texts);
    if (found != NONE)
        return pool->texts->pdata[found];
    char *copy = g_string_chunk_insert(pool->chunk, text);
    index_add(&pool->index, hash, pool->texts->len);
    g_ptr_array_add(pool->texts, copy);
    return copy;
}

void text_pool_clear(TextPool *pool)
{
    g_clear_pointer(&pool->chunk, g_string_chunk_free);
    g_clear_pointer(&pool->texts, g_ptr_array_unref);
    index_clear(&pool->index);
}

typedef struct {
    const void *pointer;
    guint64 number;
    guint32 value;
} PairEntry;

static bool is_pair(const void *key, guint32 position, const void *entries)
{
    const PairEntry *a = key, *b = &g_array_index((const GArray *)entries, PairEntry, position);
    return a->pointer == b->pointer && a->number == b->number;
}

guint32 *pair_map_at(PairMap *map, const void *pointer, guint64 number)
{
    if (!map->entries)
        map->entries = g_array_new(false, false, sizeof(PairEntry));
    PairEntry entry = {pointer, number, NONE};
    guint32 hash = hash_number(hash_number(0, (guintptr)pointer), number);
    guint32 found = index_find(&map->index, hash, is_pair, &entry, map->entries);
    if (found == NONE) {
        found = map->entries->len;
        index_add(&map->index, hash, found);
        g_array_append_val(map->entries, entry);
    }
    return &g_array_index(map->entries, PairEntry, found).value;
}

void pair_map_clear(PairMap *map)
{
    g_clear_pointer(&map->entries, g_array_unref);
    index_clear(&map->index);
}
