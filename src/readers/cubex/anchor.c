/* GMarkup streams, and sets no limit on nesting; libxml2 would stop at a call tree 256 deep. */
#include "readers/cubex/anchor.h"

#include "base/error.h"
#include "readers/namesakes.h"

constexpr int MOST_METRICS = 4096;

static const struct {
    const char *paradigm;
    Category category;
} paradigms[] = {
    {"mpi", CATEGORY_MPI},      {"shmem", CATEGORY_MPI},     {"openmp", CATEGORY_OPENMP},
    {"io", CATEGORY_IO},        {"memory", CATEGORY_MEMORY}, {"pthread", CATEGORY_LIBRARY},
    {"cuda", CATEGORY_LIBRARY}, {"hip", CATEGORY_LIBRARY},   {"opencl", CATEGORY_LIBRARY},
};
/* These constructs time the program's own code inside them; the others time the runtime. */
static const char *const openmp_bodies[] = {"!$omp do",
                                            "!$omp for",
                                            "!$omp loop",
                                            "!$omp parallel",
                                            "!$omp workshare",
                                            "!$omp master",
                                            "!$omp masked",
                                            "!$omp section @",
                                            "!$omp task @",
                                            "!$omp single sblock",
                                            "!$omp critical sblock",
                                            "!$omp ordered sblock",
                                            nullptr};

typedef struct {
    const char *name, *paradigm, *file;
    guint32 first, last;
    guint32 function; /* NONE until a node calls it; most are never called */
} Region;

typedef struct {
    guint64 id;
    gint64 rank;
    const char *type;
} Place;

typedef struct {
    Anchor *anchor;
    Builder *builder;
    GHashTable *regions; /* by id */
    Region *region;      /* the last one begun */
    guint32 node;        /* the innermost open one, or NONE */
    guint host_count;
    Place group, location;
    GArray *location_ids; /* guint64, as Anchor.threads until they are put in order */
} Parser;

static const char *attribute(const char **names, const char **values, const char *wanted)
{
    for (size_t i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(names[i], wanted) == 0)
            return values[i];
    }
    return "";
}

static guint32 line_number(const char *text)
{
    gint64 line = g_ascii_strtoll(text, nullptr, 10);
    return line > 0 && line <= G_MAXINT32 ? (guint32)line : 0;
}

static Category category_of_region(const Region *region)
{
    for (const char *const *body = openmp_bodies; *body; body++) {
        if (g_str_has_prefix(region->name, *body))
            return CATEGORY_APPLICATION;
    }
    /* The time between MPI_Init and MPI_Finalize that no instrumented function holds. */
    if (g_str_equal(region->name, "PARALLEL"))
        return CATEGORY_APPLICATION;
    if (g_str_has_prefix(region->name, "!$omp"))
        return CATEGORY_OPENMP;
    for (size_t i = 0; i < G_N_ELEMENTS(paradigms); i++) {
        /* A GPU kernel has its runtime's paradigm, but a place in the source. */
        if (g_str_equal(region->paradigm, paradigms[i].paradigm) && !region->first)
            return paradigms[i].category;
    }
    return CATEGORY_UNSTATED;
}

static guint32 function_of_region(Builder *builder, Region *region)
{
    if (region->function != NONE)
        return region->function;
    /* Without a line, "mod" is a label such as MPI unless it looks like a file. */
    const char *file = region->first || strpbrk(region->file, "./") ? region->file : nullptr;
    region->function =
        namesakes_function_at(builder, builder_module(builder, nullptr), region->name, file, region->first);
    builder_add_range(builder, region->function, file, region->first, region->last);
    profile_function(builder_profile(builder), region->function)->category = category_of_region(region);
    return region->function;
}

