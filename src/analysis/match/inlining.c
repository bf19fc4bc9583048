/* Moves the cost of inlined code from its host to its source function: all of it with --inlined, and
 * otherwise that of the functions which the builds inline differently. */
#include "analysis/match/private.h"

/* Builds differ when the inlined parts of a function's cost are this far apart. */
constexpr double LEAST_DIFFERENCE = 0.2;

typedef struct {
    double inlined, own;  /* in the run at hand */
    double least, most;   /* the inlined part of its cost, over the runs */
    double largest_share; /* that is inlined, of any profile's cost */
    guint32 last_build, build_count;
} Evidence;

static bool has_inlined_sites(const Profile *profile)
{
    for (guint site = 0; site < profile->sites->len; site++) {
        if (profile_site(profile, site)->caller != NONE)
            return true;
    }
    return false;
}

static void weigh_inlined(Matching *matching, guint32 position, Evidence *evidence)
{
    const Profile *profile = matching->columns[position].profile;
    const Event *event = matching_main_event(profile);
    const guint32 *rows = matching_rows_of(matching, position);
    g_autofree double *costs = g_new0(double, profile->sites->len + 1);
    double total = 0;
    for (guint thread = 0; event && thread < event->threads->len; thread++) {
        const ThreadCosts *thread_costs = event_costs(event, thread);
        for (guint32 i = 0; i < thread_costs->sites.count; i++)
            costs[thread_costs->sites.cells[i].item] += thread_costs->sites.cells[i].cost;
        total += cells_total(&thread_costs->functions);
    }
    /* A site comes after its caller. */
    for (guint32 at = profile->sites->len; total > 0 && at-- > 0;) {
        const Site *site = profile_site(profile, at);
        if (site->caller == NONE)
            continue;
        costs[site->caller] += costs[at];
        if (rows[site->function] != rows[profile_site(profile, site->caller)->function])
            evidence[rows[site->function]].inlined += costs[at] / total;
    }
}

static void weigh_own(Matching *matching, guint32 position, Evidence *evidence)
{
    const Column *column = &matching->columns[position];
    for (guint32 function = 0; function < column->profile->functions->len; function++) {
        Evidence *entry = &evidence[matching_rows_of(matching, position)[function]];
        guint32 build = column->builds[profile_function(column->profile, function)->module];
        entry->own += member_share(matching, (Member){position, function});
        entry->build_count += !entry->build_count || build != entry->last_build;
        entry->last_build = build;
    }
}

static void close_run(Matching *matching, guint32 first, guint32 end, Evidence *evidence)
{
    for (guint32 position = first; position < end; position++) {
        for (guint32 function = 0; function < matching->columns[position].profile->functions->len;
             function++) {
            Evidence *entry = &evidence[matching_rows_of(matching, position)[function]];
            if (entry->inlined + entry->own <= 0)
                continue;
            double part = entry->inlined / (entry->inlined + entry->own);
            entry->least = fmin(entry->least, part);
            entry->most = fmax(entry->most, part);
            entry->largest_share = fmax(entry->largest_share, entry->inlined / (end - first));
            entry->inlined = entry->own = 0;
        }
    }
}

/* Returns whether there are any. */
static bool mark_disputed(Matching *matching)
{
    g_autofree Evidence *evidence = g_new(Evidence, matching->rows->len);
    for (guint32 row = 0; row < matching->rows->len; row++)
        evidence[row] = (Evidence){.least = 1};
    for (guint32 first = 0, end = 0; first < matching->column_count; first = end) {
        for (; end < matching->column_count && matching->columns[end].run == matching->columns[first].run;
             end++) {
            weigh_inlined(matching, end, evidence);
            weigh_own(matching, end, evidence);
        }
        close_run(matching, first, end, evidence);
    }
    guint32 count = 0, largest = NONE;
    for (guint32 row = 0; row < matching->rows->len; row++) {
        if (evidence[row].build_count < 2 || evidence[row].most - evidence[row].least < LEAST_DIFFERENCE)
            continue;
        matching_item(matching, LEVEL_FUNCTION, row)->is_inlined = true;
        largest = !count++ || evidence[row].largest_share > evidence[largest].largest_share ? row : largest;
    }
    if (count)
        matching_add_notice(
            matching,
            "The builds inline %s%s differently. To compare like with like, such a function keeps "
            "its own cost in every run, also where it was inlined.",
            matching_quote(matching, largest),
            count > 1 ? matching_printf(matching, " and %u more", count - 1) : "");
    return count > 0;
}

typedef struct {
    const Profile *profile;
    guint32 *hosts, *owners; /* by site: the function that had its cost, and the one that gets it */
    CellScratch scratch;
} Move;

static void copy_cells(Move *move, CellList *to, const CellList *from)
{
    for (guint32 i = 0; i < from->count; i++)
        cells_add(to, &move->scratch, from->cells[i].item, from->cells[i].cost);
}

/* Sums the list, and drops what has been given away whole. */
static void settle(Move *move, CellList *list)
{
    cells_finish(list, &move->scratch);
    double dust = fabs(cells_total(list)) * 1e-13;
    guint32 kept = 0;
    for (guint32 i = 0; i < list->count; i++) {
        if (list->cells[i].cost > dust)
            list->cells[kept++] = list->cells[i];
    }
    list->count = kept;
}

