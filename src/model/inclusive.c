#include "model/inclusive.h"

#include "model/call_graph.h"

double *inclusive_of_frames(const Profile *profile, const Event *event)
{
    double *costs = nullptr;
    for (guint thread = 0; thread < event->threads->len; thread++) {
        const CellList *list = &event_costs(event, thread)->frames;
        if (list->count && !costs)
            costs = g_new0(double, profile->frames->len);
        for (guint32 i = 0; i < list->count; i++)
            costs[list->cells[i].item] += list->cells[i].cost;
    }
    for (guint32 frame = costs ? profile->frames->len : 0; frame-- > 0;) {
        guint32 parent = profile_frame(profile, frame)->parent;
        if (parent != NONE)
            costs[parent] += costs[frame];
    }
    return costs;
}

/* Walks the tree without recursion, since a stack can be as deep as its file likes. */
static void add_outermost_frames(const Profile *profile, const double *frame_costs, FunctionMap map,
                                 double *costs)
{
    guint32 count = profile->frames->len, frame = NONE;
    g_autofree guint32 *first_child = memset(g_new(guint32, count), 0xff, count * sizeof(guint32));
    g_autofree guint32 *sibling = g_new(guint32, count);
    for (guint32 child = count; child-- > 0;) {
        guint32 parent = profile_frame(profile, child)->parent;
        guint32 *first = parent == NONE ? &frame : &first_child[parent];
        sibling[child] = *first;
        *first = child;
    }
    g_autofree guint32 *depth = g_new0(guint32, map.item_count);
    while (frame != NONE) {
        guint32 item = map.item_of_function[profile_frame(profile, frame)->function];
        if (item != NONE && !depth[item]++)
            costs[item] += frame_costs[frame];
        guint32 next = first_child[frame];
        for (; next == NONE && frame != NONE; frame = profile_frame(profile, frame)->parent) {
            item = map.item_of_function[profile_frame(profile, frame)->function];
            if (item != NONE)
                depth[item]--;
            next = sibling[frame];
        }
        frame = next;
    }
}

double *inclusive_of_items(const Profile *profile, const Event *event, FunctionMap map)
{
    if (profile->stacks_are_broken)
        return nullptr;
    g_autofree double *frame_costs = inclusive_of_frames(profile, event);
    if (!frame_costs)
        return event->calls->len ? call_graph_inclusive(profile, event, map) : nullptr;
    double *costs = g_new0(double, map.item_count);
    add_outermost_frames(profile, frame_costs, map, costs);
    return costs;
}
