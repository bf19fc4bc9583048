/* Turns Caliper's records into a profile. Its regions, or the functions of a sampled call path, are the
 * functions. */
#include "readers/caliper/dataset.h"

#include "base/error.h"

#define OUTSIDE_REGIONS "[outside any region]"
#define UNKNOWN_TEXT "UNKNOWN"

/* Of nested regions that have no record. */
constexpr int LONGEST_GAP = 64;

/* The run's other metadata may hold logins, hosts and arguments. */
static const struct {
    const char *global, *key;
} facts[] = {
    {"cali.caliper.version", "Caliper"},
    {"compiler", "compiler"},
    {"Compiler Name", "compiler"},
    {"Compiler Version", "compiler version"},
    {"Compiler Flags", "flags"},
    {"compilerversion", "compiler version"},
    {"compiler_version", "compiler version"},
    {"compiler_flags", "flags"},
    {"mpi", "MPI"},
    {"mpi_library_vendor", "MPI"},
    {"version", "version"},
    {"problem_size", "problem size"},
    {"iterations", "iterations"},
};

/* Where a record's cost goes. */
typedef struct {
    guint32 thread, frame, site;
} Place;

typedef struct {
    const Dataset *dataset;
    Builder *builder;
    GHashTable *module_of_name; /* only a sampled address has a module; its function keeps it as a caller */
    guint32 *frame_of_node;
    Place *places; /* by record */
    double ranks;  /* 0 where unknown */
} Costs;

static const char *text_in_role(const Costs *costs, const Record *record, Role role)
{
    return record->nodes[role] == NONE ? nullptr : dataset_node(costs->dataset, record->nodes[role])->text;
}

static const char *known(const char *text)
{
    return g_strcmp0(text, UNKNOWN_TEXT) == 0 ? nullptr : text;
}

static double global_number(const Dataset *dataset, const char *name, const char *other_name)
{
    const char *text = g_hash_table_lookup(dataset->globals, name);
    text = text ? text : g_hash_table_lookup(dataset->globals, other_name);
    double number = ABSENT;
    return text && number_parse(text, &number) && number >= 0 && number <= G_MAXINT32 ? number : ABSENT;
}

static guint32 function_of(Costs *costs, const char *name, const char *module)
{
    module = module ? module : g_hash_table_lookup(costs->module_of_name, name);
    if (g_hash_table_size(costs->module_of_name) && !known(module))
        module = "[unknown]";
    guint32 position = builder_module(costs->builder, module);
    profile_module(builder_profile(costs->builder), position)->is_main |=
        known(module) && *module != '[' && g_str_equal(name, "main");
    return builder_function(costs->builder, position, known(name), nullptr);
}

static const char *sampled_name(const Costs *costs, const Record *record)
{
    return text_in_role(costs, record,
                        record->nodes[ROLE_CALL_PATH] != NONE ? ROLE_CALL_PATH : ROLE_FUNCTION);
}

static guint32 frame_above(const Costs *costs, guint32 node, Role role)
{
    guint32 parent = dataset_node(costs->dataset, node)->parent;
    guint32 above = parent == NONE ? NONE : dataset_node(costs->dataset, parent)->nearest[role];
    return above == NONE ? NONE : costs->frame_of_node[above];
}

static void make_frames(Costs *costs)
{
    const Dataset *dataset = costs->dataset;
    for (guint i = 0; i < dataset->records->len; i++) {
        const Record *record = &g_array_index(dataset->records, Record, i);
        const char *name = sampled_name(costs, record), *module = text_in_role(costs, record, ROLE_MODULE);
        if (name && module)
            g_hash_table_insert(costs->module_of_name, (char *)name, known(name) ? (char *)module : nullptr);
    }
    for (guint32 i = 0; i < dataset->nodes->len; i++) {
        const Node *node = dataset_node(dataset, i);
        const Attribute *attribute = dataset_attribute(dataset, node->attribute);
        if (attribute->role != ROLE_REGION && attribute->role != ROLE_CALL_PATH)
            continue;
        guint32 function = function_of(costs, node->text, nullptr);
        if (g_str_equal(attribute->name, "mpi.function"))
            profile_function(builder_profile(costs->builder), function)->category = CATEGORY_MPI;
        costs->frame_of_node[i] =
            builder_frame(costs->builder, frame_above(costs, i, attribute->role), function);
    }
}

