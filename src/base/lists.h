/* Groups positions by a key, in linear time. */
#pragma once

#include "base/index.h"

/* A list of numbers for each key: those of key k are values[starts[k]] up to values[starts[k + 1]]. */
typedef struct {
    guint32 *starts, *values;
} Lists;

/* The positions of `keys`, listed by key. NONE is left out. */
Lists lists_by_key(const guint32 *keys, guint32 count, guint32 key_count);
void lists_clear(Lists *lists);
