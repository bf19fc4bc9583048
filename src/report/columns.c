#include "report/columns.h"

#include "analysis/balance.h"
#include "analysis/scaling.h"
#include "base/error.h"

/* Changes get colour from this share of the baseline's time on, and full colour from the second. */
static const double faintest_change = 0.005, strongest_change = 0.2;

static const Comparison *comparison_at(const Position *at)
{
    return analysis_compare(at->view->analysis, at->breakdown->level, at->baseline, at->run);
}

/* nullptr in the baseline's own column. */
static const Change *change_at(const Position *at)
{
    if (at->run == at->baseline)
        return nullptr;
    const Comparison *comparison = comparison_at(at);
    return at->breakdown->level == LEVEL_RUN ? &comparison->whole : &comparison->changes[at->item];
}

static double field_of(const void *record, const ColumnSpec *column)
{
    return record ? G_STRUCT_MEMBER(const double, record, column->field) : ABSENT;
}

static Value margin_value(const ColumnSpec *column, const Position *at)
{
    const Analysis *analysis = at->view->analysis;
    return value_of_number(analysis->runs[at->run].repeat_count > 1
                               ? analysis_margin(analysis, at->breakdown, column->field, at->item, at->run)
                               : ABSENT);
}

static Value measure_value(const ColumnSpec *column, const Position *at)
{
    Value value = value_of_number(breakdown_value(at->breakdown, column->field, at->item, at->run));
    if (column->unit != UNIT_COUNT && !is_absent(value.number))
        value.margin = margin_value(column, at).number;
    return value;
}

static Value change_value(const ColumnSpec *column, const Position *at)
{
    return value_of_number(field_of(change_at(at), column));
}

static Value delta_value(const ColumnSpec *column, const Position *at)
{
    Value value = change_value(column, at);
    if (!is_absent(value.number) && comparison_at(at)->noise == NOISE_MEASURED)
        value.margin = change_at(at)->margin;
    return value;
}

static Value verdict_value(const ColumnSpec *, const Position *at)
{
    const Change *change = change_at(at);
    return value_of_text(change ? verdict_name(change->verdict) : nullptr);
}

static Value efficiency_value(const ColumnSpec *, const Position *at)
{
    Analysis *analysis = at->view->analysis;
    return value_of_number(
        analysis_scaling(analysis) ? scaling_efficiency(analysis, at->breakdown, at->item, at->run) : ABSENT);
}

static Value run_value(const ColumnSpec *column, const Position *at)
{
    const RunSummary *run = &at->view->analysis->runs[at->run];
    if (column->unit == UNIT_TEXT)
        return value_of_text(G_STRUCT_MEMBER(const char *const, run, column->field));
    if (column->unit == UNIT_WALL) {
        Value elapsed = value_of_number(field_of(run, column));
        elapsed.margin = at->view->analysis->headline_is_elapsed ? run->headline_margin : ABSENT;
        return elapsed;
    }
    guint32 count = G_STRUCT_MEMBER(const guint32, run, column->field);
    return value_of_number(count ? count : ABSENT);
}

static Value balance_value(const ColumnSpec *column, const Position *at)
{
    return value_of_number(field_of(analysis_balance(at->view->analysis, at->run), column));
}

static Value id_value(const ColumnSpec *, const Position *at)
{
    Analysis *analysis = at->view->analysis;
    guint execution = analysis->runs[at->run].first_profile;
    guint32 count = 0;
    const guint32 *members = analysis_members(analysis, LEVEL_FUNCTION, at->item, execution, &count);
    return value_of_text(count ? profile_function(analysis->executions[execution].profile, members[0])->id
                               : nullptr);
}

static Value place_value(const ColumnSpec *column, const Position *at)
{
    const Item *item = &at->breakdown->items[at->item];
    return column->unit == UNIT_TEXT ? value_of_text(item->file)
                                     : value_of_number(item->line ? item->line : ABSENT);
}

static Value function_value(const ColumnSpec *, const Position *at)
{
    guint32 function = at->breakdown->items[at->item].function;
    const Breakdown *functions = analysis_breakdown(at->view->analysis, LEVEL_FUNCTION);
    return value_of_text(function == NONE ? nullptr : functions->items[function].name);
}

#define SPENT (COLUMN_TONED | COLUMN_LESS_IS_BETTER)
#define COMPARED (COLUMN_TONED | COLUMN_RELATIVE)

