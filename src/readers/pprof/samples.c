#include "readers/pprof/pprof.h"

#include "base/error.h"
#include "readers/units.h"

/* The format has no threads, but these labels are in use for them. */
static const char *const thread_labels[] = {"thread_id", "tid", "thread id", "thread.id", nullptr};
static const char *const thread_name_labels[] = {"thread", "thread_name", "thread name", "thread.name",
                                                 nullptr};
static const char *const process_labels[] = {"pid", "process_id", "process.pid", nullptr};

typedef struct {
    guint32 *locations; /* positions, leaf first */
    size_t depth, capacity;
    gint64 values[PPROF_MOST_TYPES];
    guint value_count;
    gint64 process, thread, named_thread; /* the last two are -1 where there is no such label */
} Sample;

static bool add_number(Pprof *pprof, Sample *sample, guint64 field, guint64 number)
{
    if (field == SAMPLE_VALUE) {
        if (sample->value_count == pprof->type_count)
            return false;
        sample->values[sample->value_count++] = (gint64)number;
        return true;
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): there is room for each byte of the message */
    sample->locations[sample->depth] = pprof_find(&pprof->locations, number);
    return sample->locations[sample->depth++] != NONE;
}

static bool read_label(Pprof *pprof, Sample *sample, Cursor message)
{
    guint64 numbers[PROTOBUF_NUMBER_COUNT];
    if (!protobuf_read_numbers(message, numbers))
        return false;
    const char *key = pprof_string(pprof, numbers[LABEL_KEY], message);
    gint64 number = (gint64)numbers[LABEL_NUMBER];
    /* A name is told from others by its place in the string table. */
    if (numbers[LABEL_TEXT] && !g_ascii_string_to_signed(pprof_string(pprof, numbers[LABEL_TEXT], message),
                                                         10, 0, G_MAXINT64, &number, nullptr))
        number = (gint64)numbers[LABEL_TEXT];
    if (g_strv_contains(thread_labels, key))
        sample->thread = number;
    else if (g_strv_contains(thread_name_labels, key))
        sample->named_thread = number;
    else if (g_strv_contains(process_labels, key))
        sample->process = number;
    return true;
}

static bool read_sample(Pprof *pprof, Sample *sample, Cursor message)
{
    if (sample->capacity < message.size) {
        sample->capacity = 2 * message.size;
        sample->locations = g_renew(guint32, sample->locations, sample->capacity);
    }
    sample->depth = sample->value_count = 0;
    sample->process = 0;
    sample->thread = sample->named_thread = -1;
    bool is_sound = true;
    for (ProtobufField field; is_sound && protobuf_next(&message, &field);) {
        if (field.number == SAMPLE_LABEL)
            is_sound = read_label(pprof, sample, field.bytes);
        if (field.number != SAMPLE_LOCATION && field.number != SAMPLE_VALUE)
            continue;
        /* Repeated numbers come packed or one by one, even within one file. */
        if (field.type == WIRE_VARINT)
            is_sound = add_number(pprof, sample, field.number, field.value);
        while (is_sound && cursor_left(&field.bytes))
            is_sound =
                add_number(pprof, sample, field.number, cursor_varint(&field.bytes)) && !field.bytes.failed;
    }
    return (is_sound && !message.failed && sample->value_count == pprof->type_count) ||
           pprof_note_damage(pprof, message);
}

static guint32 frame_of(Pprof *pprof, const Sample *sample)
{
    if (!sample->depth) {
        guint32 module = builder_module(pprof->builder, pprof->mappings.ids->len ? "[unknown]" : nullptr);
        return builder_frame(pprof->builder, NONE,
                             builder_function(pprof->builder, module, nullptr, nullptr));
    }
    const guint32 *functions = (const guint32 *)(const void *)pprof->functions_of_locations->data;
    guint32 frame = NONE;
    for (size_t i = sample->depth; i-- > 0;) {
        const PprofLocation *location = &pprof->resolved[sample->locations[i]];
        for (guint32 inlined = location->count; inlined-- > 0;)
            frame = builder_frame(pprof->builder, frame, functions[location->first + inlined]);
    }
    return frame;
}

static void add_sample(Pprof *pprof, const Sample *sample)
{
    Builder *builder = pprof->builder;
    gint64 id = sample->thread >= 0 ? sample->thread : sample->named_thread;
    guint32 thread = id >= 0 ? builder_thread(builder, nullptr, sample->process, id) : NONE;
    guint32 frame = frame_of(pprof, sample);
    guint32 site = sample->depth ? pprof->resolved[sample->locations[0]].site : NONE;
    for (guint type = 0; type < pprof->type_count; type++) {
        if (!sample->values[type])
            continue;
        builder_add_stack(builder, pprof->events[type], thread, frame, (double)sample->values[type]);
        if (site != NONE)
            builder_add_line(builder, pprof->events[type], thread, site, (double)sample->values[type]);
        if (pprof->count_type != NONE)
            builder_add_samples(builder, pprof->events[type],
                                profile_frame(builder_profile(builder), frame)->function,
                                (double)sample->values[pprof->count_type]);
    }
}

