#include "render/latex.h"

#include "render/escape.h"
#include "render/sheet.h"

#include <string.h>

/* Widths are counted in digits, of which 7 inches hold a hundred at 10 points. */
enum { PAGE_WIDTH = 96, COLUMN_GAP = 3, HEADING_LINE = 11 };

/* The columns of one tabular: the item's name, and those from `first` to before `end`. */
typedef struct {
    const Sheet *sheet;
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
static size_t heading_line_size(const char *heading)
{
    if (strlen(heading) <= HEADING_LINE)
        return strlen(heading);
    size_t size = strcspn(heading + 1, "_-/ ") + 1;
    for (size_t next = size; heading[size] && next <= HEADING_LINE;
         next += strcspn(heading + next + 1, "_-/ ") + 1)
        size = next;
    return size;
}

static guint column_width(const Sheet *sheet, guint index)
{
    const SheetColumn *column = &sheet->columns[index];
    size_t width = 0;
    for (const char *rest = column->heading; *rest; rest += heading_line_size(rest))
        width = MAX(width, heading_line_size(rest));
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint line = 0; line < sheet->line_count; line++) {
        Value value = sheet_value(sheet, line, index);
        value_append(g_string_truncate(text, 0), value, column->column->style);
        value_append_margin(text, value, column->column->style);
        width = MAX(width, (size_t)g_utf8_strlen(text->str, -1));
    }
    return width + COLUMN_GAP;
}

static void append_heading(GString *text, const SheetColumn *column)
{
    g_string_append_printf(text, "\\multicolumn{%d}{%s}{\\shortstack[%s]{", 1 + column->has_margins,
                           column->has_margins       ? "c"
                           : column->column->is_text ? "l"
                                                     : "r",
                           column->has_margins       ? "c"
                           : column->column->is_text ? "l"
                                                     : "r");
    for (const char *rest = column->heading; *rest;) {
        g_autofree char *line = g_strndup(rest, heading_line_size(rest));
        rest += strlen(line);
        escape_latex(text, g_strstrip(line));
        g_string_append(text, *rest ? "\\strut\\\\" : "\\strut");
    }
    g_string_append(text, "}}");
}

static void append_bands(GString *text, const Part *part)
{
    const Sheet *sheet = part->sheet;
    g_autoptr(GString) rules = g_string_new(NULL);
    for (guint column = part->first, size = 0; column < part->end; column += size) {
        size = sheet_band_size(sheet, column, part->end);
        guint start = 2 + count_tabular_columns(sheet, part->first, column);
        guint count = count_tabular_columns(sheet, column, column + size);
        g_string_append_printf(text, " & \\multicolumn{%u}{c}{", count);
        if (sheet->columns[column].band) {
            escape_latex(text, sheet->columns[column].band);
            g_string_append_printf(rules, "\\cmidrule(lr){%u-%u}", start, start + count - 1);
        }
        g_string_append_c(text, '}');
    }
    g_string_append_printf(text, " \\\\\n%s\n", rules->str);
}

static void append_cell(GString *text, const Sheet *sheet, guint line, guint index)
{
    const SheetColumn *column = &sheet->columns[index];
    Value value = sheet_value(sheet, line, index);
    g_autoptr(GString) plain = g_string_new(NULL);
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

static void append_part(GString *text, const Part *part)
{
    const Sheet *sheet = part->sheet;
    g_string_append(text, "\\begin{tabular}{");
    for (guint index = 0; index < part->end; index = next_column(part, index)) {
        const SheetColumn *column = &sheet->columns[index];
        g_string_append(text, column->has_margins ? "r@{\\,}l" : column->column->is_text ? "l" : "r");
    }
    g_string_append(text, "}\n\\toprule\n");
    if (sheet->has_bands)
        append_bands(text, part);
    for (guint column = 0; column < part->end; column = next_column(part, column)) {
        g_string_append(text, column ? " & " : "");
        append_heading(text, &sheet->columns[column]);
    }
    g_string_append(text, " \\\\\n");
    for (guint line = 0; line < sheet->line_count; line++) {
        gboolean is_total = line + 1 == sheet->line_count && line >= sheet->item_count;
        g_string_append(text, !line || is_total ? "\\midrule\n" : "");
        for (guint column = 0; column < part->end; column = next_column(part, column)) {
            g_string_append(text, column ? " & " : "");
            append_cell(text, sheet, line, column);
        }
        g_string_append(text, " \\\\\n");
    }
    g_string_append(text, "\\bottomrule\n\\end{tabular}\n");
}

void latex_write_table(FILE *out, const Matrix *matrix)
{
    g_autoptr(Sheet) sheet = sheet_new(matrix);
    g_autoptr(GString) text = g_string_new("% Needs \\usepackage{booktabs}\n");
    guint name_width = column_width(sheet, 0);
    /* A paper has no room for the module, and labels differ without it. */
    Part part = {sheet, sheet->name_count, sheet->name_count};
    do {
        for (guint width = name_width; part.end < sheet->column_count; part.end++) {
            width += column_width(sheet, part.end);
            if (width > PAGE_WIDTH && part.end > part.first)
                break;
        }
        g_string_append(text, part.first > sheet->name_count ? "\n\\medskip\n" : "");
        append_part(text, &part);
        part.first = part.end;
    } while (part.end < sheet->column_count);
    fputs(text->str, out);
}