const ColumnSpec column_specs[] = {
    {"time", "Time", UNIT_TIME, SPENT | COLUMN_ADDITIVE, measure_value, MEASURE_TIME,
     "Its coverage of the run’s profiled total, which is that of the busiest thread. Callees are not "
     "included."},
    {"elapsed", "Elapsed", UNIT_WALL, COLUMN_OF_RUNS | SPENT, run_value, offsetof(RunSummary, elapsed),
     "Wall-clock time from start to end."},
    {"delta", "Change", UNIT_CHANGE, COMPARED | COLUMN_ADDITIVE, delta_value, offsetof(Change, delta),
     "This run minus the baseline: in wall time where both have it, else in time."},
    {"speedup", "Speedup", UNIT_RATIO, COMPARED, change_value, offsetof(Change, speedup),
     "The baseline divided by this run. Above 1 is faster."},
    {"verdict", "Verdict", UNIT_TEXT, COMPARED, verdict_value, 0,
     "Slower, faster, same, new or gone; unsure where the change cannot be told from noise."},
    {"coverage", "Coverage", UNIT_PERCENT, COLUMN_ADDITIVE, measure_value, MEASURE_COVERAGE,
     "Its share of the run's cost over all threads. It grows when something else gets faster."},
    {"cost", "Cost", UNIT_COST, SPENT | COLUMN_ADDITIVE, measure_value, MEASURE_COST,
     "Its own cost, summed over all threads."},
    {"inclusive", "Inclusive", UNIT_COST, COLUMN_LESS_IS_BETTER, measure_value, MEASURE_INCLUSIVE,
     "Its cost with all that it calls, summed over all threads. Recursion counts once."},
    {"wall", "Wall time", UNIT_WALL, SPENT | COLUMN_ADDITIVE, measure_value, MEASURE_WALL,
     "Its part of the elapsed time. Each instant is shared among the threads that were working then."},
    {"max", "Max thread", UNIT_TIME, SPENT | COLUMN_PARALLEL, measure_value, MEASURE_MAX,
     "Its cost on the thread that spent most in it."},
    {"threads", "Threads", UNIT_COUNT, COLUMN_PARALLEL, measure_value, MEASURE_THREADS,
     "How many threads ran it."},
    {"imbalance", "Imbalance", UNIT_RATIO, COLUMN_PARALLEL, measure_value, MEASURE_IMBALANCE,
     "Its cost on the thread that spent most in it, over the mean of all working threads. 1 is even."},
    {"dev_coverage", "Coverage deviation", UNIT_PERCENT, COLUMN_PARALLEL, measure_value, MEASURE_DEV_COVERAGE,
     "The standard deviation of its coverage over the threads that ran it. This is not run-to-run noise."},
    {"dev_time", "Deviation", UNIT_TIME, COLUMN_PARALLEL, measure_value, MEASURE_DEV_TIME,
     "The standard deviation of its cost over the threads that ran it. This is not run-to-run noise."},
    {"gflops", "GFLOP/s", UNIT_NUMBER, COLUMN_MORE_IS_BETTER, measure_value, MEASURE_GFLOPS,
     "Billions of floating-point operations over all threads, for each second of its time."},
    {"efficiency", "Scaling efficiency", UNIT_NUMBER, 0, efficiency_value, 0,
     "Its speedup from the run with the fewest threads or ranks, over the ideal speedup."},
    {"samples", "Samples", UNIT_COUNT, COLUMN_ADDITIVE, measure_value, MEASURE_SAMPLES,
     "How many samples fell in it. Under 50, its figures are rough."},
    {"ranks", "Ranks", UNIT_COUNT, COLUMN_OF_RUNS, run_value, offsetof(RunSummary, ranks),
     "How many MPI processes ran."},
    {"repeats", "Repeats", UNIT_COUNT, COLUMN_OF_RUNS, run_value, offsetof(RunSummary, repeat_count),
     "How many executions the run's figures are the mean of."},
    {"mpi_wait", "MPI wait", UNIT_PERCENT, COLUMN_OF_RUNS, balance_value, offsetof(Balance, mpi_share),
     "The share of all cost that is spent in MPI."},
    {"openmp_wait", "OpenMP wait", UNIT_PERCENT, COLUMN_OF_RUNS, balance_value,
     offsetof(Balance, openmp_share), "The share of all cost that is spent waiting in the OpenMP runtime."},
    {"load_balance", "Load balance", UNIT_NUMBER, COLUMN_OF_RUNS, balance_value,
     offsetof(Balance, load_balance), "The mean of the threads' useful time over the largest. 1 is even."},
    {"communication_efficiency", "Communication efficiency", UNIT_NUMBER, COLUMN_OF_RUNS, balance_value,
     offsetof(Balance, communication_efficiency), "The largest useful time of a thread over the run's time."},
    {"parallel_efficiency", "Parallel efficiency", UNIT_NUMBER, COLUMN_OF_RUNS, balance_value,
     offsetof(Balance, parallel_efficiency), "Load balance times communication efficiency."},
    {"balanced_speedup", "Speedup if balanced", UNIT_RATIO, COLUMN_OF_RUNS, balance_value,
     offsetof(Balance, balanced_speedup), "What the run would gain if all threads had equal work."},
    {"time_margin", "Time ±", UNIT_TIME, COLUMN_DATA_ONLY, margin_value, MEASURE_TIME,
     "Half the 95 % interval of the time, from the repeats."},
    {"delta_margin", "Change ±", UNIT_CHANGE, COLUMN_DATA_ONLY | COLUMN_RELATIVE, change_value,
     offsetof(Change, margin),
     "Half the 95 % interval of the change. With one repeat, the sampling error alone."},
    {"unit", "Unit", UNIT_TEXT, COLUMN_DATA_ONLY, run_value, offsetof(RunSummary, unit),
     "The unit of cost and inclusive."},
    {"time_unit", "Time unit", UNIT_TEXT, COLUMN_DATA_ONLY, run_value, offsetof(RunSummary, time_unit),
     "The unit of time, max and dev_time."},
    {"function", "Function", UNIT_TEXT, COLUMN_DATA_ONLY | COLUMN_OF_LINES, function_value, 0,
     "The function that holds the line."},
    {"id", "Id", UNIT_TEXT, COLUMN_DATA_ONLY | COLUMN_OF_FUNCTIONS, id_value, 0,
     "Tells functions of one name apart within a run."},
    {"file", "File", UNIT_TEXT, COLUMN_DATA_ONLY | COLUMN_OF_FUNCTIONS | COLUMN_OF_LINES, place_value, 0,
     "Its source file."},
    {"line", "Line", UNIT_COUNT, COLUMN_DATA_ONLY | COLUMN_OF_FUNCTIONS, place_value, 0,
     "The line at which it begins."},
    {},
};

