/* The figures of one execution, for any grouping of its costs. docs/numbers.md has the formulas. */
#pragma once

#include "analysis/analysis_private.h"

/* The time on the critical thread is kept as one more measure. */
enum { FIGURE_CRITICAL = MEASURE_COUNT, FIGURE_COUNT };

typedef struct {
    guint32 item_count;
    double *values[FIGURE_COUNT]; /* by item; nullptr where the execution has no such measure */
} Figures;

typedef struct {
    FunctionMap functions;
    /* For lines: cost with a site goes to the site's item, and only the rest to the function's. */
    const guint32 *item_of_site;
} CostMap;

/* The measure's values, which start absent. */
double *figures_column(Figures *figures, int measure);
void figures_clear(Figures *figures);
/* Adds an item that has this wall time and no cost, or no figure at all. */
void figures_append_idle(Figures *figures, double wall);

Figures figures_compute(const Analysis *analysis, guint execution, CostMap map);
/* Lays the input's own run-level figures over those from its cells. */
void figures_apply_stored(Figures *figures, const Analysis *analysis, guint execution, FunctionMap map);
/* Adds up a list by function into a measure by item. */
void figures_add_cells(Figures *figures, int measure, const CellList *cells, FunctionMap map, double factor);
/* T, from the stored figures or the cells. */
double figures_profiled_time(const Execution *execution, const Activity *activity);
