/* <table>: the items of one level by run, or a line for each run. */
#include "report/filling.h"
#include "report/item_matrix.h"

enum { USUAL_TOP = 20 };

static GPtrArray *columns_of(const xmlNode *element, const char *attribute)
{
    const char *keys = xml_attribute(element, attribute);
    return keys ? columns_parse(keys, NULL) : NULL;
}

static gboolean is_useful(const Metric *metric, const Matrix *matrix, guint index)
{
    if (!metric->is_printed || !g_str_has_suffix(metric->column.key, "_wait"))
        return metric->is_printed;
    for (guint run = 0; run < matrix->run_count; run++) {
        if (matrix->value(matrix, index, 0, run, matrix->baseline).number > 0)
            return TRUE;
    }
    return FALSE;
}

static void add_run_table(Filling *filling, const xmlNode *element, const Matrix *matrix)
{
    Block *block = filling_add(filling, BLOCK_TABLE, "table-run");
    table_add_column(&block->table, (Column){.key = "run", .heading = "Run", .is_text = TRUE});
    for (guint i = 0; i < matrix->metric_count; i++) {
        if (is_useful(&matrix->metrics[i], matrix, i))
            table_add_column(&block->table, matrix->metrics[i].column);
    }
    for (guint run = 0; run < matrix->run_count; run++) {
        table_add_cell(&block->table, value_of_text(matrix->run_labels[run]));
        for (guint i = 0; i < matrix->metric_count; i++) {
            if (is_useful(&matrix->metrics[i], matrix, i))
                table_add_cell(&block->table, matrix->value(matrix, i, 0, run, matrix->baseline));
        }
    }
    filling_caption(filling, block, element, "Each run as a whole.");
}

static const char *usual_caption(View *view, const Matrix *matrix, gboolean is_numbered)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (is_numbered)
        g_string_append_printf(text, "The %s%s. ", matrix->shown_count < matrix->row_count ? "top " : "",
                               matrix->plural);
    if (matrix->run_count > 1 && view->analysis->times_compare)
        g_string_append(text, view->time.is_time ? "Green is faster than the baseline and orange slower"
                                                 : "Green costs less than the baseline and orange more");
    if (matrix->run_count > 1)
        g_string_append_printf(text, "%sA dash means that the run has nothing there.",
                               view->analysis->times_compare
                                   ? ", where the change is clear and at least 0.5 % of the run. "
                                   : "");
    return view_printf(view, "%s", g_strchomp(text->str));
}

static gboolean prints_any(const Matrix *matrix, const GPtrArray *printed)
{
    for (guint i = 0; i < matrix->metric_count; i++) {
        const Metric *metric = &matrix->metrics[i];
        if (metric->is_printed &&
            (!printed || g_ptr_array_find((GPtrArray *)printed, column_find(metric->column.key), NULL)))
            return TRUE;
    }
    return FALSE;
}

void fill_table(Filling *filling, const xmlNode *element)
{
    View *view = filling->view;
    Level level = LEVEL_FUNCTION;
    for (Level each = 0; each < LEVEL_COUNT; each++)
        level = attribute_is(element, "by", level_keys[each]) ? each : level;
    if (!view_has_level(view, level))
        return;
    g_autoptr(GPtrArray) columns = columns_of(element, "columns");
    g_autoptr(GPtrArray) printed = columns_of(element, "print");
    int top = view->analysis->study->settings.top;
    MatrixOptions options = {
        .level = level,
        .use = filling->medium == MEDIUM_PAPER ? MATRIX_FOR_TEXT : MATRIX_FOR_REPORT,
        .top = (guint)(top < 0 ? attribute_count(element, "top", USUAL_TOP) : top),
        .columns = columns,
        .printed = printed ? printed : columns,
    };
    g_autoptr(Matrix) matrix = item_matrix_new(view, options);
    if (!prints_any(matrix, options.printed))
        return;
    if (level == LEVEL_RUN) {
        add_run_table(filling, element, matrix);
        return;
    }
    Block *block = filling_add(filling, BLOCK_MATRIX, view_printf(view, "table-%s", level_keys[level]));
    block->matrix = g_steal_pointer(&matrix);
    filling_caption(filling, block, element, usual_caption(view, block->matrix, filling->is_numbered));
}
