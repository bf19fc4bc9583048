#include "readers/tidy_csv/columns.h"

#include "readers/typed_number.h"
#include "readers/units.h"

static const char *const other_keys[COLUMN_COUNT] = {
    [COLUMN_FLOPS] = "flops",   [COLUMN_RUN] = "run",       [COLUMN_REPEAT] = "repeat",
    [COLUMN_RANK] = "rank",     [COLUMN_THREAD] = "thread", [COLUMN_FUNCTION] = "function",
    [COLUMN_MODULE] = "module", [COLUMN_FILE] = "file",     [COLUMN_LINE] = "line",
    [COLUMN_ID] = "id",         [COLUMN_UNIT] = "unit",     [COLUMN_TIME_UNIT] = "time_unit",
};

static const char *column_key(int column)
{
    return column < MEASURE_COUNT ? measure_keys[column] : other_keys[column];
}

static int find_key(const char *name)
{
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if (g_ascii_strcasecmp(name, column_key(column)) == 0)
            return column;
    }
    return -1;
}

/* Cuts the unit from "time (ms)", "time [ms]", "coverage %", "time/ms" or "time_ms". */
static const char *cut_unit(char *heading)
{
    char *bracket = strpbrk(heading, "([%");
    if (bracket) {
        *bracket++ = '\0';
        bracket[strcspn(bracket, ")]")] = '\0';
        return typed_text_trim(bracket);
    }
    char *last = strrchr(g_strdelimit(heading, " -/", '_'), '_');
    if (!last || !unit_seconds(last + 1))
        return "";
    *last = '\0';
    return last + 1;
}

/* The column that a heading names, or -1. */
static int read_heading(const char *heading, char *unit, size_t unit_size)
{
    char copy[64];
    g_strlcpy(copy, heading + (*heading == '#'), sizeof copy);
    if (g_ascii_strcasecmp(copy, "GFLOP/s") == 0)
        return MEASURE_GFLOPS;
    char *name = typed_text_trim(copy);
    g_strlcpy(unit, cut_unit(name), unit_size);
    int column = find_key(g_strdelimit(typed_text_trim(name), " -", '_'));
    /* "Function (Full)" and "Time (%)" are other columns than "function" and "time". */
    bool is_share = strchr(heading, '%') != nullptr;
    if (column == MEASURE_TIME && is_share)
        return MEASURE_COVERAGE;
    if (column == MEASURE_COVERAGE || column == MEASURE_DEV_COVERAGE)
        return column;
    return is_share || (column >= COLUMN_RUN && *unit) ? -1 : column;
}

bool columns_are_heading(const char *const *cells)
{
    bool has_function = false, has_figure = false;
    for (char unit[8]; *cells; cells++) {
        int column = read_heading(*cells, unit, sizeof unit);
        has_function |= column == COLUMN_FUNCTION;
        has_figure |= column == MEASURE_TIME || column == MEASURE_COST || column == MEASURE_COVERAGE;
    }
    return has_function && has_figure;
}

bool columns_find(Columns *columns, const Delimited *table, GError **error)
{
    *columns = (Columns){};
    for (int column = 0; column < COLUMN_COUNT; column++)
        columns->position[column] = NONE;
    const char *const *headings = delimited_headings(table);
    for (guint32 position = 0; headings[position]; position++) {
        char unit[sizeof columns->unit[0]] = "";
        int column = read_heading(headings[position], unit, sizeof unit);
        if (column < 0)
            continue;
        if (columns_have(columns, column))
            return delimited_fail(
                table, error,
                "'%s' and '%s' are both the %s column; keep one, and give each run rows of its own",
                headings[columns->position[column]], headings[position], column_key(column));
        columns->position[column] = position;
        memcpy(columns->unit[column], unit, sizeof unit);
    }
    return true;
}
