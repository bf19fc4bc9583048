/* How much a trend's series move from night to night when nothing changes. */
#include "analysis/history/trend.h"
#include "analysis/statistics.h"

/* The median of fewer functions is as likely a real change as a common shift. */
constexpr int FEWEST_FOR_SHIFT = 5;
constexpr int MOST_FOR_SHIFT = 21;
constexpr int LEVEL_REACH = 7; /* a function's level is its median over this many points to each side */
constexpr int FLOOR_SAMPLES = 10;
constexpr int MOST_TYPICAL_FREEDOM = 6;
constexpr double FLOOR_SHARE = 0.001;
constexpr double LEAST_NOISE = 0.001;

double trend_least_change(const Trend *trend, const Series *series)
{
    return log(trend->is_exact ? 1.005 : series->subject ? 1.05 : 1.02);
}

double trend_least_difference(const Trend *trend, const Series *series, double whole)
{
    return series->subject ? (trend->is_exact ? 0.001 : 0.005) * whole : 0;
}

double trend_temper_noise(const Trend *trend, const Series *series, double noise, double freedom,
                          double level)
{
    if (trend->is_exact)
        return 0;
    if (!series->subject)
        return fmax(noise, LEAST_NOISE);
    const NightRun *latest = trend->runs[trend->count - 1];
    double sampling = latest->sample_time / latest->repeat_count / fmax(level, trend->floor);
    double typical = trend->typical_freedom * trend->typical_noise * trend->typical_noise;
    double variance = (freedom * noise * noise + typical) / fmax(freedom + trend->typical_freedom, 1);
    return fmax(sqrt(fmax(variance, sampling)), LEAST_NOISE);
}

GArray *trend_steps(const Trend *trend, const Series *series, guint first, guint end)
{
    return steps_find(series->own_logs + first, end - first,
                      (StepRules){series->noise, series->freedom, trend_least_change(trend, series)});
}

static bool is_tested(const Trend *trend, const Series *series)
{
    /* Waiting in MPI or OpenMP swings between identical runs. */
    return series->subject->level == LEVEL_FUNCTION && (!series->subject->is_waiting || trend->is_exact);
}

static void take_logs(const Trend *trend, Series *series)
{
    series->logs = g_new(double, trend->count);
    series->own_logs = g_new(double, trend->count);
    for (guint point = 0; point < trend->count; point++) {
        double floor = series->subject ? trend->floor : 0;
        series->own_logs[point] = series->logs[point] = log(fmax(series->values[point], floor));
    }
}

static bool is_measured(const Trend *trend, const Series *series, guint point)
{
    return !series->subject || (series->readings[point] && series->values[point] > trend->floor);
}

/* Writes each point's distance from the median around it. The window stays sorted as it slides. */
static void subtract_running_median(const double *values, guint count, double *residuals)
{
    double window[2 * LEVEL_REACH + 2] = {};
    guint size = 0;
    for (guint next = 0; next < count + LEVEL_REACH; next++) {
        if (next < count) {
            guint at = size++;
            for (; at && window[at - 1] > values[next]; at--)
                window[at] = window[at - 1];
            window[at] = values[next];
        }
        if (next > 2 * LEVEL_REACH) {
            guint at = 0;
            while (window[at] < values[next - 2 * LEVEL_REACH - 1])
                at++;
            memmove(window + at, window + at + 1, (--size - at) * sizeof *window);
        }
        if (next >= LEVEL_REACH)
            residuals[next - LEVEL_REACH] =
                values[next - LEVEL_REACH] - (window[(size - 1) / 2] + window[size / 2]) / 2;
    }
}

/* On a bad night everything is slower together. A lasting shift is part of each level, and so stays. */
static void remove_common_shift(Trend *trend, const GPtrArray *tested)
{
    g_autofree double *residuals = g_new(double, (size_t)tested->len * trend->count);
    for (size_t i = 0; i < tested->len; i++)
        subtract_running_median(((Series *)tested->pdata[i])->logs, trend->count,
                                residuals + i * trend->count);
    for (guint point = 0; point < trend->count; point++) {
        double column[MOST_FOR_SHIFT];
        guint count = 0;
        for (size_t i = 0; i < tested->len && count < MOST_FOR_SHIFT; i++) {
            if (is_measured(trend, tested->pdata[i], point))
                column[count++] = residuals[i * trend->count + point];
        }
        double shift = count >= FEWEST_FOR_SHIFT ? sample_median(column, count) : 0;
        for (guint i = 0; i < tested->len; i++) {
            if (is_measured(trend, tested->pdata[i], point))
                ((Series *)tested->pdata[i])->own_logs[point] -= shift;
        }
    }
}

/* From neighbouring points, of which a step spoils only one pair. */
static void measure_noise(const Trend *trend, Series *series)
{
    g_autofree double *differences = g_new(double, trend->count);
    guint count = 0;
    for (guint point = 1; point < trend->count; point++) {
        if (is_measured(trend, series, point - 1) && is_measured(trend, series, point))
            differences[count++] = (series->own_logs[point] - series->own_logs[point - 1]) / G_SQRT2;
    }
    series->noise = robust_spread(differences, count, 0);
    series->freedom = count;
}

void trend_estimate_noise(Trend *trend)
{
    const NightRun *latest = trend->runs[trend->count - 1];
    double shortest = latest->profiled_time;
    for (guint point = 0; point < trend->count; point++)
        shortest = MIN(shortest, trend->runs[point]->profiled_time);
    trend->floor = fmax(FLOOR_SHARE * shortest, FLOOR_SAMPLES * latest->sample_time / latest->repeat_count);

    g_autoptr(GPtrArray) tested = g_ptr_array_new();
    for (guint i = 0; i < trend->series->len; i++) {
        if (!is_tested(trend, trend_series(trend, i)))
            continue;
        take_logs(trend, trend_series(trend, i));
        g_ptr_array_add(tested, trend_series(trend, i));
    }
    if (!trend->is_exact)
        remove_common_shift(trend, tested);

    double noises[MOST_FOR_SHIFT];
    guint count = 0;
    for (guint i = 0; i < tested->len; i++) {
        Series *series = tested->pdata[i];
        measure_noise(trend, series);
        if (series->freedom && count < MOST_FOR_SHIFT)
            noises[count++] = series->noise;
    }
    trend->typical_noise = count ? sample_median(noises, count) : 0;
    trend->typical_freedom = count ? MIN(MOST_TYPICAL_FREEDOM, count - 1) : 0;
    for (guint i = 0; i < tested->len; i++) {
        Series *series = tested->pdata[i];
        double level = exp(sample_mean(series->logs, trend->count));
        series->noise = trend_temper_noise(trend, series, series->noise, series->freedom, level);
        series->freedom += trend->typical_freedom;
    }
    take_logs(trend, &trend->whole);
    measure_noise(trend, &trend->whole);
    trend->whole.noise = trend_temper_noise(trend, &trend->whole, trend->whole.noise, 0, 0);
}
