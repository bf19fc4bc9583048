/* How wide a table's columns are, and where it is split. */
#include "render/pdf/grid.h"

/* In ems. */
constexpr double LEAST_NAME = 16.0;
constexpr double LEAST_TEXT = 10.0;
constexpr double WIDEST_HEADING_WORD = 7.0;
constexpr double WIDEST_HEADING = 8.0;
constexpr double LEAST_SPREAD = 0.3;
constexpr double MOST_SPREAD = 3.0;

constexpr double FLUSH_SHARE = 0.25;

constexpr int HEADING_LINES = 4;

static double number_width(const Grid *grid, const GridColumn *column, double number)
{
    value_append(g_string_truncate(grid->text, 0), value_of_number(number), column->column->style);
    return text_width(pager_style(grid->pager, SPAN_STRONG, grid->em), grid->text->str);
}

static void measure_column(Grid *grid, GridColumn *column, double least_text)
{
    double lowest = ABSENT, highest = ABSENT, widest_text = 0, em = grid->em;
    Value widest_margin = value_of_number(0);
    for (guint line = 0; line < grid->line_count; line++) {
        Value value = grid_value(grid, line, column->source);
        lowest = fmin(lowest, value.number);
        highest = fmax(highest, value.number);
        if (!is_absent(value.number))
            widest_margin.margin = fmax(widest_margin.margin, value.margin);
        else if (value.text)
            widest_text = fmax(widest_text, text_width(grid_style(grid, line, column, value), value.text));
    }
    value_append_margin(g_string_truncate(grid->text, 0), widest_margin, column->column->style);
    column->margin_width = text_width(grid_small_style(grid, 0), grid->text->str);
    column->has_text = widest_text > 0;
    double numbers =
        fmax(number_width(grid, column, lowest), number_width(grid, column, highest)) + column->margin_width;

    TextStyle style = grid_small_style(grid, SPAN_STRONG);
    double heading = fmax(text_least_width(style, column->heading, BREAK_IN_NAME),
                          text_width(style, column->heading) / (HEADING_LINES - 1));
    column->least =
        fmax(fmax(numbers, fmin(widest_text, least_text * em)), fmin(heading, WIDEST_HEADING_WORD * em));
    column->wanted = fmax(column->least, widest_text);
}

guint grid_band_end(const Grid *grid, guint first)
{
    guint end = first + 1;
    while (end < grid->columns->len && grid_column(grid, first)->band &&
           g_strcmp0(grid_column(grid, end)->band, grid_column(grid, first)->band) == 0)
        end++;
    return end;
}

/* With the padding before each. */
static double least_width(const Grid *grid, guint first, guint end)
{
    double width = 0;
    for (guint i = first; i < end; i++)
        width += grid_column(grid, i)->least + 2 * grid->padding;
    return width;
}

/* The module gets a column of its own if the whole table still fits the page, with no name wrapped. */
static void place_groups(Grid *grid)
{
    GridColumn *names = grid_column(grid, 0), *groups = grid_column(grid, 1);
    groups->least = groups->wanted;
    double needed = names->wanted + least_width(grid, 1, grid->columns->len);
    if (needed <= grid->pager->area.width)
        return;
    grid->has_groups_with_names = true;
    names->wanted += groups->wanted;
    g_array_remove_index(grid->columns, 1);
}

void grid_measure(Grid *grid)
{
    for (guint i = 0; i < grid->columns->len; i++)
        measure_column(grid, grid_column(grid, i), i == 0 ? LEAST_NAME : LEAST_TEXT);
    /* The runs under one heading get one width, and together have room for it. */
    for (guint first = 1, end; first < grid->columns->len; first = end) {
        end = grid_band_end(grid, first);
        double least =
            text_width(grid_small_style(grid, SPAN_STRONG), grid_column(grid, first)->band) / (end - first);
        for (guint i = first; i < end; i++)
            least = MAX(least, grid_column(grid, i)->least);
        for (guint i = first; i < end; i++) {
            grid_column(grid, i)->least = MIN(least, grid->pager->area.width / 2);
            grid_column(grid, i)->wanted = MAX(grid_column(grid, i)->wanted, grid_column(grid, i)->least);
        }
    }
    if (grid->sheet && grid->sheet->name_count > 1)
        place_groups(grid);
}