/* Adds to `list` the cost of each moved site, times its host's rate if there are `rates`. */
static void move_sites(Move *move, CellList *list, const CellList *sites, const double *rates)
{
    for (guint32 i = 0; i < sites->count; i++) {
        guint32 host = move->hosts[sites->cells[i].item], owner = move->owners[sites->cells[i].item];
        double amount = sites->cells[i].cost * (rates ? rates[host] : 1);
        if (host == owner)
            continue;
        cells_add(list, &move->scratch, host, -amount);
        cells_add(list, &move->scratch, owner, amount);
    }
}

/* Samples and wall time are known only for whole functions, so they move in step with the cost. */
static CellList move_in_step(Move *move, const Event *event, const CellList *from)
{
    guint32 count = move->profile->functions->len;
    CellList list = {};
    if (!from->count)
        return list;
    g_autofree double *costs = g_new0(double, count);
    g_autofree double *rates = g_new0(double, count);
    for (guint thread = 0; thread < event->threads->len; thread++) {
        const CellList *cells = &event_costs(event, thread)->functions;
        for (guint32 i = 0; i < cells->count; i++)
            costs[cells->cells[i].item] += cells->cells[i].cost;
    }
    for (const Cell *cell = from->cells; cell < from->cells + from->count; cell++)
        rates[cell->item] = costs[cell->item] > 0 ? cell->cost / costs[cell->item] : 0;
    copy_cells(move, &list, from);
    for (guint thread = 0; thread < event->threads->len; thread++)
        move_sites(move, &list, &event_costs(event, thread)->sites, rates);
    settle(move, &list);
    return list;
}

static Event move_event(Move *move, const Event *event)
{
    Event moved = *event;
    moved.threads = g_array_sized_new(false, false, sizeof(ThreadCosts), event->threads->len);
    for (guint thread = 0; thread < event->threads->len; thread++) {
        ThreadCosts costs = *event_costs(event, thread);
        costs.functions = (CellList){};
        copy_cells(move, &costs.functions, &event_costs(event, thread)->functions);
        move_sites(move, &costs.functions, &costs.sites, nullptr);
        settle(move, &costs.functions);
        g_array_append_val(moved.threads, costs);
    }
    moved.samples = move_in_step(move, event, &event->samples);
    moved.wall = move_in_step(move, event, &event->wall);
    return moved;
}

/* The copy shares all with the original but its sites, its events and their lists by function. Cutting a site
 * from its caller makes its function the host. */
static Profile *adjust_profile(Matching *matching, guint32 position)
{
    const Profile *profile = matching->columns[position].profile;
    g_autofree guint32 *hosts = g_new(guint32, profile->sites->len);
    g_autofree guint32 *owners = g_new(guint32, profile->sites->len);
    Profile *adjusted = g_new(Profile, 1);
    *adjusted = *profile;
    adjusted->sites = g_array_sized_new(false, false, sizeof(Site), profile->sites->len);
    for (guint32 at = 0; at < profile->sites->len; at++) {
        Site site = *profile_site(profile, at);
        Item *item =
            matching_item(matching, LEVEL_FUNCTION, matching_rows_of(matching, position)[site.function]);
        hosts[at] = site.caller == NONE ? site.function : hosts[site.caller];
        item->is_inlined |= site.caller != NONE && matching->study->settings.inlined;
        site.caller = item->is_inlined ? NONE : site.caller;
        owners[at] = site.caller == NONE ? site.function : owners[site.caller];
        g_array_append_val(adjusted->sites, site);
    }
    Move move = {.profile = profile, .hosts = hosts, .owners = owners};
    adjusted->events = g_array_new(false, false, sizeof(Event));
    for (guint i = 0; i < profile->events->len; i++) {
        Event event = move_event(&move, profile_event(profile, i));
        g_array_append_val(adjusted->events, event);
    }
    g_free(move.scratch.position_of_item);
    return adjusted;
}

void inlining_free_profile(Profile *adjusted)
{
    if (!adjusted)
        return;
    for (guint i = 0; i < adjusted->events->len; i++) {
        Event *event = profile_event(adjusted, i);
        for (guint thread = 0; thread < event->threads->len; thread++)
            g_free(event_costs(event, thread)->functions.cells);
        g_array_unref(event->threads);
        g_free(event->samples.cells);
        g_free(event->wall.cells);
    }
    g_array_unref(adjusted->events);
    g_array_unref(adjusted->sites);
    g_free(adjusted);
}

void match_inlining(Matching *matching)
{
    const Settings *settings = &matching->study->settings;
    bool is_wanted = settings->inlined || (!settings->exact_names && matching->study->runs->len > 1);
    bool is_possible = false;
    for (guint32 i = 0; is_wanted && !is_possible && i < matching->column_count; i++)
        is_possible = has_inlined_sites(matching->columns[i].profile);
    if (settings->inlined && !is_possible)
        matching_add_notice(matching,
                            "No input tells of inlined code, so --inlined changes nothing. It needs a "
                            "program that was built with -g.");
    if (!is_possible || !(settings->inlined || mark_disputed(matching)))
        return;
    for (guint32 i = 0; i < matching->column_count; i++) {
        if (has_inlined_sites(matching->columns[i].profile))
            matching->columns[i].adjusted = adjust_profile(matching, i);
    }
}
