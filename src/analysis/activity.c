/* Tells the threads that work from idle helpers, and finds the one that the run waits for. */
#include "analysis/analysis_private.h"

/* Shares of the busiest thread's time. Between the two, what a thread does decides. */
constexpr double BUSY_SHARE = 0.1;
constexpr double IDLE_SHARE = 0.002;
/* A function belongs to the common work if it has this share of the busy threads' time. */
constexpr double COMMON_SHARE = 0.001;
constexpr double UNEVEN_RATIO = 1.1;

static bool does_common_work(const CellList *cells, const double *busy_costs, double busy_total)
{
    double common = 0;
    for (guint32 i = 0; i < cells->count; i++) {
        if (busy_costs[cells->cells[i].item] >= COMMON_SHARE * busy_total)
            common += cells->cells[i].cost;
    }
    return common > cells_total(cells) / 2;
}

/* The short end of a triangular loop is as quiet as a progress thread, but runs what the busy ones run. */
static void find_working_threads(Activity *activity, const Execution *execution)
{
    guint count = execution->profile->threads->len;
    double busiest = 0, busy_total = 0;
    for (guint thread = 0; thread < count; thread++) {
        if (!profile_thread(execution->profile, thread)->is_gpu)
            busiest = MAX(busiest, activity->active[thread]);
    }
    g_autofree double *busy_costs = g_new0(double, execution->profile->functions->len);
    for (guint thread = 0; thread < count && busiest > 0; thread++) {
        const CellList *cells = &event_costs(execution->event, thread)->functions;
        if (profile_thread(execution->profile, thread)->is_gpu ||
            activity->active[thread] < BUSY_SHARE * busiest)
            continue;
        activity->is_working[thread] = true;
        busy_total += activity->active[thread];
        for (guint32 i = 0; i < cells->count; i++)
            busy_costs[cells->cells[i].item] += cells->cells[i].cost;
    }
    for (guint thread = 0; thread < count && busiest > 0; thread++) {
        if (!activity->is_working[thread] && !profile_thread(execution->profile, thread)->is_gpu &&
            activity->active[thread] >= IDLE_SHARE * busiest)
            activity->is_working[thread] =
                does_common_work(&event_costs(execution->event, thread)->functions, busy_costs, busy_total);
        activity->working_count += activity->is_working[thread];
    }
}

static void find_critical_thread(Activity *activity, Analysis *analysis, guint execution)
{
    const Event *event = analysis->executions[execution].event;
    const Grouping *functions = matching_grouping(analysis->matching, LEVEL_FUNCTION);
    double most = -1, total = 0;
    for (guint thread = 0; thread < event->threads->len; thread++) {
        if (!activity->is_working[thread])
            continue;
        const CellList *cells = &event_costs(event, thread)->functions;
        double useful = 0;
        for (guint32 i = 0; i < cells->count; i++) {
            guint32 item = functions->item_of_function[execution][cells->cells[i].item];
            useful += g_array_index(functions->items, Item, item).is_waiting ? 0 : cells->cells[i].cost;
        }
        total += useful;
        if (useful > most) {
            most = useful;
            activity->critical_thread = thread;
        }
    }
    activity->is_uneven = most * activity->working_count > UNEVEN_RATIO * total;
}

void activity_init(Activity *activity, Analysis *analysis, guint execution)
{
    const Profile *profile = analysis->executions[execution].profile;
    const Event *event = analysis->executions[execution].event;
    *activity = (Activity){
        .active = g_new(double, profile->threads->len),
        .is_working = g_new0(bool, profile->threads->len),
        .critical_thread = NONE,
        .time_per_count = event_seconds(event) > 0 ? event_seconds(event) : event->kind.scale,
    };
    for (guint thread = 0; thread < profile->threads->len; thread++) {
        activity->active[thread] = cells_total(&event_costs(event, thread)->functions);
        activity->total += activity->active[thread];
        activity->active_count += activity->active[thread] > 0;
    }
    if (!profile->has_threads || activity->total <= 0)
        return;
    activity->is_per_thread = !profile->threads_are_partial;
    find_working_threads(activity, &analysis->executions[execution]);
    find_critical_thread(activity, analysis, execution);
}

void activity_clear(Activity *activity)
{
    g_free(activity->active);
    g_free(activity->is_working);
}
