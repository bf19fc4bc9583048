#include "analysis/calls.h"

#include "analysis/analysis_private.h"

/* Every caller of one run, with those of each callee together. */
typedef struct {
    Caller *callers;
    guint32 *starts; /* by callee */
} CallerTable;

static void add_edges(GArray *edges, Analysis *analysis, guint execution)
{
    const Execution *source = &analysis->executions[execution];
    const guint32 *items = analysis_function_map(analysis, LEVEL_FUNCTION, execution).item_of_function;
    if (source->profile->stacks_are_broken)
        return;
    g_autofree double *costs = inclusive_of_frames(source->profile, source->event);
    for (guint32 frame = 0; costs && frame < source->profile->frames->len; frame++) {
        const Frame *callee = profile_frame(source->profile, frame);
        guint32 caller =
            callee->parent == NONE ? NONE : items[profile_frame(source->profile, callee->parent)->function];
        Call edge = {caller, items[callee->function], costs[frame], 0};
        g_array_append_val(edges, edge);
    }
    for (guint i = 0; !costs && i < source->event->calls->len; i++) {
        const Call *call = &g_array_index(source->event->calls, Call, i);
        Call edge = {items[call->caller], items[call->callee], call->cost, 0};
        g_array_append_val(edges, edge);
    }
}

static int compare_callers(const void *first, const void *second)
{
    const Caller *a = first, *b = second;
    return a->share != b->share ? (a->share < b->share) - (a->share > b->share)
                                : (a->caller > b->caller) - (a->caller < b->caller);
}

static CallerTable *caller_table_new(Analysis *analysis, guint run)
{
    g_autoptr(GArray) edges = g_array_new(false, false, sizeof(Call));
    for (guint i = 0; i < analysis->runs[run].repeat_count; i++)
        add_edges(edges, analysis, analysis->runs[run].first_profile + i);
    guint32 item_count = analysis_breakdown(analysis, LEVEL_FUNCTION)->item_count, count = 0;
    g_autofree guint32 *callees = g_new(guint32, edges->len);
    for (guint i = 0; i < edges->len; i++) {
        const Call *edge = &g_array_index(edges, Call, i);
        callees[i] = edge->cost > 0 && edge->caller != edge->callee ? edge->callee : NONE;
    }
    Lists incoming = lists_by_key(callees, edges->len, item_count);
    CallerTable *table = g_new(CallerTable, 1);
    *table = (CallerTable){g_new(Caller, edges->len + 1), g_new0(guint32, item_count + 1)};
    CellScratch scratch = {};
    for (guint32 callee = 0; callee < item_count; table->starts[++callee] = count) {
        CellList costs = {};
        double total = 0;
        for (guint32 i = incoming.starts[callee]; i < incoming.starts[callee + 1]; i++) {
            const Call *edge = &g_array_index(edges, Call, incoming.values[i]);
            total += edge->cost;
            if (edge->caller != NONE)
                cells_add(&costs, &scratch, edge->caller, edge->cost);
        }
        cells_finish(&costs, &scratch);
        for (guint32 i = 0; i < costs.count; i++)
            table->callers[count++] = (Caller){costs.cells[i].item, costs.cells[i].cost / total};
        qsort(table->callers + table->starts[callee], costs.count, sizeof(Caller), compare_callers);
        g_free(costs.cells);
    }
    g_free(scratch.position_of_item);
    lists_clear(&incoming);
    return table;
}

static void caller_table_free(void *data)
{
    CallerTable *table = data;
    g_free(table->callers);
    g_free(table->starts);
    g_free(table);
}

const Caller *analysis_callers(Analysis *analysis, guint32 item, guint run, guint32 *count)
{
    if (!analysis->cache->callers)
        analysis->cache->callers = g_hash_table_new_full(nullptr, nullptr, nullptr, caller_table_free);
    CallerTable *table = g_hash_table_lookup(analysis->cache->callers, GUINT_TO_POINTER(run));
    if (!table) {
        table = caller_table_new(analysis, run);
        g_hash_table_insert(analysis->cache->callers, GUINT_TO_POINTER(run), table);
    }
    *count = table->starts[item + 1] - table->starts[item];
    return table->callers + table->starts[item];
}