const ColumnSpec *column_find(const char *key)
{
    for (const ColumnSpec *column = column_specs; column->key; column++) {
        if (g_ascii_strcasecmp(key, column->key) == 0)
            return column;
    }
    return nullptr;
}

static const ColumnSpec *column_choose(const char *key, GError **error)
{
    const ColumnSpec *found = column_find(key);
    if (found)
        return found;
    const char *keys[G_N_ELEMENTS(column_specs)];
    for (size_t i = 0; i < G_N_ELEMENTS(column_specs); i++)
        keys[i] = column_specs[i].key;
    g_autofree char *advice = describe_choices(key, keys);
    fail(error, "there is no column '%s'; %s", key, advice);
    return nullptr;
}

GPtrArray *columns_parse(const char *keys, GError **error)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    g_auto(GStrv) words = g_strsplit_set(keys, ", \t\n", -1);
    for (char **word = words; *word; word++) {
        bool is_all = g_ascii_strcasecmp(*word, "all") == 0;
        const ColumnSpec *named = nullptr;
        if (**word && !is_all && !(named = column_choose(*word, error)))
            return nullptr;
        for (const ColumnSpec *column = column_specs; column->key; column++) {
            if ((is_all ? !(column->flags & COLUMN_DATA_ONLY) : column == named) &&
                !g_ptr_array_find(columns, column, nullptr))
                g_ptr_array_add(columns, (void *)column);
        }
    }
    if (!columns->len && !column_choose(keys, error))
        return nullptr;
    return g_steal_pointer(&columns);
}

bool column_is_derived(const char *key)
{
    const ColumnSpec *column = column_find(key);
    return column && column->value != measure_value;
}

bool column_fits(const ColumnSpec *column, Level level)
{
    static const ColumnFlags flag_of_level[LEVEL_COUNT] = {
        [LEVEL_FUNCTION] = COLUMN_OF_FUNCTIONS, [LEVEL_LINE] = COLUMN_OF_LINES, [LEVEL_RUN] = COLUMN_OF_RUNS};
    ColumnFlags levels = column->flags & (COLUMN_OF_FUNCTIONS | COLUMN_OF_LINES | COLUMN_OF_RUNS);
    return !levels || levels & flag_of_level[level];
}

static bool has_any_value(const ColumnSpec *column, View *view, const Breakdown *breakdown)
{
    const Analysis *analysis = view->analysis;
    if ((column->value == measure_value && !breakdown->values[column->field]) ||
        (column->value == margin_value && analysis->execution_count == analysis->run_count) ||
        (column->value == efficiency_value && !analysis_scaling(view->analysis)))
        return false;
    Position at = {view, breakdown, .baseline = analysis->baseline};
    for (at.run = 0; at.run < analysis->run_count; at.run++) {
        for (guint32 row = 0; row < breakdown->order_count; row++) {
            at.item = breakdown->order[row];
            Value value = column->value(column, &at);
            if (value.text || !is_absent(value.number))
                return true;
        }
    }
    return false;
}