/* Whole bands stay together, and what has to be split is split evenly. */
static guint part_end(const Grid *grid, guint first)
{
    double room = grid->pager->area.width - grid_column(grid, 0)->least;
    guint count = grid->columns->len;
    guint run_end = grid_column(grid, first)->band ? grid_band_end(grid, first) : count;
    guint fitting = first + 1;
    while (fitting < count && least_width(grid, first, fitting + 1) <= room)
        fitting++;
    if (fitting < run_end) {
        guint size = fitting - first, parts = (run_end - first + size - 1) / size;
        return first + (run_end - first + parts - 1) / parts;
    }
    bool begins_band = grid_band_end(grid, first - 1) == first;
    while (begins_band && run_end < count && grid_band_end(grid, run_end) <= fitting)
        run_end = grid_band_end(grid, run_end);
    return run_end;
}

/* Widens columns towards their `goals` by equal steps, so that small needs are met whole. Returns what is
 * left. */
static double share_out(GridColumn **columns, const double *goals, guint count, double spare)
{
    for (guint round = 0; round < count && spare > 1e-6; round++) {
        guint short_count = 0;
        for (guint i = 0; i < count; i++)
            short_count += columns[i]->width < goals[i];
        double step = short_count ? spare / short_count : 0;
        for (guint i = 0; i < count; i++) {
            double width = CLAMP(goals[i], columns[i]->width, columns[i]->width + step);
            spare -= width - columns[i]->width;
            columns[i]->width = width;
        }
    }
    return spare;
}

guint grid_place_part(Grid *grid, guint first)
{
    guint end = first < grid->columns->len ? part_end(grid, first) : first, count = 1 + end - first;
    g_autofree GridColumn **columns = g_new(GridColumn *, count);
    g_autofree double *goals = g_new(double, count);
    double em = grid->em, widest_heading = 0;
    for (guint i = 0; i < count; i++) {
        columns[i] = grid_column(grid, i == 0 ? 0 : first + i - 1);
        columns[i]->width = columns[i]->least;
        goals[i] = MAX(columns[i]->wanted, columns[i]->least + LEAST_SPREAD * em);
        if (i > 0)
            widest_heading =
                fmax(widest_heading, text_width(grid_small_style(grid, SPAN_STRONG), columns[i]->heading));
    }
    if (columns[count - 1]->wanted > grid->pager->area.width)
        goals[0] = MIN(goals[0], grid->pager->area.width / 3);
    /* Spare width goes to text that would wrap, then to headings, then between the columns. */
    double spare = grid->pager->area.width - columns[0]->least - least_width(grid, first, end);
    spare = share_out(columns, goals, count, spare);
    for (guint i = 1; i < count; i++)
        goals[i] = MIN(widest_heading, WIDEST_HEADING * em);
    spare = share_out(columns, goals, count, spare);
    for (guint i = 0; i < count; i++)
        goals[i] = columns[i]->width + MOST_SPREAD * em;
    spare = share_out(columns, goals, count, spare);
    /* A table that is nearly as wide as the text looks best flush with it. */
    for (guint i = 0; i < count && spare > 0 && spare < FLUSH_SHARE * grid->pager->area.width; i++)
        columns[i]->width += spare / count;

    double x = grid->pager->area.x;
    for (guint i = 0; i < count; i++) {
        columns[i]->x = x;
        x += columns[i]->width + 2 * grid->padding;
        /* Text that starts right after a number would read as part of it. */
        if (i > 0 && columns[i]->column->is_text && !columns[i - 1]->column->is_text)
            columns[i]->indent = CLAMP(columns[i]->width - columns[i]->wanted, 0, 1.5 * em);
    }
    grid->width = x - 2 * grid->padding - grid->pager->area.x;
    return end;
}
