#include "readers/caliper/dataset.h"

static const struct {
    const char *name;
    Role role;
} roles[] = {
    {"path", ROLE_REGION},
    {"region", ROLE_REGION},
    {"function", ROLE_REGION},
    {"annotation", ROLE_REGION},
    {"source.function#callpath.address", ROLE_CALL_PATH},
    {"source.function#cali.sampler.pc", ROLE_FUNCTION},
    {"Function", ROLE_FUNCTION},
    {"module#cali.sampler.pc", ROLE_MODULE},
    {"Module", ROLE_MODULE},
    {"sourceloc#cali.sampler.pc", ROLE_LINE},
    {"Source", ROLE_LINE},
    {"mpi.rank", ROLE_RANK},
    {"omp.thread.id", ROLE_THREAD},
    {"pthread.id", ROLE_THREAD},
    {"spot.channel", ROLE_CHANNEL},
};

Dataset *dataset_new(void)
{
    Dataset *dataset = g_new(Dataset, 1);
    *dataset =
        (Dataset){g_array_new(false, false, sizeof(Attribute)), g_array_new(false, false, sizeof(Node)),
                  g_array_new(false, false, sizeof(Record)),    g_array_new(false, false, sizeof(Reading)),
                  g_hash_table_new(g_str_hash, g_str_equal),    g_string_chunk_new(16 << 10)};
    return dataset;
}

void dataset_free(Dataset *dataset)
{
    g_array_unref(dataset->attributes);
    g_array_unref(dataset->nodes);
    g_array_unref(dataset->records);
    g_array_unref(dataset->readings);
    g_hash_table_unref(dataset->globals);
    g_string_chunk_free(dataset->strings);
    g_free(dataset);
}

static char *keep(Dataset *dataset, const char *text)
{
    return text ? g_string_chunk_insert_const(dataset->strings, text) : nullptr;
}

guint32 dataset_add_attribute(Dataset *dataset, const char *name, const char *unit, bool is_nested,
                              bool is_summable)
{
    Attribute attribute = {keep(dataset, name), keep(dataset, unit), is_nested ? ROLE_REGION : ROLE_NONE,
                           is_summable};
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++) {
        if (g_str_equal(name, roles[i].name))
            attribute.role = roles[i].role;
    }
    return g_array_append_val(dataset->attributes, attribute)->len - 1;
}

guint32 dataset_add_node(Dataset *dataset, guint32 attribute, guint32 parent, const char *text)
{
    Node node = {attribute, parent, keep(dataset, text), {}};
    for (Role role = 0; role < ROLE_COUNT; role++) {
        node.nearest[role] = role == dataset_attribute(dataset, attribute)->role ? dataset->nodes->len
                             : parent != NONE ? dataset_node(dataset, parent)->nearest[role]
                                              : NONE;
    }
    return g_array_append_val(dataset->nodes, node)->len - 1;
}

void dataset_set_global(Dataset *dataset, const char *name, const char *text)
{
    g_hash_table_insert(dataset->globals, keep(dataset, name), keep(dataset, text));
}

void dataset_begin_record(Dataset *dataset)
{
    Record record = {.first_reading = dataset->readings->len};
    memset(record.nodes, 0xff, sizeof record.nodes);
    g_array_append_val(dataset->records, record);
}

static Record *last_record(Dataset *dataset)
{
    return &g_array_index(dataset->records, Record, dataset->records->len - 1);
}

void dataset_refer(Dataset *dataset, guint32 node)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (dataset_node(dataset, node)->nearest[role] != NONE)
            last_record(dataset)->nodes[role] = dataset_node(dataset, node)->nearest[role];
    }
}

void dataset_add_value(Dataset *dataset, guint32 attribute, const char *text)
{
    Reading reading = {attribute, 0};
    if (dataset_attribute(dataset, attribute)->role != ROLE_NONE) {
        dataset_refer(dataset, dataset_add_node(dataset, attribute, NONE, text));
    } else if (number_parse(text, &reading.number) && fabs(reading.number) < 1e100) {
        g_array_append_val(dataset->readings, reading);
        last_record(dataset)->reading_count++;
    }
}

void dataset_end_record(Dataset *dataset)
{
    const Record *record = last_record(dataset);
    guint32 channel = record->nodes[ROLE_CHANNEL];
    if (channel == NONE || g_str_equal(dataset_node(dataset, channel)->text, "regionprofile"))
        return;
    g_array_set_size(dataset->readings, record->first_reading);
    g_array_set_size(dataset->records, dataset->records->len - 1);
}