static bool is_sequential(const Analysis *analysis)
{
    for (guint run = 0; run < analysis->run_count; run++) {
        if (analysis->runs[run].threads != 1)
            return false;
    }
    return true;
}

static const char *heading_of(const ColumnSpec *column, const View *view, Level level)
{
    const RunSummary *baseline = &view->analysis->runs[view->analysis->baseline];
    switch (column->value == measure_value ? column->field : MEASURE_COUNT) {
    case MEASURE_TIME:
        return !view->time.is_time ? "Cost" : level == LEVEL_RUN ? "Profiled time" : "Time";
    case MEASURE_COST:
        return view->cost.is_time ? "CPU time" : "Total cost";
    case MEASURE_INCLUSIVE:
        return baseline->threads > 1 ? "Inclusive, all threads" : "Inclusive";
    default:
        return column->heading;
    }
}

Metric column_describe(const ColumnSpec *column, View *view, const Breakdown *breakdown)
{
    static const Scale fixed[] = {[UNIT_TEXT] = {.unit = ""},
                                  [UNIT_COUNT] = {.unit = ""},
                                  [UNIT_NUMBER] = {.unit = "", .style = {.decimals = 2}},
                                  [UNIT_RATIO] = {.unit = "", .style = {.decimals = 2, .suffix = "×"}},
                                  [UNIT_PERCENT] = {.unit = "%", .style = {.decimals = 2}}};
    const Scale *measured[] = {[UNIT_TIME] = &view->time,
                               [UNIT_COST] = &view->cost,
                               [UNIT_WALL] = &view->wall,
                               [UNIT_CHANGE] = &view->change};
    const Scale *scale = measured[column->unit] ? measured[column->unit] : &fixed[column->unit];
    Metric metric = {
        .column = {column->key, heading_of(column, view, breakdown->level),
                   *scale->unit ? scale->unit : nullptr, column->help, scale->style,
                   .is_text = column->unit == UNIT_TEXT},
        .is_relative = (column->flags & COLUMN_RELATIVE) != 0,
        .is_toned = (column->flags & COLUMN_TONED) != 0,
        .is_additive = (column->flags & COLUMN_ADDITIVE) != 0,
        /* Amounts in different units are not put side by side. */
        .is_data_only = column->flags & COLUMN_DATA_ONLY || (measured[column->unit] && !*scale->unit),
    };
    metric.is_data_only |=
        column->flags & COLUMN_PARALLEL && is_sequential(view->analysis) && column->field != view->leading;
    metric.is_empty = !(column->flags & COLUMN_DATA_ONLY) && !has_any_value(column, view, breakdown);
    if (measured[column->unit])
        metric.column.style = view_item_style(view, scale, breakdown);
    /* Threads run side by side, so their times make no sum. */
    metric.is_additive &=
        breakdown->level != LEVEL_THREAD || (column->unit != UNIT_TIME && column->unit != UNIT_CHANGE);
    metric.column.style.is_signed = column->value == delta_value;
    return metric;
}

double column_total(const ColumnSpec *column, const Position *at)
{
    const Breakdown *whole = analysis_breakdown(at->view->analysis, LEVEL_RUN);
    if (column->value == measure_value)
        return breakdown_value(whole, column->field, 0, at->run);
    if (at->run == at->baseline)
        return ABSENT;
    Measure measure = comparison_at(at)->basis == BASIS_WALL ? MEASURE_WALL
                      : at->view->analysis->times_compare    ? MEASURE_TIME
                                                             : MEASURE_COVERAGE;
    return breakdown_value(whole, measure, 0, at->run) - breakdown_value(whole, measure, 0, at->baseline);
}

void column_tone(const Position *at, Value *value)
{
    const Change *change = at->view->analysis->times_compare ? change_at(at) : nullptr;
    if (!change)
        return;
    double size = fabs(change->delta) / view_total(at->view, at->baseline);
    if (!(size >= faintest_change))
        return;
    if (change->verdict == VERDICT_SLOWER || change->verdict == VERDICT_NEW)
        value->tone = TONE_SLOWER;
    if (change->verdict == VERDICT_FASTER || change->verdict == VERDICT_GONE)
        value->tone = TONE_FASTER;
    value->strength = (float)sqrt(fmin(size / strongest_change, 1));
}
