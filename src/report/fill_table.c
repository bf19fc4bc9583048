/* <table>: the items of one level by run, or a line for each run. */
#include "report/filling.h"
#include "report/item_matrix.h"

constexpr int USUAL_TOP = 20;

static GPtrArray *columns_of(const xmlNode *element, const char *attribute)
{
    const char *keys = xml_attribute(element, attribute);
    return keys ? columns_parse(keys, nullptr) : nullptr;
}

static void add_run_columns(Table *table, const Matrix *matrix)
{
    g_autofree Value *cells = g_new(Value, matrix->run_count);
    for (guint run = 0; run < matrix->run_count; run++)
        cells[run] = value_of_text(matrix->run_labels[run]);
    table_insert_column(table, 0, (Column){.key = "run", .heading = "Run", .is_text = true}, cells,
                        matrix->run_count);
    for (guint i = 0; i < matrix->metric_count; i++) {
        const Metric *metric = &matrix->metrics[i];
        bool is_zero = !metric->is_relative;
        for (guint run = 0; run < matrix->run_count && metric->is_printed; run++) {
            cells[run] = matrix->value(matrix, i, 0, run, matrix->baseline);
            cells[run].tone = metric->column.is_text ? cells[run].tone : TONE_PLAIN;
            is_zero &= cells[run].number == 0;
        }
        if (metric->is_printed && !is_zero)
            table_insert_column(table, table->columns->len, metric->column, cells, matrix->run_count);
    }
}

/* The colours are explained under the first table. */
static const char *usual_caption(Filling *filling, const Matrix *matrix)
{
    View *view = filling->view;
    const char *subject =
        view_printf(view, "%s by %s%s.", matrix->metrics[matrix->first_metric].column.heading, matrix->key,
                    matrix->run_count > 1 ? " and run" : "");
    if (matrix->run_count == 1 || !view_outcome(view)->is_ranked || !view->analysis->times_compare ||
        filling->has_told_colours)
        return filling->is_numbered ? subject : "";
    filling->has_told_colours = true;
    const char *reason = view->leading == MEASURE_MAX && view->analysis->measure != MEASURE_MAX
                             ? " The slowest thread’s figures come first, since a serial phase inflates "
                               "every other function’s time."
                             : "";
    return view_printf(view,
                       "%s%s%s, where the change is clear and matters. A dash is nothing in that run.%s",
                       filling->is_numbered ? subject : "", filling->is_numbered ? " " : "",
                       view->time.is_time ? "Green is faster than the baseline and orange slower"
                                          : "Green costs less than the baseline and orange more",
                       reason);
}

/* The layout's count is a limit: rows that are next to nothing in every run are left to the "other" row. */
static guint choose_top(View *view, Level level, const xmlNode *element)
{
    const Analysis *analysis = view->analysis;
    if (analysis->study->settings.top >= 0)
        return (guint)analysis->study->settings.top;
    const Breakdown *breakdown = analysis_breakdown(view->analysis, level);
    guint top = (guint)attribute_count(element, "top", USUAL_TOP), count = 1;
    for (guint row = 0; row < MIN(top, breakdown->order_count); row++) {
        for (guint run = 0; run < analysis->run_count; run++)
            count = breakdown_value(breakdown, MEASURE_COVERAGE, breakdown->order[row], run) >=
                            LEAST_SHOWN_COVERAGE
                        ? row + 1
                        : count;
    }
    count += view->leading == MEASURE_WALL && breakdown->idle_item != NONE;
    return !top || (count + 1 >= breakdown->order_count && top >= breakdown->order_count) ? top : count;
}

static bool prints_any(const Matrix *matrix, const GPtrArray *printed)
{
    for (guint i = 0; i < matrix->metric_count; i++) {
        const Metric *metric = &matrix->metrics[i];
        if (metric->is_printed &&
            (!printed || g_ptr_array_find((GPtrArray *)printed, column_find(metric->column.key), nullptr)))
            return true;
    }
    return false;
}

static const char *printed_key(const Filling *filling, Level level, const char *column)
{
    return view_printf(filling->view, "%s %s", level_keys[level], column);
}

/* nullptr where the input has none of the element's columns. */
static Matrix *matrix_of(const Filling *filling, const xmlNode *element, Level level)
{
    g_autoptr(GPtrArray) columns = columns_of(element, "columns");
    g_autoptr(GPtrArray) printed = columns_of(element, "print");
    for (guint i = printed && attribute_is(element, "again", "no") ? printed->len : 0; i-- > 0;) {
        if (g_hash_table_contains(filling->printed,
                                  printed_key(filling, level, ((const ColumnSpec *)printed->pdata[i])->key)))
            g_ptr_array_remove_index(printed, i);
    }
    MatrixOptions options = {
        .level = level,
        .use = filling->medium == MEDIUM_PAPER ? MATRIX_FOR_TEXT : MATRIX_FOR_REPORT,
        .top = choose_top(filling->view, level, element),
        .columns = columns,
        .printed = printed ? printed : columns,
    };
    g_autoptr(Matrix) matrix = item_matrix_new(filling->view, options);
    return prints_any(matrix, options.printed) ? g_steal_pointer(&matrix) : nullptr;
}

Block *add_run_table(Filling *filling, const xmlNode *element)
{
    g_autoptr(Matrix) matrix = matrix_of(filling, element, LEVEL_RUN);
    Block *block = matrix ? filling_add(filling, BLOCK_TABLE, "table-run") : nullptr;
    if (block)
        add_run_columns(&block->table, matrix);
    return block;
}

void fill_table(Filling *filling, const xmlNode *element)
{
    Level level = LEVEL_FUNCTION;
    for (Level each = 0; each < LEVEL_COUNT; each++)
        level = attribute_is(element, "by", level_keys[each]) ? each : level;
    if (level == LEVEL_RUN) {
        Block *block = add_run_table(filling, element);
        if (block)
            filling_caption(filling, block, element, filling->is_numbered ? "Each run as a whole." : "");
        return;
    }
    Matrix *matrix = filling_has_level(filling, level) ? matrix_of(filling, element, level) : nullptr;
    if (!matrix)
        return;
    Block *block =
        filling_add(filling, BLOCK_MATRIX, view_printf(filling->view, "table-%s", level_keys[level]));
    block->matrix = matrix;
    for (guint i = 0; i < matrix->metric_count && filling->medium != MEDIUM_SCREEN; i++) {
        if (matrix->metrics[i].is_printed)
            g_hash_table_add(filling->printed,
                             (void *)printed_key(filling, level, matrix->metrics[i].column.key));
    }
    filling_caption(filling, block, element, usual_caption(filling, matrix));
}
