#include "readers/hpctoolkit/meta.h"

#include "base/error.h"
#include "readers/namesakes.h"
#include "readers/units.h"

constexpr int SECTION_IDENTIFIERS = 1;
constexpr int SECTION_METRICS = 2;
constexpr int SECTION_CONTEXTS = 3;
constexpr int SCOPE_TYPE_EXECUTION = 2;
constexpr int SCOPE_TYPE_FUNCTION = 3;
constexpr int HAS_FUNCTION = 1;
constexpr int HAS_SOURCE = 2;
constexpr int HAS_POINT = 4;
constexpr int RELATION_NESTED = 0;
constexpr int KIND_LINE = 2;
constexpr int CONTEXT_HEAD_SIZE = 32;
constexpr int MOST_METRICS = 4096;

typedef struct {
    Meta *meta;
    Builder *builder;
    const LoadOptions *options;
    Cursor file;
    bool is_damaged;
    guint64 damage_offset;
    GHashTable *function_at; /* by offset, plus one */
} MetaParser;

/* Contexts that are yet to be read: the children of one. */
typedef struct {
    guint64 offset, size;
    guint32 frame;
} Children;

bool database_check_file(const char *path, const char *name, Cursor head, Cursor footer, guint64 size,
                         GError **error)
{
    g_autofree char *magic = g_strconcat("HPCTOOLKIT", name, nullptr),
                    *ending = g_strconcat("_", name, ".db", nullptr);
    const guint8 *start = cursor_take(&head, DATABASE_MAGIC_SIZE),
                 *end = cursor_take(&footer, DATABASE_FOOTER_SIZE);
    if (!start || memcmp(start, magic, DATABASE_MAGIC_SIZE) != 0)
        return fail_at_offset(error, path, 0, "this is not the file that hpcprof wrote; run hpcprof again");
    guint version = cursor_u8(&head);
    if (!end || memcmp(end, ending, DATABASE_FOOTER_SIZE) != 0)
        return fail_at_offset(error, path, size, "the file is cut short; copy it again");
    return version == 4 || fail_at_offset(error, path, DATABASE_MAGIC_SIZE,
                                          "the database has version %u; only 4 can be read", version);
}

static void note_damage(MetaParser *parser, guint64 offset)
{
    if (!parser->is_damaged)
        parser->damage_offset = MIN(offset, parser->file.size);
    parser->is_damaged = true;
}

/* The `size` bytes at `offset`. Past the file's end they read as zeros, and the file is damaged. */
static Cursor record_at(MetaParser *parser, guint64 offset, guint64 size)
{
    Cursor file = parser->file;
    cursor_seek(&file, offset);
    Cursor record = cursor_slice(&file, size);
    if (record.failed)
        note_damage(parser, offset);
    return record;
}

static guint64 pointer_at(MetaParser *parser, guint64 offset)
{
    Cursor record = record_at(parser, offset, 8);
    return cursor_u64(&record);
}

/* nullptr for a null pointer. The footer has no NUL, but the input puts one after it. */
static const char *string_at(MetaParser *parser, guint64 offset)
{
    return offset ? (const char *)record_at(parser, offset, 1).data : nullptr;
}

/* Of a module or a source file. */
static const char *path_at(MetaParser *parser, guint64 offset)
{
    return offset ? string_at(parser, pointer_at(parser, offset + 8)) : nullptr;
}

static Cursor section(MetaParser *parser, guint number, guint64 size)
{
    return record_at(parser, pointer_at(parser, DATABASE_SECTIONS_AT + 16 * number + 8), size);
}

static void read_identifier_kinds(MetaParser *parser)
{
    Cursor header = section(parser, SECTION_IDENTIFIERS, 9);
    guint64 names = cursor_u64(&header);
    for (guint i = 0, count = cursor_u8(&header); i < count; i++) {
        const char *name = string_at(parser, pointer_at(parser, names + 8 * i));
        g_ptr_array_add(parser->meta->identifier_kinds, g_strndup(name ? name : "", 64));
    }
}

