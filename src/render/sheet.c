#include "render/sheet.h"

char *column_title(const Column *column)
{
    if (!column->unit || !*column->unit)
        return g_strdup(column->heading);
    return g_strdup_printf("%s (%s)", column->heading, column->unit);
}

void value_append_margin(GString *text, Value value, NumberStyle style)
{
    if (is_absent(value.number) || is_absent(value.margin))
        return;
    g_string_append(text, " ±");
    style.is_signed = false;
    style.suffix = nullptr;
    value_append(text, value_of_number(value.margin), style);
}

Value matrix_sum_from(const Matrix *matrix, guint metric, guint first_row, guint run, guint baseline)
{
    Value sum = matrix->value(matrix, metric, MATRIX_OTHER, run, baseline);
    for (guint row = first_row; row < matrix->shown_count; row++) {
        double number = matrix->value(matrix, metric, row, run, baseline).number;
        if (!is_absent(number))
            sum = value_of_number(is_absent(sum.number) ? number : sum.number + number);
    }
    return sum;
}

static void add_metric_columns(Sheet *sheet, GArray *columns, guint index)
{
    const Matrix *matrix = sheet->matrix;
    const Metric *metric = &matrix->metrics[index];
    for (guint run = 0; run < (sheet->has_bands ? matrix->run_count : 1); run++) {
        if (sheet->has_bands && metric->is_relative && run == matrix->baseline)
            continue;
        SheetColumn column = {.column = &metric->column, .metric = index, .run = run};
        column.names_run = sheet->has_bands && !(metric->is_relative && matrix->run_count == 2);
        column.heading = column.names_run ? g_strdup(matrix->run_labels[run]) : column_title(&metric->column);
        if (column.names_run)
            column.band = column_title(&metric->column);
        else if (sheet->has_bands)
            column.band = g_strconcat("against ", matrix->run_labels[matrix->baseline], nullptr);
        g_array_append_val(columns, column);
    }
}

static void add_name_column(GArray *columns, const Column *column)
{
    SheetColumn name = {.column = column, .heading = g_strdup(column->heading)};
    g_array_append_val(columns, name);
}

static char *describe_others(const Matrix *matrix, guint count)
{
    GString *label = g_string_new(nullptr);
    number_append_grouped(label, count, 0);
    g_string_append_printf(label, " other %s", count > 1 ? matrix->plural : matrix->key);
    return g_string_free(label, false);
}

Sheet *sheet_new(const Matrix *matrix)
{
    return sheet_new_part(matrix, SHEET_PRINTED, matrix->shown_count);
}

Sheet *sheet_new_part(const Matrix *matrix, guint only_metric, guint row_count)
{
    Sheet *sheet = g_new0(Sheet, 1);
    sheet->matrix = matrix;
    sheet->has_bands = matrix->key && matrix->run_count > 1;
    sheet->item_column = (Column){.heading = matrix->key ? matrix->heading : "Run",
                                  .is_text = true,
                                  .is_code = matrix->key && matrix->labels_are_code};
    sheet->group_column = (Column){.heading = "Module", .is_text = true};

    GArray *columns = g_array_new(false, true, sizeof(SheetColumn));
    add_name_column(columns, &sheet->item_column);
    if (matrix->group_key)
        add_name_column(columns, &sheet->group_column);
    sheet->name_count = columns->len;
    bool has_sums = false;
    for (guint index = 0; index < matrix->metric_count; index++) {
        const Metric *metric = &matrix->metrics[index];
        if (only_metric == SHEET_PRINTED ? !metric_is_printed(metric) : index != only_metric)
            continue;
        add_metric_columns(sheet, columns, index);
        has_sums |= metric->is_additive;
    }
    sheet->column_count = columns->len;
    sheet->columns = (SheetColumn *)g_array_free(columns, false);

    if (matrix->key && row_count < matrix->row_count)
        sheet->other_label = describe_others(matrix, matrix->row_count - row_count);
    sheet->item_count = matrix->key ? row_count : matrix->run_count;
    sheet->line_count = sheet->item_count + (sheet->other_label != nullptr) + (matrix->key && has_sums);
    for (guint column = sheet->name_count; column < sheet->column_count; column++) {
        for (guint line = 0; line < sheet->line_count && !sheet->columns[column].has_margins; line++)
            sheet->columns[column].has_margins = !is_absent(sheet_value(sheet, line, column).margin);
    }
    return sheet;
}

void sheet_free(Sheet *sheet)
{
    for (guint column = 0; column < sheet->column_count; column++) {
        g_free(sheet->columns[column].band);
        g_free(sheet->columns[column].heading);
    }
    g_free(sheet->columns);
    g_free(sheet->other_label);
    g_free(sheet);
}

LineKind sheet_line_kind(const Sheet *sheet, guint line)
{
    if (line < sheet->item_count)
        return LINE_ITEM;
    return sheet->other_label && line == sheet->item_count ? LINE_OTHER : LINE_TOTAL;
}

Value sheet_value(const Sheet *sheet, guint line, guint column)
{
    const Matrix *matrix = sheet->matrix;
    guint metric = sheet->columns[column].metric, run = sheet->columns[column].run;
    if (!matrix->key)
        return column ? matrix->value(matrix, metric, 0, line, matrix->baseline)
                      : value_of_text(matrix->run_names[line]);
    if (line < sheet->item_count) {
        if (column < sheet->name_count)
            return value_of_text(column ? matrix->rows[line].group : matrix->rows[line].label);
        return matrix->value(matrix, metric, line, run, matrix->baseline);
    }
    bool is_other = sheet_line_kind(sheet, line) == LINE_OTHER;
    if (!column)
        return value_of_text(is_other ? sheet->other_label : "Total");
    if (column < sheet->name_count || !matrix->metrics[metric].is_additive)
        return value_of_text("");
    return is_other ? matrix_sum_from(matrix, metric, sheet->item_count, run, matrix->baseline)
                    : matrix->value(matrix, metric, MATRIX_TOTAL, run, matrix->baseline);
}

guint sheet_band_size(const Sheet *sheet, guint first, guint end)
{
    guint next = first + 1;
    while (next < end && sheet->columns[first].band &&
           g_strcmp0(sheet->columns[next].band, sheet->columns[first].band) == 0)
        next++;
    return next - first;
}

bool sheet_is_code(const Sheet *sheet, guint line, guint column)
{
    return line < sheet->item_count && sheet->columns[column].column->is_code;
}
