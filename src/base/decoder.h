/* Streaming gzip and zstd decompression behind one interface. */
#pragma once

#include "base/cursor.h"

typedef struct Decoder Decoder;

/* A decoder for data that begins with these bytes, or nullptr if they are not compressed. */
Decoder *decoder_for(const void *head, size_t size);
void decoder_free(Decoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decoder, decoder_free)

/* Consumes from `packed`. Returns the count of bytes written, or -1 if the data is damaged. */
gssize decoder_run(Decoder *decoder, Cursor *packed, void *plain, size_t room);
/* Whether the data so far ends with a whole frame, whose checksum held. */
bool decoder_is_between_frames(const Decoder *decoder);
/* Whether the data has grown more than any real profile does. */
bool decoder_is_past_limit(const Decoder *decoder);

#define DECODER_LIMIT_TEXT "it unpacks to over 256 MiB and over 1,000 times its size, which is the limit"
