/* The wire format of protocol buffers: a message is a run of numbered fields. */
#pragma once

#include "base/cursor.h"

typedef enum { WIRE_VARINT = 0, WIRE_FIXED64 = 1, WIRE_BYTES = 2, WIRE_FIXED32 = 5 } WireType;

typedef struct {
    guint64 number;
    WireType type;
    guint64 value; /* of a varint; else 0 */
    Cursor bytes;  /* of any other field; else empty */
} ProtobufField;

/* false at the end of the message, and where it is damaged, which fails the cursor. */
static inline bool protobuf_next(Cursor *message, ProtobufField *field)
{
    if (!cursor_left(message))
        return false;
    guint64 key = cursor_varint(message);
    *field = (ProtobufField){.number = key >> 3, .type = key & 7};
    if (field->type == WIRE_VARINT)
        field->value = cursor_varint(message);
    else if (field->type == WIRE_BYTES)
        field->bytes = cursor_slice(message, cursor_varint(message));
    else if (field->type == WIRE_FIXED64 || field->type == WIRE_FIXED32)
        field->bytes = cursor_slice(message, field->type == WIRE_FIXED64 ? 8 : 4);
    else
        message->failed = true;
    message->failed |= !field->number;
    return !message->failed;
}

constexpr int PROTOBUF_NUMBER_COUNT = 8;

/* Fills `numbers` with the message's varints, by field number. false if it is damaged. */
static inline bool protobuf_read_numbers(Cursor message, guint64 numbers[PROTOBUF_NUMBER_COUNT])
{
    memset(numbers, 0, PROTOBUF_NUMBER_COUNT * sizeof(guint64));
    for (ProtobufField field; protobuf_next(&message, &field);) {
        if (field.number < PROTOBUF_NUMBER_COUNT)
            numbers[field.number] = field.value;
    }
    return !message.failed;
}
