/* Score-P's and Scalasca's .cubex: a tar of anchor.xml, and of an index and a data file for each metric. */
#include "readers/cubex/anchor.h"

#include "base/cursor.h"
#include "base/error.h"
#include "base/lists.h"
#include "readers/units.h"

#include <zlib.h>

constexpr int TAR_BLOCK = 512;
constexpr int TAR_NAME_SIZE = 100;
constexpr int TAR_SIZE_AT = 124;
constexpr int TAR_SIZE_SIZE = 12;
constexpr int TAR_MAGIC_AT = 257;
constexpr int LARGEST_MEMBER = 1000 << 20;
constexpr int LARGEST_ZLIB_RATIO = 1100;
constexpr int INDEX_IS_DENSE = 0;

#define ANCHOR_NAME "anchor.xml"
#define EXPERIMENT_PROFILE "profile.cubex"

typedef enum { VALUE_REAL, VALUE_INTEGER } ValueKind;

/* The types that add up. Minima, maxima, rates and histograms do not. */
static const struct {
    const char *name;
    ValueKind kind;
} value_types[] = {{"DOUBLE", VALUE_REAL},
                   {"FLOAT", VALUE_REAL},
                   {"INTEGER", VALUE_INTEGER},
                   {"INT64", VALUE_INTEGER},
                   {"UINT64", VALUE_INTEGER}};
static const char *const flop_counters[] = {"PAPI_FP_OPS", "PAPI_DP_OPS", nullptr};

typedef struct {
    guint64 offset, size;
} Member;

typedef struct {
    Builder *builder;
    Input *input;
    GHashTable *members; /* by name */
    const Anchor *anchor;
    guint32 *inclusive_order; /* the node at each position of an inclusive metric */
} Cube;

/* One metric's values: a row for each listed node, and in it 8 bytes for each location. */
typedef struct {
    guint32 *nodes, count;
    bool big_endian;
    const guint8 *values;
} Rows;

static bool fail_in(const Cube *cube, guint64 offset, const char *fault, GError **error)
{
    return fail_at_offset(error, input_path(cube->input), offset, "%s; copy the file again", fault);
}

/* Checksums are not verified: some versions of Score-P write wrong ones. */
static bool list_members(Cube *cube, GError **error)
{
    for (guint64 offset = 0;;) {
        size_t available = 0;
        const char *header =
            input_seek(cube->input, offset) ? input_peek(cube->input, TAR_BLOCK, &available) : "";
        if (available < TAR_BLOCK)
            return fail_in(cube, (guint64)input_size(cube->input), "the archive is cut short", error);
        if (!*header)
            return true;
        g_autofree char *digits = g_strstrip(g_strndup(header + TAR_SIZE_AT, TAR_SIZE_SIZE));
        Member *member = g_new(Member, 1);
        *member = (Member){offset + TAR_BLOCK, 0};
        size_t skipped = g_str_has_prefix(header, "./") ? 2 : 0;
        g_hash_table_insert(cube->members, g_strndup(header + skipped, TAR_NAME_SIZE - skipped), member);
        if (!g_ascii_string_to_unsigned(digits, 8, 0, G_MAXINT64, &member->size, nullptr))
            return fail_in(cube, offset, "the archive's header is damaged", error);
        offset = member->offset + (member->size + TAR_BLOCK - 1) / TAR_BLOCK * TAR_BLOCK;
    }
}

/* The bytes last until the next member is read. */
static bool read_member(const Cube *cube, const Member *member, Cursor *bytes, GError **error)
{
    if (member->size > LARGEST_MEMBER)
        return fail_at_offset(
            error, input_path(cube->input), member->offset,
            "a metric takes over 1,000 MiB, which is the limit; shrink the profile with cube_cut");
    size_t available = 0;
    input_seek(cube->input, member->offset);
    *bytes = cursor_over(input_peek(cube->input, member->size, &available), member->size);
    return available >= member->size || fail_in(cube, member->offset, "the archive is cut short", error);
}

static Anchor *read_anchor(const Cube *cube, GError **error)
{
    const Member *member = g_hash_table_lookup(cube->members, ANCHOR_NAME);
    Cursor bytes = {};
    if (!member) {
        fail_at_line(error, input_path(cube->input), 0,
                     "this archive has no anchor.xml, so it is no whole .cubex");
        return nullptr;
    }
    if (!read_member(cube, member, &bytes, error))
        return nullptr;
    g_autoptr(Input) unpacked = input_from_memory(input_path(cube->input), bytes.data, bytes.size);
    size_t size = 0;
    const char *text = input_rest(unpacked, &size, error);
    return text ? anchor_read(cube->builder, input_path(cube->input), text, size, error) : nullptr;
}

