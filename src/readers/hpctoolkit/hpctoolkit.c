/* An HPCToolkit database of version 4: the folder with meta.db, and profile.db, which has each thread's
 * values by context. */
#include "readers/hpctoolkit/meta.h"

#include "base/error.h"

constexpr int VALUE_SIZE = 10;
constexpr int INDEX_ENTRY_SIZE = 12;
constexpr int IDENTIFIER_SIZE = 16;
constexpr int IS_SUMMARY = 1;
constexpr int WHOLE_PROGRAM_CONTEXT = 0;
constexpr int SMALLEST_PROFILE_HEADER = 40;
constexpr int FIRST_SPARE_ID = 1000000;
constexpr int MOST_THREAD_METRICS = 20000000;

typedef struct {
    Builder *builder;
    const Meta *meta;
    Input *input;
    guint64 offset;     /* of what was read last */
    guint64 bytes_left; /* threads share no values, so together they cannot have more than the file */
    double *unplaced;   /* by event: the current thread's cost that no frame has taken */
    double *totals;
} Database;

/* A copy of `count` records, or a failed cursor. The caller frees *copy. */
static Cursor read_records(Database *database, guint64 offset, guint64 count, guint size, guint8 **copy)
{
    size_t available = 0;
    database->offset = MIN(offset, (guint64)input_size(database->input));
    if (!count)
        return cursor_over("", 0);
    if (count > database->bytes_left / size || !input_seek(database->input, offset))
        return (Cursor){.failed = true};
    const char *bytes = input_peek(database->input, count * size, &available);
    if (available < count * size)
        return (Cursor){.failed = true};
    *copy = memcpy(g_malloc(count * size), bytes, count * size);
    return cursor_over(*copy, count * size);
}

/* NONE if the identifiers are damaged. */
static guint32 read_thread(Database *database, guint64 offset, guint32 profile_number)
{
    g_autofree guint8 *count_bytes = nullptr, *bytes = nullptr;
    Cursor count = read_records(database, offset, 1, 2, &count_bytes);
    Cursor identifiers = read_records(database, offset + 8, cursor_u16(&count), IDENTIFIER_SIZE, &bytes);
    database->bytes_left -= identifiers.size;
    const GPtrArray *kinds = database->meta->identifier_kinds;
    g_autofree char *host = nullptr;
    gint64 rank = 0, id = 0;
    bool is_gpu = false;
    while (cursor_left(&identifiers)) {
        guint kind_number = cursor_u8(&identifiers);
        const char *kind = kind_number < kinds->len ? kinds->pdata[kind_number] : "";
        cursor_take(&identifiers, 3);
        guint32 logical = cursor_u32(&identifiers);
        guint64 physical = cursor_u64(&identifiers);
        if (g_str_equal(kind, "NODE") && !host)
            host = g_strdup_printf("%" G_GUINT64_FORMAT, physical);
        rank = g_str_equal(kind, "RANK") ? logical : rank;
        id = g_str_equal(kind, "THREAD") ? logical : id;
        is_gpu |= g_str_has_prefix(kind, "GPU");
        builder_profile(database->builder)->has_ranks |= g_str_equal(kind, "RANK");
    }
    if (count.failed || identifiers.failed)
        return NONE;
    /* Streams have no thread number, and processes without MPI no rank; each is a thread all the same. */
    Profile *profile = builder_profile(database->builder);
    guint known = profile->threads->len;

    guint32 thread = is_gpu ? NONE : builder_thread(database->builder, host, rank, id);
    if (profile->threads->len == known)
        thread = builder_thread(database->builder, host, rank, FIRST_SPARE_ID + (gint64)profile_number);
    profile_thread(profile, thread)->is_gpu = is_gpu;
    return thread;
}

static bool add_values(Database *database, guint32 thread, guint32 id, Cursor values)
{
    const Meta *meta = database->meta;
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(meta->context_of_id, GUINT_TO_POINTER(id)));
    /* The file also has values for instructions, which meta.db leaves out and their lines include. */
    MetaContext context =
        position ? g_array_index(meta->contexts, MetaContext, position - 1) : (MetaContext){NONE, NONE};
    while (cursor_left(&values)) {
        guint metric_id = cursor_u16(&values);
        double value = cursor_f64(&values);
        if (metric_id >= meta->metrics->len || !(fabs(value) < 1e100))
            return false;
        const MetaMetric *metric = &g_array_index(meta->metrics, MetaMetric, metric_id);
        if (metric->scope == SCOPE_INCLUSIVE && id == WHOLE_PROGRAM_CONTEXT) {
            database->totals[metric->event] = value;
            database->unplaced[metric->event] += value;
        }
        if (metric->scope == SCOPE_OWN && context.frame != NONE) {
            builder_add_stack(database->builder, metric->event, thread, context.frame, value);
            database->unplaced[metric->event] -= value;
        }
        if (metric->scope == SCOPE_OWN && context.site != NONE)
            builder_add_line(database->builder, metric->event, thread, context.site, value);
    }
    return !values.failed;
}

