/* Time that a parallel run loses: serial phases, uneven work, waiting, and poor scaling. */
#include "analysis/balance.h"
#include "analysis/scaling.h"
#include "report/findings/finding.h"

/* As shares of the run's time: smaller losses get no sentence. */
static const double least_serial = 0.03, least_imbalance = 0.07, least_waiting = 0.1;

/* "the run", where there is only one. */
static const char *run_name(const Findings *findings, guint run)
{
    return findings->analysis->run_count > 1 ? view_run_label(findings->view, run) : "the run";
}

/* Returns the time of all serial phases. */
static double find_serial_phase(Findings *findings, guint run, const Balance *balance)
{
    View *view = findings->view;
    const RunSummary *summary = &findings->analysis->runs[run];
    const SerialPhase *phase = nullptr;
    double sum = 0;
    for (guint i = 0; i < balance->serial_phases->len; i++) {
        const SerialPhase *each = &g_array_index(balance->serial_phases, SerialPhase, i);
        sum += each->time;
        phase = !phase && is_own_work(findings->analysis, each->function, run) ? each : phase;
    }
    double share = phase ? fmin(phase->time / summary->headline, 1) : 0;
    if (!phase || share < least_serial || phase->function == findings->told_function)
        return sum;
    Prose prose = findings_add(findings, share, "#threads");
    bool is_hybrid = summary->ranks > 1 && summary->ranks < summary->working_threads;
    say(&prose, "%f is a serial phase of %s: it runs for %s on one ", phase->function,
        run_name(findings, run), view_amount(view, &view->time, phase->time));
    if (is_hybrid)
        say(&prose, "thread of each rank.");
    else
        say(&prose, summary->ranks > 1 ? "of %s ranks." : "of %s threads.",
            number_in_words(view, summary->working_threads));
    return sum;
}

/* The function whose slowest thread is furthest behind the mean, if that is much of the run's `loss`. */
static guint32 most_uneven_function(const Findings *findings, guint run, double loss)
{
    const Breakdown *functions = analysis_breakdown(findings->analysis, LEVEL_FUNCTION);
    Effect worst = {NONE, loss / 2};
    for (guint32 item = 0; item < functions->item_count; item++) {
        double excess = breakdown_value(functions, MEASURE_MAX, item, run) *
                        (1 - 1 / breakdown_value(functions, MEASURE_IMBALANCE, item, run));
        if (excess > worst.size && !functions->items[item].is_waiting)
            worst = (Effect){item, excess};
    }
    return worst.item;
}

static bool find_imbalance(Findings *findings, guint run, const Balance *balance, double serial_time)
{
    View *view = findings->view;
    const RunSummary *summary = &findings->analysis->runs[run];
    double stake = 1 - 1 / balance->balanced_speedup, loss = balance->max_useful - balance->mean_useful;
    if (!(stake >= least_imbalance) || serial_time > loss / 2)
        return false;
    Prose prose = findings_add(findings, stake, "#chart-threads");
    say(&prose, "Work is [spread unevenly] over the %s of %s",
        summary->ranks == summary->working_threads ? "ranks" : "threads", run_name(findings, run));
    guint32 function = most_uneven_function(findings, run, loss);
    if (function != NONE)
        say(&prose, ", above all in %f", function);
    say(&prose, ": perfect balance would make it up to %s as fast.",
        view_ratio(view, balance->balanced_speedup));
    return true;
}

void find_parallel_losses(Findings *findings)
{
    View *view = findings->view;
    guint run = findings->outcome->focus;
    const Balance *balance = analysis_balance(findings->analysis, run);
    double serial_time = view->time.is_time ? find_serial_phase(findings, run, balance) : 0;
    bool is_uneven = view->time.is_time && find_imbalance(findings, run, balance, serial_time);
    bool is_mpi = balance->mpi_share > balance->openmp_share;
    double waiting = fmax(balance->mpi_share, balance->openmp_share) / 100;
    /* Waiting for a serial phase, or for the slowest thread, is the same loss seen from the other side. */
    double told =
        is_uneven ? 1 - balance->load_balance : serial_time / findings->analysis->runs[run].profiled_time;
    double stake = waiting * profiled_share(findings, run);
    if (stake < least_waiting || told > waiting / 2)
        return;
    Prose prose = findings_add(findings, stake, "#table-category");
    say(&prose, "[%s] takes %s of %s", is_mpi ? "MPI" : "Waiting in OpenMP", view_percent(view, waiting),
        name_of_whole(findings, run));
    say(&prose, findings->analysis->run_count > 1 ? " in %r." : ".", run);
}