/* Returns the first sample that has a negative value, or nullptr. */
static const guint8 *read_samples(Pprof *pprof)
{
    Sample sample = {};
    const guint8 *negative = nullptr;
    Cursor file = pprof->file;
    for (ProtobufField field; !pprof->damage && !negative && protobuf_next(&file, &field);) {
        if (field.number != PROFILE_SAMPLE || !read_sample(pprof, &sample, field.bytes))
            continue;
        for (guint type = 0; type < pprof->type_count; type++)
            negative = sample.values[type] < 0 ? field.bytes.data : negative;
        add_sample(pprof, &sample);
    }
    g_free(sample.locations);
    return negative;
}

static EventKind read_type(Pprof *pprof, Cursor message)
{
    guint64 numbers[PROTOBUF_NUMBER_COUNT];
    if (!protobuf_read_numbers(message, numbers))
        pprof_note_damage(pprof, message);
    const char *name = pprof_string(pprof, numbers[TYPE_NAME], message);
    const char *unit = pprof_string(pprof, numbers[TYPE_UNIT], message);
    return unit_event(*name ? name : "samples", *unit ? unit : pprof->options->unit);
}

/* `last` holds the last field of each number. */
static void read_types(Pprof *pprof, const GArray *types, const ProtobufField *last)
{
    Profile *profile = builder_profile(pprof->builder);
    EventKind period = read_type(pprof, last[PROFILE_PERIOD_TYPE].bytes);
    for (guint type = 0; type < types->len; type++) {
        EventKind kind = read_type(pprof, g_array_index(types, Cursor, type));
        if (g_str_equal(kind.unit, "samples") || g_str_equal(kind.unit, "sample")) {
            pprof->count_type = type;
            kind.seconds =
                g_str_equal(period.unit, "s") ? period.scale * (double)last[PROFILE_PERIOD].value : 0;
        }
        bool is_taken = profile_find_event(profile, builder_text(pprof->builder, kind.name)) != NONE;
        g_autofree char *numbered = g_strdup_printf("%s %u", kind.name, type + 1);
        kind.name = is_taken ? numbered : kind.name;
        pprof->events[pprof->type_count++] = builder_event(pprof->builder, kind);
    }
    guint32 declared =
        profile_find_event(profile, pprof_string(pprof, last[PROFILE_DEFAULT_TYPE].value, pprof->file));
    profile->default_event = declared != NONE ? declared : pprof->events[types->len - 1];
    /* A heap or lock profile may cover any part of the program's life. */
    if ((gint64)last[PROFILE_DURATION].value > 0 && g_str_equal(period.unit, "s"))
        profile->elapsed = (double)last[PROFILE_DURATION].value / 1e9;
}

static bool read_profile(Pprof *pprof, const char *path, GError **error)
{
    g_autoptr(GArray) types = g_array_new(false, false, sizeof(Cursor));
    ProtobufField last[PROFILE_FIELD_COUNT] = {};
    Cursor file = pprof->file;
    for (ProtobufField field; protobuf_next(&file, &field);) {
        pprof_tables_add(pprof, &field);
        if (field.number == PROFILE_SAMPLE_TYPE)
            g_array_append_val(types, field.bytes);
        if (field.number < PROFILE_FIELD_COUNT)
            last[field.number] = field;
    }
    if (file.failed || !types->len || !pprof->strings->len)
        return fail_at_offset(error, path, file.position,
                              "the pprof data is cut short or damaged; copy it again");
    if (types->len > PPROF_MOST_TYPES)
        return fail_at_line(error, path, 0, "there are over %d sample types, which is the limit",
                            PPROF_MOST_TYPES);
    read_types(pprof, types, last);
    pprof_tables_resolve(pprof);
    const guint8 *negative = read_samples(pprof);
    if (pprof->damage)
        return fail_at_offset(
            error, path, (guint64)(pprof->damage - file.data),
            "this pprof message is damaged, or refers to one that was cut off; copy the file again");
    return !negative || fail_at_offset(error, path, (guint64)(negative - file.data),
                                       "a sample is negative, as in a difference of two profiles; give both "
                                       "profiles instead");
}

static bool load_file(Load *load, Input *input, GError **error)
{
    size_t size = 0;
    const char *data = input_rest(input, &size, error);
    if (!data)
        return false;
    Pprof pprof = {.builder = load_begin_profile(load),
                   .options = load->options,
                   .file = cursor_over(data, size),
                   .count_type = NONE};
    pprof_tables_init(&pprof);
    bool loaded = read_profile(&pprof, input_path(input), error);
    pprof_tables_clear(&pprof);
    return loaded;
}

/* There is no signature. Each field must be one of a profile's, of its type, and the data must not be text.
 */
static bool probe(const char *head, size_t size)
{
    Cursor file = cursor_over(head, size);
    guint count = 0;
    for (ProtobufField field; count < 8 && protobuf_next(&file, &field); count++) {
        bool is_message = field.number <= PROFILE_STRING || field.number == PROFILE_PERIOD_TYPE;
        if (field.number >= PROFILE_FIELD_COUNT ||
            (field.number != PROFILE_COMMENT && field.type != (is_message ? WIRE_BYTES : WIRE_VARINT)))
            return false;
    }
    for (size_t i = 0; count >= 2 && i < file.position; i++) {
        if ((guint8)head[i] < '\t')
            return true;
    }
    return false;
}

const Reader pprof_reader = {.name = "pprof", .probe_file = probe, .load_file = load_file};
