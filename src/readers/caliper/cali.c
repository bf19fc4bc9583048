/* The .cali format: a record a line, as "key=value=value,key=value". */
#include "readers/caliper/dataset.h"

/* The nodes that no file writes: 8 to 10 are attributes, and the others types. */
constexpr int NAME_ATTRIBUTE = 8;
constexpr int PROPERTIES_ATTRIBUTE = 10;
constexpr int BUILT_IN_COUNT = 12;
constexpr int PROPERTY_HIDDEN = 128;
constexpr int PROPERTY_NESTED = 256;
constexpr int PROPERTY_AGGREGATABLE = 2048;
constexpr int LONGEST_DECLARATION = 64;

typedef enum { KEY_RECORD, KEY_ID, KEY_ATTRIBUTE, KEY_DATA, KEY_PARENT, KEY_REFERENCE, KEY_COUNT } Key;
static const char *const keys[KEY_COUNT] = {"__rec", "id", "attr", "data", "parent", "ref"};

typedef struct {
    Dataset *dataset;
    GPtrArray *values[KEY_COUNT];   /* of the current line */
    GHashTable *nodes, *attributes; /* positions plus one, by id */
    guint32 name_attribute;
    bool has_globals;
} Cali;

/* Ends the text at the next unescaped ',' or '=', and returns that, or 0 at the line's end. */
static char cut_word(char **text)
{
    char *from = *text, *to = from;
    for (; *from && *from != ',' && *from != '='; from++) {
        bool is_escape = *from == '\\' && from[1];
        from += is_escape;
        *to++ = is_escape && *from == 'n' ? '\n' : *from;
    }
    char separator = *from;
    *to = '\0';
    *text = from + (separator != '\0');
    return separator;
}

static void split_line(Cali *cali, char *line)
{
    for (Key key = 0; key < KEY_COUNT; key++)
        g_ptr_array_set_size(cali->values[key], 0);
    while (*line) {
        const char *name = line;
        char separator = cut_word(&line);
        Key key = 0;
        while (key < KEY_COUNT && !g_str_equal(name, keys[key]))
            key++;
        while (separator == '=') {
            char *value = line;
            separator = cut_word(&line);
            if (key < KEY_COUNT)
                g_ptr_array_add(cali->values[key], value);
        }
    }
}

static const char *value_of(const Cali *cali, Key key, guint at)
{
    return at < cali->values[key]->len ? cali->values[key]->pdata[at] : nullptr;
}

static gpointer id_key(const char *id)
{
    return GSIZE_TO_POINTER(g_ascii_strtoull(id, nullptr, 10));
}

static guint32 look_up(GHashTable *table, const char *id)
{
    return id && *id ? GPOINTER_TO_UINT(g_hash_table_lookup(table, id_key(id))) - 1 : NONE;
}

/* The node's text is the attribute's name, and its ancestors say the rest. */
static guint32 declare_attribute(Cali *cali, const Node *declaration)
{
    Dataset *dataset = cali->dataset;
    const char *unit = nullptr;
    guint64 properties = 0;
    guint32 at = declaration->parent;
    for (int depth = 0; at != NONE && depth < LONGEST_DECLARATION;
         depth++, at = dataset_node(dataset, at)->parent) {
        const Node *node = dataset_node(dataset, at);
        const char *name = dataset_attribute(dataset, node->attribute)->name;
        if (g_str_equal(name, "attribute.unit"))
            unit = node->text;
        if (g_str_equal(name, "cali.attribute.prop"))
            properties |= g_ascii_strtoull(node->text, nullptr, 10);
    }
    bool is_shown = !(properties & PROPERTY_HIDDEN);
    return dataset_add_attribute(dataset, declaration->text, unit, is_shown && properties & PROPERTY_NESTED,
                                 is_shown && properties & PROPERTY_AGGREGATABLE);
}

static bool read_node(Cali *cali)
{
    const char *id = value_of(cali, KEY_ID, 0), *data = value_of(cali, KEY_DATA, 0);
    guint32 attribute = look_up(cali->attributes, value_of(cali, KEY_ATTRIBUTE, 0));
    guint32 parent = look_up(cali->nodes, value_of(cali, KEY_PARENT, 0));
    if (!id || attribute == NONE || (parent == NONE && value_of(cali, KEY_PARENT, 0)))
        return false;
    guint32 node = dataset_add_node(cali->dataset, attribute, parent, data ? data : "");
    g_hash_table_insert(cali->nodes, id_key(id), GUINT_TO_POINTER(node + 1));
    if (attribute == cali->name_attribute)
        g_hash_table_insert(cali->attributes, id_key(id),
                            GUINT_TO_POINTER(declare_attribute(cali, dataset_node(cali->dataset, node)) + 1));
    return true;
}

