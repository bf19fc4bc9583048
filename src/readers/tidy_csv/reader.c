/* Tidy CSV: a row for each function of each run, repeat and thread. docs/inputs.md has the columns. */
#include "readers/reader.h"
#include "readers/tidy_csv/row_units.h"

constexpr int MOST_EXECUTIONS = 10000;

/* The rows of one repeat of one run. */
typedef struct {
    Builder *builder;
    GHashTable *threads, *ranks; /* numbers for labels that are none */
    GByteArray *row_counts;      /* by function, up to 2 */
    const char *run, *repeat, *time_unit;

    double sums[MEASURE_COUNT];
} Execution;

typedef struct {
    Load *load;
    Delimited *table;
    Columns columns;
    GHashTable *executions; /* by run and repeat */
    GString *key;
    bool has_threads;
    int main_figure;        /* time, else cost, else coverage */
    double main_sum;        /* over the whole file */
    double row[COLUMN_RUN]; /* the figures, with clocks in seconds */
    Units units;
    Execution *last; /* of the row before */
} Reading;

static void execution_free(void *data)
{
    Execution *execution = data;
    g_hash_table_unref(execution->threads);
    g_hash_table_unref(execution->ranks);
    g_byte_array_unref(execution->row_counts);
    g_free(execution);
}

static void reading_clear(Reading *reading)
{
    g_hash_table_unref(reading->executions);
    g_string_free(reading->key, true);
    units_clear(&reading->units);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* Without the apostrophe that keeps a spreadsheet from running the text. */
static const char *text_of(const Reading *reading, int column)
{
    if (!columns_have(&reading->columns, column))
        return "";
    const char *text = delimited_cell(reading->table, reading->columns.position[column]);
    if (*text != '\'')
        return text;
    char guarded = text[strspn(text, "'")];
    return text + (guarded && strchr("=+-@", guarded));
}

static const char *text_or_null(const Reading *reading, int column)
{
    const char *text = text_of(reading, column);
    return *text ? text : nullptr;
}

static bool read_figures(Reading *reading, GError **error)
{
    const Columns *columns = &reading->columns;
    units_update(&reading->units, columns, reading->table, reading->load->options->unit);
    for (int figure = 0; figure < COLUMN_RUN; figure++) {
        guint32 position = columns->position[figure];
        double *value = &reading->row[figure], seconds = reading->units.seconds[figure];
        *value = ABSENT;
        if (position == NONE)
            continue;
        if (!delimited_number(reading->table, position, value, error))
            return false;
        if (*value < 0 || *value > (figure == MEASURE_COVERAGE ? 100.5 : 1e30))
            return delimited_fail(reading->table, error, "'%s' under '%s' is %s; correct it",
                                  delimited_cell(reading->table, position),
                                  delimited_headings(reading->table)[position],
                                  *value < 0 ? "negative" : "too large");
        /* Dividing gives the nearest double to 1.1 ms, where multiplying by 0.001 does not. */
        if (seconds > 0)
            *value = seconds <= 1e-3 ? *value / round(1 / seconds) : *value * seconds;
    }
    return true;
}

static Execution *begin_execution(Reading *reading)
{
    Execution *execution = g_new0(Execution, 1);
    Builder *builder = execution->builder = load_begin_profile(reading->load);
    execution->threads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    execution->ranks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    execution->row_counts = g_byte_array_new();
    execution->time_unit = builder_text(builder, reading->units.time);
    execution->run = builder_text(builder, text_of(reading, COLUMN_RUN));
    execution->repeat = builder_text(builder, text_of(reading, COLUMN_REPEAT));
    Profile *profile = builder_profile(builder);
    profile->run_name = builder_text(builder, text_or_null(reading, COLUMN_RUN));
    profile->has_ranks = columns_have(&reading->columns, COLUMN_RANK);
    if (profile->run_name || columns_have(&reading->columns, COLUMN_REPEAT))
        profile->execution_key = builder_text(builder, reading->key->str);
    const char *name = g_str_equal(reading->units.event, "s") ? "time" : reading->units.event;
    profile->default_event = builder_event(builder, (EventKind){.name = name, .unit = reading->units.event});
    if (g_str_equal(reading->units.event, UNSTATED_UNIT))
        builder_add_notice(builder,
                           "The CSV states no unit for its costs, so they are taken as plain counts. "
                           "A unit column, or unit=\"...\" in the manifest, sets it.");
    g_hash_table_insert(reading->executions, g_strdup(reading->key->str), execution);
    return execution;
}

static Execution *find_execution(Reading *reading)
{
    const char *run = text_of(reading, COLUMN_RUN), *repeat = text_of(reading, COLUMN_REPEAT);
    Execution *last = reading->last;
    if (last && g_str_equal(last->run, run) && g_str_equal(last->repeat, repeat))
        return last;
    g_string_append(g_string_append_c(g_string_assign(reading->key, run), '\n'), repeat);
    return g_hash_table_lookup(reading->executions, reading->key->str);
}

/* A spreadsheet's sum, which would count everything twice. A function may be called "total" too. */
static bool is_total(const Reading *reading, const Execution *execution)
{
    static const char *const words[] = {"total", "totals", "total:", "grand total"};
    const char *name = text_of(reading, COLUMN_FUNCTION), *first = delimited_cell(reading->table, 0);
    double value = reading->row[reading->main_figure];
    if (*name && !strchr("TtGg", *name))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (!*name && g_ascii_strcasecmp(first, words[i]) == 0)
            return true;
        if (g_ascii_strcasecmp(name, words[i]) == 0)
            return fabs(value - reading->main_sum) < 2e-3 * value ||
                   (execution && fabs(value - execution->sums[reading->main_figure]) < 2e-3 * value);
    }
    return false;
}

