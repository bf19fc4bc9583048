/* LProf's tables. The run's figures are taken as stored, since a thread filter may have dropped the
 * per-thread files that they came from. MAQAO's "inclusive" means with the function's loops, and without its
 * callees. */
#include "base/error.h"
#include "readers/maqao/experiment.h"

/* A table whose shares add up to less has lost rows. */
constexpr double LEAST_COVERAGE = 90.0;

enum { FIGURE_MEAN = MEASURE_COUNT, FIGURE_FLOPS, FIGURE_COUNT };

static const char *const figure_headings[FIGURE_COUNT] = {
    [MEASURE_COVERAGE] = "time_p",    [MEASURE_TIME] = "time_s",
    [MEASURE_MAX] = "time_s_max",     [MEASURE_DEV_COVERAGE] = "cov_deviation",
    [MEASURE_THREADS] = "nb_threads", [MEASURE_DEV_TIME] = "time_deviation",
    [FIGURE_MEAN] = "time_s_avg",     [FIGURE_FLOPS] = "flops",
};

/* In the order of the "cats" cell. For System, Pthread and Others the module's name says more. */
static const Category categories[] = {CATEGORY_APPLICATION, CATEGORY_MPI,      CATEGORY_OPENMP,
                                      CATEGORY_MATH,        CATEGORY_UNSTATED, CATEGORY_UNSTATED,
                                      CATEGORY_IO,          CATEGORY_MEMORY,   CATEGORY_MEMORY};

typedef struct {
    Delimited *rows;
    guint32 number, module, name, figures[FIGURE_COUNT];
    double coverage_sum;
    guint row_count;
} FunctionTable;

static bool find_columns(FunctionTable *table, Delimited *rows, GError **error)
{
    *table = (FunctionTable){.rows = rows,
                             .number = delimited_column(rows, "function_id"),
                             .module = delimited_column(rows, "module"),
                             .name = delimited_column(rows, "function_name")};
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        const char *heading = figure_headings[figure];
        char newer[32];
        g_snprintf(newer, sizeof newer, "inc_%s", heading ? heading : "");
        table->figures[figure] =
            heading ? MIN(delimited_column(rows, newer), delimited_column(rows, heading)) : NONE;
    }
    if (table->name == NONE || table->module == NONE || table->figures[MEASURE_COVERAGE] == NONE)
        return delimited_fail(rows, error,
                              "the headings lack function_name, module or time_p; run MAQAO again");
    return true;
}

/* Reads the figures before `count`. */
static bool read_figures(FunctionTable *table, double *figures, int count, GError **error)
{
    const char *const *headings = delimited_headings(table->rows);
    guint32 width = delimited_width(table->rows);
    bool is_short = width < g_strv_length((char **)headings) && *headings[width];
    for (int figure = 0; figure < count && !is_short; figure++) {
        if (!delimited_number(table->rows, table->figures[figure], &figures[figure], error))
            return false;
        if (figures[figure] < 0 || figures[figure] > 1e30)
            return delimited_fail(table->rows, error, "%s is out of range; run MAQAO again",
                                  figure_headings[figure]);
    }
    if (is_short || is_absent(figures[MEASURE_COVERAGE]))
        return delimited_fail(table->rows, error,
                              "the row lacks some of its figures; copy the experiment again");
    table->coverage_sum += figures[MEASURE_COVERAGE];
    table->row_count++;
    return true;
}

/* Old versions round each share to two decimals. */
static bool is_complete(const FunctionTable *table)
{
    return table->coverage_sum + 0.005 * table->row_count >= LEAST_COVERAGE;
}

static char *function_key(const FunctionTable *table)
{
    return g_strjoin(";", delimited_cell(table->rows, table->module),
                     delimited_cell(table->rows, table->number), delimited_cell(table->rows, table->name),
                     nullptr);
}

