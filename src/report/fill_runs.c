/* <runs>: how each run was made and measured, with what differs from the baseline marked. */
#include "report/filling.h"
#include "report/values.h"

#include <string.h>

/* In characters: narrower differences stand beside the figures, and wider ones get a table of their own. */
constexpr int WIDEST_JOINED = 36;

/* One property, with its text in each run; nullptr where a run lacks it. */
typedef struct {
    const char *heading;
    const char **texts;
    bool is_code;
} Property;

typedef struct {
    View *view;
    guint run_count;
    GArray *shared, *differing; /* Property */
} Properties;

static void property_clear(void *property)
{
    g_free((void *)((Property *)property)->texts);
}

static bool is_shared(const char *const *texts, guint count)
{
    for (guint run = 1; run < count; run++) {
        if (g_strcmp0(texts[run], texts[0]) != 0)
            return false;
    }
    return true;
}

/* Takes over its texts. */
static void add_property(Properties *properties, Property property)
{
    bool is_same = is_shared(property.texts, properties->run_count);
    if (is_same && !property.texts[0])
        property_clear(&property);
    else
        g_array_append_val(is_same ? properties->shared : properties->differing, property);
}

/* Command lines are long and mostly alike, so each run keeps only the flags that some other run lacks. */
static void split_flags(Properties *properties, const char **texts)
{
    guint count = properties->run_count, present = 0;
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (guint run = 0; run < count; run++) {
        g_ptr_array_add(lists, g_regex_split_simple(" +(?=-)", texts[run] ? texts[run] : "", 0, 0));
        present += texts[run] != nullptr;
    }
    Property common = {"Flags in common", g_new0(const char *, count), true};
    for (guint run = 0; run < count && present == count; run++) {
        g_autoptr(GString) own = g_string_new(nullptr);
        g_autoptr(GString) shared = g_string_new(nullptr);
        for (char **flag = lists->pdata[run]; *flag; flag++) {
            guint holders = 0;
            while (holders < count && g_strv_contains(lists->pdata[holders], *flag))
                holders++;
            GString *list = holders == count ? shared : own;
            g_string_append_printf(list, "%s%s", list->len ? " " : "", *flag);
        }
        texts[run] = view_printf(properties->view, "%s", own->len ? own->str : "(no others)");
        common.texts[run] = run           ? common.texts[0]
                            : shared->len ? view_printf(properties->view, "%s", shared->str)
                                          : nullptr;
    }
    add_property(properties, common);
}

static void add_fact(Properties *properties, const char *key)
{
    View *view = properties->view;
    Property property = {view_printf(view, "%c%s", g_ascii_toupper(*key), key + (*key != '\0')),
                         g_new0(const char *, properties->run_count), g_str_equal(key, "flags")};
    for (guint run = 0; run < properties->run_count; run++)
        property.texts[run] = run_fact(view->analysis, run, key);
    if (property.is_code && !is_shared(property.texts, properties->run_count))
        split_flags(properties, property.texts);
    add_property(properties, property);
}

static void add_facts(Properties *properties)
{
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint run = 0; run < properties->run_count; run++) {
        const Run *source = study_run(properties->view->analysis->study, run);
        const GArray *lists[] = {run_repeat(source, 0)->facts, source->facts};
        for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
            for (guint i = 0; i < lists[list]->len; i++) {
                const char *key = g_array_index(lists[list], Fact, i).key;
                if (g_hash_table_add(keys, (void *)key))
                    add_fact(properties, key);
            }
        }
    }
}

static void add_recording(Properties *properties)
{
    View *view = properties->view;
    Property name = {"Full name", g_new0(const char *, properties->run_count), false};
    Property format = {"Read from", g_new0(const char *, properties->run_count), false};
    Property event = {"Event", g_new0(const char *, properties->run_count), false};
    for (guint run = 0; run < properties->run_count; run++) {
        name.texts[run] =
            g_str_equal(view->run_names[run], view_run_label(view, run)) ? nullptr : view->run_names[run];
        format.texts[run] = run_repeat(study_run(view->analysis->study, run), 0)->format;
        event.texts[run] = view->analysis->runs[run].event;
    }
    add_property(properties, name);
    add_property(properties, format);
    add_property(properties, event);
}

static void add_counts(Properties *properties)
{
    static const struct {
        const char *heading;
        size_t field;
    } counts[] = {{"Nodes", offsetof(RunSummary, nodes)},
                  {"Ranks", offsetof(RunSummary, ranks)},
                  {"Working threads", offsetof(RunSummary, working_threads)},
                  {"Repeats", offsetof(RunSummary, repeat_count)}};
    View *view = properties->view;
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        Property property = {counts[i].heading, g_new0(const char *, properties->run_count), false};
        bool is_several = false;
        for (guint run = 0; run < properties->run_count; run++) {
            guint32 count = G_STRUCT_MEMBER(guint32, &view->analysis->runs[run], counts[i].field);
            property.texts[run] = count ? view_number(view, count, (NumberStyle){}) : nullptr;
            is_several |= count > 1 && (counts[i].field != offsetof(RunSummary, working_threads) ||
                                        count != view->analysis->runs[run].ranks);
        }
        if (is_several)
            add_property(properties, property);
        else
            property_clear(&property);
    }
}

