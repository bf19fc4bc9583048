/* A bounds-checked cursor over binary data. Reading past the end gives zeros and sets `failed`, which stays
 * set, so a parser checks once per record. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct {
    const guint8 *data;
    size_t size;
    size_t position; /* after a failure, where the value that did not fit began */
    bool big_endian;
    bool failed;
} Cursor;

static inline Cursor cursor_over(const void *data, size_t size)
{
    return (Cursor){.data = data, .size = size};
}

static inline size_t cursor_left(const Cursor *cursor)
{
    return cursor->failed ? 0 : cursor->size - cursor->position;
}

/* The next `count` bytes, or nullptr. */
static inline const guint8 *cursor_take(Cursor *cursor, guint64 count)
{
    if (G_UNLIKELY(cursor->failed || count > cursor->size - cursor->position)) {
        cursor->failed = true;
        return nullptr;
    }
    cursor->position += count;
    return cursor->data + cursor->position - count;
}

static inline void cursor_seek(Cursor *cursor, guint64 position)
{
    if (position > cursor->size)
        cursor->failed = true;
    else if (!cursor->failed)
        cursor->position = position;
}

/* A cursor over the next `count` bytes. */
static inline Cursor cursor_slice(Cursor *cursor, guint64 count)
{
    const guint8 *bytes = cursor_take(cursor, count);
    return (Cursor){bytes, bytes ? count : 0, 0, cursor->big_endian, cursor->failed};
}

static inline void cursor_copy(Cursor *cursor, void *value, size_t size)
{
    const guint8 *bytes = cursor_take(cursor, size);
    if (bytes)
        memcpy(value, bytes, size);
    else
        memset(value, 0, size);
}

static inline guint8 cursor_u8(Cursor *cursor)
{
    guint8 value;
    cursor_copy(cursor, &value, sizeof value);
    return value;
}

static inline guint16 cursor_u16(Cursor *cursor)
{
    guint16 value;
    cursor_copy(cursor, &value, sizeof value);
    return cursor->big_endian ? GUINT16_FROM_BE(value) : GUINT16_FROM_LE(value);
}

static inline guint32 cursor_u32(Cursor *cursor)
{
    guint32 value;
    cursor_copy(cursor, &value, sizeof value);
    return cursor->big_endian ? GUINT32_FROM_BE(value) : GUINT32_FROM_LE(value);
}

static inline guint64 cursor_u64(Cursor *cursor)
{
    guint64 value;
    cursor_copy(cursor, &value, sizeof value);
    return cursor->big_endian ? GUINT64_FROM_BE(value) : GUINT64_FROM_LE(value);
}

static inline double cursor_f64(Cursor *cursor)
{
    guint64 bits = cursor_u64(cursor);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Seven bits a byte, lowest first. */
static inline guint64 cursor_varint(Cursor *cursor)
{
    guint64 value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        guint8 byte = cursor_u8(cursor);
        value |= (guint64)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    cursor->failed = true;
    return 0;
}

/* A NUL-terminated string that stays in the data; "" on failure. */
static inline const char *cursor_string(Cursor *cursor)
{
    size_t left = cursor_left(cursor);
    size_t length = left ? strnlen((const char *)cursor->data + cursor->position, left) : 0;
    const char *text = (const char *)cursor_take(cursor, length + 1);
    return text ? text : "";
}