static void begin_node(Parser *parser, const char *callee, GError **error)
{
    Region *region = g_hash_table_lookup(parser->regions, callee);
    if (!region) {
        fail(error, "a call names the region '%s', which is not defined", callee);
        return;
    }
    GArray *nodes = parser->anchor->nodes;
    guint32 caller = parser->node == NONE ? NONE : g_array_index(nodes, CubeNode, parser->node).frame;
    CubeNode node = {parser->node,
                     builder_frame(parser->builder, caller, function_of_region(parser->builder, region))};
    parser->node = g_array_append_val(nodes, node)->len - 1;
}

static void begin_element(GMarkupParseContext *, const char *element, const char **names, const char **values,
                          gpointer data, GError **error)
{
    Parser *parser = data;
    const char *id = attribute(names, values, "id");
    if (g_str_equal(element, "cnode")) {
        begin_node(parser, attribute(names, values, "calleeId"), error);
    } else if (g_str_equal(element, "region")) {
        parser->region = g_new(Region, 1);
        *parser->region =
            (Region){"",
                     "",
                     g_string_chunk_insert_const(parser->anchor->strings, attribute(names, values, "mod")),
                     line_number(attribute(names, values, "begin")),
                     line_number(attribute(names, values, "end")),
                     NONE};
        g_hash_table_insert(parser->regions, g_string_chunk_insert(parser->anchor->strings, id),
                            parser->region);
    } else if (g_str_equal(element, "metric")) {
        const char *type = attribute(names, values, "type");
        CubeMetric metric = {g_ascii_strtoull(id, nullptr, 10), "", "", "", g_str_equal(type, "INCLUSIVE"),
                             strstr(type, "DERIVED") != nullptr};
        if (g_array_append_val(parser->anchor->metrics, metric)->len > MOST_METRICS)
            fail(error, "there are over %d metrics, which is the limit", MOST_METRICS);
    } else if (g_str_equal(element, "systemtreenode") || g_str_equal(element, "node")) {
        parser->host_count++;
    } else if (g_str_equal(element, "locationgroup") || g_str_equal(element, "process")) {
        parser->group = (Place){.type = ""};
    } else if (g_str_equal(element, "location") || g_str_equal(element, "thread")) {
        parser->location = (Place){.id = g_ascii_strtoull(id, nullptr, 10), .type = ""};
    } else if (g_str_equal(element, "attr") && g_str_equal(attribute(names, values, "key"), "Creator")) {
        builder_add_fact(parser->builder, "profiler", attribute(names, values, "value"));
    }
}

static void add_location(Parser *parser)
{
    const Place *location = &parser->location;
    bool is_gpu = g_str_equal(location->type, "gpu") || g_str_has_prefix(location->type, "accelerator");
    guint32 thread = NONE;
    if (!g_str_equal(location->type, "metric")) {
        /* A device is a group of its own, whose rank may also be a process's. */
        bool is_device = g_str_equal(parser->group.type, "accelerator");
        g_autofree char *host = g_strdup_printf("%u", parser->host_count);
        thread = builder_thread(parser->builder, host, parser->group.rank,
                                is_device ? (gint64)location->id : location->rank);
        profile_thread(builder_profile(parser->builder), thread)->is_gpu = is_gpu;
    }
    g_array_append_val(parser->anchor->threads, thread);
    g_array_append_val(parser->location_ids, location->id);
}

static void end_element(GMarkupParseContext *, const char *element, gpointer data, GError **)
{
    Parser *parser = data;
    if (g_str_equal(element, "cnode"))
        parser->node = g_array_index(parser->anchor->nodes, CubeNode, parser->node).parent;
    else if (g_str_equal(element, "location") || g_str_equal(element, "thread"))
        add_location(parser);
}

