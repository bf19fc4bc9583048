#include "base/lists.h"

Lists lists_by_key(const guint32 *keys, guint32 count, guint32 key_count)
{
    /* Counting two places ahead lets the fill move each start to its final value. */
    Lists lists = {g_new0(guint32, (size_t)key_count + 2), g_new(guint32, (size_t)count + 1)};
    for (guint32 i = 0; i < count; i++) {
        if (keys[i] != NONE)
            lists.starts[keys[i] + 2]++;
    }
    for (size_t key = 2; key < (size_t)key_count + 2; key++)
        lists.starts[key] += lists.starts[key - 1];
    for (guint32 i = 0; i < count; i++) {
        if (keys[i] != NONE)
            lists.values[lists.starts[keys[i] + 1]++] = i;
    }
    return lists;
}

void lists_clear(Lists *lists)
{
    g_free(lists->starts);
    g_free(lists->values);
}
