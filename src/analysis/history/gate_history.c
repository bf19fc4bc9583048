/* The gate's evidence from a run's recent nights. */
#include "analysis/history/evidence.h"
#include "analysis/history/trend.h"
#include "analysis/statistics.h"

/* Fewer nights give no estimate of noise, and are no level to be held to once a later one has begun. */
constexpr int FEWEST_NIGHTS = 5;
constexpr int FEWEST_SAMPLES = 50;
/* One-sided chances that noise alone gets this far. The first is for each series; the others are shared among
 * the series that are large enough for noise to matter. */
constexpr double EACH_NIGHT = 0.02;
constexpr double TWO_NIGHTS = 0.003;
constexpr double WARNING = 0.02;
constexpr double AT_ONCE = 0.001;

typedef struct {
    const Trend *trend;
    guint tonight;
    guint since;  /* the latest accepted point, or 0 */
    guint end;    /* of the points that can be the normal: all but the last two, where there are enough */
    double tests; /* how many series share the chances */
    bool has_nights, has_repeats; /* either gives the noise */
} Window;

/* The level that a series is held to, and the noise around it. */
typedef struct {
    guint first, end;
    double own_log, value, noise, freedom;
} Normal;

/* Unlike the differences between neighbours, this also sees a machine that wanders slowly. */
static double spread_around_levels(const Window *window, const Series *series, double *freedom)
{
    guint end = window->tonight;
    g_autoptr(GArray) steps = trend_steps(window->trend, series, 0, end);
    g_autofree double *residuals = g_new(double, end);
    for (guint i = 0, first = 0; i <= steps->len; i++) {
        guint stop = i < steps->len ? g_array_index(steps, Step, i).at : end;
        double level = robust_mean(series->own_logs + first, stop - first, series->noise);
        for (; first < stop; first++)
            residuals[first] = series->own_logs[first] - level;
    }
    *freedom = fmax(end - steps->len - 1, 1);
    double typical = series->subject ? window->trend->typical_noise : 0;
    return robust_spread(residuals, end, typical) * sqrt(end / *freedom);
}

static double repeat_error(const Trend *trend, const Series *series, guint point)
{
    if (!series->subject)
        return trend->runs[point]->error;
    return series->readings[point] ? series->readings[point]->error : ABSENT;
}

/* With few nights, the spread of each night's repeats is all there is. */
static double spread_of_repeats(const Window *window, const Series *series, double *freedom)
{
    const Trend *trend = window->trend;
    double squares = 0, fewest = INFINITY;
    *freedom = 0;
    for (guint point = 0; point < trend->count; point++) {
        double error = repeat_error(trend, series, point), repeats = trend->runs[point]->repeat_count;
        fewest = fmin(fewest, repeats);
        squares += is_absent(error) ? 0 : error * error * repeats * (repeats - 1);
        *freedom += is_absent(error) ? 0 : repeats - 1;
    }
    *freedom = fmax(*freedom, 1);
    return sqrt(squares / *freedom / fewest);
}

/* The best level that has lasted since the last accepted night: a gain is kept, and a loss is not forgotten.
 */
static Normal find_normal(const Window *window, const Series *series)
{
    Normal normal = {.own_log = INFINITY};
    g_autoptr(GArray) steps = trend_steps(window->trend, series, window->since, window->end);
    for (guint i = 0, first = window->since; i <= steps->len; i++) {
        guint end = i < steps->len ? window->since + g_array_index(steps, Step, i).at : window->end;
        double level = robust_mean(series->own_logs + first, end - first, series->noise);
        if (level < normal.own_log && (!i || end - first >= FEWEST_NIGHTS || window->trend->is_exact))
            normal = (Normal){.first = first, .end = end, .own_log = level};
        first = end;
    }
    normal.value = series_median(series, normal.first, normal.end);
    double spread =
        (window->has_nights ? spread_around_levels : spread_of_repeats)(window, series, &normal.freedom);
    normal.noise = trend_temper_noise(window->trend, series, spread, normal.freedom, normal.value);
    normal.freedom += series->subject ? window->trend->typical_freedom : 0;
    return normal;
}

/* Whether the points from `first` up to `end` are, on average, above the normal by more than chance. They
 * must be higher as measured too, or a shift of all the other functions would accuse this one. */
static bool is_high(const Series *series, const Normal *normal, guint first, guint end, double chance)
{
    double rise = sample_mean(series->own_logs + first, end - first) - normal->own_log;
    double error = normal->noise * sqrt(1.0 / (end - first) + 1.0 / (normal->end - normal->first));
    return rise > 0 && sample_mean(series->values + first, end - first) > normal->value &&
           (!series->subject || series->readings[first]) &&
           (error == 0 || student_tail(rise / error, normal->freedom) < 2 * chance);
}

/* Whether their rise is at least `part` of the smallest change that counts. */
static bool is_large(const Window *window, const Series *series, const Normal *normal, guint first, guint end,
                     double part)
{
    const Trend *trend = window->trend;
    double value = sample_mean(series->values + first, end - first);
    double least = trend_least_difference(trend, series, trend->runs[normal->first]->profiled_time);
    return value - normal->value > part * least &&
           value >= normal->value * exp(part * trend_least_change(trend, series));
}

/* One slow repeat raises the night's mean, but shows in its error too. */
static bool repeats_agree(const Window *window, const Series *series, const Normal *normal)
{
    const Trend *trend = window->trend;
    guint repeats = trend->runs[window->tonight]->repeat_count;
    double value = series->values[window->tonight], error = repeat_error(trend, series, window->tonight);
    return repeats > 1 && value * (1 - student_critical(0.1, repeats - 1) * error) > normal->value;
}

