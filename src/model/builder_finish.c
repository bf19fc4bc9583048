/* Turns what the builder was given into a profile in which nothing is repeated. */
#include "model/builder_private.h"

static int compare_numbers(guint32 a, guint32 b)
{
    return (a > b) - (a < b);
}

static int compare_ranges(gconstpointer first, gconstpointer second)
{
    const PendingRange *a = first, *b = second;
    if (a->function != b->function)
        return compare_numbers(a->function, b->function);
    if (a->range.file != b->range.file)
        return strcmp(a->range.file, b->range.file);
    return compare_numbers(a->range.first, b->range.first);
}

void builder_join_ranges(Builder *builder)
{
    g_array_sort(builder->ranges, compare_ranges);
    PendingRange *ranges = (PendingRange *)(void *)builder->ranges->data;
    guint kept = 0;
    for (guint i = 0; i < builder->ranges->len; i++) {
        PendingRange *last = kept ? &ranges[kept - 1] : nullptr;
        if (last && last->function == ranges[i].function && last->range.file == ranges[i].range.file &&
            ranges[i].range.first - 1 <= last->range.last)
            last->range.last = MAX(last->range.last, ranges[i].range.last);
        else
            ranges[kept++] = ranges[i];
    }
    g_array_set_size(builder->ranges, kept);
    builder->joined_range_count = kept;
    for (guint i = 0; i < kept; i++) {
        Function *function = profile_function(builder->profile, ranges[i].function);
        if (!i || ranges[i - 1].function != ranges[i].function)
            function->first_range = i;
        function->range_count = i + 1 - function->first_range;
    }
}

static void finish_ranges(Builder *builder)
{
    builder_join_ranges(builder);
    for (guint i = 0; i < builder->ranges->len; i++)
        g_array_append_val(builder->profile->ranges, g_array_index(builder->ranges, PendingRange, i).range);
}

static int compare_calls(gconstpointer first, gconstpointer second)
{
    const Call *a = first, *b = second;
    return a->caller != b->caller ? compare_numbers(a->caller, b->caller)
                                  : compare_numbers(a->callee, b->callee);
}

static void finish_calls(GArray *array)
{
    g_array_sort(array, compare_calls);
    Call *calls = (Call *)(void *)array->data;
    guint kept = 0;
    for (guint i = 0; i < array->len; i++) {
        if (kept && compare_calls(&calls[kept - 1], &calls[i]) == 0) {
            calls[kept - 1].cost += calls[i].cost;
            calls[kept - 1].count += calls[i].count;
        } else {
            calls[kept++] = calls[i];
        }
    }
    g_array_set_size(array, kept);
}

static void finish_event(Builder *builder, Event *event)
{
    g_array_set_size(event->threads, builder->profile->threads->len);
    for (guint thread = 0; thread < event->threads->len; thread++) {
        ThreadCosts *costs = event_costs(event, thread);
        cells_finish(&costs->functions, &builder->scratch);
        cells_finish(&costs->sites, &builder->scratch);
        cells_finish(&costs->frames, &builder->scratch);
    }
    cells_finish(&event->samples, &builder->scratch);
    cells_finish(&event->wall, &builder->scratch);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        cells_finish(&event->stored[measure], &builder->scratch);
    finish_calls(event->calls);

    /* Parts run side by side, on clocks that cannot be lined up, so each has an equal say in the wall time.
     */
    if (builder->merged_count) {
        for (guint32 i = 0; i < event->wall.count; i++)
            event->wall.cells[i].cost /= builder->profile->part_count;
        event->idle_wall /= builder->profile->part_count;
    }
}

Profile *builder_finish(Builder *builder)
{
    finish_ranges(builder);
    for (guint event = 0; event < builder->profile->events->len; event++)
        finish_event(builder, profile_event(builder->profile, event));
    Profile *profile = g_steal_pointer(&builder->profile);
    builder_free(builder);
    return profile;
}
