#include "base/decoder.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

constexpr int UNCHECKED_SIZE = 256 << 20;
constexpr int LARGEST_RATIO = 1000;
constexpr int GZIP_WINDOW_BITS = 16 + MAX_WBITS;

struct Decoder {
    ZSTD_DStream *zstd; /* nullptr for gzip */
    z_stream gzip;
    bool between_frames;
    guint64 packed_size, plain_size;
};

Decoder *decoder_for(const void *head, size_t size)
{
    bool is_zstd = size >= 4 && memcmp(head, "\x28\xb5\x2f\xfd", 4) == 0;
    bool is_gzip = size >= 3 && memcmp(head, "\x1f\x8b\x08", 3) == 0;
    if (!is_zstd && !is_gzip)
        return nullptr;
    Decoder *decoder = g_new0(Decoder, 1);
    if (is_zstd)
        decoder->zstd = ZSTD_createDStream();
    else
        inflateInit2(&decoder->gzip, GZIP_WINDOW_BITS);
    return decoder;
}

void decoder_free(Decoder *decoder)
{
    if (!decoder)
        return;
    if (decoder->zstd)
        ZSTD_freeDStream(decoder->zstd);
    else
        inflateEnd(&decoder->gzip);
    g_free(decoder);
}

static gssize run_zstd(Decoder *decoder, Cursor *packed, void *plain, size_t room)
{
    ZSTD_inBuffer from = {packed->data, packed->size, packed->position};
    ZSTD_outBuffer to = {plain, room, 0};
    size_t wanted = ZSTD_decompressStream(decoder->zstd, &to, &from);
    if (ZSTD_isError(wanted))
        return -1;
    packed->position = from.pos;
    decoder->between_frames = wanted == 0;
    return (gssize)to.pos;
}

static gssize run_gzip(Decoder *decoder, Cursor *packed, void *plain, size_t room)
{
    z_stream *stream = &decoder->gzip;
    if (decoder->between_frames)
        inflateReset(stream);
    stream->next_in = packed->data + packed->position;
    stream->avail_in = (uInt)MIN(cursor_left(packed), G_MAXINT);
    stream->next_out = plain;
    stream->avail_out = (uInt)MIN(room, G_MAXINT);
    int status = inflate(stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
        return -1;
    packed->position = (size_t)(stream->next_in - packed->data);
    decoder->between_frames = status == Z_STREAM_END;
    return stream->next_out - (guint8 *)plain;
}

gssize decoder_run(Decoder *decoder, Cursor *packed, void *plain, size_t room)
{
    if (decoder->between_frames && !cursor_left(packed))
        return 0;
    size_t start = packed->position;
    gssize size = (decoder->zstd ? run_zstd : run_gzip)(decoder, packed, plain, room);
    decoder->packed_size += packed->position - start;
    decoder->plain_size += (guint64)MAX(size, 0);
    return size;
}

bool decoder_is_between_frames(const Decoder *decoder)
{
    return decoder->between_frames;
}

bool decoder_is_past_limit(const Decoder *decoder)
{
    return decoder->plain_size > UNCHECKED_SIZE && decoder->plain_size / LARGEST_RATIO > decoder->packed_size;
}