/* So that the functions always add up to the thread's total. */
static void add_unplaced(Database *database, guint32 thread)
{
    Builder *builder = database->builder;
    for (guint event = 0; event < builder_profile(builder)->events->len; event++) {
        if (database->totals[event] > 0 && database->unplaced[event] > 1e-9 * database->totals[event]) {
            guint32 function =
                builder_function(builder, builder_module(builder, "[unknown]"), nullptr, nullptr);
            builder_add_stack(builder, event, thread, builder_frame(builder, NONE, function),
                              database->unplaced[event]);
        }
        database->totals[event] = database->unplaced[event] = 0;
    }
}

static bool read_profile(Database *database, Cursor header, guint32 number)
{
    guint64 value_count = cursor_u64(&header), values_at = cursor_u64(&header);
    guint32 context_count = (guint32)cursor_u64(&header);
    guint64 index_at = cursor_u64(&header), identifiers_at = cursor_u64(&header);
    if (cursor_u32(&header) & IS_SUMMARY || number == 0)
        return true;
    guint32 thread = read_thread(database, identifiers_at, number);
    if (thread == NONE)
        return false;
    g_autofree guint8 *index_bytes = nullptr, *value_bytes = nullptr;
    Cursor index = read_records(database, index_at, context_count, INDEX_ENTRY_SIZE, &index_bytes);
    Cursor values =
        index.failed ? index : read_records(database, values_at, value_count, VALUE_SIZE, &value_bytes);
    database->bytes_left -= MIN(database->bytes_left, index.size + values.size);
    bool is_sound = !values.failed;
    while (is_sound && cursor_left(&index)) {
        guint32 id = cursor_u32(&index);
        guint64 first = cursor_u64(&index);
        Cursor next = index;
        guint64 end = cursor_take(&next, 4) ? cursor_u64(&next) : value_count;
        is_sound = first == values.position / VALUE_SIZE && first <= end && end <= value_count &&
                   add_values(database, thread, id, cursor_slice(&values, (end - first) * VALUE_SIZE));
    }
    add_unplaced(database, thread);
    return is_sound && !cursor_left(&values);
}

static bool read_profiles(Database *database, GError **error)
{
    const char *path = input_path(database->input);
    if (input_size(database->input) < 0)
        return fail_at_line(error, path, 0, "this file cannot be read while it is compressed; unpack it");
    guint64 size = database->bytes_left = (guint64)input_size(database->input);
    g_autofree guint8 *head_bytes = nullptr, *footer_bytes = nullptr, *section_bytes = nullptr,
                      *header_bytes = nullptr;
    Cursor head = read_records(database, 0, 1, DATABASE_SECTIONS_AT + 16, &head_bytes);
    Cursor footer =
        read_records(database, size - DATABASE_FOOTER_SIZE, 1, DATABASE_FOOTER_SIZE, &footer_bytes);
    if (!database_check_file(path, "prof", head, footer, size, error))
        return false;
    cursor_seek(&head, DATABASE_SECTIONS_AT + 8);
    Cursor section = read_records(database, cursor_u64(&head), 1, 13, &section_bytes);
    guint64 headers_at = cursor_u64(&section);
    guint32 count = cursor_u32(&section);
    guint stride = cursor_u8(&section);
    if ((guint64)count * builder_profile(database->builder)->events->len > MOST_THREAD_METRICS)
        return fail_at_offset(
            error, path, database->offset,
            "threads times metrics come to over 20 million, which is the limit; record fewer metrics");
    Cursor headers = stride >= SMALLEST_PROFILE_HEADER
                         ? read_records(database, headers_at, count, stride, &header_bytes)
                         : (Cursor){.failed = true};
    bool is_sound = !headers.failed;
    for (guint32 number = 0; is_sound && number < count; number++)
        is_sound = read_profile(database, cursor_slice(&headers, stride), number);
    return is_sound || fail_at_offset(error, path, database->offset, "the file is damaged; copy it again");
}

static bool load_folder(Load *load, const char *path, GError **error)
{
    g_autofree char *meta_path = g_build_filename(path, "meta.db", nullptr);
    g_autofree char *profile_path = g_build_filename(path, "profile.db", nullptr);
    Builder *builder = load_begin_profile(load);
    g_autoptr(Input) meta_input = load_open(load, meta_path, error);
    g_autoptr(Meta) meta = meta_input ? meta_read(builder, meta_input, load->options, error) : nullptr;
    g_autoptr(Input) input = meta ? load_open(load, profile_path, error) : nullptr;
    if (!input)
        return false;
    guint event_count = builder_profile(builder)->events->len;
    g_autofree double *unplaced = g_new0(double, event_count), *totals = g_new0(double, event_count);
    Database database = {builder, meta, input, .unplaced = unplaced, .totals = totals};

    return read_profiles(&database, error);
}

static bool probe_folder(const char *path)
{
    g_autofree char *meta_path = g_build_filename(path, "meta.db", nullptr);
    return g_file_test(meta_path, G_FILE_TEST_IS_REGULAR);
}

static bool probe_file(const char *head, size_t)
{
    return g_str_has_prefix(head, "HPCTOOLKIT");
}

/* Any file of the database stands for its folder. */
static bool load_file(Load *load, Input *input, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(input_path(input));
    return probe_folder(folder)
               ? load_folder(load, folder, error)
               : fail_at_line(error, input_path(input), 0,
                              "this is one file of an HPCToolkit database; give the folder that "
                              "holds meta.db and profile.db");
}

const Reader hpctoolkit_reader = {"HPCToolkit", probe_file, load_file, probe_folder, load_folder};
