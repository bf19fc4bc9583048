#include "readers/pprof/pprof.h"

#include "symbols/symbolizer.h"

typedef struct {
    guint32 module;
    guint64 start, offset;
    const char *path, *build_id;
    Symbolizer *symbolizer; /* made for the first address that has no name */
} Mapping;

/* What a Function message has become, in the module where it was last seen. */
typedef struct {
    guint32 module, function;
    const char *file;
    guint32 lowest_line;
} KnownFunction;

bool pprof_note_damage(Pprof *pprof, Cursor message)
{
    if (!pprof->damage)
        pprof->damage = message.data ? message.data : pprof->file.data;
    return false;
}

const char *pprof_string(Pprof *pprof, guint64 index, Cursor message)
{
    if (index < pprof->strings->len)
        return pprof->strings->pdata[index];
    pprof_note_damage(pprof, message);
    return "";
}

static bool has_id(const void *id, guint32 position, const void *ids)
{
    return g_array_index((const GArray *)ids, guint64, position) == *(const guint64 *)id;
}

guint32 pprof_find(const PprofTable *table, guint64 id)
{
    /* Most writers count from 1. */
    if (id - 1 < table->ids->len && has_id(&id, (guint32)(id - 1), table->ids))
        return (guint32)(id - 1);
    return index_find(&table->index, hash_number(0, id), has_id, &id, table->ids);
}

void pprof_tables_init(Pprof *pprof)
{
    pprof->strings = g_ptr_array_new_with_free_func(g_free);
    pprof->functions_of_locations = g_array_new(false, false, sizeof(guint32));
    PprofTable *tables[] = {&pprof->mappings, &pprof->locations, &pprof->functions};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        *tables[i] = (PprofTable){.messages = g_array_new(false, false, sizeof(Cursor)),
                                  .ids = g_array_new(false, false, sizeof(guint64))};
}

void pprof_tables_clear(Pprof *pprof)
{
    g_ptr_array_unref(pprof->strings);
    g_array_unref(pprof->functions_of_locations);
    g_free(pprof->resolved);
    PprofTable *tables[] = {&pprof->mappings, &pprof->locations, &pprof->functions};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_array_unref(tables[i]->messages);
        g_array_unref(tables[i]->ids);
        index_clear(&tables[i]->index);
    }
}

void pprof_tables_add(Pprof *pprof, const ProtobufField *field)
{
    if (field->number == PROFILE_STRING && field->type == WIRE_BYTES)
        g_ptr_array_add(pprof->strings, g_strndup((const char *)field->bytes.data, field->bytes.size));
    PprofTable *table = field->number == PROFILE_MAPPING    ? &pprof->mappings
                        : field->number == PROFILE_LOCATION ? &pprof->locations
                        : field->number == PROFILE_FUNCTION ? &pprof->functions
                                                            : nullptr;
    guint64 numbers[PROTOBUF_NUMBER_COUNT];
    if (!table)
        return;
    if (!protobuf_read_numbers(field->bytes, numbers) || pprof_find(table, numbers[1]) != NONE) {
        pprof_note_damage(pprof, field->bytes);
        return;
    }
    index_add(&table->index, hash_number(0, numbers[1]), table->ids->len);
    g_array_append_val(table->ids, numbers[1]);
    g_array_append_val(table->messages, field->bytes);
}

static Mapping read_mapping(Pprof *pprof, guint32 position)
{
    Cursor message = g_array_index(pprof->mappings.messages, Cursor, position);
    guint64 numbers[PROTOBUF_NUMBER_COUNT];
    protobuf_read_numbers(message, numbers);
    Mapping mapping = {.start = numbers[MAPPING_START],
                       .offset = numbers[MAPPING_OFFSET],
                       .path = pprof_string(pprof, numbers[MAPPING_PATH], message),
                       .build_id = pprof_string(pprof, numbers[MAPPING_BUILD_ID], message)};
    mapping.module = builder_module(pprof->builder, mapping.path);
    Module *module = profile_module(builder_profile(pprof->builder), mapping.module);
    module->is_main |= position == 0 && *mapping.path && *mapping.path != '[' && !strstr(module->name, ".so");
    if (*mapping.build_id)
        module->build_id = builder_text(pprof->builder, mapping.build_id);
    return mapping;
}

static KnownFunction read_function(Pprof *pprof, guint32 position, guint32 module)
{
    Cursor message = g_array_index(pprof->functions.messages, Cursor, position);
    guint64 numbers[PROTOBUF_NUMBER_COUNT];
    protobuf_read_numbers(message, numbers);
    const char *name = pprof_string(pprof, numbers[FUNCTION_NAME], message);
    const char *symbol = pprof_string(pprof, numbers[FUNCTION_SYMBOL], message);
    const char *file = pprof_string(pprof, numbers[FUNCTION_FILE], message);
    /* The name of a C++ function has no parameters, so only its symbol tells overloads apart. */
    guint32 function = builder_function(pprof->builder, module, *name ? name : symbol,
                                        *name && !g_str_equal(name, symbol) ? symbol : nullptr);
    if (numbers[FUNCTION_LINE] && numbers[FUNCTION_LINE] <= G_MAXINT32)
        builder_locate(pprof->builder, function, file, (guint32)numbers[FUNCTION_LINE]);
    return (KnownFunction){module, function, *file ? builder_text(pprof->builder, file) : nullptr, 0};
}

