#include "readers/perf/header.h"

#include "base/error.h"
#include "symbols/elf_file.h"

constexpr int PIPE_HEADER_SIZE = 16;
constexpr int FILE_HEADER_SIZE = 104;
constexpr int SECTION_SIZE = 16;
constexpr int MOST_EVENTS = 4096;

constexpr int FEATURE_BUILD_IDS = 2;
constexpr int FEATURE_HOST = 3;
constexpr int FEATURE_RELEASE = 4;
constexpr int FEATURE_PERF_VERSION = 5;
constexpr int FEATURE_ARCHITECTURE = 6;
constexpr int FEATURE_PROCESSOR_COUNT = 7;
constexpr int FEATURE_PROCESSOR = 8;
constexpr int FEATURE_MEMORY = 10;
constexpr int FEATURE_EVENT_NAMES = 12;
constexpr int FEATURE_SAMPLE_TIMES = 21;
constexpr int FEATURE_FOLDER = 24;
constexpr int FEATURE_COUNT = 256;

typedef struct {
    guint64 id;
    guint32 attribute;
} Stream;

bool header_has_signature(const char *head, size_t size)
{
    return size >= 8 && (memcmp(head, "PERFILE2", 8) == 0 || memcmp(head, "2ELIFREP", 8) == 0);
}

static Cursor peek_start(Input *input)
{
    size_t size = 0;
    const char *head = input_peek(input, FILE_HEADER_SIZE, &size);
    Cursor cursor = {(const guint8 *)head, size, .big_endian = *head == '2'};
    cursor_take(&cursor, 8);
    return cursor;
}

bool header_is_for_pipe(Input *input)
{
    Cursor start = peek_start(input);
    return cursor_u64(&start) == PIPE_HEADER_SIZE;
}

static bool is_stream(const void *id, guint32 position, const void *streams)
{
    return g_array_index((const GArray *)streams, Stream, position).id == *(const guint64 *)id;
}

guint32 header_find_attribute(const Header *header, guint64 id)
{
    guint32 found = index_find(&header->stream_index, hash_number(0, id), is_stream, &id, header->streams);
    return found == NONE ? NONE : g_array_index(header->streams, Stream, found).attribute;
}

static void add_streams(Header *header, guint32 attribute, Cursor ids)
{
    while (cursor_left(&ids) >= sizeof(guint64)) {
        Stream stream = {cursor_u64(&ids), attribute};
        if (header_find_attribute(header, stream.id) != NONE)
            continue;
        index_add(&header->stream_index, hash_number(0, stream.id), header->streams->len);
        g_array_append_val(header->streams, stream);
    }
}

/* The flags are bit fields, which a big-endian machine counts from the top. */
static bool has_flag(const Cursor *fields, guint64 flags, int bit)
{
    return flags >> (fields->big_endian ? 63 - bit : bit) & 1;
}

/* The structure has grown over the years. Fields that an old one lacks read as 0. */
static bool add_attribute(Header *header, Cursor fields)
{
    if (cursor_left(&fields) < PERF_ATTR_SIZE_VER0 || header->attributes->len == MOST_EVENTS)
        return false;
    Attribute attribute = {.type = cursor_u32(&fields)};
    cursor_u32(&fields);
    attribute.config = cursor_u64(&fields);
    guint64 rate = cursor_u64(&fields);
    attribute.sample_type = cursor_u64(&fields);
    attribute.read_format = cursor_u64(&fields);
    guint64 flags = cursor_u64(&fields);
    *(has_flag(&fields, flags, 10) ? &attribute.frequency : &attribute.period) = rate;
    attribute.is_inherited = has_flag(&fields, flags, 1);
    attribute.starts_at_exec = has_flag(&fields, flags, 12);
    attribute.stamps_all_records = has_flag(&fields, flags, 18);
    attribute.has_own_clock = has_flag(&fields, flags, 25);
    cursor_seek(&fields, offsetof(struct perf_event_attr, branch_sample_type));
    attribute.branch_sample_type = cursor_u64(&fields);
    attribute.user_registers = cursor_u64(&fields);
    cursor_seek(&fields, offsetof(struct perf_event_attr, sample_max_stack));
    attribute.deepest_chain = cursor_u16(&fields);
    g_array_append_val(header->attributes, attribute);
    return true;
}

const char *attribute_common_name(const Attribute *attribute)
{
    static const char *const hardware[] = {
        "cycles",        "instructions", "cache-references",        "cache-misses",           "branches",
        "branch-misses", "bus-cycles",   "stalled-cycles-frontend", "stalled-cycles-backend", "ref-cycles"};
    static const char *const software[] = {
        "cpu-clock",    "task-clock",   "page-faults",      "context-switches", "cpu-migrations",
        "minor-faults", "major-faults", "alignment-faults", "emulation-faults", "dummy"};
    /* On hybrid processors, the upper half names the kind of core. */
    guint32 config = (guint32)attribute->config;
    if (attribute->type == PERF_TYPE_HARDWARE && config < G_N_ELEMENTS(hardware))
        return hardware[config];
    return attribute->type == PERF_TYPE_SOFTWARE && config < G_N_ELEMENTS(software) ? software[config]
                                                                                    : nullptr;
}

