/* Intel VTune's reports as delimited text: hotspots, hardware events and the top-down tree. */
#include "base/error.h"
#include "readers/delimited.h"
#include "readers/reader.h"
#include "readers/units.h"

#define HARDWARE_PREFIX "Hardware Event Count:"

constexpr int MOST_METRICS = 1024;

typedef enum {
    SHAPE_LIST,
    SHAPE_TOP_DOWN,
    SHAPE_BOTTOM_UP, /* indented rows are callers, which repeat their callee's cost */
} Shape;

static const struct {
    const char *heading;
    Shape shape;
} name_headings[] = {
    {"Function", SHAPE_LIST},
    {"Source Function", SHAPE_LIST},
    {"Function Stack", SHAPE_TOP_DOWN},
    {"Source Function Stack", SHAPE_TOP_DOWN},
    {"Function / Call Stack", SHAPE_BOTTOM_UP},
};

/* Those that add up. Headings such as "CPU Time:Spin Time" are parts of one of them, and the rest are ratios.
 */
static const struct {
    const char *heading, *unit;
} metric_headings[] = {
    {"CPU Time", "s"},
    {"Wait Time", "s"},
    {"Clockticks", "cycles"},
    {"Instructions Retired", "instructions"},
    {"Loads", "loads"},
    {"Stores", "stores"},
    {"LLC Miss Count", "misses"},
};

typedef struct {
    guint32 column, event;
} Metric;

/* A row of the tree that later rows may lie under. */
typedef struct {
    guint32 indent, frame;
} Level;

typedef struct {
    Builder *builder;
    Delimited *table;
    GArray *metrics;
    guint32 name, full_name, module, file, line, thread, thread_id, process_id; /* columns */
    Shape shape;
    GArray *levels;
    GHashTable *first_namesakes; /* by function: the full name and file that it stands for */
} Vtune;

static bool begins_with(const char *heading, const char *start)
{
    return g_ascii_strncasecmp(heading, start, strlen(start)) == 0;
}

/* The event under this heading, or nullptr. The caller frees the name. */
static char *metric_name(const char *heading, const char **unit)
{
    g_autofree char *name = g_strdup(heading);
    char *colon = strrchr(name, ':');
    if (colon && g_str_equal(colon + 1 + (colon[1] == ' '), "Self"))
        *colon = '\0';
    *unit = nullptr;
    if (begins_with(name, HARDWARE_PREFIX) && !g_str_has_suffix(name, "Total") && !strstr(name, "(%)"))
        return g_strdup(name + strlen(HARDWARE_PREFIX));
    for (size_t i = 0; i < G_N_ELEMENTS(metric_headings); i++) {
        *unit = metric_headings[i].unit;
        if (g_ascii_strcasecmp(name, metric_headings[i].heading) == 0)
            return g_strdup(metric_headings[i].heading);
    }
    return nullptr;
}

static bool is_heading(const char *const *cells)
{
    bool has_name = false, has_metric = false;
    for (; *cells; cells++) {
        for (size_t i = 0; i < G_N_ELEMENTS(name_headings); i++)
            has_name |= g_ascii_strcasecmp(*cells, name_headings[i].heading) == 0;
        has_metric |= g_ascii_strcasecmp(*cells, "CPU Time") == 0 || begins_with(*cells, "CPU Time:") ||
                      begins_with(*cells, HARDWARE_PREFIX) || begins_with(*cells, "Clockticks");
        /* A table of the user's own, which VTune never writes. */
        if (g_ascii_strcasecmp(*cells, "run") == 0 || g_ascii_strcasecmp(*cells, "repeat") == 0)
            return false;
    }
    return has_name && has_metric;
}

