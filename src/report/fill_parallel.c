/* <serial-phases> and <scaling>. */
#include "analysis/balance.h"
#include "analysis/scaling.h"
#include "report/filling.h"

constexpr int MOST_PER_RUN = 3;
constexpr int MOST_STOPS = 8;

static Column time_column(const char *heading, const Scale *scale)
{
    return (Column){.heading = heading, .unit = scale->unit, .style = scale->style};
}

static Column percent_column(const char *heading)
{
    return (Column){.heading = heading, .unit = "%", .style = {.decimals = 1, .shift = 2}};
}

void fill_serial_phases(Filling *filling, const xmlNode *element)
{
    View *view = filling->view;
    Analysis *analysis = view->analysis;
    Block *block = nullptr;
    for (guint run = 0; run < analysis->run_count && *view->time.unit; run++) {
        const GArray *phases = analysis_balance(analysis, run)->serial_phases;
        for (guint i = 0; i < MIN(phases->len, MOST_PER_RUN); i++) {
            const SerialPhase *phase = &g_array_index(phases, SerialPhase, i);
            if (!is_own_work(analysis, phase->function, run))
                continue;
            block = block ? block : filling_add(filling, BLOCK_TABLE, nullptr);
            const Value cells[] = {value_of_text(view_label(view, LEVEL_FUNCTION, phase->function)),
                                   value_of_text(view_run_label(view, run)), value_of_number(phase->time),
                                   value_of_number(phase->time / analysis->runs[run].profiled_time)};
            g_array_append_vals(block->table.cells, cells, G_N_ELEMENTS(cells));
        }
    }
    if (!block)
        return;
    const Column columns[] = {{.heading = "Function", .is_text = true, .is_code = true},
                              {.heading = "Run", .is_text = true},
                              time_column("On its thread", &view->time),
                              percent_column("Of the busiest thread")};
    g_array_append_vals(block->table.columns, columns, G_N_ELEMENTS(columns));
    filling_caption(filling, block, element,
                    "Functions that run on one thread only. Coverage spreads them over all threads, and so "
                    "understates them.");
}

static void add_points(Filling *filling, const xmlNode *element, const Scaling *scaling)
{
    View *view = filling->view;
    Block *block = filling_add(filling, BLOCK_TABLE, nullptr);
    const NumberStyle ratio = {.decimals = 2, .suffix = "×"};
    const Column columns[] = {{.heading = "Run", .is_text = true},
                              {.heading = g_str_equal(scaling->worker_name, "ranks") ? "Ranks" : "Threads"},
                              time_column(view_headline_name(view), view_headline_scale(view)),
                              {.heading = scaling->is_weak ? "Scaled speedup" : "Speedup", .style = ratio},
                              {.heading = "Ideal", .style = ratio},
                              percent_column("Efficiency")};
    g_array_append_vals(block->table.columns, columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < scaling->points->len; i++) {
        const ScalingPoint *point = &g_array_index(scaling->points, ScalingPoint, i);
        const RunSummary *run = &view->analysis->runs[point->run];
        Value cells[] = {value_of_text(view_run_label(view, point->run)),
                         value_of_number(point->workers),
                         value_of_number(run->headline),
                         value_of_number(point->speedup),
                         value_of_number(point->ideal),
                         value_of_number(point->efficiency)};
        cells[2].margin = run->headline_margin;
        g_array_append_vals(block->table.cells, cells, G_N_ELEMENTS(cells));
    }
    filling_caption(filling, block, element,
                    scaling->is_weak && scaling->kind_is_assumed
                        ? "The work seems to grow with the workers (weak scaling). If it is the same in "
                          "every run, pass --scaling strong."
                    : scaling->is_weak
                        ? "Weak scaling: the work grows with the workers, so the ideal time stays the same."
                    : scaling->kind_is_assumed ? "Every run is taken to do the same work (strong scaling). "
                                                 "If the work grows, pass --scaling weak."
                                               : "Strong scaling: every run does the same work.");
}

static void add_stops(Filling *filling, const xmlNode *element, const Scaling *scaling)
{
    View *view = filling->view;
    const ScalingPoint *points = &g_array_index(scaling->points, ScalingPoint, 0),
                       *last = &points[scaling->points->len - 1];
    const Breakdown *functions = analysis_breakdown(view->analysis, LEVEL_FUNCTION);
    Block *block = filling_add(filling, BLOCK_TABLE, nullptr);
    const Column columns[] = {{.heading = "Function", .is_text = true, .is_code = true},
                              {.heading = "Stops scaling at", .unit = scaling->worker_name},
                              percent_column(view_printf(view, "Efficiency at %u", last->workers)),
                              time_column("Over the ideal", &view->time)};
    g_array_append_vals(block->table.columns, columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < MIN(scaling->stops->len, MOST_STOPS); i++) {
        const ScalingStop *stop = &g_array_index(scaling->stops, ScalingStop, i);
        const Value cells[] = {
            value_of_text(view_label(view, LEVEL_FUNCTION, stop->function)),
            value_of_number(points[stop->point].workers),
            value_of_number(scaling_efficiency(view->analysis, functions, stop->function, last->run)),
            value_of_number(stop->lost)};
        g_array_append_vals(block->table.cells, cells, G_N_ELEMENTS(cells));
    }
    filling_caption(filling, block, element, "Functions whose efficiency falls under 50 % and stays there.");
}

void fill_scaling(Filling *filling, const xmlNode *element)
{
    const Scaling *scaling = analysis_scaling(filling->view->analysis);
    if (!scaling)
        return;
    add_points(filling, element, scaling);
    if (scaling->stops->len)
        add_stops(filling, element, scaling);
}
