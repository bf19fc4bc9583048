#include "render/latex.h"

#include "render/escape.h"
#include "render/sheet.h"

#include <string.h>

/* A type size, with what then fits a page of 7 by 9 inches. Widths are counted in digits. */
typedef struct {
    const char *start, *end;
    double page_width, column_gap;
    guint page_lines;
    size_t heading_width; /* headings wrap past this */
} Setting;

#define SMALL_TYPE "\\begingroup\\footnotesize\\setlength{\\tabcolsep}{3pt}\n", "\\endgroup\n"

/* The first in which the whole table fits is taken, or else the last. */
static const Setting settings[] = {
    {"", "", 98, 2.4, 46, 12},
    {SMALL_TYPE, 116, 1.4, 58, 12},
    {SMALL_TYPE, 116, 1.4, 58, 6},
};

/* One tabular: the item's name and the columns from `first` to before `end`. */
typedef struct {
    const Sheet *sheet;
    const Setting *setting;
    guint first, end;
} Part;

static guint next_column(const Part *part, guint column)
{
    return column ? column + 1 : part->first;
}

/* A number and its margin have a column each, so that the decimal points line up. */
static guint count_tabular_columns(const Sheet *sheet, guint first, guint end)
{
    guint count = 0;
    for (guint column = first; column < end; column++)
        count += 1 + sheet->columns[column].has_margins;
    return count;
}

/* The bytes of a heading that go on its first line. */
static size_t heading_line_size(const Part *part, const char *heading)
{
    size_t size = 0;
    while (heading[size]) {
        size_t next = size + 1 + strcspn(heading + size + 1, "_-/ ");
        if (size && next > part->setting->heading_width)
            break;
        size = next;
    }
    return size;
}

static double column_width(const Part *part, guint index)
{
    const SheetColumn *column = &part->sheet->columns[index];
    size_t width = 0;
    for (const char *rest = column->heading; *rest; rest += heading_line_size(part, rest))
        width = MAX(width, heading_line_size(part, rest) - (*rest == ' '));
    g_autoptr(GString) text = g_string_new(nullptr);
    for (guint line = 0; line < part->sheet->line_count; line++) {
        Value value = sheet_value(part->sheet, line, index);
        value_append(g_string_truncate(text, 0), value, column->column->style);
        value_append_margin(text, value, column->column->style);
        width = MAX(width, (size_t)g_utf8_strlen(text->str, -1));
    }
    return (double)width + part->setting->column_gap;
}

/* The end of the columns from `first` on that fit the page; at least one does. */
static guint fit_columns(const Part *part)
{
    guint end = part->first;
    for (double width = column_width(part, 0); end < part->sheet->column_count; end++) {
        width += column_width(part, end);
        if (width > part->setting->page_width && end > part->first)
            break;
    }
    return end;
}

static void append_heading(GString *text, const Part *part, const SheetColumn *column)
{
    const char *alignment = column->has_margins ? "c" : column->column->is_text ? "l" : "r";
    bool wraps = column->heading[heading_line_size(part, column->heading)] != '\0';
    g_string_append(text, column->has_margins ? "\\multicolumn{2}{c}{" : "");
    if (wraps)
        g_string_append_printf(text, "\\begin{tabular}[b]{@{}%s@{}}", alignment);
    for (const char *rest = column->heading; *rest;) {
        g_autofree char *line = g_strndup(rest, heading_line_size(part, rest));
        rest += strlen(line);
        escape_latex(text, g_strstrip(line));
        g_string_append(text, *rest ? "\\\\" : "");
    }
    g_string_append(text, wraps ? "\\end{tabular}" : "");
    g_string_append(text, column->has_margins ? "}" : "");
}