/* Where the text of <parent><element> goes, or nullptr. */
static const char **field_for(Parser *parser, const char *parent, const char *element)
{
    GArray *metrics = parser->anchor->metrics;
    if (g_str_equal(parent, "metric")) {
        CubeMetric *metric = &g_array_index(metrics, CubeMetric, metrics->len - 1);
        return g_str_equal(element, "uniq_name") ? &metric->name
               : g_str_equal(element, "dtype")   ? &metric->type
               : g_str_equal(element, "uom")     ? &metric->unit
                                                 : nullptr;
    }
    if (g_str_equal(parent, "region"))
        return g_str_equal(element, "name")       ? &parser->region->name
               : g_str_equal(element, "paradigm") ? &parser->region->paradigm
                                                  : nullptr;
    if (g_str_equal(element, "type"))
        return g_str_equal(parent, "location") ? &parser->location.type : &parser->group.type;
    return nullptr;
}

static void read_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **)
{
    Parser *parser = data;
    const GSList *open = g_markup_parse_context_get_element_stack(context);
    if (!open || !open->next)
        return;
    const char *element = open->data, *parent = open->next->data;
    const char **field = field_for(parser, parent, element);
    if (!field && !g_str_equal(element, "rank"))
        return;
    const char *copy = g_strstrip(g_string_chunk_insert_len(parser->anchor->strings, text, (gssize)length));
    if (field)
        *field = copy;
    else if (g_str_equal(parent, "location") || g_str_equal(parent, "thread"))
        parser->location.rank = g_ascii_strtoll(copy, nullptr, 10);
    else
        parser->group.rank = g_ascii_strtoll(copy, nullptr, 10);
}

/* The data has a value for each location, in the order of their ids. */
static bool order_threads(Parser *parser, GError **error)
{
    GArray *threads = parser->anchor->threads;
    g_autofree guint32 *listed = g_new(guint32, threads->len);
    g_autofree bool *is_seen = g_new0(bool, threads->len);
    for (guint i = 0; i < threads->len; i++)
        listed[i] = g_array_index(threads, guint32, i);
    for (guint i = 0; i < threads->len; i++) {
        guint64 id = g_array_index(parser->location_ids, guint64, i);
        if (id >= threads->len || is_seen[id])
            return fail(error, "the locations are not numbered from 0 to %u", threads->len - 1);
        is_seen[id] = true;
        g_array_index(threads, guint32, id) = listed[i];
    }
    return (threads->len && parser->anchor->nodes->len) || fail(error, "it has no locations or no call tree");
}

Anchor *anchor_read(Builder *builder, const char *path, const char *text, size_t size, GError **error)
{
    g_autoptr(Anchor) anchor = g_new(Anchor, 1);
    *anchor =
        (Anchor){g_array_new(false, false, sizeof(CubeMetric)), g_array_new(false, false, sizeof(CubeNode)),
                 g_array_new(false, false, sizeof(guint32)), g_string_chunk_new(16 << 10)};
    g_autoptr(GHashTable) regions = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, g_free);
    g_autoptr(GArray) location_ids = g_array_new(false, false, sizeof(guint64));
    Parser parser = {anchor, builder, regions, .node = NONE, .group.type = "", .location_ids = location_ids};
    static const GMarkupParser callbacks = {begin_element, end_element, read_text, nullptr, nullptr};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(
        &callbacks, G_MARKUP_TREAT_CDATA_AS_TEXT | G_MARKUP_PREFIX_ERROR_POSITION, &parser, nullptr);
    g_autoptr(GError) cause = nullptr;
    if (g_markup_parse_context_parse(context, text, (gssize)size, &cause) &&
        g_markup_parse_context_end_parse(context, &cause) && order_threads(&parser, &cause))
        return g_steal_pointer(&anchor);
    fail_at_line(error, path, 0, "anchor.xml is damaged (%s); copy the file again", cause->message);
    return nullptr;
}

void anchor_free(Anchor *anchor)
{
    if (!anchor)
        return;
    g_array_unref(anchor->metrics);
    g_array_unref(anchor->nodes);
    g_array_unref(anchor->threads);
    g_string_chunk_free(anchor->strings);
    g_free(anchor);
}
