#include "render/pdf/grid.h"

#include "doc/colour.h"

constexpr int HEADING_LINE_LIMIT = 6;
constexpr int NAME_LINE_LIMIT = 5;
constexpr int KEPT_LINES = 3;
constexpr int LONG_TABLE_LINES = 200;

constexpr double LINE_PADDING = 0.27;  /* in ems, above and below a line's text */
constexpr double UNSPLIT_SHARE = 0.33; /* a table that takes no more of a page is not cut */

/* The columns from `first` to before `end`, after the names. */
typedef struct {
    Grid *grid;
    guint first, end;
    guint line_count;
    double leading;
    double *tops; /* of each line and of the end, as if on one endless page */
} Part;

Value grid_value(const Grid *grid, guint line, guint source)
{
    return grid->table ? g_array_index(grid->table->cells, Value, line * grid->table->columns->len + source)
                       : sheet_value(grid->sheet, line, source);
}

static bool is_other_line(const Grid *grid, guint line)
{
    return grid->sheet && grid->sheet->other_label && line == grid->item_count;
}

static bool is_total_line(const Grid *grid, guint line)
{
    return line >= grid->item_count && !is_other_line(grid, line);
}

TextStyle grid_style(const Grid *grid, guint line, const GridColumn *column, Value value)
{
    bool is_code = column->column->is_code && line < grid->item_count && value.text;
    bool is_strong = value.is_strong || is_total_line(grid, line);
    return pager_style(grid->pager, (is_code ? SPAN_CODE : 0) | (is_strong ? SPAN_STRONG : 0), grid->em);
}

TextStyle grid_small_style(const Grid *grid, SpanStyle style)
{
    return pager_style(grid->pager, style, grid->em - 1);
}

static guint next_column(const Part *part, guint index)
{
    return index == 0 ? part->first : index + 1;
}

static GPtrArray *wrap_cell(const Part *part, guint line, const GridColumn *column, Value value)
{
    /* However long its text, a line has to fit on a page under the head. */
    guint limit =
        part->grid->sheet ? NAME_LINE_LIMIT : (guint)(0.75 * part->grid->pager->area.height / part->leading);
    return text_wrap(grid_style(part->grid, line, column, value), value.text, column->width, limit);
}

/* The module that shares the names' column, or nullptr. */
static const char *line_group(const Grid *grid, guint line)
{
    const char *group = grid->has_groups_with_names ? grid_value(grid, line, 1).text : nullptr;
    return group && *group ? group : nullptr;
}

/* The module stands at the right of the name's last line, or if that is too long on a line of its own. */
static bool needs_group_line(const Part *part, guint line, const char *last_line)
{
    const GridColumn *names = grid_column(part->grid, 0);
    const char *group = line_group(part->grid, line);
    double name_width = text_width(grid_style(part->grid, line, names, value_of_text(last_line)), last_line);
    return group &&
           name_width + part->grid->em + text_width(grid_small_style(part->grid, 0), group) > names->width;
}

static double line_height(const Part *part, guint line)
{
    guint tallest = 1;
    for (guint i = 0; i < part->end; i = next_column(part, i)) {
        const GridColumn *column = grid_column(part->grid, i);
        Value value =
            column->has_text ? grid_value(part->grid, line, column->source) : value_of_text(nullptr);
        if (!value.text)
            continue;
        g_autoptr(GPtrArray) lines = wrap_cell(part, line, column, value);
        guint count = lines->len + (i == 0 && needs_group_line(part, line, lines->pdata[lines->len - 1]));
        tallest = MAX(tallest, count);
    }
    return tallest * part->leading + 2 * LINE_PADDING * part->grid->em;
}

static double lines_height(const Part *part, guint from, guint end)
{
    return part->tops[end] - part->tops[from];
}

/* `y` is the top of a line of text. */
static void write_text(const Part *part, const GridColumn *column, TextStyle style, Ink ink, const char *text,
                       double y, double inset)
{
    Pager *pager = part->grid->pager;
    double x = column->x +
               (column->column->is_text ? column->indent : column->width - inset - text_width(style, text));
    canvas_text(pager->canvas, style, pager_ink(pager, ink), text,
                (Point){x, y + part->leading / 2 + TEXT_MIDDLE * part->grid->em});
}

static void draw_rule(const Part *part, guint32 colour, double thickness)
{
    Pager *pager = part->grid->pager;
    canvas_box(pager->canvas, colour,
               (Box){pager->area.x, pager->y - thickness / 2, part->grid->width, thickness});
}