/* Each root is numbered, then all children of each of its nodes, taking the nodes in the document's order. */
static guint32 *order_for_inclusive(const GArray *nodes)
{
    g_autofree guint32 *parents = g_new(guint32, nodes->len);
    for (guint node = 0; node < nodes->len; node++)
        parents[node] = g_array_index(nodes, CubeNode, node).parent;
    Lists children = lists_by_key(parents, nodes->len, nodes->len);
    guint32 *order = g_new0(guint32, nodes->len), count = 0;
    for (guint node = 0; node < nodes->len; node++) {
        if (parents[node] == NONE)
            order[count++] = node;
        for (guint32 i = children.starts[node]; i < children.starts[node + 1]; i++)
            order[count++] = children.values[i];
    }
    lists_clear(&children);
    return order;
}

static bool take_magic(Cursor *bytes, const char *magic)
{
    size_t length = strlen(magic);
    return cursor_left(bytes) >= length && memcmp(bytes->data + bytes->position, magic, length) == 0 &&
           cursor_take(bytes, length);
}

static bool read_index(const Cube *cube, const CubeMetric *metric, Cursor index, Rows *rows)
{
    guint32 node_count = cube->anchor->nodes->len;
    if (!take_magic(&index, "CUBEX.INDEX"))
        return false;
    rows->big_endian = index.big_endian = cursor_u32(&index) != 1;
    cursor_u16(&index);
    bool is_dense = cursor_u8(&index) == INDEX_IS_DENSE;
    rows->count = is_dense ? node_count : cursor_u32(&index);
    if (rows->count > node_count)
        return false;
    rows->nodes = g_new(guint32, rows->count);
    for (guint32 row = 0; row < rows->count; row++) {
        guint32 position = is_dense ? row : cursor_u32(&index);
        if (position >= node_count)
            return false;
        rows->nodes[row] = metric->is_inclusive ? cube->inclusive_order[position] : position;
    }
    return !index.failed;
}

/* A table of blocks, then a zlib stream for each. nullptr unless they give exactly `size` bytes. */
static guint8 *unpack_rows(Cursor data, guint64 size)
{
    guint64 block_count = cursor_u64(&data), filled = 0;
    if (block_count > cursor_left(&data) / 24 || size > LARGEST_MEMBER ||
        size / LARGEST_ZLIB_RATIO > data.size)
        return nullptr;
    Cursor table = cursor_slice(&data, 24 * block_count);
    g_autofree guint8 *plain = g_malloc(size + 1);
    while (cursor_take(&table, 16)) {
        Cursor block = cursor_slice(&data, cursor_u64(&table));
        uLongf room = size - filled;
        if (block.failed || (block.size && uncompress(plain + filled, &room, block.data, block.size) != Z_OK))
            return nullptr;
        filled += block.size ? room : 0;
    }
    return filled == size ? g_steal_pointer(&plain) : nullptr;
}

static bool add_costs(const Cube *cube, const CubeMetric *metric, ValueKind kind, const Rows *rows,
                      guint32 event)
{
    const GArray *nodes = cube->anchor->nodes, *threads = cube->anchor->threads;
    g_autofree double *stored = g_new0(double, nodes->len), *own = g_new0(double, nodes->len);
    for (guint location = 0; location < threads->len; location++) {
        for (guint32 row = 0; row < rows->count; row++) {
            Cursor bytes = cursor_over(rows->values + 8 * ((size_t)row * threads->len + location), 8);
            bytes.big_endian = rows->big_endian;
            double value = kind == VALUE_REAL ? cursor_f64(&bytes) : (double)(gint64)cursor_u64(&bytes);
            if (!(fabs(value) < 1e100))
                return false;
            stored[rows->nodes[row]] = own[rows->nodes[row]] = value;
        }
        for (guint32 row = 0; metric->is_inclusive && row < rows->count; row++) {
            guint32 node = rows->nodes[row], parent = g_array_index(nodes, CubeNode, node).parent;
            /* A thread may have no value for the calls above the place where it was started. */
            if (parent != NONE && stored[parent] != 0)
                own[parent] -= stored[node];
        }
        guint32 thread = g_array_index(threads, guint32, location);
        for (guint32 row = 0; thread != NONE && row < rows->count; row++) {
            guint32 node = rows->nodes[row];
            /* What a subtraction leaves of equal times is rounding. */
            if (fabs(own[node]) > 1e-13 * fabs(stored[node]))
                builder_add_stack(cube->builder, event, thread, g_array_index(nodes, CubeNode, node).frame,
                                  own[node]);
        }
    }
    return true;
}

static bool read_values(const Cube *cube, const CubeMetric *metric, ValueKind kind, Cursor data, Rows *rows)
{
    guint64 size = (guint64)rows->count * cube->anchor->threads->len * 8;
    data.big_endian = rows->big_endian;
    g_autofree guint8 *unpacked = take_magic(&data, "ZCUBEX.DATA") ? unpack_rows(data, size) : nullptr;
    rows->values = unpacked                                                        ? unpacked
                   : take_magic(&data, "CUBEX.DATA") && cursor_left(&data) == size ? cursor_take(&data, size)
                                                                                   : nullptr;
    if (!rows->values || !size)
        return rows->values != nullptr;
    guint32 event = builder_event(cube->builder, unit_event(metric->name, metric->unit));
    if (g_str_equal(metric->name, "time"))
        builder_profile(cube->builder)->default_event = event;
    if (!add_costs(cube, metric, kind, rows, event))
        return false;
    if (!g_strv_contains(flop_counters, metric->name) ||
        profile_find_event(builder_profile(cube->builder), FLOPS_EVENT) != NONE)
        return true;
    return add_costs(cube, metric, kind, rows,
                     builder_event(cube->builder, unit_event(FLOPS_EVENT, nullptr)));
}

