/* The units of a row's figures. A heading wins over the unit columns, and those over the manifest. */
#pragma once

#include "readers/tidy_csv/columns.h"

/* For a cost whose unit nothing states. */
#define UNSTATED_UNIT "count"

/* Starts zeroed. */
typedef struct {
    const char *event, *time;         /* of the own cost, and of time and max; "s" for every clock */
    double seconds[COLUMN_RUN];       /* in one unit of each figure; 0 for what is no clock */
    char *unit_cell, *time_unit_cell; /* that these were worked out from */
} Units;

/* Makes them those of the table's current row. `manifest_unit` may be nullptr. */
void units_update(Units *units, const Columns *columns, const Delimited *table, const char *manifest_unit);
void units_clear(Units *units);