/* Where most of the function's samples went, by their call chains. */
static Category main_category(const char *shares)
{
    double share = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(categories) && number_scan(&shares, &share); i++) {
        if (share > 50)
            return categories[i];
        shares += *shares == ',';
    }
    return CATEGORY_UNSTATED;
}

static guint32 add_function(MaqaoRun *run, const FunctionTable *table)
{
    Profile *profile = builder_profile(run->builder);
    const char *module_name = delimited_cell(table->rows, table->module);
    const char *path = g_hash_table_lookup(run->module_paths, module_name);
    guint32 module = builder_module(run->builder, path ? path : module_name);
    guint32 function = builder_function(run->builder, module, delimited_cell(table->rows, table->name),
                                        delimited_cell(table->rows, table->number));
    Category category = main_category(maqao_cell(table->rows, "cats"));
    profile_function(profile, function)->category = category;
    profile_module(profile, module)->is_main |=
        category == CATEGORY_APPLICATION || g_str_equal(module_name, "binary");
    maqao_read_source_info(run->builder, function, maqao_cell(table->rows, "source_info"));
    g_hash_table_insert(run->functions, function_key(table), GUINT_TO_POINTER(function + 1));
    return function;
}

bool maqao_read_functions(MaqaoRun *run, Delimited *rows, GError **error)
{
    Builder *builder = run->builder;
    FunctionTable table;
    if (!find_columns(&table, rows, error))
        return false;
    for (double figures[FIGURE_COUNT] = {}; delimited_next(rows);) {
        if (!read_figures(&table, figures, FIGURE_COUNT, error))
            return false;
        guint32 function = add_function(run, &table);
        double samples = run->samples * figures[MEASURE_COVERAGE] / 100;
        figures[MEASURE_SAMPLES] = round(samples);
        /* The mean is rounded to 0.00 s for most functions of a run with many threads. */
        figures[MEASURE_COST] = samples >= 0 && run->listed_samples > 0
                                    ? samples * run->listed_seconds / run->listed_samples
                                    : figures[FIGURE_MEAN] * figures[MEASURE_THREADS];
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
            builder_store(builder, 0, function, measure, figures[measure]);
        if (!is_absent(figures[FIGURE_FLOPS])) {
            builder_store(builder, builder_event(builder, (EventKind){.name = FLOPS_EVENT}), function,
                          MEASURE_COST, figures[FIGURE_FLOPS]);
            builder_add_notice(builder, "MAQAO's flops column states no unit. It is taken as each function's "
                                        "operations over all threads.");
        }
    }
    if (!delimited_check(rows, error))
        return false;
    return !table.row_count || is_complete(&table) ||
           delimited_fail(rows, error,
                          "the functions add up to %.0f %% only, so the file is cut short; copy it again",
                          table.coverage_sum);
}

/* A share of the thread's time has more digits than the function's own seconds have in old versions. */
static bool read_thread_costs(MaqaoRun *run, Delimited *rows, guint32 thread, double seconds, GError **error)
{
    FunctionTable table;
    if (!find_columns(&table, rows, error))
        return false;
    for (double figures[MEASURE_TIME + 1] = {}; delimited_next(rows);) {
        if (!read_figures(&table, figures, G_N_ELEMENTS(figures), error))
            return false;
        g_autofree char *key = function_key(&table);
        guint32 function = GPOINTER_TO_UINT(g_hash_table_lookup(run->functions, key)) - 1;
        double cost = seconds > 0 ? seconds * figures[MEASURE_COVERAGE] / 100 : figures[MEASURE_TIME];
        if (function != NONE && cost > 0)
            builder_add_cost(run->builder, 0, thread, function, cost);
    }
    if (seconds > 0 && !is_complete(&table))
        builder_profile(run->builder)->threads_are_partial = true;
    return delimited_check(rows, error);
}