static bool check_texts(const Reading *reading, GError **error)
{
    for (int column = COLUMN_RUN; column < COLUMN_COUNT; column++) {
        guint32 position = reading->columns.position[column];
        if (position == NONE)
            continue;
        const char *text = delimited_cell(reading->table, position);
        if (!g_utf8_validate(text, -1, nullptr))
            return delimited_fail(reading->table, error, "the text is not UTF-8; save the file as UTF-8");
        if (!*text && column <= COLUMN_FUNCTION)
            return delimited_fail(reading->table, error,
                                  "the cell under '%s' is empty; fill it in on every row",
                                  delimited_headings(reading->table)[position]);
    }
    return true;
}

/* Equal names that begin at different places are different functions, also without an id. */
static bool find_function(Reading *reading, Builder *builder, guint32 *function, GError **error)
{
    double number = 0;
    if (!delimited_number(reading->table, reading->columns.position[COLUMN_LINE], &number, error))
        return false;
    guint32 line = number > 0 && number < G_MAXINT32 ? (guint32)number : 0;
    const char *name = text_of(reading, COLUMN_FUNCTION), *id = text_of(reading, COLUMN_ID);
    const char *file = builder_text(builder, text_or_null(reading, COLUMN_FILE));
    guint32 module = builder_module(builder, text_of(reading, COLUMN_MODULE));
    *function = builder_function(builder, module, name, id);
    const Function *known = profile_function(builder_profile(builder), *function);
    if (!*id && file && known->file && (known->file != file || known->line != line)) {
        g_autofree char *place = g_strdup_printf("%s:%u", file, line);
        *function = builder_function(builder, module, name, place);
    }
    builder_locate(builder, *function, file, line);
    return true;
}

/* Labels that are no numbers, such as "main", get negative ones. */
static gint64 number_label(GHashTable *labels, const char *label)
{
    guint64 number = 0;
    size_t digits = 0;
    for (; g_ascii_isdigit(label[digits]) && digits < 18; digits++)
        number = number * 10 + (guint64)g_ascii_digit_value(label[digits]);
    if (!label[digits])
        return (gint64)number;
    if (!g_hash_table_contains(labels, label))
        g_hash_table_insert(labels, g_strdup(label), GUINT_TO_POINTER(g_hash_table_size(labels)));
    return -1 - (gint64)GPOINTER_TO_UINT(g_hash_table_lookup(labels, label));
}

static void add_figures(const Reading *reading, Execution *execution, guint32 function)
{
    Builder *builder = execution->builder;
    const double *row = reading->row;
    guint32 thread = NONE;
    if (reading->has_threads) {
        thread =
            builder_thread(builder, nullptr, number_label(execution->ranks, text_of(reading, COLUMN_RANK)),
                           number_label(execution->threads, text_of(reading, COLUMN_THREAD)));
        builder_add_cost(builder, 0, thread, function, row[reading->main_figure]);
    }
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (is_absent(row[measure]))
            continue;
        execution->sums[measure] += row[measure];
        if (!reading->has_threads || measure == MEASURE_INCLUSIVE || measure == MEASURE_SAMPLES)
            builder_store(builder, 0, function, measure, row[measure]);
    }
    if (!is_absent(row[COLUMN_FLOPS]))
        builder_add_cost(builder, builder_event(builder, (EventKind){.name = FLOPS_EVENT}), thread, function,
                         row[COLUMN_FLOPS]);

    if (function == execution->row_counts->len)
        g_byte_array_append(execution->row_counts, (const guint8[]){1}, 1);
    else
        execution->row_counts->data[function] = 2;
}