static void read_metric(MetaParser *parser, Cursor metric, guint instance_stride)
{
    const char *heading = string_at(parser, cursor_u64(&metric));
    g_autofree char *name = g_strndup(heading ? heading : "", 256);
    guint64 instances = cursor_u64(&metric);
    cursor_u64(&metric);
    EventKind kind = unit_event_of_heading(name, nullptr);
    /* Metrics that differ only in their unit keep it in their name. */
    if (heading && profile_find_event(builder_profile(parser->builder), kind.name) != NONE)
        kind.name = heading;
    guint32 event = builder_event(parser->builder, kind);
    for (guint i = 0, count = cursor_u16(&metric); i < MIN(count, G_MAXUINT8); i++) {
        Cursor instance = record_at(parser, instances + i * instance_stride, 10);
        Cursor scope = record_at(parser, cursor_u64(&instance) + 8, 1);
        guint type = cursor_u8(&scope), id = cursor_u16(&instance);
        if (id >= parser->meta->metrics->len)
            g_array_set_size(parser->meta->metrics, id + 1);
        g_array_index(parser->meta->metrics, MetaMetric, id) =
            (MetaMetric){event, type == SCOPE_TYPE_FUNCTION    ? SCOPE_OWN
                                : type == SCOPE_TYPE_EXECUTION ? SCOPE_INCLUSIVE
                                                               : SCOPE_OTHER};
    }
}

static void read_metrics(MetaParser *parser)
{
    Cursor header = section(parser, SECTION_METRICS, 14);
    guint64 metrics = cursor_u64(&header);
    guint32 count = cursor_u32(&header);
    guint stride = cursor_u8(&header), instance_stride = cursor_u8(&header);
    if (count > MOST_METRICS)
        note_damage(parser, metrics);
    for (guint32 i = 0; i < count && !parser->is_damaged; i++)
        read_metric(parser, record_at(parser, metrics + i * stride, 26), instance_stride);
}

static guint32 module_at(MetaParser *parser, guint64 offset)
{
    const char *path = path_at(parser, offset);
    return builder_module(parser->builder, path ? path : "[unknown]");
}

/* Without debug information, the source file is named after the module: "[libm.so.6]". */
static const char *source_at(MetaParser *parser, guint64 offset)
{
    const char *path = path_at(parser, offset);
    return !path || !*path || g_str_has_suffix(path, "]") || strstr(path, "<unknown") ? nullptr : path;
}

static guint32 read_function(MetaParser *parser, guint64 offset)
{
    gpointer known = g_hash_table_lookup(parser->function_at, GSIZE_TO_POINTER(offset));
    if (known)
        return GPOINTER_TO_UINT(known) - 1;
    Cursor record = record_at(parser, offset, 36);
    g_autofree char *name = g_strdup(string_at(parser, cursor_u64(&record)));
    guint32 module = module_at(parser, cursor_u64(&record));
    cursor_u64(&record);
    const char *file = source_at(parser, cursor_u64(&record));
    Module *holder = profile_module(builder_profile(parser->builder), module);
    g_autofree char *module_suffix = g_strdup_printf(" [%s]", holder->name);
    if (name && g_str_has_suffix(name, module_suffix))
        name[strlen(name) - strlen(module_suffix)] = '\0';
    if (name && g_str_has_prefix(name, "<unknown procedure>"))
        *name = '\0';
    holder->is_main |= g_strcmp0(name, "main") == 0;
    guint32 function = namesakes_function_at(parser->builder, module, name, file, cursor_u32(&record));
    g_hash_table_insert(parser->function_at, GSIZE_TO_POINTER(offset), GUINT_TO_POINTER(function + 1));
    return function;
}

static void add_context(MetaParser *parser, guint32 id, MetaContext context)
{
    guint count = g_array_append_val(parser->meta->contexts, context)->len;
    if (!g_hash_table_insert(parser->meta->context_of_id, GUINT_TO_POINTER(id), GUINT_TO_POINTER(count)))
        note_damage(parser, 0);
}