static const char *workers_of(View *view, const Scaling *scaling, guint point)
{
    guint32 workers = g_array_index(scaling->points, ScalingPoint, point).workers;
    return view_count(view, workers, g_str_equal(scaling->worker_name, "ranks") ? "rank" : "thread",
                      scaling->worker_name);
}

static bool is_serial(const Findings *findings, guint32 function, guint run)
{
    const GArray *phases = analysis_balance(findings->analysis, run)->serial_phases;
    for (guint i = 0; i < phases->len; i++) {
        if (g_array_index(phases, SerialPhase, i).function == function)
            return true;
    }
    return false;
}

static void find_scaling_stop(Findings *findings, const Scaling *scaling)
{
    View *view = findings->view;
    const Item *items = analysis_breakdown(findings->analysis, LEVEL_FUNCTION)->items;
    guint last = scaling->points->len - 1;
    guint last_run = g_array_index(scaling->points, ScalingPoint, last).run;
    double headline = findings->analysis->runs[last_run].headline;
    for (guint i = 0; i < scaling->stops->len; i++) {
        const ScalingStop *stop = &g_array_index(scaling->stops, ScalingStop, i);
        if (items[stop->function].is_waiting || stop->lost < least_serial * headline)
            continue;
        Prose prose = findings_add(findings, stop->lost / headline, "#scaling");
        findings->told_function = stop->function;
        say(&prose, "%f%s stops scaling at %s, and is %s over the ideal at %s.", stop->function,
            is_serial(findings, stop->function, last_run) ? ", a serial phase," : "",
            workers_of(view, scaling, stop->point), view_amount(view, &view->time, stop->lost),
            stop->point == last ? "that point" : workers_of(view, scaling, last));
        return;
    }
}

void find_scaling(Findings *findings)
{
    View *view = findings->view;
    Analysis *analysis = findings->analysis;
    const Scaling *scaling = analysis_scaling(analysis);
    guint end = scaling->points->len - 1;
    const ScalingPoint *first = &g_array_index(scaling->points, ScalingPoint, 0), *last = first + end;
    const Scale *scale = view_headline_scale(view);

    Prose prose = findings_add(findings, RANK_ANSWER, "#scaling");
    say(&prose,
        "From %s to %s, the time goes from %s to %s: ", view_number(view, first->workers, (NumberStyle){}),
        workers_of(view, scaling, end), view_amount(view, scale, analysis->runs[first->run].headline),
        view_amount(view, scale, analysis->runs[last->run].headline));
    if (scaling->is_weak)
        say(&prose, "a [weak-scaling efficiency] of %s%s.", view_percent(view, last->efficiency),
            scaling->kind_is_assumed ? ", as the work seems to grow too" : "");
    else if (last->speedup < 1.02)
        say(&prose, "[no speedup].");
    else
        say(&prose, "a [speedup] of %s, which is %s of the ideal.", view_ratio(view, last->speedup),
            view_percent(view, last->efficiency));

    guint fastest = findings->outcome->fastest;
    if (!scaling->is_weak && fastest != first->run && !runs_tie(analysis, fastest, last->run)) {
        prose = findings_add(findings, RANK_EXPLANATION, "#scaling");
        say(&prose, "It is [fastest] on %s, at %s.",
            view_count(view, analysis->runs[fastest].working_threads, "", scaling->worker_name),
            view_amount(view, scale, analysis->runs[fastest].headline));
    }
    if (analysis->times_compare)
        find_scaling_stop(findings, scaling);
}
