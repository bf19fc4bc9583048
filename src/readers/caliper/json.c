/* The json-split format: a table whose cells are numbers, or positions in a list of nodes. */
#include "readers/caliper/dataset.h"

#include "base/error.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static bool holds_values(const json_t *root, size_t column)
{
    return json_is_true(
        json_object_get(json_array_get(json_object_get(root, "column_metadata"), column), "is_value"));
}

/* Attributes come in the order of the columns. */
static bool read_columns(Dataset *dataset, const json_t *root, GHashTable *attributes)
{
    const json_t *columns = json_object_get(root, "columns"),
                 *metadata = json_object_get(root, "column_metadata");
    for (size_t i = 0; i < json_array_size(columns); i++) {
        const char *name = json_string_value(json_array_get(columns, i));
        const char *unit = text_of(json_array_get(metadata, i), "attribute.unit");
        if (!name)
            return false;
        /* A column may bear an alias, which does not show whether it is a sum or a maximum. */
        dataset_add_attribute(dataset, name, unit, false, unit && g_str_has_prefix(name, "time"));
        g_hash_table_insert(attributes, (char *)name, GSIZE_TO_POINTER(i + 1));
    }
    return json_array_size(columns) && json_array_size(columns) == json_array_size(metadata);
}

static bool is_position(const json_t *value, size_t count)
{
    return json_is_integer(value) && json_integer_value(value) >= 0 &&
           (size_t)json_integer_value(value) < count;
}

static bool read_nodes(Dataset *dataset, const json_t *nodes, GHashTable *attributes)
{
    /* Old files do not say which column a node belongs to. */
    guint32 path = dataset_add_attribute(dataset, "path", nullptr, true, false);
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i), *parent = json_object_get(node, "parent");
        const char *label = text_of(node, "label"), *column = text_of(node, "column");
        guint32 attribute = column ? GPOINTER_TO_UINT(g_hash_table_lookup(attributes, column)) - 1 : path;
        if (!label || attribute == NONE || (parent && !is_position(parent, i)))
            return false;
        dataset_add_node(dataset, attribute, parent ? (guint32)json_integer_value(parent) : NONE, label);
    }
    return true;
}

static bool read_row(Dataset *dataset, const json_t *root, const json_t *row, GString *text)
{
    dataset_begin_record(dataset);
    for (guint32 column = 0; column < json_array_size(row); column++) {
        const json_t *cell = json_array_get(row, column);
        if (json_is_null(cell))
            continue;
        if (holds_values(root, column)) {
            g_string_assign(text, json_is_string(cell) ? json_string_value(cell) : "");
            if (json_is_number(cell))
                number_append_exact(text, json_number_value(cell));
            dataset_add_value(dataset, column, text->str);
        } else if (is_position(cell, json_array_size(json_object_get(root, "nodes")))) {
            dataset_refer(dataset, (guint32)json_integer_value(cell));
        } else {
            return false;
        }
    }
    dataset_end_record(dataset);
    return true;
}

bool json_split_read(Dataset *dataset, Input *input, GError **error)
{
    const char *path = input_path(input);
    size_t size = 0;
    const char *data = input_rest(input, &size, error);
    json_error_t cause;
    g_autoptr(json_t) root = data ? json_loadb(data, size, 0, &cause) : nullptr;
    if (!root)
        return data && fail_at_line(error, path, (guint64)MAX(cause.line, 0),
                                    "the JSON is damaged or cut (%s); copy the file again", cause.text);
    g_autoptr(GHashTable) attributes = g_hash_table_new(g_str_hash, g_str_equal);
    if (!read_columns(dataset, root, attributes) ||
        !read_nodes(dataset, json_object_get(root, "nodes"), attributes))
        return fail_at_line(
            error, path, 0,
            "'columns', 'column_metadata' and 'nodes' are not as Caliper's json-split has them");
    const json_t *rows = json_object_get(root, "data");
    g_autoptr(GString) text = g_string_new(nullptr);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (json_array_size(row) != json_array_size(json_object_get(root, "columns")) ||
            !read_row(dataset, root, row, text))
            return fail_at_line(error, path, 0,
                                "row %zu of 'data' does not fit the columns and nodes; copy the file again",
                                i + 1);
    }
    const char *key = nullptr;
    json_t *value = nullptr;
    json_object_foreach(root, key, value)
    {
        if (json_is_string(value))
            dataset_set_global(dataset, key, json_string_value(value));
    }
    return true;
}

/* The rows come first, and may fill all that a probe sees. */
bool json_split_probe(const char *head)
{
    static const char *const opening[] = {"{", "\"data\"", ":", "[", "["};
    const char *at = head;
    for (size_t i = 0; i < G_N_ELEMENTS(opening); i++) {
        at += strspn(at, " \t\r\n");
        if (!g_str_has_prefix(at, opening[i]))
            return i > 0 && (strstr(head, "\"column_metadata\"") || strstr(head, "\"cali.caliper.version\""));
        at += strlen(opening[i]);
    }
    return true;
}
