#include "report/charts/parts.h"

const char *request_run_label(const ChartRequest *request, guint run)
{
    for (guint i = 0; i < request->runs->len; i++) {
        if (shown_at(request->runs, i)->index == run)
            return shown_at(request->runs, i)->label;
    }
    return view_run_label(request->view, run);
}

static double largest_coverage(const ChartRequest *request, const Breakdown *breakdown, guint32 item)
{
    double largest = ABSENT;
    for (guint i = 0; i < request->runs->len; i++)
        largest = fmax(largest,
                       breakdown_value(breakdown, MEASURE_COVERAGE, item, shown_at(request->runs, i)->index));
    return largest;
}

GArray *request_items(const ChartRequest *request, guint usual_count, double least_coverage)
{
    if (request->items->len)
        return g_array_ref(request->items);
    const Breakdown *breakdown = analysis_breakdown(request->view->analysis, request->level);
    guint count = request->top < 0 ? usual_count
                  : request->top   ? (guint)request->top
                                   : breakdown->order_count;
    GArray *items = g_array_new(false, false, sizeof(Shown));
    for (guint32 i = 0; i < breakdown->order_count && items->len < count; i++) {
        guint32 item = breakdown->order[i];
        if (item != breakdown->idle_item &&
            largest_coverage(request, breakdown, item) >= (request->top < 0 && i > 0 ? least_coverage : 0)) {
            Shown shown = {item, view_label(request->view, request->level, item)};
            g_array_append_val(items, shown);
        }
    }
    return items;
}

guint32 category_of_item(View *view, Level level, guint32 item)
{
    if (level == LEVEL_CATEGORY)
        return item;
    if (level == LEVEL_REGION && analysis_breakdown(view->analysis, level)->items[item].is_unknown)
        return NONE;
    guint32 count = 1;
    const guint32 *functions = level == LEVEL_FUNCTION ? &item : view_children(view, level, item, &count);
    return count ? analysis_group_of(view->analysis, LEVEL_CATEGORY, functions[0]) : NONE;
}

static Category category_for_paint(View *view, Level level, guint32 item)
{
    guint32 category = category_of_item(view, level, item);
    return category == NONE ? CATEGORY_UNSTATED
                            : analysis_breakdown(view->analysis, LEVEL_CATEGORY)->items[category].category;
}

/* An item has its category's colour, in a shade that no larger item of that category has. */
static Paint item_paint(View *view, Level level, guint32 item)
{
    static const Ink inks[CATEGORY_COUNT] = {
        [CATEGORY_UNSTATED] = INK_SERIES, [CATEGORY_APPLICATION] = INK_APPLICATION,
        [CATEGORY_MPI] = INK_MPI,         [CATEGORY_OPENMP] = INK_OPENMP,
        [CATEGORY_MATH] = INK_MATH,       [CATEGORY_MEMORY] = INK_MEMORY,
        [CATEGORY_IO] = INK_IO,           [CATEGORY_LIBRARY] = INK_LIBRARY,
        [CATEGORY_KERNEL] = INK_KERNEL};
    const Breakdown *breakdown = analysis_breakdown(view->analysis, level);
    if (item == breakdown->idle_item)
        return (Paint){INK_OTHER, 1};
    if (category_of_item(view, level, item) == NONE)
        return (Paint){INK_OTHER, 0};
    Category category = category_for_paint(view, level, item);
    guint rank = 0;
    for (guint32 i = 0; i < breakdown->order_count && breakdown->order[i] != item; i++)
        rank += breakdown->order[i] != breakdown->idle_item &&
                category_for_paint(view, level, breakdown->order[i]) == category;
    /* The first colours of the series are those of the usual categories. */
    if (category == CATEGORY_UNSTATED)
        return (Paint){INK_SERIES, 3 + 2 * rank};
    return (Paint){inks[category], rank + (level != LEVEL_MODULE && rank >= REST_VARIANT)};
}

ChartRow item_row(View *view, Level level, Shown item)
{
    const Breakdown *breakdown = analysis_breakdown(view->analysis, level);
    bool is_words = item.label != view_label(view, level, item.index) || item.index == breakdown->idle_item;
    return (ChartRow){.label = item.label,
                      .hover = breakdown->items[item.index].name,
                      .is_code = level_words[level].is_code && !is_words};
}

ChartSeries item_series(View *view, Level level, Shown item)
{
    ChartRow row = item_row(view, level, item);
    return (ChartSeries){row.label, row.hover, item_paint(view, level, item.index), .is_code = row.is_code};
}

void chart_set_quantity(Chart *chart, const char *heading, const char *unit)
{
    g_autofree char *axis = unit && *unit ? g_strdup_printf("%s (%s)", heading, unit) : g_strdup(heading);
    chart->value_axis = chart_text(chart, axis);
    chart->unit = unit && *unit ? chart_text(chart, unit) : nullptr;
}
