#include "render/html/matrix_view.h"

#include "render/html/markup.h"

#include <string.h>

constexpr int OVERVIEW_COLUMNS = 9;
constexpr int MARKUP_CELLS = 20000;
constexpr int SHORT_LABEL = 10;

static const char separators[] = "_-/ ";

/* The bytes that both labels begin with, up to a separator, leaving something of each. */
static guint shared_size(const char *a, const char *b)
{
    guint size = 0;
    for (guint i = 0; a[i] && a[i] == b[i] && a[i + 1] && b[i + 1]; i++)
        size = i && strchr(separators, a[i]) ? i + 1 : size;
    return size;
}

static void find_families(MatrixView *view)
{
    const Matrix *matrix = view->matrix;
    const char *const *labels = matrix->run_labels;
    for (guint first = 0, end = 0; first < matrix->run_count; first = end) {
        guint size = G_MAXUINT;
        size_t longest = strlen(labels[first]);
        for (end = first + 1; end < matrix->run_count && shared_size(labels[first], labels[end]); end++) {
            size = MIN(size, shared_size(labels[first], labels[end]));
            longest = MAX(longest, strlen(labels[end]));
        }
        for (guint run = first; run < end && end - first > 1 && longest > SHORT_LABEL; run++)
            view->family_sizes[run] = size;
    }
}

MatrixView *matrix_view_new(const Matrix *matrix)
{
    guint columns = 0;
    for (guint i = 0; i < matrix->metric_count; i++) {
        if (metric_is_printed(&matrix->metrics[i]))
            columns += matrix->run_count - matrix->metrics[i].is_relative;
    }
    bool is_overview = !matrix->key || (metric_is_printed(&matrix->metrics[matrix->first_metric]) &&
                                        (matrix->run_count == 1 || columns <= OVERVIEW_COLUMNS));
    MatrixView *view = g_new0(MatrixView, 1);
    view->matrix = matrix;
    view->metric = is_overview ? SHEET_PRINTED : matrix->first_metric;
    view->row_count = MIN(matrix->shown_count, MARKUP_CELLS / MAX(matrix->run_count, OVERVIEW_COLUMNS) + 1);
    view->family_sizes = g_new0(guint, matrix->run_count);
    for (guint row = 1; row < matrix->row_count && !view->shows_groups; row++)
        view->shows_groups = g_strcmp0(matrix->rows[row].group, matrix->rows[0].group) != 0;
    find_families(view);
    return view;
}

void matrix_view_free(void *view)
{
    g_free(((MatrixView *)view)->family_sizes);
    g_free(view);
}

static void append_bands(GString *html, const Sheet *sheet)
{
    g_string_append(html, "<tr class=\"bands\"><td></td>");
    for (guint first = sheet->name_count, size = 0; first < sheet->column_count; first += size) {
        size = sheet_band_size(sheet, first, sheet->column_count);
        markup_append(html, "<th colspan=\"%u\"><span>%s</span></th>", size, sheet->columns[first].band);
    }
    g_string_append(html, "</tr>");
}

static void append_headings(GString *html, const Sheet *sheet)
{
    const Matrix *matrix = sheet->matrix;
    markup_append(html, "<tr><th>%s</th>", sheet->columns[0].heading);
    for (guint index = sheet->name_count; index < sheet->column_count; index++) {
        const SheetColumn *column = &sheet->columns[index];
        g_string_append(html, column->column->is_text ? "<th class=\"text\"" : "<th");
        markup_append_attribute(html, "title",
                                column->names_run ? matrix->run_names[column->run] : column->column->help);
        g_string_append_c(html, '>');
        markup_append_name(html, column->heading);
        bool is_baseline = column->names_run && column->run == matrix->baseline;
        g_string_append(html, is_baseline ? "<small>baseline</small></th>" : "</th>");
    }
    g_string_append(html, "</tr>");
}

static void append_line(GString *html, const MatrixView *view, const Sheet *sheet, guint line)
{
    const MatrixRow *row =
        sheet->matrix->key && line < sheet->item_count ? &sheet->matrix->rows[line] : nullptr;
    static const char *const classes[] = {
        [LINE_ITEM] = nullptr, [LINE_OTHER] = "other", [LINE_TOTAL] = "total"};
    g_string_append(html, "<tr");
    markup_append_attribute(html, "class", classes[sheet_line_kind(sheet, line)]);
    g_string_append(html, "><th scope=\"row\"");
    markup_append_attribute(html, "title", row && strcmp(row->name, row->label) != 0 ? row->name : nullptr);
    markup_append(html, sheet_is_code(sheet, line, 0) ? "><code>%s</code>" : ">%s",
                  sheet_value(sheet, line, 0).text);
    if (row && row->group && view->shows_groups)
        markup_append(html, "<small>%s</small>", row->group);
    g_string_append(html, "</th>");
    for (guint column = sheet->name_count; column < sheet->column_count; column++) {
        /* The tints tell what matters. The best of a row is often best by noise alone. */
        Value value = sheet_value(sheet, line, column);
        value.is_strong = false;
        markup_append_cell(html, value, sheet->columns[column].column, false);
    }
    g_string_append(html, "</tr>\n");
}

void matrix_view_append(GString *html, const MatrixView *view)
{
    g_autoptr(Sheet) sheet = sheet_new_part(view->matrix, view->metric, view->row_count);
    bool is_overview = view->metric == SHEET_PRINTED && view->matrix->run_count <= 2;
    const char *kind = !view->matrix->key ? "plain" : is_overview ? "items overview" : "items";
    markup_open_table(html, view->matrix->plural, kind, sheet->column_count - sheet->name_count);
    g_string_append(html, "<thead>");
    if (sheet->has_bands)
        append_bands(html, sheet);
    append_headings(html, sheet);
    g_string_append(html, "</thead>\n<tbody>");
    for (guint line = 0; line < sheet->line_count; line++) {
        g_string_append(html, line == sheet->item_count ? "</tbody><tfoot>" : "");
        append_line(html, view, sheet, line);
    }
    g_string_append(html, sheet->line_count > sheet->item_count ? "</tfoot>" : "</tbody>");
    markup_close_table(html);
}