static bool read_thread(MaqaoRun *run, const Delimited *list, double seconds, GError **error)
{
    const char *node = maqao_cell(list, "Node"), *process = maqao_cell(list, "Process"),
               *id = maqao_cell(list, "Thread");
    g_autofree char *name = g_strdup_printf("lprof_functions_%s_%s_%s.csv", node, process, id);
    g_auto(MaqaoTable) file = {};
    if (!strchr(name, '/') && !maqao_table_open(&file, run->load, run->lprof_folder, name, error))
        return false;
    if (!file.rows) {
        builder_profile(run->builder)->threads_are_partial = true;
        return true;
    }
    guint32 thread = builder_thread(run->builder, node, g_ascii_strtoll(process, nullptr, 10),
                                    g_ascii_strtoll(id, nullptr, 10));
    return read_thread_costs(run, file.rows, thread, seconds, error);
}

/* The folder may hold stale files of earlier runs, so the threads are those that the categorisation lists.
 * Its first pass takes the run's totals, and its second the threads. */
static bool read_categorisation(MaqaoRun *run, bool reads_threads, GError **error)
{
    g_auto(MaqaoTable) list;
    if (!maqao_table_open(&list, run->load, run->lprof_folder, "lprof_categorization.csv", error))
        return false;
    while (list.rows && delimited_next(list.rows)) {
        double seconds = 0, samples = 0;
        if (!delimited_number(list.rows, delimited_column(list.rows, "Time (s)"), &seconds, error) ||
            !delimited_number(list.rows, delimited_column(list.rows, "Nb Cycle Events"), &samples, error))
            return false;
        if (g_str_equal(maqao_cell(list.rows, "Node"), "_ALL")) {
            profile_event(builder_profile(run->builder), 0)->profiled_time = seconds > 0 ? seconds : ABSENT;
            run->samples = samples > 0 ? samples : ABSENT;
        } else if (!g_str_equal(maqao_cell(list.rows, "Thread"), "_ALL")) {
            run->listed_seconds += seconds;
            run->listed_samples += samples;
            if (reads_threads && !read_thread(run, list.rows, seconds, error))
                return false;
        }
    }
    return !list.rows || delimited_check(list.rows, error);
}

static bool read_modules(MaqaoRun *run, GError **error)
{
    g_auto(MaqaoTable) file;
    if (!maqao_table_open(&file, run->load, run->lprof_folder, "lprof_modules.csv", error))
        return false;
    while (file.rows && delimited_next(file.rows)) {
        const char *path = maqao_cell(file.rows, "name");
        g_hash_table_insert(run->module_paths, g_path_get_basename(path), g_strdup(path));
    }
    return !file.rows || delimited_check(file.rows, error);
}

/* With every thread's cells, the costs come from those, in place of the estimate. */
static void settle_threads(Builder *builder)
{
    Profile *profile = builder_profile(builder);
    Event *event = profile_event(profile, 0);
    const CellList *counts = &event->stored[MEASURE_THREADS];
    for (guint32 i = 0; i < counts->count; i++)
        profile->threads_are_partial |= counts->cells[i].cost > profile->threads->len;
    if (!profile->threads->len)
        profile->threads_are_partial = false;
    else if (!profile->threads_are_partial)
        event->stored[MEASURE_COST].count = 0;
    if (profile->threads_are_partial)
        builder_add_notice(builder,
                           "MAQAO's files for some threads are filtered out or missing. The functions' "
                           "figures count all threads; balance and the spread of groups are left out.");
}

bool maqao_read_profile(MaqaoRun *run, GError **error)
{
    g_auto(MaqaoTable) file;
    if (!maqao_table_open(&file, run->load, run->lprof_folder, FUNCTIONS_FILE, error))
        return false;
    if (!file.rows)
        return fail_at_line(error, run->lprof_folder, 0,
                            FUNCTIONS_FILE
                            " is missing or empty, so the run did not finish; run MAQAO again");
    if (!read_modules(run, error) || !read_categorisation(run, false, error) ||
        !maqao_read_functions(run, file.rows, error) || !read_categorisation(run, true, error))
        return false;
    settle_threads(run->builder);
    return true;
}
