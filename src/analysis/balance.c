#include "analysis/balance.h"

#include "analysis/places.h"

/* A serial phase takes this share of the profiled time, on a thread that has this share of its cost. */
constexpr double LEAST_SERIAL_SHARE = 0.02;
constexpr double ONE_THREAD_SHARE = 0.9;

/* The repeat with the median time. */
static guint typical_execution(const Analysis *analysis, const RunSummary *run)
{
    const Execution *repeats = &analysis->executions[run->first_profile];
    for (guint i = 0; i < run->repeat_count; i++) {
        guint faster = 0, slower = 0;
        for (guint other = 0; other < run->repeat_count; other++) {
            faster += repeats[other].headline < repeats[i].headline;
            slower += repeats[other].headline > repeats[i].headline;
        }
        if (2 * faster <= run->repeat_count && 2 * slower <= run->repeat_count)
            return run->first_profile + i;
    }
    return run->first_profile;
}

static void add_threads(Balance *balance, Analysis *analysis, guint execution)
{
    const Execution *source = &analysis->executions[execution];
    const Activity *activity = &analysis->cache->activities[execution];
    const Grouping *functions = matching_grouping(analysis->matching, LEVEL_FUNCTION);
    g_autofree guint32 *order = threads_in_order(source->profile);
    for (guint i = 0; i < source->profile->threads->len; i++) {
        if (!activity->is_working[order[i]])
            continue;
        const CellList *cells = &event_costs(source->event, order[i])->functions;
        ThreadTime thread = {};
        for (guint32 c = 0; c < cells->count; c++) {
            const Item *item = &g_array_index(functions->items, Item,
                                              functions->item_of_function[execution][cells->cells[c].item]);
            double *kind = !item->is_waiting                ? &thread.useful
                           : item->category == CATEGORY_MPI ? &thread.mpi
                                                            : &thread.openmp;
            *kind += cells->cells[c].cost * activity->time_per_count;
        }
        g_array_append_val(balance->threads, thread);
    }
    balance->helper_count = activity->active_count - activity->working_count;
}

static void add_efficiencies(Balance *balance, const Analysis *analysis, guint execution)
{
    const Execution *source = &analysis->executions[execution];
    ThreadTime total = {};
    double most = 0, busiest = 0;
    for (guint i = 0; i < balance->threads->len; i++) {
        ThreadTime thread = g_array_index(balance->threads, ThreadTime, i);
        total =
            (ThreadTime){total.useful + thread.useful, total.mpi + thread.mpi, total.openmp + thread.openmp};
        most = MAX(most, thread.useful);
        busiest = MAX(busiest, thread.useful + thread.mpi + thread.openmp);
    }
    if (most <= 0)
        return;
    double all = total.useful + total.mpi + total.openmp;
    double elapsed = fmax(busiest, event_seconds(source->event) > 0 ? source->profile->elapsed : ABSENT);
    balance->mpi_share = 100 * total.mpi / all;
    balance->openmp_share = 100 * total.openmp / all;
    balance->mean_useful = total.useful / balance->threads->len;
    balance->max_useful = most;
    balance->load_balance = balance->mean_useful / most;
    balance->communication_efficiency = most / elapsed;
    balance->parallel_efficiency = balance->load_balance * balance->communication_efficiency;
    /* Balance shortens the longest thread's work, and leaves the rest of the elapsed time as it is. */
    balance->balanced_speedup = elapsed / (elapsed - most + balance->mean_useful);
}

static void add_waiting_shares(Balance *balance, const Breakdown *functions, guint run)
{
    for (guint32 item = 0; item < functions->item_count; item++) {
        if (functions->items[item].is_waiting)
            *(functions->items[item].category == CATEGORY_MPI ? &balance->mpi_share
                                                              : &balance->openmp_share) +=
                or_zero(breakdown_value(functions, MEASURE_COVERAGE, item, run));
    }
}

static int compare_phases(gconstpointer a, gconstpointer b)
{
    double first = ((const SerialPhase *)a)->time, second = ((const SerialPhase *)b)->time;
    return (first < second) - (first > second);
}

/* With several ranks, a serial phase runs on one thread of each. */
static bool is_serial(const Breakdown *functions, guint32 item, const RunSummary *summary, guint run)
{
    double runners = summary->ranks < summary->working_threads ? MAX(summary->ranks, 1) : 1;
    double imbalance = breakdown_value(functions, MEASURE_IMBALANCE, item, run);
    if (breakdown_value(functions, MEASURE_THREADS, item, run) <= runners)
        return true;
    return imbalance * runners >= ONE_THREAD_SHARE * summary->working_threads && runners == 1;
}

static void add_serial_phases(Balance *balance, const Breakdown *functions, const RunSummary *summary,
                              guint run)
{
    for (guint32 i = 0; summary->working_threads > 1 && i < functions->order_count; i++) {
        guint32 item = functions->order[i];
        SerialPhase phase = {item, breakdown_value(functions, MEASURE_MAX, item, run)};
        /* A function that only a device or a helper runs has no imbalance, and holds no working thread up. */
        bool is_beside =
            balance->threads->len && is_absent(breakdown_value(functions, MEASURE_IMBALANCE, item, run));
        if (!functions->items[item].is_waiting && !is_beside &&
            phase.time >= LEAST_SERIAL_SHARE * summary->profiled_time &&
            is_serial(functions, item, summary, run))
            g_array_append_val(balance->serial_phases, phase);
    }
    g_array_sort(balance->serial_phases, compare_phases);
}

static void balance_free(void *data)
{
    Balance *balance = data;
    g_array_unref(balance->threads);
    g_array_unref(balance->serial_phases);
    g_free(balance);
}

const Balance *analysis_balance(Analysis *analysis, guint run)
{
    if (!analysis->cache->balances)
        analysis->cache->balances = g_hash_table_new_full(nullptr, nullptr, nullptr, balance_free);
    Balance *balance = g_hash_table_lookup(analysis->cache->balances, GUINT_TO_POINTER(run));
    if (balance)
        return balance;
    balance = g_new(Balance, 1);
    *balance = (Balance){
        .threads = g_array_new(false, false, sizeof(ThreadTime)),
        .serial_phases = g_array_new(false, false, sizeof(SerialPhase)),
        .mean_useful = ABSENT,
        .max_useful = ABSENT,
        .load_balance = ABSENT,
        .communication_efficiency = ABSENT,
        .parallel_efficiency = ABSENT,
        .balanced_speedup = ABSENT,
    };
    g_hash_table_insert(analysis->cache->balances, GUINT_TO_POINTER(run), balance);

    const Breakdown *functions = analysis_breakdown(analysis, LEVEL_FUNCTION);
    guint execution = typical_execution(analysis, &analysis->runs[run]);
    add_waiting_shares(balance, functions, run);
    if (analysis->cache->activities[execution].is_per_thread)
        add_threads(balance, analysis, execution);
    add_efficiencies(balance, analysis, execution);
    add_serial_phases(balance, functions, &analysis->runs[run], run);
    return balance;
}