/* Reads the first of the siblings, and returns its children. An inlined call is a frame of its own. */
static Children read_context(MetaParser *parser, Children *siblings)
{
    Cursor head = record_at(parser, siblings->offset, CONTEXT_HEAD_SIZE);
    Children children = {.size = cursor_u64(&head), .frame = siblings->frame};
    children.offset = cursor_u64(&head);
    guint32 id = cursor_u32(&head);
    guint flags = cursor_u8(&head), relation = cursor_u8(&head), kind = cursor_u8(&head);
    guint64 size = CONTEXT_HEAD_SIZE + 8 * cursor_u8(&head);
    Cursor words = record_at(parser, siblings->offset + CONTEXT_HEAD_SIZE, size - CONTEXT_HEAD_SIZE);
    guint64 function_offset = flags & HAS_FUNCTION ? cursor_u64(&words) : 0;
    const char *file = flags & HAS_SOURCE ? source_at(parser, cursor_u64(&words)) : nullptr;
    guint32 line = flags & HAS_SOURCE ? (guint32)cursor_u64(&words) : 0;
    guint64 module_offset = flags & HAS_POINT ? cursor_u64(&words) : 0;
    if (words.failed || size > siblings->size)
        note_damage(parser, siblings->offset);
    siblings->offset += size;
    siblings->size -= size;

    MetaContext context = {NONE, NONE};
    Builder *builder = parser->builder;
    if (relation != RELATION_NESTED) {
        guint32 function =
            function_offset ? read_function(parser, function_offset)
                            : builder_function(builder, module_at(parser, module_offset), nullptr, nullptr);
        context.frame = children.frame = builder_frame(builder, siblings->frame, function);
    }
    if (kind == KIND_LINE && file && line && children.frame != NONE) {
        guint32 function = profile_frame(builder_profile(builder), children.frame)->function;
        if (parser->options->needs & NEED_SOURCE)
            builder_add_range(builder, function, file, line, line);
        if (parser->options->needs & NEED_LINES)
            context.site = builder_site(builder, (Site){builder_text(builder, file), line, function, NONE});
    }
    add_context(parser, id, context);
    return children;
}

/* Ids are unique, so a loop in the tree ends as damage. */
static void read_contexts(MetaParser *parser)
{
    Cursor header = section(parser, SECTION_CONTEXTS, 11);
    guint64 entries = cursor_u64(&header);
    guint count = cursor_u16(&header), stride = cursor_u8(&header);
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Children));
    for (guint i = 0; i < count; i++) {
        Cursor entry = record_at(parser, entries + i * stride, 16);
        Children children = {.size = cursor_u64(&entry), .frame = NONE};
        children.offset = cursor_u64(&entry);
        g_array_append_val(pending, children);
    }
    while (pending->len && !parser->is_damaged) {
        Children *siblings = &g_array_index(pending, Children, pending->len - 1);
        if (!siblings->size) {
            g_array_set_size(pending, pending->len - 1);
            continue;
        }
        Children children = read_context(parser, siblings);
        g_array_append_val(pending, children);
    }
}

Meta *meta_read(Builder *builder, Input *input, const LoadOptions *options, GError **error)
{
    size_t size = 0;
    const char *data = input_rest(input, &size, error);
    size_t footer_size = MIN(size, DATABASE_FOOTER_SIZE);
    if (!data || !database_check_file(input_path(input), "meta", cursor_over(data, size),
                                      cursor_over(data + size - footer_size, footer_size), size, error))
        return nullptr;
    g_autoptr(Meta) meta = g_new(Meta, 1);
    *meta =
        (Meta){g_array_new(false, true, sizeof(MetaMetric)), g_array_new(false, false, sizeof(MetaContext)),
               g_hash_table_new(nullptr, nullptr), g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GHashTable) function_at = g_hash_table_new(nullptr, nullptr);
    MetaParser parser = {meta, builder, options, cursor_over(data, size), .function_at = function_at};
    read_identifier_kinds(&parser);
    read_metrics(&parser);
    read_contexts(&parser);
    if (!parser.is_damaged)
        return g_steal_pointer(&meta);
    fail_at_offset(error, input_path(input), parser.damage_offset, "the file is damaged; copy it again");
    return nullptr;
}

void meta_free(Meta *meta)
{
    if (!meta)
        return;
    g_array_unref(meta->metrics);
    g_array_unref(meta->contexts);
    g_hash_table_unref(meta->context_of_id);
    g_ptr_array_unref(meta->identifier_kinds);
    g_free(meta);
}