static void find_columns(Vtune *vtune)
{
    const Delimited *table = vtune->table;
    const char *const *headings = delimited_headings(table);
    vtune->name = NONE;
    for (size_t i = 0; i < G_N_ELEMENTS(name_headings) && vtune->name == NONE; i++) {
        vtune->name = delimited_column(table, name_headings[i].heading);
        vtune->shape = name_headings[i].shape;
    }
    vtune->full_name = delimited_column(table, "Function (Full)");
    vtune->module = delimited_column(table, "Module");
    vtune->file = delimited_column(table, "Source File");
    vtune->line = delimited_column(table, "Source Line");
    vtune->thread = delimited_column(table, "Thread");
    vtune->thread_id = delimited_column(table, "TID");
    vtune->process_id = delimited_column(table, "PID");
    Profile *profile = builder_profile(vtune->builder);
    for (guint32 column = 0; headings[column] && vtune->metrics->len < MOST_METRICS; column++) {
        const char *unit = nullptr;
        g_autofree char *name = metric_name(headings[column], &unit);
        Metric metric = {column, name ? builder_event(vtune->builder, unit_event(name, unit)) : NONE};
        if (metric.event == vtune->metrics->len)
            g_array_append_val(vtune->metrics, metric);
    }
    static const char *const defaults[] = {"CPU Time", "Clockticks", "CPU_CLK_UNHALTED.THREAD"};
    for (size_t i = 0; i < G_N_ELEMENTS(defaults) && profile->default_event == NONE; i++)
        profile->default_event = profile_find_event(profile, defaults[i]);
}

/* nullptr where VTune does not know it. */
static const char *known_cell(const Vtune *vtune, guint32 column)
{
    const char *text = delimited_cell(vtune->table, column);
    return *text && !g_str_equal(text, "[Unknown]") ? text : nullptr;
}

/* Loop versions and inlined copies of a function each have a row, and add up. Overloads stay apart. */
static guint32 function_of(Vtune *vtune)
{
    const char *name = known_cell(vtune, vtune->name), *full_name = known_cell(vtune, vtune->full_name);
    const char *path = known_cell(vtune, vtune->module), *file = known_cell(vtune, vtune->file);
    guint32 module = builder_module(vtune->builder, path                    ? path
                                                    : vtune->module != NONE ? "[unknown]"
                                                                            : nullptr);
    guint32 function = builder_function(vtune->builder, module, name, nullptr);
    g_autofree char *identity =
        g_strjoin(" ", full_name ? full_name : "", vtune->line == NONE ? file : nullptr, nullptr);
    const char *first = g_hash_table_lookup(vtune->first_namesakes, GUINT_TO_POINTER(function));
    if (!first)
        g_hash_table_insert(vtune->first_namesakes, GUINT_TO_POINTER(function), g_strdup(identity));
    else if (!g_str_equal(first, identity))
        function = builder_function(vtune->builder, module, name, identity);
    profile_module(builder_profile(vtune->builder), module)->is_main |=
        path && (g_strcmp0(name, "main") == 0 || g_str_has_suffix(path, ".exe"));
    if (name && file) {
        const char *loop = g_str_has_prefix(name, "[Loop at line ") ? name + strlen("[Loop at line ") : "";
        builder_locate(vtune->builder, function, file, (guint32)g_ascii_strtoull(loop, nullptr, 10));
    }
    return function;
}

/* From the column TID, or from a name such as "OMP Worker Thread #1 (TID: 4711)". */
static bool read_thread(Vtune *vtune, guint32 *thread, GError **error)
{
    double process = ABSENT, id = ABSENT;
    if (!delimited_number(vtune->table, vtune->process_id, &process, error) ||
        !delimited_number(vtune->table, vtune->thread_id, &id, error))
        return false;
    const char *name = delimited_cell(vtune->table, vtune->thread), *label = strstr(name, "TID: ");
    name = label ? label + strlen("TID: ") : name;
    if (is_absent(id) && *name && !number_scan(&name, &id))
        id = hash_text(0, name);
    *thread = fabs(id) < 1e18 ? builder_thread(vtune->builder, nullptr,
                                               fabs(process) < 1e18 ? (gint64)process : 0, (gint64)id)
                              : NONE;
    return true;
}