static bool read_row(Reading *reading, GError **error)
{
    Delimited *table = reading->table;
    guint32 main_position = reading->columns.position[reading->main_figure];
    if (delimited_width(table) <= main_position)
        return delimited_fail(table, error, "the row ends before '%s'; complete it, or begin it with #",
                              delimited_headings(table)[main_position]);
    if (!read_figures(reading, error))
        return false;
    const double *row = reading->row;
    Execution *execution = find_execution(reading);
    bool has_other =
        !reading->has_threads && !(is_absent(row[MEASURE_COST]) && is_absent(row[MEASURE_COVERAGE]));
    if ((is_absent(row[reading->main_figure]) && !has_other) || is_total(reading, execution))
        return true;
    if (!check_texts(reading, error))
        return false;
    if (!execution && g_hash_table_size(reading->executions) == MOST_EXECUTIONS)
        return delimited_fail(table, error, "there are over %d runs and repeats, which is the limit",
                              MOST_EXECUTIONS);
    reading->last = execution = execution ? execution : begin_execution(reading);
    const char *unit = profile_event(builder_profile(execution->builder), 0)->kind.unit;
    if (!g_str_equal(unit, reading->units.event) || !g_str_equal(execution->time_unit, reading->units.time))
        return delimited_fail(table, error,
                              "the unit differs from that of the run's earlier rows ('%s'); use one", unit);
    guint32 function = NONE;
    if (!find_function(reading, execution->builder, &function, error))
        return false;
    add_figures(reading, execution, function);
    reading->main_sum += is_absent(row[reading->main_figure]) ? 0 : row[reading->main_figure];
    return true;
}

/* Rows of one function add up, but their maxima and deviations do not. */
static void drop_what_does_not_add(const Execution *execution, Event *event)
{
    static const Measure measures[] = {MEASURE_MAX,      MEASURE_THREADS, MEASURE_DEV_COVERAGE,
                                       MEASURE_DEV_TIME, MEASURE_GFLOPS,  MEASURE_IMBALANCE};
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        CellList *list = &event->stored[measures[i]];
        guint32 kept = 0;
        for (guint32 cell = 0; cell < list->count; cell++) {
            if (execution->row_counts->data[list->cells[cell].item] == 1)
                list->cells[kept++] = list->cells[cell];
        }
        list->count = kept;
    }
}

static void finish_execution(void *, void *value, void *data)
{
    const Reading *reading = data;
    const Execution *execution = value;
    Event *event = profile_event(builder_profile(execution->builder), 0);
    if (!event_is_clock(event) && g_str_equal(execution->time_unit, "s") && execution->sums[MEASURE_COST] > 0)
        event->kind.seconds = execution->sums[MEASURE_TIME] / execution->sums[MEASURE_COST];
    if (reading->has_threads || !memchr(execution->row_counts->data, 2, execution->row_counts->len))
        return;
    drop_what_does_not_add(execution, event);
    builder_add_notice(execution->builder,
                       "Rows of the CSV that name the same function are added up. A repeat, "
                       "thread or id column would keep them apart.");
}

static bool load_csv(Load *load, Input *input, GError **error)
{
    g_autoptr(Delimited) table = delimited_open(input, columns_are_heading, error);

    g_auto(Reading) reading = {.load = load,
                               .table = table,
                               .key = g_string_new(nullptr),
                               .executions =
                                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, execution_free)};
    const Columns *columns = &reading.columns;
    if (!table || !columns_find(&reading.columns, table, error))
        return false;
    reading.has_threads = columns_have_threads(columns);
    reading.main_figure = columns_have(columns, MEASURE_TIME)   ? MEASURE_TIME
                          : columns_have(columns, MEASURE_COST) ? MEASURE_COST
                                                                : MEASURE_COVERAGE;
    if (reading.has_threads && reading.main_figure == MEASURE_COVERAGE)
        return delimited_fail(table, error,
                              "shares of different threads cannot be added; add a time or cost column");
    while (delimited_next(table)) {
        if (!read_row(&reading, error))
            return false;
    }
    if (!delimited_check(table, error))
        return false;
    g_hash_table_foreach(reading.executions, finish_execution, &reading);
    return g_hash_table_size(reading.executions) ||
           delimited_fail(table, error, "no row under the headings has a figure; write the file again");
}

static bool probe_csv(const char *head, size_t size)
{
    return delimited_probe(head, size, columns_are_heading);
}

const Reader tidy_csv_reader = {.name = "CSV", .probe_file = probe_csv, .load_file = load_csv};
