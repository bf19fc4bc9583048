#include "report/item_matrix.h"

#include "report/details.h"

/* Up to this many runs, the reader of a page can choose any as the baseline. */
constexpr int MOST_BASELINES = 12;

typedef struct {
    bool is_known;
    guint row;
    double number;
} Best;

typedef struct {
    Matrix matrix;
    View *view;
    const Breakdown *breakdown;
    guint32 *order; /* the item of each row */
    MatrixUse use;
    bool marks_best;
    GPtrArray *columns; /* ColumnSpec, by metric */
    Best *best;         /* by metric, of the row that was last asked for */
} ItemMatrix;

static bool has_item(const Matrix *matrix, guint row, guint run)
{
    const ItemMatrix *table = matrix->source;
    return row >= MATRIX_OTHER || breakdown_has(table->breakdown, table->order[row], run);
}

/* The rest is what the shown rows leave of the run's total, so the table adds up where the input is rounded.
 */
static double sum_value(const ItemMatrix *table, const ColumnSpec *column, Position at, guint row)
{
    double sum = column_total(column, &at);
    for (guint shown = 0; row == MATRIX_OTHER && shown < table->matrix.shown_count; shown++) {
        at.item = table->order[shown];
        double number = column->value(column, &at).number;
        sum -= is_absent(number) ? 0 : number;
    }
    return column->flags & COLUMN_RELATIVE || !(sum < 0) ? sum : 0;
}

static Value plain_value(const ItemMatrix *table, const ColumnSpec *column, Position *at, guint row)
{
    if (row >= MATRIX_OTHER)
        return value_of_number(sum_value(table, column, *at, row));
    at->item = table->order[row];
    return column->value(column, at);
}

/* ABSENT unless the runs differ. */
static double best_of_row(const ItemMatrix *table, const ColumnSpec *column, Position at, guint row)
{
    double least = ABSENT, most = ABSENT;
    for (at.run = 0; at.run < table->matrix.run_count; at.run++) {
        double number = plain_value(table, column, &at, row).number;
        least = fmin(least, number);
        most = fmax(most, number);
    }
    return least == most ? ABSENT : column->flags & COLUMN_LESS_IS_BETTER ? least : most;
}

static bool is_best(ItemMatrix *table, guint metric, guint row, Position at, double number)
{
    const ColumnSpec *column = table->columns->pdata[metric];
    if (row == MATRIX_OTHER || !(column->flags & (COLUMN_LESS_IS_BETTER | COLUMN_MORE_IS_BETTER)))
        return false;
    Best *best = &table->best[metric];
    if (!best->is_known || best->row != row)
        *best = (Best){true, row, best_of_row(table, column, at, row)};
    return number == best->number;
}

static Value cell_value(const Matrix *matrix, guint metric, guint row, guint run, guint baseline)
{
    ItemMatrix *table = matrix->source;
    const ColumnSpec *column = table->columns->pdata[metric];
    Position at = {table->view, table->breakdown, .run = run, .baseline = baseline};
    if (row >= MATRIX_OTHER && !matrix->metrics[metric].is_additive)
        return value_of_number(ABSENT);
    Value value = plain_value(table, column, &at, row);
    if (table->use == MATRIX_FOR_DATA)
        return value;
    if (column->flags & COLUMN_TONED && row < MATRIX_OTHER)
        column_tone(&at, &value);
    value.is_strong = table->marks_best && is_best(table, metric, row, at, value.number);
    return value;
}

static GArray *row_details(const Matrix *matrix, guint row)
{
    const ItemMatrix *table = matrix->source;
    return details_of(table->view, table->breakdown->level, table->order[row]);
}

static void item_matrix_free(Matrix *matrix)
{
    ItemMatrix *table = matrix->source;
    g_free(table->best);
    g_free(table->order);
    g_free(matrix->metrics);
    g_free(matrix->rows);
    g_ptr_array_unref(table->columns);
    view_unref(table->view);
    g_free(table);
}

static bool is_printed_by_default(const ColumnSpec *column, const View *view, Level level)
{
    static const char *const for_runs[] = {"elapsed", "delta",  "speedup", "verdict",
                                           "threads", "gflops", nullptr};
    static const char *const for_one[] = {"time",    "coverage",  "inclusive", "wall", "max",
                                          "threads", "imbalance", "gflops",    nullptr};
    static const char *const for_two[] = {"delta", "speedup", "verdict", nullptr};
    static const char *const beside_max[] = {"verdict", nullptr}; /* the change is not that of the maximum */
    const Analysis *analysis = view->analysis;
    Measure leading = level == LEVEL_RUN ? analysis->measure : view->leading;
    const char *const *others = level == LEVEL_RUN         ? for_runs
                                : analysis->run_count == 1 ? for_one
                                : analysis->run_count > 2  ? nullptr
                                : leading == MEASURE_MAX   ? beside_max
                                                           : for_two;
    return g_str_equal(column->key, measure_keys[leading]) ||
           (others && g_strv_contains(others, column->key));
}

static void add_metric(ItemMatrix *table, const ColumnSpec *column, const MatrixOptions *options)
{
    bool is_printed = options->printed ? g_ptr_array_find((GPtrArray *)options->printed, column, nullptr)
                                       : is_printed_by_default(column, table->view, options->level);
    if (!column_fits(column, options->level) || (options->use == MATRIX_FOR_TEXT && !is_printed))
        return;
    Matrix *matrix = &table->matrix;
    Metric *metric = &matrix->metrics[matrix->metric_count];
    *metric = column_describe(column, table->view, table->breakdown);

    metric->is_data_only &= !(options->is_literal && is_printed);
    metric->is_printed = is_printed && !metric->is_empty && !metric->is_data_only;
    g_ptr_array_add(table->columns, (void *)column);
    matrix->metric_count++;
}