static void read_global_nodes(Cali *cali, guint32 at, GHashTable *seen)
{
    Dataset *dataset = cali->dataset;
    for (; at != NONE && g_hash_table_add(seen, GUINT_TO_POINTER(at));
         at = dataset_node(dataset, at)->parent) {
        const Node *node = dataset_node(dataset, at);
        dataset_set_global(dataset, dataset_attribute(dataset, node->attribute)->name, node->text);
    }
}

/* `seen_globals` is nullptr for a measurement. */
static bool read_record(Cali *cali, GHashTable *seen_globals)
{
    Dataset *dataset = cali->dataset;
    if (!seen_globals)
        dataset_begin_record(dataset);
    for (guint i = 0; i < cali->values[KEY_REFERENCE]->len; i++) {
        guint32 node = look_up(cali->nodes, value_of(cali, KEY_REFERENCE, i));
        if (node == NONE)
            return false;
        if (seen_globals)
            read_global_nodes(cali, node, seen_globals);
        else
            dataset_refer(dataset, node);
    }
    for (guint i = 0; i < cali->values[KEY_DATA]->len; i++) {
        guint32 attribute = look_up(cali->attributes, value_of(cali, KEY_ATTRIBUTE, i));
        if (attribute == NONE)
            return false;
        if (seen_globals)
            dataset_set_global(dataset, dataset_attribute(dataset, attribute)->name,
                               value_of(cali, KEY_DATA, i));
        else
            dataset_add_value(dataset, attribute, value_of(cali, KEY_DATA, i));
    }
    if (!seen_globals)
        dataset_end_record(dataset);
    return cali->values[KEY_DATA]->len == cali->values[KEY_ATTRIBUTE]->len;
}

static void add_built_in_nodes(Cali *cali)
{
    static const char *const names[] = {"cali.attribute.name", "cali.attribute.type", "cali.attribute.prop"};
    for (guint id = NAME_ATTRIBUTE; id <= PROPERTIES_ATTRIBUTE; id++) {
        guint32 attribute =
            dataset_add_attribute(cali->dataset, names[id - NAME_ATTRIBUTE], nullptr, false, false);
        g_hash_table_insert(cali->attributes, GUINT_TO_POINTER(id), GUINT_TO_POINTER(attribute + 1));
    }
    cali->name_attribute = look_up(cali->attributes, "8");
    for (guint id = 0; id < BUILT_IN_COUNT; id++) {
        guint32 node = dataset_add_node(cali->dataset, cali->name_attribute, NONE, "");
        g_hash_table_insert(cali->nodes, GUINT_TO_POINTER(id), GUINT_TO_POINTER(node + 1));
    }
}

static bool read_lines(Cali *cali, Input *input, GError **error)
{
    g_autoptr(GHashTable) seen_globals = g_hash_table_new(nullptr, nullptr);
    for (char *line; (line = input_line(input, nullptr));) {
        if (!*g_strstrip(line))
            continue;
        split_line(cali, line);
        const char *kind = value_of(cali, KEY_RECORD, 0);
        bool is_globals = g_strcmp0(kind, "globals") == 0;
        bool is_sound = g_strcmp0(kind, "node") == 0 ? read_node(cali)
                        : is_globals || g_strcmp0(kind, "ctx") == 0
                            ? read_record(cali, is_globals ? seen_globals : nullptr)
                            : false;
        if (!is_sound)
            return input_fail(
                input, error,
                "the record is damaged or cut, or names a node that is not defined; copy the file again");
        cali->has_globals |= is_globals;
    }
    /* Caliper writes the run's metadata last. */
    return cali->has_globals ||
           input_fail(input, error,
                      "the file ends before its 'globals' record, so it is cut short; copy it again");
}

bool cali_read(Dataset *dataset, Input *input, GError **error)
{
    g_autoptr(GHashTable) nodes = g_hash_table_new(nullptr, nullptr),
                          attributes = g_hash_table_new(nullptr, nullptr);
    Cali cali = {.dataset = dataset, .nodes = nodes, .attributes = attributes};
    for (Key key = 0; key < KEY_COUNT; key++)
        cali.values[key] = g_ptr_array_new();
    add_built_in_nodes(&cali);
    bool is_read = read_lines(&cali, input, error);
    for (Key key = 0; key < KEY_COUNT; key++)
        g_ptr_array_unref(cali.values[key]);
    return is_read;
}

bool cali_probe(const char *head)
{
    return g_str_has_prefix(head, "__rec=");
}
