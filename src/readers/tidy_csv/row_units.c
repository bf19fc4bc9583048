#include "readers/tidy_csv/row_units.h"

#include "readers/units.h"

static const char *either(const char *first, const char *second)
{
    return first && *first ? first : second;
}

static const char *normal_unit(const char *unit)
{
    return unit_seconds(unit) > 0 ? "s" : unit;
}

static void work_out(Units *units, const Columns *columns, const char *stated)
{
    bool has_cost = columns_have(columns, MEASURE_COST), has_time = columns_have(columns, MEASURE_TIME);
    /* Beside a cost in cycles, a time is still in seconds. */
    const char *for_time = !has_cost || unit_seconds(stated) > 0 ? stated : nullptr;
    const char *time =
        either(columns->unit[MEASURE_TIME], either(units->time_unit_cell, either(for_time, "s")));
    const char *cost = has_cost ? either(columns->unit[MEASURE_COST], either(stated, UNSTATED_UNIT)) : time;
    time = has_time ? time : cost;
    const char *usual[COLUMN_RUN] = {[MEASURE_TIME] = time,      [MEASURE_COST] = cost,
                                     [MEASURE_INCLUSIVE] = cost, [MEASURE_MAX] = time,
                                     [MEASURE_DEV_TIME] = time,  [MEASURE_WALL] = "s"};
    for (int figure = 0; figure < COLUMN_RUN; figure++)
        units->seconds[figure] =
            usual[figure] ? unit_seconds(either(columns->unit[figure], usual[figure])) : 0;
    units->time = normal_unit(time);
    units->event = normal_unit(columns_have_threads(columns) ? time : cost);
}

void units_update(Units *units, const Columns *columns, const Delimited *table, const char *manifest_unit)
{
    const char *unit = delimited_cell(table, columns->position[COLUMN_UNIT]);
    const char *time_unit = delimited_cell(table, columns->position[COLUMN_TIME_UNIT]);
    if (units->unit_cell && g_str_equal(unit, units->unit_cell) &&
        g_str_equal(time_unit, units->time_unit_cell))
        return;
    units_clear(units);
    units->unit_cell = g_strdup(unit);
    units->time_unit_cell = g_strdup(time_unit);
    work_out(units, columns, either(units->unit_cell, manifest_unit));
}

void units_clear(Units *units)
{
    g_free(units->unit_cell);
    g_free(units->time_unit_cell);
}