static guint32 frame_of(Costs *costs, const Record *record)
{
    guint32 region = record->nodes[ROLE_REGION], call = record->nodes[ROLE_CALL_PATH];
    guint32 frame = call != NONE     ? frame_above(costs, call, ROLE_CALL_PATH)
                    : region != NONE ? costs->frame_of_node[region]
                                     : NONE;
    const char *name = sampled_name(costs, record);
    if (!name && frame != NONE)
        return frame;
    return builder_frame(
        costs->builder, frame,
        function_of(costs, name ? name : OUTSIDE_REGIONS, text_in_role(costs, record, ROLE_MODULE)));
}

/* From "file:line". */
static guint32 site_of(Costs *costs, const char *location, guint32 frame)
{
    const char *colon = location ? strrchr(location, ':') : nullptr;
    guint64 line = 0;
    if (!colon || !g_ascii_string_to_unsigned(colon + 1, 10, 1, G_MAXINT32, &line, nullptr))
        return NONE;
    g_autofree char *file = g_strndup(location, (gsize)(colon - location));
    guint32 function = profile_frame(builder_profile(costs->builder), frame)->function;
    builder_add_range(costs->builder, function, file, (guint32)line, (guint32)line);
    return builder_site(costs->builder,
                        (Site){builder_text(costs->builder, file), (guint32)line, function, NONE});
}

static Place place_of(Costs *costs, const Record *record)
{
    const char *rank = text_in_role(costs, record, ROLE_RANK),
               *thread = text_in_role(costs, record, ROLE_THREAD);
    rank = rank ? rank : g_hash_table_lookup(costs->dataset->globals, "mpi.rank");
    Place place = {NONE, frame_of(costs, record), NONE};
    if (rank || thread)
        place.thread = builder_thread(costs->builder, nullptr, rank ? g_ascii_strtoll(rank, nullptr, 10) : 0,
                                      thread ? g_ascii_strtoll(thread, nullptr, 10) : 0);
    builder_profile(costs->builder)->has_ranks |= rank != nullptr;
    place.site = site_of(costs, text_in_role(costs, record, ROLE_LINE), place.frame);
    return place;
}

static double reading_of(const Dataset *dataset, guint record_position, guint32 attribute)
{
    const Record *record = &g_array_index(dataset->records, Record, record_position);
    for (guint32 i = 0; i < record->reading_count; i++) {
        const Reading *reading = &g_array_index(dataset->readings, Reading, record->first_reading + i);
        if (reading->attribute == attribute)
            return reading->number;
    }
    return 0;
}

static bool is_same_place(const void *key, guint32 record, const void *places)
{
    const Place *a = key, *b = (const Place *)places + record;
    return a->thread == b->thread && a->frame == b->frame;
}

static guint32 first_record_at(const Costs *costs, const Index *records, Place place)
{
    return index_find(records, hash_number(place.thread, place.frame), is_same_place, &place, costs->places);
}

/* Turns inclusive costs, by record, into own ones: each comes off the nearest region around it that has one.
 */
static void subtract_nested(const Costs *costs, double *values)
{
    guint count = costs->dataset->records->len;
    Index records = {};
    g_autofree double *inclusive = g_new0(double, count);
    for (guint i = 0; i < count; i++) {
        guint32 first = first_record_at(costs, &records, costs->places[i]);
        if (first == NONE && values[i] != 0)
            index_add(&records, hash_number(costs->places[i].thread, costs->places[i].frame), i);
        inclusive[first == NONE ? i : first] += values[i];
    }
    for (guint i = 0; i < count; i++)
        values[i] = inclusive[i];
    for (guint i = 0; i < count; i++) {
        Place place = costs->places[i];
        guint32 outer = NONE;
        for (int gap = 0; inclusive[i] != 0 && outer == NONE && place.frame != NONE && gap < LONGEST_GAP;
             gap++) {
            place.frame = profile_frame(builder_profile(costs->builder), place.frame)->parent;
            outer = first_record_at(costs, &records, place);
        }
        if (outer != NONE)
            values[outer] -= inclusive[i];
    }
    index_clear(&records);
}

/* Of ranks that were reduced, the file keeps each region's largest cost. That is a function's maximum where
 * it is the function's only region and holds no other. */
