/* Numbers are kept as the machine has them, since text would take ten times as long to write. */
#include "site/index_file.h"

#include "base/cursor.h"

#include <zlib.h>

/* The last number rises whenever this layout, or what a night's figures mean, changes. */
#define SIGNATURE PACKAGE_STRING " index " G_STRINGIFY(G_BYTE_ORDER) " 2"

static_assert(sizeof(Reading) == 24); /* no padding, so equal histories give equal bytes */

/* Reads if there is no `out`, so that one description serves both ways. */
typedef struct {
    History *history;
    GString *out;
    Cursor in;
    /* Writing: each subject's number in the file, plus one. Subjects are spelt out at their first use. */
    guint32 *numbers;
    guint32 subject_count;
} Transfer;

#define TRANSFER(transfer, member) transfer_bytes(transfer, &(member), sizeof(member))

guint32 checksum_of(guint32 seed, const void *data, size_t size)
{
    return size ? (guint32)crc32_z(seed, data, size) : seed;
}

static void transfer_bytes(Transfer *transfer, void *value, size_t size)
{
    if (transfer->out)
        g_string_append_len(transfer->out, value, (gssize)size);
    else
        cursor_copy(&transfer->in, value, size);
}

/* Through a byte, since not every byte of a damaged file is a valid bool. */
static void transfer_flag(Transfer *transfer, bool *flag)
{
    guint8 byte = *flag;
    TRANSFER(transfer, byte);
    *flag = byte;
}

static void transfer_text(Transfer *transfer, const char **text)
{
    if (transfer->out)
        g_string_append_len(transfer->out, *text, (gssize)strlen(*text) + 1);
    else
        *text = history_text(transfer->history, cursor_string(&transfer->in));
}

/* Each of the things that are counted takes at least `least_size` bytes. */
static guint32 transfer_count(Transfer *transfer, guint32 count, size_t least_size)
{
    TRANSFER(transfer, count);
    transfer->in.failed |= !transfer->out && count > cursor_left(&transfer->in) / least_size;
    return transfer->in.failed ? 0 : count;
}

static void transfer_subject(Transfer *transfer, Subject subject)
{
    TRANSFER(transfer, subject.level);
    TRANSFER(transfer, subject.category);
    transfer_flag(transfer, &subject.is_waiting);
    transfer_flag(transfer, &subject.is_limited);
    transfer_text(transfer, &subject.key);
    transfer_text(transfer, &subject.name);
    transfer_text(transfer, &subject.module);
    if (!transfer->out)
        transfer->in.failed |= subject.level > LEVEL_CATEGORY || subject.category >= CATEGORY_COUNT ||
                               history_add_subject(transfer->history, subject) != transfer->subject_count;
    transfer->subject_count++;
}

static void transfer_reading(Transfer *transfer, Reading *reading)
{
    Reading stored = *reading;
    if (transfer->out) {
        guint32 *number = &transfer->numbers[reading->subject];
        *number = *number ? *number : transfer->subject_count + 1;
        stored.subject = *number - 1;
    }
    TRANSFER(transfer, stored);
    transfer->in.failed |= stored.subject > transfer->subject_count;
    if (stored.subject == transfer->subject_count)
        transfer_subject(transfer,
                         transfer->out ? *history_subject(transfer->history, reading->subject) : (Subject){});
    if (!transfer->out)
        *reading = stored;
}

static void transfer_run(Transfer *transfer, NightRun *run)
{
    const char **texts[] = {&run->name, &run->unit, &run->machine, &run->compiler};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        transfer_text(transfer, texts[i]);
    double *numbers[] = {&run->elapsed, &run->profiled_time, &run->error, &run->sample_time, &run->cut_off};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        TRANSFER(transfer, *numbers[i]);
    TRANSFER(transfer, run->repeat_count);
    TRANSFER(transfer, run->threads);
    transfer_flag(transfer, &run->is_exact);
    transfer_flag(transfer, &run->is_cut);
    g_array_set_size(run->readings, transfer_count(transfer, run->readings->len, sizeof(Reading)));
    for (guint i = 0; i < run->readings->len; i++)
        transfer_reading(transfer, &g_array_index(run->readings, Reading, i));
}

static void transfer_night(Transfer *transfer, Night *night, Origin *origin)
{
    transfer_text(transfer, &night->key);
    transfer_text(transfer, &night->date);
    transfer_text(transfer, &night->label);
    TRANSFER(transfer, origin->size);
    TRANSFER(transfer, origin->checksum);
    TRANSFER(transfer, origin->rules);
    TRANSFER(transfer, origin->pages);
    guint32 count = transfer_count(transfer, night->runs->len, 5 * sizeof(double));
    for (guint i = 0; i < count; i++)
        transfer_run(transfer, transfer->out ? night_run(night, i) : night_add_run(night));
}

GBytes *index_file_write(const History *history, const Origin *origins)
{
    g_autofree guint32 *numbers = g_new0(guint32, history->subjects->len);
    Transfer transfer = {.history = (History *)history, .out = g_string_new(nullptr), .numbers = numbers};
    transfer_text(&transfer, &(const char *){SIGNATURE});
    for (guint i = 0; i < history->nights->len; i++) {
        Origin origin = origins[i];
        transfer_night(&transfer, history_night(history, i), &origin);
    }
    guint32 checksum = checksum_of(0, transfer.out->str, transfer.out->len);
    TRANSFER(&transfer, checksum);
    return g_string_free_to_bytes(transfer.out);
}

static void indexed_night_free(void *indexed)
{
    night_free(((IndexedNight *)indexed)->night);
    g_free(indexed);
}

GHashTable *index_file_read(const char *site, History *history)
{
    GHashTable *nights = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, indexed_night_free);
    g_autoptr(GBytes) bytes = site_file_read(site, INDEX_FILE, nullptr);
    guint32 checksum = 0;
    if (!bytes || g_bytes_get_size(bytes) < sizeof checksum)
        return nights;
    Transfer transfer = {
        .history = history,
        .in = cursor_over(g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes) - sizeof checksum)};
    Cursor *in = &transfer.in;
    memcpy(&checksum, in->data + in->size, sizeof checksum);
    if (checksum != checksum_of(0, in->data, in->size) || !g_str_equal(cursor_string(in), SIGNATURE))
        return nights;
    while (cursor_left(in)) {
        IndexedNight *indexed = g_new0(IndexedNight, 1);
        indexed->night = night_new(history, nullptr, nullptr, nullptr);
        transfer_night(&transfer, indexed->night, &indexed->origin);
        g_hash_table_replace(nights, (char *)indexed->night->key, indexed);
    }
    if (in->failed)
        g_hash_table_remove_all(nights);
    return nights;
}
