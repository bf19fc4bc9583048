/* Names threads so that the same one of different executions is one item. */
#include "analysis/places.h"

static int compare_processes(const Profile *profile, const Thread *a, const Thread *b)
{
    if (!profile->has_ranks && a->part != b->part)
        return a->part < b->part ? -1 : 1;
    if (!profile->has_ranks && a->node != b->node)
        return a->node < b->node ? -1 : 1;
    return (a->process > b->process) - (a->process < b->process);
}

bool threads_share_process(const Profile *profile, const Thread *a, const Thread *b)
{
    return compare_processes(profile, a, b) == 0;
}

static int compare_threads(const void *first, const void *second, void *data)
{
    const Profile *profile = data;
    guint32 at = *(const guint32 *)first, other = *(const guint32 *)second;
    const Thread *a = profile_thread(profile, at), *b = profile_thread(profile, other);
    int order = compare_processes(profile, a, b);
    if (!order)
        order = a->is_gpu - b->is_gpu;
    if (!order)
        order = (a->id > b->id) - (a->id < b->id);
    return order ? order : (at > other) - (at < other);
}

guint32 *threads_in_order(const Profile *profile)
{
    guint32 *order = g_new(guint32, profile->threads->len + 1);
    for (guint32 thread = 0; thread < profile->threads->len; thread++)
        order[thread] = thread;
    qsort_r(order, profile->threads->len, sizeof *order, compare_threads, (void *)profile);
    return order;
}

/* The system's thread ids differ from one execution to the next; small numbers are the program's own. */
static bool has_system_ids(const Profile *profile)
{
    for (guint thread = 0; thread < profile->threads->len; thread++) {
        if (profile_thread(profile, thread)->id > 2 * (gint64)profile->threads->len)
            return true;
    }
    return false;
}

static GPtrArray *name_threads(const Analysis *analysis, const Profile *profile, const guint32 *order)
{
    guint count = profile->threads->len;
    bool by_position =
        analysis->execution_count > 1 && !analysis->study->settings.exact_names && has_system_ids(profile);
    bool is_one_process = threads_share_process(profile, profile_thread(profile, order[0]),
                                                profile_thread(profile, order[count - 1]));
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    gint64 process = 0, position = 0;
    for (guint i = 0; i < count; i++, position++) {
        const Thread *thread = profile_thread(profile, order[i]);
        if (i && !threads_share_process(profile, thread, profile_thread(profile, order[i - 1]))) {
            process++;
            position = 0;
        }
        GString *name = g_string_new(nullptr);
        if (!is_one_process)
            g_string_printf(name, "%s %" G_GINT64_FORMAT " ", profile->has_ranks ? "rank" : "process",
                            profile->has_ranks ? thread->process : process);
        g_string_append(name, thread->is_gpu ? "GPU stream " : is_one_process ? "" : "thread ");
        g_string_append_printf(name, "%" G_GINT64_FORMAT, by_position ? position : thread->id);
        g_ptr_array_add(names, g_string_free(name, false));
    }
    return names;
}

static guint32 *map_threads(Analysis *analysis, const Profile *profile, GArray *items, GHashTable *by_name)
{
    g_autofree guint32 *order = threads_in_order(profile);
    g_autoptr(GPtrArray) names = name_threads(analysis, profile, order);
    guint32 *item_of_thread = g_new(guint32, names->len);
    for (guint i = 0; i < names->len; i++) {
        void *found = nullptr;
        if (!g_hash_table_lookup_extended(by_name, names->pdata[i], nullptr, &found)) {
            char *name = g_string_chunk_insert(analysis->cache->strings, names->pdata[i]);
            Item item = {.name = name, .module = NONE, .function = NONE};
            found = GUINT_TO_POINTER(items->len);
            g_hash_table_insert(by_name, name, found);
            g_array_append_val(items, item);
        }
        item_of_thread[order[i]] = GPOINTER_TO_UINT(found);
    }
    return item_of_thread;
}

Figures *thread_figures(Analysis *analysis, GArray *items)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func(g_free);
    for (guint execution = 0; execution < analysis->execution_count; execution++) {
        const Profile *profile = analysis->executions[execution].profile;
        bool has_threads = profile->has_threads && profile->threads->len;
        g_ptr_array_add(maps, has_threads ? map_threads(analysis, profile, items, by_name) : nullptr);
    }
    Figures *figures = g_new0(Figures, analysis->execution_count);
    for (guint execution = 0; execution < analysis->execution_count; execution++) {
        const Event *event = analysis->executions[execution].event;
        const Activity *activity = &analysis->cache->activities[execution];
        FunctionMap map = {maps->pdata[execution], items->len};
        figures[execution].item_count = items->len;
        for (guint32 thread = 0; map.item_of_function && thread < event->threads->len; thread++) {
            Cell cell = {thread, activity->active[thread]};
            CellList active = {&cell, cell.cost > 0, 1};
            figures_add_cells(&figures[execution], MEASURE_COVERAGE, &active, map, 100 / activity->total);
            figures_add_cells(&figures[execution], MEASURE_TIME, &active, map, activity->time_per_count);
            figures_add_cells(&figures[execution], MEASURE_COST, &active, map, event->kind.scale);
        }
    }
    return figures;
}