/* Each inlined function is a frame of its own, as in pprof's reports. */
static void read_line(Pprof *pprof, PprofLocation *location, Cursor message, guint32 module,
                      KnownFunction *known_functions)
{
    guint64 numbers[PROTOBUF_NUMBER_COUNT];
    bool is_whole = protobuf_read_numbers(message, numbers);
    guint32 position = pprof_find(&pprof->functions, numbers[LINE_FUNCTION]);
    if (!is_whole || position == NONE) {
        if (!is_whole || numbers[LINE_FUNCTION])
            pprof_note_damage(pprof, message);
        return;
    }
    KnownFunction *known = &known_functions[position];
    if (known->module != module)
        *known = read_function(pprof, position, module);
    guint32 line = numbers[LINE_NUMBER] <= G_MAXINT32 ? (guint32)numbers[LINE_NUMBER] : 0;
    if (line && (!known->lowest_line || line < known->lowest_line))
        known->lowest_line = line;
    if (pprof->options->needs & NEED_SOURCE)
        builder_add_range(pprof->builder, known->function, known->file, line, line);
    if (!location->count && line && known->file && pprof->options->needs & NEED_LINES)
        location->site = builder_site(pprof->builder, (Site){known->file, line, known->function, NONE});
    g_array_append_val(pprof->functions_of_locations, known->function);
    location->count++;
}

static guint32 look_up_address(Pprof *pprof, PprofLocation *location, Mapping *mapping, guint64 address)
{
    if (!mapping->build_id || !*mapping->build_id)
        return builder_function(pprof->builder, mapping->module, nullptr, nullptr);
    if (!mapping->symbolizer) {
        BinaryIdentity identity = {.path = mapping->path, .build_id = mapping->build_id};
        mapping->symbolizer = symbolizer_new(pprof->builder, mapping->module,
                                             binary_open(&identity, pprof->options->symbol_paths),
                                             (pprof->options->needs & (NEED_SOURCE | NEED_LINES)) != 0);
    }
    guint64 offset = address - mapping->start + mapping->offset;
    if (pprof->options->needs & NEED_LINES)
        location->site = symbolizer_site(mapping->symbolizer, offset);
    return symbolizer_function(mapping->symbolizer, offset);
}

static PprofLocation read_location(Pprof *pprof, Cursor message, Mapping *mappings, KnownFunction *known)
{
    guint64 numbers[PROTOBUF_NUMBER_COUNT];
    protobuf_read_numbers(message, numbers);
    guint32 position = pprof_find(&pprof->mappings, numbers[LOCATION_MAPPING]);
    Mapping *mapping = &mappings[MIN(position, pprof->mappings.ids->len)];
    if (mapping->module == NONE)
        mapping->module = builder_module(pprof->builder, pprof->mappings.ids->len ? "[unknown]" : nullptr);
    PprofLocation location = {pprof->functions_of_locations->len, 0, NONE};
    for (ProtobufField field; protobuf_next(&message, &field);) {
        if (field.number == LOCATION_LINE)
            read_line(pprof, &location, field.bytes, mapping->module, known);
    }
    if (!location.count) {
        guint32 function = look_up_address(pprof, &location, mapping, numbers[LOCATION_ADDRESS]);
        g_array_append_val(pprof->functions_of_locations, function);
        location.count = 1;
    }
    return location;
}

/* Older writers give no function's first line, so the lowest that was sampled stands in for it. */
static void locate_by_lines(Pprof *pprof, const KnownFunction *known_functions)
{
    for (guint i = 0; i < pprof->functions.ids->len; i++) {
        const KnownFunction *known = &known_functions[i];
        if (known->module != NONE && known->lowest_line)
            builder_locate(pprof->builder, known->function, known->file, known->lowest_line);
    }
}

void pprof_tables_resolve(Pprof *pprof)
{
    guint32 mapping_count = pprof->mappings.ids->len;
    /* One more, for locations that name no mapping. */
    g_autofree Mapping *mappings = g_new(Mapping, mapping_count + 1);
    for (guint32 i = 0; i <= mapping_count; i++)
        mappings[i] = i < mapping_count ? read_mapping(pprof, i) : (Mapping){.module = NONE};
    g_autofree KnownFunction *known = g_new(KnownFunction, pprof->functions.ids->len);
    for (guint i = 0; i < pprof->functions.ids->len; i++)
        known[i].module = NONE;
    pprof->resolved = g_new(PprofLocation, pprof->locations.ids->len);
    for (guint i = 0; i < pprof->locations.ids->len; i++)
        pprof->resolved[i] =
            read_location(pprof, g_array_index(pprof->locations.messages, Cursor, i), mappings, known);
    locate_by_lines(pprof, known);
    for (guint32 i = 0; i < mapping_count; i++)
        g_clear_pointer(&mappings[i].symbolizer, symbolizer_free);
}
