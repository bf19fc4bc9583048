#include "model/profile.h"

static void event_clear(Event *event)
{
    for (guint thread = 0; thread < event->threads->len; thread++) {
        ThreadCosts *costs = event_costs(event, thread);
        g_free(costs->functions.cells);
        g_free(costs->sites.cells);
        g_free(costs->frames.cells);
    }
    g_array_unref(event->threads);
    g_array_unref(event->calls);
    g_free(event->samples.cells);
    g_free(event->wall.cells);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        g_free(event->stored[measure].cells);
}

void profile_free(Profile *profile)
{
    if (!profile)
        return;
    for (guint event = 0; event < profile->events->len; event++)
        event_clear(profile_event(profile, event));
    GArray *arrays[] = {profile->modules, profile->functions, profile->ranges,
                        profile->sites,   profile->frames,    profile->threads,
                        profile->events,  profile->facts,     profile->node_keys};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_ptr_array_unref(profile->notices);
    g_string_chunk_free(profile->strings);
    g_free(profile);
}

guint32 profile_find_event(const Profile *profile, const char *name)
{
    for (guint32 event = 0; event < profile->events->len; event++) {
        if (g_str_equal(profile_event(profile, event)->kind.name, name))
            return event;
    }
    return NONE;
}

const char *profile_fact(const Profile *profile, const char *key)
{
    for (guint i = 0; i < profile->facts->len; i++) {
        const Fact *fact = &g_array_index(profile->facts, Fact, i);
        if (g_str_equal(fact->key, key))
            return fact->value;
    }
    return nullptr;
}

guint32 profile_site_host(const Profile *profile, guint32 site)
{
    while (profile_site(profile, site)->caller != NONE)
        site = profile_site(profile, site)->caller;
    return profile_site(profile, site)->function;
}

bool event_is_clock(const Event *event)
{
    return g_str_equal(event->kind.unit, "s");
}

double event_seconds(const Event *event)
{
    return event_is_clock(event) ? event->kind.scale : event->kind.seconds;
}

static bool has_cost(const CellList *list)
{
    for (guint32 i = 0; i < list->count; i++) {
        if (list->cells[i].cost > 0)
            return true;
    }
    return false;
}

bool event_has_data(const Event *event)
{
    for (guint thread = 0; thread < event->threads->len; thread++) {
        if (has_cost(&event_costs(event, thread)->functions))
            return true;
    }
    return has_cost(&event->stored[MEASURE_COVERAGE]) || has_cost(&event->stored[MEASURE_TIME]) ||
           has_cost(&event->stored[MEASURE_COST]);
}

bool profile_has_data(const Profile *profile)
{
    for (guint event = 0; event < profile->events->len; event++) {
        if (event_has_data(profile_event(profile, event)))
            return true;
    }
    return false;
}
