#include "render/tables.h"

#include "render/escape.h"
#include "render/latex.h"
#include "render/sheet.h"
#include "render/tidy.h"

constexpr int TEXT_GAP = 2;

/* In a terminal's cells. */
static guint text_width(const char *text)
{
    guint width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        width += c < 0x80 ? 1 : g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
    }
    return width;
}

/* A terminal's table is measured by one pass over its cells, and written by a second. */
typedef struct {
    const Sheet *sheet;
    guint *widths, *margin_widths; /* by column; the first includes the second */
    GString *line, *plain, *cell;
} TextTable;

static guint set_cell(TextTable *table, const char *text)
{
    escape_terminal(g_string_truncate(table->cell, 0), text);
    return text_width(table->cell->str);
}

static guint margin_width(TextTable *table, Value value, NumberStyle style)
{
    value_append_margin(g_string_truncate(table->plain, 0), value, style);
    return text_width(table->plain->str);
}

static void append_blanks(GString *text, guint count)
{
    while (count--)
        g_string_append_c(text, ' ');
}

static guint set_value_cell(TextTable *table, guint line, guint column)
{
    Value value = sheet_value(table->sheet, line, column);
    NumberStyle style = table->sheet->columns[column].column->style;
    guint padding = table->margin_widths[column] - margin_width(table, value, style);
    value_append(g_string_truncate(table->plain, 0), value, style);
    value_append_margin(table->plain, value, style);
    append_blanks(table->plain, padding);
    return set_cell(table, table->plain->str);
}

static guint band_width(const TextTable *table, guint first, guint size)
{
    guint width = (size - 1) * TEXT_GAP;
    for (guint column = first; column < first + size; column++)
        width += table->widths[column];
    return width;
}

static void measure_columns(TextTable *table)
{
    const Sheet *sheet = table->sheet;
    for (guint index = 0; index < sheet->column_count; index++) {
        const SheetColumn *column = &sheet->columns[index];
        for (guint line = 0; column->has_margins && line < sheet->line_count; line++) {
            guint width = margin_width(table, sheet_value(sheet, line, index), column->column->style);
            table->margin_widths[index] = MAX(table->margin_widths[index], width);
        }
        table->widths[index] = set_cell(table, column->heading);
        for (guint line = 0; line < sheet->line_count; line++) {
            guint width = set_value_cell(table, line, index);
            table->widths[index] = MAX(table->widths[index], width);
        }
    }
    for (guint first = 0, size = 0; first < sheet->column_count; first += size) {
        size = sheet_band_size(sheet, first, sheet->column_count);
        guint needed = sheet->columns[first].band ? set_cell(table, sheet->columns[first].band) : 0;
        guint room = band_width(table, first, size);
        table->widths[first] += needed > room ? needed - room : 0;
    }
}

static void place_cell(TextTable *table, guint padding, bool is_left)
{
    append_blanks(table->line, is_left ? 0 : padding);
    g_string_append(table->line, table->cell->str);
    append_blanks(table->line, (is_left ? padding : 0) + TEXT_GAP);
}

static void end_line(TextTable *table, FILE *out)
{
    fprintf(out, "%s\n", g_strchomp(table->line->str));
    g_string_truncate(table->line, 0);
}

static void write_text_headings(TextTable *table, FILE *out)
{
    const Sheet *sheet = table->sheet;
    for (guint first = 0, size = 0; sheet->has_bands && first < sheet->column_count; first += size) {
        size = sheet_band_size(sheet, first, sheet->column_count);
        const char *band = sheet->columns[first].band;
        place_cell(table, band_width(table, first, size) - set_cell(table, band ? band : ""), true);
    }
    if (sheet->has_bands)
        end_line(table, out);
    for (guint index = 0; index < sheet->column_count; index++) {
        const SheetColumn *column = &sheet->columns[index];
        place_cell(table, table->widths[index] - set_cell(table, column->heading), column->column->is_text);
    }
    end_line(table, out);
    for (guint index = 0; index < sheet->column_count; index++) {
        g_autofree char *rule = g_strnfill(table->widths[index], '-');
        set_cell(table, rule);
        place_cell(table, 0, true);
    }
    end_line(table, out);
}

static void write_text(FILE *out, const Matrix *matrix)
{
    g_autoptr(Sheet) sheet = sheet_new(matrix);
    g_autofree guint *widths = g_new0(guint, sheet->column_count);
    g_autofree guint *margin_widths = g_new0(guint, sheet->column_count);
    g_autoptr(GString) line_text = g_string_new(nullptr), plain = g_string_new(nullptr),
                       cell = g_string_new(nullptr);
    TextTable table = {sheet, widths, margin_widths, line_text, plain, cell};
    measure_columns(&table);
    write_text_headings(&table, out);
    for (guint line = 0; line < sheet->line_count && !ferror(out); line++) {
        for (guint column = 0; column < sheet->column_count; column++)
            place_cell(&table, widths[column] - set_value_cell(&table, line, column),
                       sheet->columns[column].column->is_text);
        end_line(&table, out);
    }
}

static void append_markdown_cell(GString *text, const Sheet *sheet, guint line, guint column)
{
    Value value = sheet_value(sheet, line, column);
    NumberStyle style = sheet->columns[column].column->style;
    if (value.text && is_absent(value.number)) {
        (sheet_is_code(sheet, line, column) ? escape_markdown_code : escape_markdown)(text, value.text);
        return;
    }
    g_string_append(text, value.is_strong ? "**" : "");
    value_append(text, value, style);
    g_string_append(text, value.is_strong ? "**" : "");
    value_append_margin(text, value, style);
}

static void write_markdown(FILE *out, const Matrix *matrix)
{
    g_autoptr(Sheet) sheet = sheet_new(matrix);
    g_autoptr(GString) text = g_string_new("|"), rule = g_string_new("|");
    for (guint index = 0; index < sheet->column_count; index++) {
        const SheetColumn *column = &sheet->columns[index];
        g_string_append_c(text, ' ');
        if (column->band) {
            escape_markdown(text, column->band);
            g_string_append(text, ": ");
        }
        escape_markdown(text, column->heading);
        g_string_append(text, " |");
        g_string_append(rule, column->column->is_text ? ":--|" : "--:|");
    }
    fprintf(out, "%s\n%s\n", text->str, rule->str);
    for (guint line = 0; line < sheet->line_count && !ferror(out); line++) {
        g_string_assign(text, "|");
        for (guint column = 0; column < sheet->column_count; column++) {
            g_string_append_c(text, ' ');
            append_markdown_cell(text, sheet, line, column);
            g_string_append(text, " |");
        }
        fprintf(out, "%s\n", text->str);
    }
}

const TableFormat table_formats[] = {
    {"text", false, write_text},         {"csv", true, tidy_write_csv},       {"json", true, tidy_write_json},
    {"markdown", false, write_markdown}, {"latex", false, latex_write_table}, {nullptr, false, nullptr},
};
