/* Takes a night's figures from its analysis. */
#include "analysis/history/history.h"
#include "analysis/history/limits.h"
#include "analysis/statistics.h"

/* Of each level, for each run. As many again may be kept because a limit names them. */
constexpr int MOST_READINGS = 100;
constexpr double LEAST_SHARE = 0.001;

typedef struct {
    History *history;
    Analysis *analysis;
    guint run;
    NightRun *result;
} Measuring;

static double relative_error(const double *repeats, guint count)
{
    double mean = sample_mean(repeats, count);
    return count > 1 && mean > 0 ? sqrt(sample_variance(repeats, count) / count) / mean : ABSENT;
}

static Measure peak_measure(const Breakdown *breakdown, guint32 item, guint run)
{
    return is_absent(breakdown_value(breakdown, MEASURE_MAX, item, run)) ? MEASURE_TIME : MEASURE_MAX;
}

static void add_reading(const Measuring *measuring, const Breakdown *breakdown, Reading reading,
                        bool is_limited)
{
    guint32 position = reading.subject;
    const Item *item = &breakdown->items[position];
    const RunSummary *summary = &measuring->analysis->runs[measuring->run];
    double *const *all_repeats = breakdown->repeat_values[peak_measure(breakdown, position, measuring->run)];
    g_autofree double *repeats = g_new(double, summary->repeat_count);
    for (size_t i = 0; i < summary->repeat_count; i++)
        repeats[i] = fmax(0, all_repeats[summary->first_profile + i][position]);
    reading.error = (float)relative_error(repeats, summary->repeat_count);

    const char *module = breakdown->level == LEVEL_FUNCTION
                             ? analysis_breakdown(measuring->analysis, LEVEL_MODULE)->items[item->module].name
                             : nullptr;
    g_autofree char *key = matching_lasting_key(measuring->analysis->matching, breakdown->level, position);
    reading.subject =
        history_add_subject(measuring->history, (Subject){breakdown->level, key, item->name, module,
                                                          item->category, item->is_waiting, is_limited, 0});
    g_array_append_val(measuring->result->readings, reading);
}

static int compare_peaks(gconstpointer a, gconstpointer b)
{
    double first = ((const Reading *)a)->peak, second = ((const Reading *)b)->peak;
    return (first < second) - (first > second);
}

static void measure_level(const Measuring *measuring, Level level)
{
    NightRun *result = measuring->result;
    const Breakdown *breakdown = analysis_breakdown(measuring->analysis, level);
    /* Until they are kept, readings name items. */
    g_autoptr(GArray) readings = g_array_new(false, false, sizeof(Reading));
    for (guint32 i = 0; i < breakdown->order_count; i++) {
        guint32 item = breakdown->order[i];
        Measure peak = peak_measure(breakdown, item, measuring->run);
        Reading reading = {.subject = item,
                           .time = breakdown_value(breakdown, MEASURE_TIME, item, measuring->run),
                           .peak = breakdown_value(breakdown, peak, item, measuring->run)};
        if (reading.peak > 0 && !is_absent(reading.time))
            g_array_append_val(readings, reading);
    }
    g_array_sort(readings, compare_peaks);
    for (guint i = 0, kept = 0; i < readings->len; i++) {
        Reading reading = g_array_index(readings, Reading, i);
        bool is_limited =
            kept < 2 * MOST_READINGS && limits_apply(measuring->analysis->study->limits, result->name, level,
                                                     breakdown->items[reading.subject].name);
        bool is_large = level == LEVEL_CATEGORY ||
                        (level == LEVEL_FUNCTION && reading.peak >= LEAST_SHARE * result->profiled_time);
        if (is_limited || (is_large && kept < MOST_READINGS)) {
            add_reading(measuring, breakdown, reading, is_limited);
            kept++;
        } else if (level == LEVEL_FUNCTION) {
            result->cut_off = MAX(result->cut_off, reading.peak);
        }
    }
}

static const char *run_fact(const Run *run, const char *key)
{
    for (guint i = 0; i < run->facts->len; i++) {
        if (g_str_equal(g_array_index(run->facts, Fact, i).key, key))
            return g_array_index(run->facts, Fact, i).value;
    }
    return profile_fact(run_repeat(run, 0), key);
}

static void measure_whole(const Measuring *measuring)
{
    const Analysis *analysis = measuring->analysis;
    const RunSummary *summary = &analysis->runs[measuring->run];
    const Run *run = study_run(analysis->study, measuring->run);
    g_autofree double *repeats = g_new(double, summary->repeat_count);
    for (guint i = 0; i < summary->repeat_count; i++)
        repeats[i] = analysis->executions[summary->first_profile + i].headline;
    double side_by_side = summary->time_is_summed ? 1 : MAX(summary->working_threads, 1);
    *measuring->result = (NightRun){
        .name = history_text(measuring->history, summary->name),
        .unit = history_text(measuring->history, summary->time_unit),
        .machine = history_text(measuring->history, run_fact(run, "machine")),
        .compiler = history_text(measuring->history, run_fact(run, "compiler")),
        .elapsed = g_str_equal(summary->time_unit, "s") ? summary->elapsed : ABSENT,
        .profiled_time = summary->profiled_time,
        .error = relative_error(repeats, summary->repeat_count),
        .sample_time = summary->samples > 0 && !summary->is_deterministic
                           ? summary->profiled_time * side_by_side / summary->samples
                           : 0,
        .repeat_count = summary->repeat_count,
        .threads = summary->working_threads,
        .is_exact = summary->is_deterministic,
        .is_cut = summary->is_cut,
        .readings = measuring->result->readings,
    };
}

void night_measure(Night *night, History *history, Analysis *analysis)
{
    for (guint run = 0; run < analysis->run_count; run++) {
        Measuring measuring = {history, analysis, run, night_add_run(night)};
        measure_whole(&measuring);
        measure_level(&measuring, LEVEL_FUNCTION);
        measure_level(&measuring, LEVEL_CATEGORY);
        for (Level level = LEVEL_MODULE; level <= LEVEL_REGION; level++) {
            if (limits_apply(analysis->study->limits, analysis->runs[run].name, level, nullptr))
                measure_level(&measuring, level);
        }
    }
}
