/* Small studies for the tests of the analysis. */
#pragma once

#include "analysis/analysis.h"
#include "model/builder.h"

#define assert_near(value, wanted, slack) g_assert_cmpfloat(fabs((value) - (wanted)), <=, slack)

/* Own seconds on one thread. A name that begins with "MPI_" is MPI's. */
static inline guint32 add_seconds(Builder *builder, const char *name, int thread, double seconds)
{
    guint32 event = builder_event(builder, (EventKind){.name = "time", .unit = "s"});
    guint32 module = builder_module(builder, g_str_has_prefix(name, "MPI_") ? "libmpi.so.40" : "app");
    guint32 function = builder_function(builder, module, name, nullptr);
    builder_add_cost(builder, event, builder_thread(builder, nullptr, 0, thread), function, seconds);
    return function;
}

static inline guint32 item_named(Analysis *analysis, const char *name)
{
    const Breakdown *functions = analysis_breakdown(analysis, LEVEL_FUNCTION);
    guint32 item = 0;
    while (item < functions->item_count && !g_str_equal(functions->items[item].name, name))
        item++;
    g_assert_cmpuint(item, <, functions->item_count);
    return item;
}

static inline double figure_of(Analysis *analysis, const char *name, Measure measure, guint run)
{
    return breakdown_value(analysis_breakdown(analysis, LEVEL_FUNCTION), measure, item_named(analysis, name),
                           run);
}