static void store_maxima(const Costs *costs, const Metric *metric, double total)
{
    Profile *profile = builder_profile(costs->builder);
    g_autofree guint32 *uses = g_new0(guint32, profile->functions->len);
    guint count = costs->dataset->records->len;
    for (guint i = 0; i < count; i++) {
        const Frame *frame = profile_frame(profile, costs->places[i].frame);
        uses[frame->function]++;
        if (frame->parent != NONE && metric->is_inclusive)
            uses[profile_frame(profile, frame->parent)->function] += 2;
    }
    Event *event = profile_event(profile, metric->event);
    double longest = costs->ranks ? total / costs->ranks : 0;
    for (guint i = 0; i < count; i++) {

        double maximum = reading_of(costs->dataset, i, metric->maximum);
        guint32 function = profile_frame(profile, costs->places[i].frame)->function;
        longest = MAX(longest, maximum);
        if (uses[function] == 1 && maximum > 0)
            builder_store(costs->builder, metric->event, function, MEASURE_MAX, maximum * event->kind.scale);
    }
    if (costs->ranks || metric->is_inclusive)
        event->profiled_time = longest * event->kind.scale;
    /* It holds all ranks, so another such file is another execution. */
    g_autoptr(GString) key = g_string_new(nullptr);
    number_append_exact(key, total);
    if (!profile->execution_key || metric->event == profile->default_event)
        profile->execution_key = builder_text(costs->builder, key->str);
}

static void add_metric(const Costs *costs, const Metric *metric, guint32 sample_counts)
{
    Profile *profile = builder_profile(costs->builder);
    guint count = costs->dataset->records->len;
    g_autofree double *own = g_new(double, count);
    for (guint i = 0; i < count; i++)
        own[i] = reading_of(costs->dataset, i, metric->attribute) *
                 (metric->is_mean && costs->ranks ? costs->ranks : 1);
    if (metric->is_inclusive)
        subtract_nested(costs, own);
    double total = 0;
    for (guint i = 0; i < count; i++) {
        const Place *place = &costs->places[i];
        /* Rounded figures can leave a region a little less than nothing. */
        if (own[i] <= 0)
            continue;
        total += own[i];
        builder_add_stack(costs->builder, metric->event, place->thread, place->frame, own[i]);
        if (place->site != NONE)
            builder_add_line(costs->builder, metric->event, place->thread, place->site, own[i]);
        if (sample_counts != NONE && sampled_name(costs, &g_array_index(costs->dataset->records, Record, i)))
            builder_add_samples(costs->builder, metric->event, profile_frame(profile, place->frame)->function,
                                reading_of(costs->dataset, i, sample_counts));
    }
    if (metric->maximum != NONE && !profile->has_threads)
        store_maxima(costs, metric, total);
}

static void describe_run(const Costs *costs)
{
    Profile *profile = builder_profile(costs->builder);
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        builder_add_fact(costs->builder, facts[i].key,
                         g_hash_table_lookup(costs->dataset->globals, facts[i].global));
    double threads = global_number(costs->dataset, "threads", "omp.max.threads");
    profile->stated_ranks = (guint32)costs->ranks;
    if (!profile->has_threads || threads > 0)
        profile->stated_threads =
            (guint32)MIN(fmax(costs->ranks, threads > 0) * fmax(threads, 1), G_MAXINT32);
    profile->elapsed = global_number(costs->dataset, "walltime", "");
}

static bool load_file(Load *load, Input *input, GError **error)
{
    g_autoptr(Dataset) dataset = dataset_new();
    size_t size = 0;
    if (!(cali_probe(input_peek(input, 16, &size)) ? cali_read : json_split_read)(dataset, input, error))
        return false;
    Builder *builder = load_begin_profile(load);
    g_autoptr(GArray) metrics = metrics_choose(dataset, builder, load->options);
    if (!metrics->len)
        return fail_at_line(
            error, input_path(input), 0,
            "the records hold no time or count that adds up; record with CALI_CONFIG=hatchet-region-profile");
    g_autoptr(GHashTable) module_of_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree guint32 *frame_of_node = g_new(guint32, dataset->nodes->len);
    g_autofree Place *places = g_new(Place, dataset->records->len);
    Costs costs = {dataset,       builder, module_of_name,
                   frame_of_node, places,  fmax(global_number(dataset, "mpi.world.size", "jobsize"), 0)};
    make_frames(&costs);
    for (guint i = 0; i < dataset->records->len; i++)
        places[i] = place_of(&costs, &g_array_index(dataset->records, Record, i));
    guint32 count_event = profile_find_event(builder_profile(builder), "count"), sample_counts = NONE;
    for (guint i = 0; i < metrics->len; i++) {
        if (g_array_index(metrics, Metric, i).event == count_event)
            sample_counts = g_array_index(metrics, Metric, i).attribute;
    }
    for (guint i = 0; i < metrics->len; i++)
        add_metric(&costs, &g_array_index(metrics, Metric, i), sample_counts);
    describe_run(&costs);
    return true;
}

static bool probe(const char *head, size_t)
{
    return cali_probe(head) || json_split_probe(head);
}

const Reader caliper_reader = {.name = "Caliper", .probe_file = probe, .load_file = load_file};
