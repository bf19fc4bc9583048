#include "readers/perf/records.h"

#include "base/decoder.h"
#include "base/error.h"
#include "base/files.h"
#include "readers/perf/order.h"

constexpr int HEADER_SIZE = sizeof(struct perf_event_header);
constexpr int LARGEST_RECORD = 64 << 10;
constexpr int MOST_WAITING = 128 << 20;

/* One file of records. */
typedef struct {
    Input *input;
    guint64 left; /* G_MAXUINT64 where the records run to the end */
    guint64 latest_time;
    Decoder *decoder;
    guint8 *unpacked; /* a record can begin in one packed record and end in the next */
    size_t unpacked_size;
} Source;

typedef struct {
    Header *header;
    Order *order;
    RecordHandler handle;
    void *data;
    const char *damage; /* what is wrong, once something is */
    bool has_rounds;    /* perf ends each batch of samples with a mark */
    bool is_in_round;
} Stream;

#define DAMAGED_RECORD "a record here or shortly before is damaged; copy the file again, or record again"

static void deliver(const guint8 *bytes, size_t size, guint64 time, void *data)
{
    Stream *stream = data;
    Record record = record_at(stream->header, bytes, size);
    if (!stream->damage && !stream->handle(&record, time, stream->data))
        stream->damage = DAMAGED_RECORD;
}

static size_t take_records(Stream *stream, Source *source, const guint8 *bytes, size_t size);

static void unpack(Stream *stream, Source *source, Record *record)
{
    constexpr int ROOM = 4 * LARGEST_RECORD;
    Cursor *body = &record->body;
    Cursor packed =
        cursor_slice(body, record->type == RECORD_PACKED_WITH_SIZE ? cursor_u64(body) : cursor_left(body));
    if (!source->decoder) {
        source->decoder = decoder_for("\x28\xb5\x2f\xfd", 4);
        source->unpacked = g_malloc(ROOM);
    }
    gssize count = packed.failed ? -1 : 1;
    while (!stream->damage && (count > 0 || (count == 0 && cursor_left(&packed)))) {
        count = decoder_run(source->decoder, &packed, source->unpacked + source->unpacked_size,
                            ROOM - source->unpacked_size);
        size_t size = source->unpacked_size + (size_t)MAX(count, 0);
        size_t taken = take_records(stream, source, source->unpacked, size);
        source->unpacked_size = size - taken;
        memmove(source->unpacked, source->unpacked + taken, source->unpacked_size);
        if (decoder_is_past_limit(source->decoder))
            stream->damage = DECODER_LIMIT_TEXT "; record without -z";
    }
    if (count < 0)
        stream->damage = "the compressed records are damaged; copy the file again, or record again";
}

/* Returns the count of bytes that follow the record without being in its size. */
static guint64 take_own_record(Stream *stream, Source *source, Record *record)
{
    switch (record->type) {
    case RECORD_TRACING_DATA:
        return cursor_u32(&record->body);
    case RECORD_AUXILIARY_TRACE:
        return cursor_u64(&record->body);
    case RECORD_END_OF_ROUND:
        stream->has_rounds = true;
        stream->is_in_round = false;
        if (!stream->header->is_folder)
            order_end_round(stream->order);
        return 0;
    case RECORD_END_OF_SETUP:
        stream->has_rounds = true;
        return 0;
    case RECORD_PACKED:
    case RECORD_PACKED_WITH_SIZE:
        unpack(stream, source, record);
        return 0;
    default:
        stream->has_rounds &=
            record->type != RECORD_BUILD_ID; /* perf inject adds those, and drops the marks */
        if (!stream->handle(record, 0, stream->data) ||
            !header_add_record(stream->header, record->type, record->misc, record->body))
            stream->damage = DAMAGED_RECORD;
        return 0;
    }
}

static void take_kernel_record(Stream *stream, Source *source, const Record *record)
{
    guint64 time = record_time(stream->header, record);
    stream->is_in_round |= record->type == PERF_RECORD_SAMPLE;
    source->latest_time = MAX(source->latest_time, time);
    if (time)
        order_add(stream->order, record->body.data, record->body.size, time);
    else
        deliver(record->body.data, record->body.size, 0, stream);
}

/* With 2>&1, perf's closing words follow the records of a pipe. */
static bool is_closing_text(const guint8 *bytes)
{
    return memcmp(bytes, "[ perf r", HEADER_SIZE) == 0;
}

/* Takes the records that are whole. Returns the count of bytes to pass over, which can be more than `size`
 * unless the bytes are unpacked ones. */