/* The one that was asked for, else the first that can be read. Paper always has one to show. */
static void choose_first_metric(Matrix *matrix, const char *wanted)
{
    int best_rank = 0;
    for (guint i = 0; i < matrix->metric_count; i++) {
        const Metric *metric = &matrix->metrics[i];
        int rank = metric->is_empty || metric->is_data_only ? 0
                   : metric->is_printed                     ? 2 + g_str_equal(metric->column.key, wanted)
                                                            : 1;
        if (rank > best_rank) {
            best_rank = rank;
            matrix->first_metric = i;
        }
    }
    if (best_rank)
        matrix->metrics[matrix->first_metric].is_printed = true;
}

static void add_metrics(ItemMatrix *table, const MatrixOptions *options)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    const ColumnSpec *leading = column_find(measure_keys[table->view->leading]);
    bool is_read = options->use != MATRIX_FOR_DATA && options->level != LEVEL_RUN;
    for (const ColumnSpec *column = column_specs; column->key; column++)
        g_ptr_array_insert(all, is_read && column == leading ? 0 : -1, (void *)column);
    const GPtrArray *columns = options->columns ? options->columns : all;
    table->matrix.metrics = g_new0(Metric, columns->len);
    table->best = g_new0(Best, columns->len);
    for (guint i = 0; i < columns->len; i++)
        add_metric(table, columns->pdata[i], options);
    choose_first_metric(&table->matrix, measure_keys[table->view->leading]);
}

static double wall_of_all_runs(const ItemMatrix *table, guint32 item)
{
    double sum = 0;
    for (guint run = 0; run < table->matrix.run_count; run++)
        sum += fmax(breakdown_value(table->breakdown, MEASURE_WALL, item, run), 0);
    return sum;
}

/* Idle time has no coverage, and so comes last. In a table of wall time it takes its place by size. */
static void order_rows(ItemMatrix *table)
{
    const Breakdown *breakdown = table->breakdown;
    guint32 idle = breakdown->idle_item, count = 0;
    bool is_due = idle != NONE && table->use != MATRIX_FOR_DATA && table->matrix.metric_count &&
                  g_str_equal(table->matrix.metrics[table->matrix.first_metric].column.key, "wall");
    bool has_moved = false;
    table->order = g_new0(guint32, breakdown->order_count);
    for (guint32 i = 0; i < breakdown->order_count; i++) {
        guint32 item = breakdown->order[i];
        is_due &= item != idle && i < table->matrix.shown_count;
        if (is_due && wall_of_all_runs(table, idle) > wall_of_all_runs(table, item)) {
            table->order[count++] = idle;
            has_moved = true;
            is_due = false;
        }
        if (item != idle || !has_moved)
            table->order[count++] = item;
    }
}

static void add_rows(ItemMatrix *table)
{
    Matrix *matrix = &table->matrix;
    const Breakdown *breakdown = table->breakdown;
    guint labelled = table->use == MATRIX_FOR_REPORT ? matrix->row_count
                     : table->use == MATRIX_FOR_TEXT ? matrix->shown_count
                                                     : 0;
    matrix->rows = g_new(MatrixRow, matrix->row_count);
    for (guint row = 0; row < matrix->row_count; row++) {
        const Item *item = &breakdown->items[table->order[row]];
        matrix->rows[row] = (MatrixRow){
            .label =
                row < labelled ? view_label(table->view, breakdown->level, table->order[row]) : item->name,
            .name = item->name,
            .group = view_module(table->view, item),
        };
    }
}

Matrix *item_matrix_new(View *view, MatrixOptions options)
{
    Level level = options.level;
    const Analysis *analysis = view->analysis;
    const Breakdown *breakdown = analysis_breakdown(view->analysis, level);
    ItemMatrix *table = g_new(ItemMatrix, 1);
    *table = (ItemMatrix){.view = view_ref(view),
                          .breakdown = breakdown,
                          .use = options.use,
                          .marks_best = options.marks_best,
                          .columns = g_ptr_array_new()};
    table->matrix = (Matrix){
        .key = level == LEVEL_RUN ? nullptr : level_keys[level],
        .heading = level_words[level].heading,
        .plural = level_words[level].plural,
        .group_key = level == LEVEL_FUNCTION || level == LEVEL_LINE ? "module" : nullptr,
        .labels_are_code = level_words[level].is_code,
        .row_count = breakdown->order_count,
        .shown_count = options.top ? MIN(options.top, breakdown->order_count) : breakdown->order_count,
        .run_count = analysis->run_count,
        .run_labels = (const char *const *)view->run_labels->pdata,
        .run_names = view->run_names,
        .baseline = analysis->baseline,
        .has_any_baseline = analysis->run_count > 1 && analysis->run_count <= MOST_BASELINES,
        .has = has_item,
        .value = cell_value,
        .details = options.use == MATRIX_FOR_REPORT ? row_details : nullptr,
        .free = item_matrix_free,
        .source = table,
    };
    add_metrics(table, &options);
    order_rows(table);
    add_rows(table);
    return &table->matrix;
}