static void read_text(Cursor *cursor, char **text)
{
    Cursor padded = cursor_slice(cursor, cursor_u32(cursor));
    g_free(*text);
    *text = padded.size && *padded.data ? g_strndup((const char *)padded.data, padded.size) : nullptr;
}

static void add_build_id(Header *header, guint16 misc, Cursor entry)
{
    constexpr int HAS_SIZE = 1 << 15;
    constexpr int ID_ROOM = 20;
    cursor_u32(&entry);
    const guint8 *id = cursor_take(&entry, ID_ROOM + 4);
    const char *path = cursor_string(&entry);
    int mode = misc & PERF_RECORD_MISC_CPUMODE_MASK;
    if (entry.failed || mode == PERF_RECORD_MISC_GUEST_KERNEL || mode == PERF_RECORD_MISC_GUEST_USER)
        return;
    size_t size = misc & HAS_SIZE ? MIN(id[ID_ROOM], ID_ROOM) : ID_ROOM;
    /* The kernel goes by its vmlinux where perf has found one. */
    if (mode == PERF_RECORD_MISC_KERNEL && strstr(path, "vmlinux"))
        path = "[kernel.kallsyms]";
    if (size)
        g_hash_table_insert(header->build_ids, g_strdup(path), build_id_text(id, size));
}

static void add_build_ids(Header *header, Cursor entries)
{
    while (cursor_left(&entries)) {
        cursor_u32(&entries);
        guint16 misc = cursor_u16(&entries);
        guint64 size = cursor_u16(&entries);
        add_build_id(header, misc, cursor_slice(&entries, size - sizeof(struct perf_event_header)));
    }
}

static void name_events(Header *header, Cursor names)
{
    guint32 count = cursor_u32(&names), attribute_size = cursor_u32(&names);
    for (guint32 i = 0; i < count && i < header->attributes->len && !names.failed; i++) {
        cursor_take(&names, attribute_size);
        guint64 id_count = cursor_u32(&names);
        read_text(&names, &header_attribute(header, i)->name);
        cursor_take(&names, id_count * sizeof(guint64));
    }
}

static void add_feature(Header *header, guint64 feature, Cursor content)
{
    char **texts[] = {[FEATURE_HOST] = &header->host,
                      [FEATURE_RELEASE] = &header->release,
                      [FEATURE_PERF_VERSION] = &header->perf_version,
                      [FEATURE_ARCHITECTURE] = &header->architecture,
                      [FEATURE_PROCESSOR] = &header->processor};
    if (feature < G_N_ELEMENTS(texts) && texts[feature]) {
        read_text(&content, texts[feature]);
    } else if (feature == FEATURE_BUILD_IDS) {
        add_build_ids(header, content);
    } else if (feature == FEATURE_PROCESSOR_COUNT) {
        cursor_u32(&content); /* those that are installed; those that are online follow */
        header->processor_count = cursor_u32(&content);
    } else if (feature == FEATURE_MEMORY) {
        header->memory_kilobytes = cursor_u64(&content);
    } else if (feature == FEATURE_EVENT_NAMES) {
        name_events(header, content);
    } else if (feature == FEATURE_SAMPLE_TIMES) {
        cursor_u64(&content);
        header->last_sample_time = cursor_u64(&content);
    }
}

static bool add_attribute_record(Header *header, Cursor body)
{
    Cursor start = body;
    cursor_u32(&start);
    guint32 size = cursor_u32(&start);
    if (!add_attribute(header, cursor_slice(&body, size ? size : PERF_ATTR_SIZE_VER0)))
        return false;
    add_streams(header, header->attributes->len - 1, body);
    return true;
}

static void update_event(Header *header, Cursor body)
{
    constexpr int UPDATE_NAME = 2;
    guint64 kind = cursor_u64(&body);
    guint32 attribute = header_find_attribute(header, cursor_u64(&body));
    if (kind == UPDATE_NAME && attribute != NONE && !header_attribute(header, attribute)->name)
        header_attribute(header, attribute)->name = g_strdup(cursor_string(&body));
}

bool header_add_record(Header *header, guint32 type, guint16 misc, Cursor body)
{
    if (type == RECORD_ATTRIBUTE)
        return add_attribute_record(header, body);
    if (type == RECORD_BUILD_ID)
        add_build_id(header, misc, body);
    if (type == RECORD_EVENT_UPDATE)
        update_event(header, body);
    if (type == RECORD_FEATURE) {
        guint64 feature = cursor_u64(&body);
        add_feature(header, feature, body);
    }
    return true;
}