static void append_bands(GString *text, const Part *part)
{
    const Sheet *sheet = part->sheet;
    g_autoptr(GString) rules = g_string_new(nullptr);
    for (guint column = part->first, size = 0; column < part->end; column += size) {
        size = sheet_band_size(sheet, column, part->end);
        guint start = 2 + count_tabular_columns(sheet, part->first, column);
        guint count = count_tabular_columns(sheet, column, column + size);
        g_string_append_printf(text, " & \\multicolumn{%u}{c}{", count);
        escape_latex(text, sheet->columns[column].band);
        g_string_append_c(text, '}');
        g_string_append_printf(rules, "\\cmidrule(%s){%u-%u}", column + size < part->end ? "lr" : "l", start,
                               start + count - 1);
    }
    g_string_append_printf(text, " \\\\\n%s\n", rules->str);
}

static void append_cell(GString *text, const Sheet *sheet, guint line, guint index)
{
    const SheetColumn *column = &sheet->columns[index];
    Value value = sheet_value(sheet, line, index);
    g_autoptr(GString) plain = g_string_new(nullptr);
    value_append(plain, value, column->column->style);
    /* Unlike \textbf, this series has digits as wide as the others. */
    g_string_append(text, value.is_strong ? "{\\fontseries{b}\\selectfont " : "");
    (value.text && sheet_is_code(sheet, line, index) ? escape_latex_code : escape_latex)(text, plain->str);
    g_string_append(text, value.is_strong ? "}" : "");
    if (column->has_margins) {
        g_string_append(text, " &");
        value_append_margin(g_string_truncate(plain, 0), value, column->column->style);
        escape_latex(text, plain->str);
    }
}

static void append_tabular(GString *text, const Part *part, guint first_line, guint end_line)
{
    const Sheet *sheet = part->sheet;
    g_string_append(text, "\\begin{tabular}{@{}");
    for (guint index = 0; index < part->end; index = next_column(part, index)) {
        const SheetColumn *column = &sheet->columns[index];
        g_string_append(text, column->has_margins ? "r@{\\,}l" : column->column->is_text ? "l" : "r");
    }
    g_string_append(text, "@{}}\n\\toprule\n");
    if (sheet->has_bands)
        append_bands(text, part);
    for (guint column = 0; column < part->end; column = next_column(part, column)) {
        g_string_append(text, column ? " & " : "");
        append_heading(text, part, &sheet->columns[column]);
    }
    g_string_append(text, " \\\\\n");
    for (guint line = first_line; line < end_line; line++) {
        bool is_total = sheet_line_kind(sheet, line) == LINE_TOTAL;
        g_string_append(text, line == first_line || is_total ? "\\midrule\n" : "");
        for (guint column = 0; column < part->end; column = next_column(part, column)) {
            g_string_append(text, column ? " & " : "");
            append_cell(text, sheet, line, column);
        }
        g_string_append(text, " \\\\\n");
    }
    g_string_append(text, "\\bottomrule\n\\end{tabular}\n");
}

/* How many to put in each part, so that parts of at most `most` are about equal. */
static guint share_evenly(guint count, guint most)
{
    guint parts = most ? (count + most - 1) / most : 0;
    return parts ? (count + parts - 1) / parts : 0;
}

void latex_write_table(FILE *out, const Matrix *matrix)
{
    g_autoptr(Sheet) sheet = sheet_new(matrix);
    /* A paper has no room for the module, and labels differ without it. */
    Part part = {sheet, settings, sheet->name_count, sheet->name_count};
    while (part.setting + 1 < settings + G_N_ELEMENTS(settings) &&
           (fit_columns(&part) < sheet->column_count || sheet->line_count > part.setting->page_lines))
        part.setting++;
    guint line_step = share_evenly(sheet->line_count, part.setting->page_lines);

    g_autoptr(GString) text = g_string_new("% Needs \\usepackage{booktabs}\n");
    g_string_append(text, part.setting->start);
    do {
        part.end =
            part.first + share_evenly(sheet->column_count - part.first, fit_columns(&part) - part.first);
        for (guint line = 0; line < sheet->line_count; line += line_step) {
            g_string_append(text, line || part.first > sheet->name_count ? "\n\\medskip\\noindent\n" : "");
            append_tabular(text, &part, line, MIN(line + line_step, sheet->line_count));
        }
        part.first = part.end;
    } while (part.end < sheet->column_count);
    g_string_append(text, part.setting->end);
    fputs(text->str, out);
}