static guint32 site_of(Vtune *vtune, guint32 function)
{
    const char *file = known_cell(vtune, vtune->file);
    guint32 line = (guint32)g_ascii_strtoull(delimited_cell(vtune->table, vtune->line), nullptr, 10);
    builder_add_range(vtune->builder, function, file, line, line);
    return file && line ? builder_site(vtune->builder,
                                       (Site){builder_text(vtune->builder, file), line, function, NONE})
                        : NONE;
}

static guint32 frame_of(Vtune *vtune, guint32 function)
{
    GArray *levels = vtune->levels;
    Level level = {delimited_indent(vtune->table), NONE};
    while (levels->len && g_array_index(levels, Level, levels->len - 1).indent >= level.indent)
        g_array_set_size(levels, levels->len - 1);
    level.frame = builder_frame(
        vtune->builder, levels->len ? g_array_index(levels, Level, levels->len - 1).frame : NONE, function);
    g_array_append_val(levels, level);
    return level.frame;
}

/* A total is no function. Nor is a caller, which the callstacks report lists on a row without a name. */
static bool holds_own_cost(const Vtune *vtune)
{
    const char *name = delimited_cell(vtune->table, vtune->name);
    if (delimited_indent(vtune->table))
        return *name && vtune->shape != SHAPE_BOTTOM_UP;
    return *name && (g_ascii_strcasecmp(name, "Total") != 0 || known_cell(vtune, vtune->module));
}

static bool read_row(Vtune *vtune, GError **error)
{
    /* VTune writes every cell of every row. */
    const char *const *headings = delimited_headings(vtune->table);
    if (delimited_width(vtune->table) < g_strv_length((char **)headings))
        return delimited_fail(
            vtune->table, error,
            "the row lacks its last cells, so the file is cut short; save the report again");
    if (!holds_own_cost(vtune))
        return true;
    guint32 function = function_of(vtune), site = site_of(vtune, function), thread = NONE;
    if (!read_thread(vtune, &thread, error))
        return false;
    guint32 frame = vtune->shape == SHAPE_TOP_DOWN ? frame_of(vtune, function) : NONE;
    for (guint i = 0; i < vtune->metrics->len; i++) {
        const Metric *metric = &g_array_index(vtune->metrics, Metric, i);
        double cost = 0;
        /* Times copied from the window end in their unit. */
        const char *cell = delimited_cell(vtune->table, metric->column);
        if (!(number_scan(&cell, &cost) && g_str_equal(cell, "s")) &&
            !delimited_number(vtune->table, metric->column, &cost, error))
            return false;
        if (cost < 0 || cost > 1e100)
            return delimited_fail(vtune->table, error,
                                  "'%s' is out of range; for a comparison, give each result's own report",
                                  headings[metric->column]);
        if (!(cost > 0))
            continue;
        if (frame != NONE)
            builder_add_stack(vtune->builder, metric->event, thread, frame, cost);
        else
            builder_add_cost(vtune->builder, metric->event, thread, function, cost);
        if (site != NONE)
            builder_add_line(vtune->builder, metric->event, thread, site, cost);
    }
    return true;
}

static bool load_file(Load *load, Input *input, GError **error)
{
    g_autoptr(Delimited) table = delimited_open(input, is_heading, error);
    if (!table)
        return false;
    g_autoptr(GArray) metrics = g_array_new(false, false, sizeof(Metric)),
                      levels = g_array_new(false, false, sizeof(Level));
    g_autoptr(GHashTable) first_namesakes = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    Vtune vtune = {load_begin_profile(load), table, metrics, .levels = levels,
                   .first_namesakes = first_namesakes};
    find_columns(&vtune);
    if (!metrics->len)
        return delimited_fail(
            table, error,
            "no column has the functions' own time; add -column=\"CPU Time:Self\" to vtune -report");
    while (delimited_next(table)) {
        if (!read_row(&vtune, error))
            return false;
    }
    return delimited_check(table, error);
}

static bool probe(const char *head, size_t size)
{
    return delimited_probe(head, size, is_heading);
}

const Reader vtune_reader = {.name = "VTune", .probe_file = probe, .load_file = load_file};