static bool read_metric(const Cube *cube, const CubeMetric *metric, ValueKind kind, GError **error)
{
    g_autofree char *index_name = g_strdup_printf("%" G_GUINT64_FORMAT ".index", metric->id);
    g_autofree char *data_name = g_strdup_printf("%" G_GUINT64_FORMAT ".data", metric->id);
    const Member *index = g_hash_table_lookup(cube->members, index_name);
    const Member *data = g_hash_table_lookup(cube->members, data_name);
    if (!index || !data)
        return (!index && !data) ||
               fail_in(cube, (index ? index : data)->offset, "a metric lacks its index or its data", error);
    Rows rows = {};
    Cursor bytes = {};
    bool is_read = read_member(cube, index, &bytes, error) &&
                   (read_index(cube, metric, bytes, &rows) ||
                    fail_in(cube, index->offset, "a metric's index is damaged", error)) &&
                   read_member(cube, data, &bytes, error) &&
                   (read_values(cube, metric, kind, bytes, &rows) ||
                    fail_in(cube, data->offset, "a metric's data is damaged", error));
    g_free(rows.nodes);
    /* So that a metric which is listed twice is not added twice. */
    g_hash_table_remove(cube->members, index_name);
    g_hash_table_remove(cube->members, data_name);
    return is_read;
}

static bool is_wanted(const Cube *cube, const CubeMetric *metric, const LoadOptions *options)
{
    return options->needs & NEED_ALL_EVENTS || options->metric ||
           g_strv_contains(flop_counters, metric->name) ||
           builder_profile(cube->builder)->default_event == NONE;
}

static bool read_metrics(Cube *cube, const LoadOptions *options, GError **error)
{
    for (guint i = 0; i < cube->anchor->metrics->len; i++) {
        const CubeMetric *metric = &g_array_index(cube->anchor->metrics, CubeMetric, i);
        if (metric->is_derived && g_str_equal(metric->name, "time"))
            builder_add_notice(cube->builder,
                               "This file was post-processed, and holds only the parts of the time. For the "
                               "whole time, give the profile.cubex that Score-P wrote.");
        for (size_t type = 0; type < G_N_ELEMENTS(value_types); type++) {
            if (g_ascii_strcasecmp(metric->type, value_types[type].name) == 0 &&
                is_wanted(cube, metric, options) && !read_metric(cube, metric, value_types[type].kind, error))
                return false;
        }
    }
    return true;
}

static bool load_file(Load *load, Input *input, GError **error)
{
    /* The anchor comes last, so a packed archive or a pipe is held in memory. */
    size_t size = 0;
    bool can_seek = input_size(input) >= 0;
    const char *whole = can_seek ? "" : input_rest(input, &size, error);
    if (!whole)
        return false;
    g_autoptr(Input) copy = can_seek ? nullptr : input_from_memory(input_path(input), whole, size);
    g_autoptr(GHashTable) members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Cube cube = {.builder = load_begin_profile(load), .input = copy ? copy : input, .members = members};
    g_autoptr(Anchor) anchor = list_members(&cube, error) ? read_anchor(&cube, error) : nullptr;
    if (!anchor)
        return false;
    g_autofree guint32 *inclusive_order = order_for_inclusive(anchor->nodes);
    cube.anchor = anchor;
    cube.inclusive_order = inclusive_order;
    builder_profile(cube.builder)->has_ranks = true;
    return read_metrics(&cube, load->options, error);
}

static bool probe_file(const char *head, size_t size)
{
    if (size < TAR_BLOCK || memcmp(head + TAR_MAGIC_AT, "ustar", 5) != 0)
        return false;
    /* Either of these two can fill all that a probe sees. */
    return g_str_has_suffix(head, ANCHOR_NAME) || g_str_has_suffix(head, "remapping.spec") ||
           memmem(head, size, "CUBEX.", 6);
}

static bool probe_folder(const char *path)
{
    g_autofree char *file = g_build_filename(path, EXPERIMENT_PROFILE, nullptr);
    return g_file_test(file, G_FILE_TEST_IS_REGULAR);
}

static bool load_folder(Load *load, const char *path, GError **error)
{
    g_autofree char *file = g_build_filename(path, EXPERIMENT_PROFILE, nullptr);
    g_autoptr(Input) input = load_open(load, file, error);
    return input && load_file(load, input, error);
}

const Reader cubex_reader = {"Score-P", probe_file, load_file, probe_folder, load_folder};