static bool is_in_file(Input *input, guint64 offset, guint64 size)
{
    return offset <= (guint64)input_size(input) && size <= (guint64)input_size(input) - offset;
}

/* The bytes last until the input is next used. The cursor has failed if they are not all there. */
static Cursor read_section(const Header *header, Input *input, guint64 offset, guint64 size)
{
    size_t available = 0;
    const char *bytes = is_in_file(input, offset, size) && input_seek(input, offset)
                            ? input_peek(input, size, &available)
                            : nullptr;
    bool is_whole = bytes && available >= size;
    return (Cursor){(const guint8 *)bytes, is_whole ? size : 0, 0, header->is_big_endian, !is_whole};
}

static bool read_attributes(Header *header, Input *input, guint64 offset, guint64 size, guint64 entry_size)
{
    guint64 id_bytes = 0;
    if (entry_size <= SECTION_SIZE || !size || !is_in_file(input, offset, size))
        return false;
    for (guint64 i = 0; i < size / entry_size; i++) {
        Cursor entry = read_section(header, input, offset + i * entry_size, entry_size);
        if (!add_attribute(header, cursor_slice(&entry, entry_size - SECTION_SIZE)))
            return false;
        guint64 ids_offset = cursor_u64(&entry), ids_size = cursor_u64(&entry);
        Cursor ids = read_section(header, input, ids_offset, ids_size);
        id_bytes += ids_size;
        if (ids.failed || !is_in_file(input, 0, id_bytes))
            return false;
        add_streams(header, (guint32)i, ids);
    }
    return true;
}

/* A table after the records places each feature that the bitmap has. */
static void read_features(Header *header, Input *input, const guint64 *bitmap)
{
    guint64 place = header->data_offset + header->data_size;
    for (guint feature = 0; feature < FEATURE_COUNT && !header->is_cut; feature++) {
        if (!(bitmap[feature / 64] >> feature % 64 & 1))
            continue;
        Cursor section = read_section(header, input, place, SECTION_SIZE);
        guint64 offset = cursor_u64(&section), size = cursor_u64(&section);
        place += SECTION_SIZE;
        header->is_cut = section.failed || !is_in_file(input, offset, size);
        if (!header->is_cut && (feature <= FEATURE_EVENT_NAMES || feature == FEATURE_SAMPLE_TIMES))
            add_feature(header, feature, read_section(header, input, offset, size));
    }
}

bool header_read(Header *header, Input *input, GError **error)
{
    Cursor start = peek_start(input);
    *header = (Header){.is_big_endian = start.big_endian,
                       .is_pipe = header_is_for_pipe(input),
                       .data_size = G_MAXUINT64,
                       .attributes = g_array_new(false, false, sizeof(Attribute)),
                       .streams = g_array_new(false, false, sizeof(Stream)),
                       .build_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    if (header->is_pipe)
        return input_skip(input, PIPE_HEADER_SIZE);

    cursor_u64(&start);
    guint64 entry_size = cursor_u64(&start), offset = cursor_u64(&start), size = cursor_u64(&start);
    header->data_offset = cursor_u64(&start);
    header->data_size = cursor_u64(&start);
    cursor_take(&start, SECTION_SIZE);
    guint64 bitmap[FEATURE_COUNT / 64];
    for (size_t i = 0; i < G_N_ELEMENTS(bitmap); i++)
        bitmap[i] = cursor_u64(&start);
    if (start.failed || !read_attributes(header, input, offset, size, entry_size) ||
        !is_in_file(input, header->data_offset, 0))
        return fail_at_line(error, input_path(input), 0,
                            "the perf.data header is damaged or cut short, or has over %d events; copy the "
                            "file again, or record again",
                            MOST_EVENTS);

    header->is_folder = bitmap[0] >> FEATURE_FOLDER & 1;
    header->is_cut = !header->data_size || !is_in_file(input, header->data_offset, header->data_size);
    if (header->is_cut)
        header->data_size = G_MAXUINT64;
    read_features(header, input, bitmap);
    return input_seek(input, header->data_offset) || fail_with_errno(error, input_path(input), "seek");
}

void header_clear(Header *header)
{
    if (!header->attributes)
        return;
    for (guint i = 0; i < header->attributes->len; i++)
        g_free(header_attribute(header, i)->name);
    g_array_unref(header->attributes);
    g_array_unref(header->streams);
    index_clear(&header->stream_index);
    g_hash_table_unref(header->build_ids);
    char *texts[] = {header->host, header->release, header->perf_version, header->architecture,
                     header->processor};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