static bool is_node(const void *key, guint32 position, const void *nodes)
{
    const CallNode *a = key, *b = &g_array_index((const GArray *)nodes, CallNode, position);
    return a->parent == b->parent && a->function == b->function;
}

static guint32 find_node(GArray *nodes, Index *index, CallNode node)
{
    guint32 hash = hash_number(node.parent, node.function),
            found = index_find(index, hash, is_node, &node, nodes);
    if (found != NONE)
        return found;
    index_add(index, hash, nodes->len);
    return g_array_append_val(nodes, node)->len - 1;
}

/* The mean over the threads, since `time` would add a serial phase to every parallel call. */
static double time_per_count(const Analysis *analysis, guint execution)
{
    const Activity *activity = &analysis->cache->activities[execution];
    if (!analysis->times_compare)
        return 100 / activity->total;
    if (activity->is_per_thread && activity->working_count)
        return activity->time_per_count / activity->working_count;
    return analysis->executions[execution].profiled_time / activity->total;
}

/* The way into a parallel body differs between runtimes, and between the main thread and the others, so the
 * body starts a tree of its own. */
static guint32 *map_frames(GArray *nodes, Index *index, Analysis *analysis, guint execution,
                           const double *costs)
{
    const Profile *profile = analysis->executions[execution].profile;
    const guint32 *item_of_function =
        analysis_function_map(analysis, LEVEL_FUNCTION, execution).item_of_function;
    const Item *items = analysis_breakdown(analysis, LEVEL_FUNCTION)->items;
    guint32 *node_of_frame = g_new0(guint32, profile->frames->len);
    for (guint32 frame = 0; frame < profile->frames->len; frame++) {
        const Frame *from = profile_frame(profile, frame);
        if (costs[frame] <= 0)
            continue;
        CallNode node = {from->parent == NONE ? NONE : node_of_frame[from->parent],
                         item_of_function[from->function], 0, 0};
        if (node.parent != NONE && items[node.function].category == CATEGORY_APPLICATION &&
            items[g_array_index(nodes, CallNode, node.parent).function].category == CATEGORY_OPENMP)
            node.parent = NONE;
        node_of_frame[frame] = find_node(nodes, index, node);
    }
    return node_of_frame;
}

/* Adds own times only. */
static bool add_stacks(GArray *nodes, Index *index, Analysis *analysis, guint execution, bool is_baseline)
{
    const Execution *source = &analysis->executions[execution];
    g_autofree double *costs = inclusive_of_frames(source->profile, source->event);
    if (!costs || source->profile->stacks_are_broken || analysis->cache->activities[execution].total <= 0)
        return false;
    g_autofree guint32 *node_of_frame = map_frames(nodes, index, analysis, execution, costs);
    double factor = time_per_count(analysis, execution) / analysis->runs[source->run].repeat_count;
    for (guint thread = 0; thread < source->event->threads->len; thread++) {
        const CellList *own = &event_costs(source->event, thread)->frames;
        for (const Cell *cell = own->cells; cell && cell < own->cells + own->count; cell++) {
            if (costs[cell->item] <= 0)
                continue;
            CallNode *node = &g_array_index(nodes, CallNode, node_of_frame[cell->item]);
            *(is_baseline ? &node->before : &node->after) += cell->cost * factor;
        }
    }
    return true;
}

GArray *analysis_call_tree(Analysis *analysis, guint baseline, guint run)
{
    g_autoptr(GArray) nodes = g_array_new(false, false, sizeof(CallNode));
    Index index = {};
    bool is_sound = true;
    const RunSummary *sides[] = {&analysis->runs[baseline], &analysis->runs[run]};
    for (int side = 0; side < 2; side++) {
        for (guint i = 0; is_sound && i < sides[side]->repeat_count; i++)
            is_sound = add_stacks(nodes, &index, analysis, sides[side]->first_profile + i, side == 0);
    }
    index_clear(&index);
    for (guint i = nodes->len; i-- > 0;) {
        const CallNode *node = &g_array_index(nodes, CallNode, i);
        if (node->parent == NONE)
            continue;
        g_array_index(nodes, CallNode, node->parent).before += node->before;
        g_array_index(nodes, CallNode, node->parent).after += node->after;
    }
    return is_sound ? g_steal_pointer(&nodes) : nullptr;
}