static size_t take_records(Stream *stream, Source *source, const guint8 *bytes, size_t size)
{
    bool is_unpacked = bytes == source->unpacked;
    size_t taken = 0;
    while (taken + HEADER_SIZE <= size && !stream->damage) {
        Cursor size_field = {bytes + taken, HEADER_SIZE, HEADER_SIZE - 2, stream->header->is_big_endian,
                             false};
        Record record = record_at(stream->header, bytes + taken, cursor_u16(&size_field));
        if (record.body.failed || record.type > LAST_PLAUSIBLE_RECORD || !record.type) {
            /* A perf that is killed while it finishes the file leaves half a table after the records. */
            bool is_end = !is_unpacked && (stream->header->is_cut || is_closing_text(bytes + taken));
            stream->damage = is_end ? nullptr : DAMAGED_RECORD;
            break;
        }
        if (record.body.size > size - taken)
            break;
        taken += record.body.size;
        if (record.type < FIRST_OWN_RECORD) {
            take_kernel_record(stream, source, &record);
        } else if (!is_unpacked) {
            guint64 extra = take_own_record(stream, source, &record);
            taken += MIN(extra, G_MAXSSIZE);
        }
    }
    return taken;
}

/* Reads on a little. false once the source has ended. */
static bool advance(Stream *stream, Source *source)
{
    size_t size = 0;
    const guint8 *bytes = (const guint8 *)input_peek(source->input, LARGEST_RECORD / 2, &size);
    size_t taken = take_records(stream, source, bytes, MIN(size, source->left));
    if (!taken && !stream->damage) {
        bytes = (const guint8 *)input_peek(source->input, LARGEST_RECORD, &size);
        taken = take_records(stream, source, bytes, MIN(size, source->left));
    }
    bool runs_to_end = source->left == G_MAXUINT64;
    if (taken && taken <= source->left && input_skip(source->input, taken)) {
        source->left -= runs_to_end ? 0 : taken;
        return true;
    }
    if (!runs_to_end && source->left && !stream->damage)
        stream->damage = DAMAGED_RECORD;
    if (source->unpacked_size ||
        (runs_to_end && size && (size < HEADER_SIZE || taken || !is_closing_text(bytes))))
        stream->header->is_cut = true;
    return false;
}

static void source_clear(void *data)
{
    Source *source = data;
    decoder_free(source->decoder);
    g_free(source->unpacked);
}

/* `perf record --threads` writes data.0, data.1, ... beside the file with the header. */
static bool open_siblings(Load *load, const char *path, GPtrArray *inputs, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) names = folder_list(folder, error);
    guint count = 0;
    for (guint i = 0; names && i < names->len; i++)
        count += g_regex_match_simple("^data\\.[0-9]+$", names->pdata[i], 0, 0);
    /* Counting first shows up a missing file. */
    for (guint i = 0; names && i < MAX(count, 1); i++) {
        g_autofree char *sibling = g_strdup_printf("%s/data.%u", folder, i);
        Input *input = load_open(load, sibling, error);
        if (!input)
            return false;
        g_ptr_array_add(inputs, input);
    }
    return names != nullptr;
}

/* Reading the source that is furthest behind keeps the waiting records few. */
static bool read_sources(Stream *stream, GArray *sources, const LoadOptions *options, GError **error)
{
    while (sources->len) {
        guint behind = 0;
        for (guint i = 1; i < sources->len; i++) {
            if (g_array_index(sources, Source, i).latest_time <
                g_array_index(sources, Source, behind).latest_time)
                behind = i;
        }
        Source *source = &g_array_index(sources, Source, behind);
        Input *input = source->input;
        if (!advance(stream, source))
            g_array_remove_index(sources, behind);
        if (!sources->len)
            order_finish(stream->order);

        if (!input_check(input, error))
            return false;
        if (stream->damage)
            return fail_at_offset(error, input_path(input), input_offset(input), "%s", stream->damage);
        if (options->progress && sources->len == 1 && input_size(input) > 0)
            options->progress("reading samples", input_offset(input), (guint64)input_size(input));
    }
    return true;
}

bool records_read(Load *load, Input *input, Header *header, RecordHandler handle, void *data, GError **error)
{
    g_autoptr(GPtrArray) siblings = g_ptr_array_new_with_free_func((GDestroyNotify)input_free);
    if (header->is_folder && !open_siblings(load, input_path(input), siblings, error))
        return false;
    g_autoptr(GArray) sources = g_array_new(false, false, sizeof(Source));
    g_array_set_clear_func(sources, source_clear);
    for (guint i = 0; i <= siblings->len; i++) {
        Source source = {.input = i ? siblings->pdata[i - 1] : input,
                         .left = i ? G_MAXUINT64 : header->data_size};
        g_array_append_val(sources, source);
    }
    Stream stream = {.header = header, .handle = handle, .data = data};
    g_autoptr(Order) order = order_new(MOST_WAITING, deliver, &stream);
    stream.order = order;
    bool is_read = read_sources(&stream, sources, load->options, error);
    /* A pipe states no size, so only this shows a cut between two records. */
    header->is_cut |= header->is_pipe && stream.has_rounds && stream.is_in_round;
    return is_read;
}