static void write_bands(const Part *part)
{
    Grid *grid = part->grid;
    Pager *pager = grid->pager;
    TextStyle style = grid_small_style(grid, SPAN_STRONG);
    for (guint first = part->first, end; first < part->end; first = end) {
        end = MIN(grid_band_end(grid, first), part->end);
        const GridColumn *left = grid_column(grid, first), *right = grid_column(grid, end - 1);
        if (!left->band)
            continue;
        double width = right->x + right->width - left->x;
        g_autofree char *title = text_shorten(style, left->band, width);
        canvas_text(
            pager->canvas, style, pager_ink(pager, INK_TEXT), title,
            (Point){left->x + (width - text_width(style, title)) / 2, pager->y + 0.7 * part->leading});
        canvas_box(pager->canvas, pager_ink(pager, INK_OTHER),
                   (Box){left->x, pager->y + 1.1 * part->leading, width, 0.4});
    }
}

/* Returns its height, and writes it only if asked to. */
static double lay_out_head(const Part *part, bool writes)
{
    Grid *grid = part->grid;
    bool has_bands = grid_column(grid, part->end - 1)->band != nullptr;
    double leading = 1.12 * grid_small_style(grid, 0).size, tallest = 0;
    for (guint i = 0; i < part->end; i = next_column(part, i)) {
        const GridColumn *column = grid_column(grid, i);
        g_autoptr(GPtrArray) lines = text_wrap(grid_small_style(grid, column->band ? 0 : SPAN_STRONG),
                                               column->heading, column->width, HEADING_LINE_LIMIT);
        tallest = MAX(tallest, lines->len * leading);
    }
    double height = (has_bands ? 1.3 * part->leading : 0) + tallest + 0.45 * grid->em;
    if (!writes)
        return height;
    if (has_bands)
        write_bands(part);
    grid->pager->y += height;
    for (guint i = 0; i < part->end; i = next_column(part, i)) {
        const GridColumn *column = grid_column(grid, i);
        TextStyle style = grid_small_style(grid, column->band ? 0 : SPAN_STRONG);
        g_autoptr(GPtrArray) lines = text_wrap(style, column->heading, column->width, HEADING_LINE_LIMIT);
        for (guint j = 0; j < lines->len; j++)
            write_text(part, column, style, INK_TEXT, lines->pdata[j],
                       grid->pager->y - 0.45 * grid->em - (lines->len - j) * leading, 0);
    }
    draw_rule(part, pager_ink(grid->pager, INK_TEXT), 0.6);
    return height;
}

static void draw_tint(const Part *part, const GridColumn *column, Value value, double height)
{
    Pager *pager = part->grid->pager;
    Ink ink = value.tone == TONE_FASTER ? INK_FASTER : value.tone == TONE_SLOWER ? INK_SLOWER : INK_MPI;
    double share = value.tone == TONE_MARKED ? 0.14 : 0.11 + 0.26 * CLAMP(value.strength, 0, 1),
           padding = part->grid->padding;
    canvas_box(pager->canvas, colour_mix(pager_ink(pager, INK_PAPER), pager_ink(pager, ink), share),
               (Box){column->x - padding, pager->y + 0.3, column->width + 2 * padding, height - 0.6});
}

static void write_cell(const Part *part, guint line, const GridColumn *column, double height)
{
    Grid *grid = part->grid;
    Value value = grid_value(grid, line, column->source);
    TextStyle style = grid_style(grid, line, column, value);
    Ink ink = value.tone == TONE_MUTED || is_other_line(grid, line) ? INK_MUTED : INK_TEXT;
    double y = grid->pager->y + LINE_PADDING * grid->em;
    if (value.tone != TONE_PLAIN && value.tone != TONE_MUTED)
        draw_tint(part, column, value, height);
    pager_link(grid->pager, value.link, (Box){column->x, grid->pager->y, column->width, height});
    if (is_absent(value.number) && value.text) {
        g_autoptr(GPtrArray) lines = wrap_cell(part, line, column, value);
        for (guint i = 0; i < lines->len; i++, y += part->leading)
            write_text(part, column, style, ink, lines->pdata[i], y, 0);
        return;
    }
    value_append(g_string_truncate(grid->text, 0), value, column->column->style);
    write_text(part, column, style, ink, grid->text->str, y, column->margin_width);
    double end = column->column->is_text ? column->indent + text_width(style, grid->text->str)
                                         : column->width - column->margin_width;
    value_append_margin(g_string_truncate(grid->text, 0), value, column->column->style);
    canvas_text(grid->pager->canvas, grid_small_style(grid, 0), pager_ink(grid->pager, INK_MUTED),
                grid->text->str, (Point){column->x + end, y + part->leading / 2 + TEXT_MIDDLE * grid->em});
}

static void write_group(const Part *part, guint line, double bottom)
{
    Pager *pager = part->grid->pager;
    const GridColumn *names = grid_column(part->grid, 0);
    TextStyle style = grid_small_style(part->grid, 0);
    g_autofree char *group = text_shorten(style, line_group(part->grid, line), names->width);
    Point at = {names->x + names->width - text_width(style, group),
                bottom - part->leading / 2 + (TEXT_MIDDLE - LINE_PADDING) * part->grid->em};
    canvas_text(pager->canvas, style, pager_ink(pager, INK_MUTED), group, at);
}