static void test_series(Judge *judge, const Window *window, const Series *series, const Normal *normal,
                        Finding *finding)
{
    guint tonight = window->tonight, end = tonight + 1, first = end;
    while (first > window->since + 1 && is_high(series, normal, first - 1, first, EACH_NIGHT) &&
           is_large(window, series, normal, first - 1, first, window->trend->is_exact ? 1 : 0.5))
        first--;
    if (first == end || !is_large(window, series, normal, first, end, 1))
        return;
    finding->ruling = RULING_REGRESSION;
    if (first < tonight && is_high(series, normal, first, end, TWO_NIGHTS / window->tests)) {
        const Night *night = trend_night(window->trend, first);
        finding->reason =
            judge_printf(judge, "high on %u nights running, since %s%s%s%s", end - first, night->date,
                         *night->label ? " (" : "", night->label, *night->label ? ")" : "");
    } else if (window->trend->is_exact) {
        finding->reason = "the counts are exact";
    } else if (repeats_agree(window, series, normal) &&
               is_high(series, normal, tonight, end, AT_ONCE / window->tests)) {
        finding->reason = "beyond the noise of the repeats";
    } else {
        bool is_clear = is_high(series, normal, tonight, end, WARNING / window->tests);
        finding->ruling = is_clear ? RULING_WARNING : RULING_PASS;
        finding->reason = "a first bad night; a second will fail";
    }
}

static void observe(Judge *judge, const Window *window, const Series *series, GArray *observations)
{
    const Subject *subject = series->subject;
    const Reading *reading = subject ? series->readings[window->tonight] : nullptr;
    double after = fmax(series->values[window->tonight], 0);
    Finding finding = {subject ? subject->level : LEVEL_RUN,
                       subject ? subject->name : "",
                       subject ? subject->module : "",
                       {series_median(series, window->since, window->end), after, false},
                       RULING_PASS,
                       nullptr};
    if (series->logs && window->since < window->end) {
        Normal normal = find_normal(window, series);
        finding.move.before = normal.value;
        finding.move.is_bound = series_is_bound(series, normal.first, normal.end);
        if (window->has_nights || window->has_repeats || window->trend->is_exact)
            test_series(judge, window, series, &normal, &finding);
    }
    const NightRun *run = window->trend->runs[window->tonight];
    bool has_few =
        subject && fmax(finding.move.before, after) * run->repeat_count < FEWEST_SAMPLES * run->sample_time;
    Observation observation = {finding, reading ? reading->time : subject ? 0 : after, has_few};
    if (has_few)
        observation.finding.ruling = RULING_PASS;
    g_array_append_val(observations, observation);
}

static Window window_over(const Trend *trend)
{
    Window window = {.trend = trend, .tonight = trend->count - 1, .tests = 1};
    for (guint point = 0; point < trend->count; point++) {
        window.since = trend_night(trend, point)->is_accepted ? point : window.since;
        window.has_repeats |= trend->runs[point]->repeat_count > 1 && window.tonight;
    }
    window.has_nights = window.tonight >= FEWEST_NIGHTS;
    bool spares_one = window.has_nights && !trend->is_exact && window.since + 1 < window.tonight;
    window.end = window.tonight - spares_one;
    for (guint i = 0; i < trend->series->len; i++) {
        const Series *series = trend_series(trend, i);
        double least = trend_least_difference(trend, series, trend->runs[0]->profiled_time);
        window.tests += series->logs && series->values[0] * expm1(4 * series->noise) > least;
    }
    return window;
}

static void judge_against_history(Judge *judge, const History *history, const NightRun *run)
{
    Decision decision = {.name = run->name, .unit = run->unit};
    g_autoptr(GArray) observations = g_array_new(false, false, sizeof(Observation));
    if (run->is_cut || !(run->profiled_time > 0)) {
        judge_run(judge, decision, observations,
                  run->is_cut ? "The recording was cut short; record it again."
                              : "It has shares but no times, so nothing was compared.");
        return;
    }
    g_autoptr(Trend) trend = trend_new(history, run->name, GATE_NIGHTS + 1);
    Window window = window_over(trend);
    observe(judge, &window, &trend->whole, observations);
    for (guint i = 0; i < trend->series->len; i++) {
        if (trend_series(trend, i)->subject->level != LEVEL_CATEGORY)
            observe(judge, &window, trend_series(trend, i), observations);
    }
    const char *untested = nullptr;
    guint compared = window.tonight - window.since;
    if (trend_night(trend, window.tonight)->is_accepted) {
        decision.note = "This night was accepted as the new normal.";
    } else if (!window.has_nights && !window.has_repeats && !(trend->is_exact && compared)) {
        decision.awaits_history = true;
        untested = judge_printf(judge,
                                "The noise is not known yet, with %u of the %d earlier nights that it takes; "
                                "publish more, add repeats or set a limit.",
                                window.tonight, FEWEST_NIGHTS);
    }
    if (compared) {
        decision.reference =
            compared == 1 ? "the night before" : judge_printf(judge, "the last %u nights", compared);
        g_autofree char *setting = trend_describe_setting(trend, window.since, window.tonight);
        decision.note = setting ? judge_printf(judge, "%s", setting) : nullptr;
    }
    judge_run(judge, decision, observations, untested);
}

Gate *gate_against_history(const History *history, const GArray *limits)
{
    Judge judge = judge_start(limits);
    const Night *night = history_night(history, history->nights->len - 1);
    for (guint i = 0; i < night->runs->len; i++)
        judge_against_history(&judge, history, night_run(night, i));
    return judge_finish(&judge);
}