static Value property_cell(const Properties *properties, const Property *property, guint run)
{
    Value cell = value_of_text(property->texts[run]);
    bool differs = g_strcmp0(cell.text, property->texts[properties->view->analysis->baseline]) != 0;
    cell.tone = differs && !g_str_equal(property->heading, "Full name") ? TONE_MARKED : TONE_PLAIN;
    return cell;
}

/* After the runs' names. */
static void insert_differences(Table *table, const Properties *properties)
{
    g_autofree Value *cells = g_new(Value, properties->run_count);
    for (guint i = 0; i < properties->differing->len; i++) {
        const Property *property = &g_array_index(properties->differing, Property, i);
        for (guint run = 0; run < properties->run_count; run++)
            cells[run] = property_cell(properties, property, run);
        Column column = {.heading = property->heading, .is_text = true, .is_code = property->is_code};
        table_insert_column(table, 1 + i, column, cells, properties->run_count);
    }
}

/* In characters, with a column for each. */
static size_t width_of_differences(const Properties *properties)
{
    size_t sum = 0;
    for (guint i = 0; i < properties->differing->len; i++) {
        const Property *property = &g_array_index(properties->differing, Property, i);
        size_t widest = strlen(property->heading);
        for (guint run = 0; run < properties->run_count; run++)
            widest = MAX(widest, property->texts[run] ? strlen(property->texts[run]) : 0);
        sum += widest + 2;
    }
    return sum;
}

/* The longer side runs down the page. */
static Block *add_differences(Filling *filling, const Properties *properties)
{
    const Property *list = &g_array_index(properties->differing, Property, 0);
    Block *block = filling_add(filling, BLOCK_TABLE, nullptr);
    Table *table = &block->table;
    bool has_run_rows = properties->differing->len < properties->run_count;
    table_add_column(table, (Column){.heading = has_run_rows ? "Run" : "What differs", .is_text = true});
    for (guint run = 0; run < properties->run_count; run++) {
        if (has_run_rows)
            table_add_cell(table, value_of_text(view_run_label(filling->view, run)));
        else
            table_add_column(table, (Column){.heading = view_run_label(filling->view, run), .is_text = true});
    }
    if (has_run_rows)
        insert_differences(table, properties);
    for (guint row = 0; !has_run_rows && row < properties->differing->len; row++) {
        table_add_cell(table, value_of_text(list[row].heading));
        for (guint run = 0; run < properties->run_count; run++)
            table_add_cell(table, property_cell(properties, &list[row], run));
    }
    return block;
}

static void add_shared(Filling *filling, const xmlNode *element, const Properties *properties)
{
    Block *block = filling_add(filling, BLOCK_TABLE, nullptr);
    table_add_column(
        &block->table,
        (Column){.heading = properties->run_count > 1 ? "In all runs" : "Property", .is_text = true});
    table_add_column(&block->table, (Column){.heading = "Value", .is_text = true});
    for (guint i = 0; i < properties->shared->len; i++) {
        const Property *property = &g_array_index(properties->shared, Property, i);
        table_add_cell(&block->table, value_of_text(property->heading));
        table_add_cell(&block->table, value_of_text(property->texts[0]));
    }
    if (filling->is_numbered)
        filling_caption(filling, block, element,
                        properties->run_count > 1 ? "What the runs have in common." : "The run.");
}

void fill_runs(Filling *filling, const xmlNode *element)
{
    g_autoptr(GArray) shared = g_array_new(false, false, sizeof(Property));
    g_autoptr(GArray) differing = g_array_new(false, false, sizeof(Property));
    g_array_set_clear_func(shared, property_clear);
    g_array_set_clear_func(differing, property_clear);
    Properties properties = {filling->view, filling->view->analysis->run_count, shared, differing};
    add_counts(&properties);
    add_facts(&properties);
    add_recording(&properties);
    Block *figures = xml_attribute(element, "columns") ? add_run_table(filling, element) : nullptr;
    bool is_joined = figures && differing->len && width_of_differences(&properties) <= WIDEST_JOINED;
    if (is_joined)
        insert_differences(&figures->table, &properties);
    else if (figures && filling->is_numbered)
        filling_caption(filling, figures, element, "Each run as a whole.");
    if (differing->len)
        filling_caption(filling, is_joined ? figures : add_differences(filling, &properties), element,
                        "How the runs differ. What is not as in the baseline is marked.");
    if (shared->len)
        add_shared(filling, element, &properties);
}