/* Cells, then modules, then rules: changing colour on every line would make long tables twice as slow. */
static void write_lines(const Part *part, guint from, guint end)
{
    Grid *grid = part->grid;
    Pager *pager = grid->pager;
    double top = pager->y;
    g_autofree Box *rules = g_new(Box, end - from);
    for (guint line = from; line < end; line++) {
        double height = lines_height(part, line, line + 1);
        if (is_total_line(grid, line) && line > from)
            draw_rule(part, pager_ink(pager, INK_OTHER), 0.5);
        for (guint i = 0; i < part->end; i = next_column(part, i))
            write_cell(part, line, grid_column(grid, i), height);
        pager->y += height;
        rules[line - from] = (Box){pager->area.x, pager->y - 0.25, grid->width, 0.5};
    }
    for (guint line = from; line < end; line++) {
        if (line_group(grid, line))
            write_group(part, line, top + lines_height(part, from, line + 1));
    }
    /* A total has its darker rule above it, and none below. */
    guint rule_count = is_total_line(grid, end - 1) ? MAX(end - from, 2) - 2 : end - from;
    canvas_boxes(pager->canvas, pager_ink(pager, INK_RULE), rules, rule_count);
}

/* The line after those from `from` on that go on this page. */
static guint page_end(const Part *part, guint from)
{
    guint count = part->line_count, end = from + 1;
    double room = pager_room(part->grid->pager, false) + 1e-6;
    while (end < count && lines_height(part, from, end + 1) <= room)
        end++;
    return end < count && count > from + KEPT_LINES ? MIN(end, count - KEPT_LINES) : end;
}

/* Maxima and deviations have no "other" and no total. */
static bool has_sums(const Part *part)
{
    for (guint i = part->first; i < part->end; i++) {
        if (!is_absent(grid_value(part->grid, part->grid->line_count - 1, grid_column(part->grid, i)->source)
                           .number))
            return true;
    }
    return false;
}

static void write_part(Part *part)
{
    Pager *pager = part->grid->pager;
    guint count = part->line_count = has_sums(part) ? part->grid->line_count : MAX(part->grid->item_count, 1);
    g_autofree double *tops = g_new0(double, count + 1);
    part->tops = tops;
    for (guint line = 0; line < count; line++)
        tops[line + 1] = tops[line] + line_height(part, line);
    double head = lay_out_head(part, false), unsplit = UNSPLIT_SHARE * pager->area.height;
    double opening = MAX(tops[1], MIN(tops[MIN(count, KEPT_LINES)], unsplit));
    pager_space(pager, 1.4 * pager->em);
    for (guint from = 0, end; from < count; from = end) {
        if (from > 0)
            pager_break(pager);
        pager_require(pager, head + (head + tops[count] <= unsplit ? tops[count] : opening));
        lay_out_head(part, true);
        end = page_end(part, from);
        write_lines(part, from, end);
    }
}

static void column_clear(void *column)
{
    g_free(((GridColumn *)column)->heading);
}

/* Takes over the grid's columns. */
static void write_grid(Grid grid)
{
    g_autoptr(GArray) columns = grid.columns;
    g_array_set_clear_func(columns, column_clear);
    if (grid.line_count == 0)
        return;
    g_autoptr(GString) text = g_string_new(nullptr);
    grid.text = text;
    grid.em = grid.line_count > LONG_TABLE_LINES ? LEAST_FONT_SIZE : grid.pager->small;
    grid.padding = 0.36 * grid.em;
    grid_measure(&grid);
    Part part = {&grid, .end = 1, .leading = TEXT_LEADING * grid.em};
    do {
        part.first = part.end;
        part.end = grid_place_part(&grid, part.first);
        write_part(&part);
        grid.has_groups_with_names = false;
    } while (part.end < columns->len);
    pager_space(grid.pager, 0.7 * grid.pager->em);
}

void pager_add_table(Pager *pager, const Table *table)
{
    guint count = table->columns->len, lines = count ? table->cells->len / count : 0;
    GArray *columns = g_array_new(false, false, sizeof(GridColumn));
    for (guint i = 0; i < count; i++) {
        const Column *source = &g_array_index(table->columns, Column, i);
        GridColumn column = {source, .heading = source->heading ? column_title(source) : g_strdup(""),
                             .source = i};
        g_array_append_val(columns, column);
    }
    write_grid((Grid){pager, table, .line_count = lines, .item_count = lines, .columns = columns});
}

void pager_add_matrix(Pager *pager, const Matrix *matrix)
{
    g_autoptr(Sheet) sheet = sheet_new(matrix);
    GArray *columns = g_array_new(false, false, sizeof(GridColumn));
    for (guint i = 0; i < sheet->column_count; i++) {
        const SheetColumn *source = &sheet->columns[i];
        GridColumn column = {source->column, source->band, g_strdup(source->heading), .source = i};
        g_array_append_val(columns, column);
    }
    write_grid((Grid){pager, nullptr, sheet, sheet->line_count, sheet->item_count, .columns = columns});
}
