#include "analysis/significance.h"

#include "analysis/statistics.h"

constexpr int FEWEST_SAMPLES = 50;
/* The median of fewer is as likely a real change as a common shift. */
constexpr int FEWEST_ITEMS_FOR_DRIFT = 5;
constexpr int PRIOR_FREEDOM = 8; /* the typical variance counts as much as five repeats a side */

/* The smallest changes that count, as ratios. */
static const double least_item_change[] = {
    [NOISE_UNKNOWN] = 1.10, [NOISE_MEASURED] = 1.05, [NOISE_NONE] = 1.005};
static const double least_whole_change[] = {
    [NOISE_UNKNOWN] = 1.02, [NOISE_MEASURED] = 1.02, [NOISE_NONE] = 1.001};
/* The same, as shares of the baseline's total. */
static const double least_share[] = {
    [NOISE_UNKNOWN] = 0.002, [NOISE_MEASURED] = 0.001, [NOISE_NONE] = 0.0001};
/* No machine drifts by more. Beyond it, functions that all changed did change. */
constexpr double LARGEST_DRIFT = 1.5;

/* One item under test. Changes and errors are of logarithms. */
typedef struct {
    guint32 item;
    double change;   /* as measured */
    double sampling; /* the variance of one repeat from sampling alone; 0 where unknown */
    double variance; /* of one repeat, as measured */
    double error;    /* the standard error of the change, without the common shift */
} Trial;

typedef struct {
    const Question *question;
    const RunSummary *sides[2];
    size_t repeat_count; /* of both sides */
    GArray *trials;
    double *residuals; /* [trial * repeat_count + repeat]: log of the figure, less its side's mean */
    double shift, shift_error, freedom;
} Experiment;

#define trial_at(experiment, at) (&g_array_index((experiment)->trials, Trial, at))

bool has_few_samples(const Breakdown *breakdown, guint32 item, guint baseline, guint run)
{
    return fmax(breakdown_value(breakdown, MEASURE_SAMPLES, item, baseline),
                breakdown_value(breakdown, MEASURE_SAMPLES, item, run)) < FEWEST_SAMPLES;
}

static double mean_weight(const Experiment *experiment)
{
    return 1.0 / experiment->sides[0]->repeat_count + 1.0 / experiment->sides[1]->repeat_count;
}

static double sampling_variance(const Question *question, guint32 item, guint run)
{
    double samples = breakdown_value(question->breakdown, MEASURE_SAMPLES, item, run);
    double threads = breakdown_value(question->breakdown, MEASURE_THREADS, item, run);
    if (question->measure == MEASURE_MAX && threads > 1)
        samples /= threads;
    return samples > 0 ? 1 / samples : 0;
}

/* false if some repeat has no time in the item, whose logarithm is then of no use. */
static bool add_trial(Experiment *experiment, guint32 item)
{
    const Question *question = experiment->question;
    double *logs = experiment->residuals + experiment->trials->len * experiment->repeat_count, means[2];
    for (int side = 0; side < 2; logs += experiment->sides[side++]->repeat_count) {
        guint count = experiment->sides[side]->repeat_count;
        for (guint i = 0; i < count; i++) {
            double value = repeat_value(question->breakdown, question->measure, item,
                                        experiment->sides[side]->first_profile + i);
            if (!(value > 0))
                return false;
            logs[i] = log(value);
        }
        means[side] = sample_mean(logs, count);
        for (guint i = 0; i < count; i++)
            logs[i] -= means[side];
    }
    double sampling = (sampling_variance(question, item, question->baseline) +
                       sampling_variance(question, item, question->run)) /
                      2;
    Trial trial = {.item = item, .change = means[1] - means[0], .sampling = sampling};
    g_array_append_val(experiment->trials, trial);
    return true;
}

/* A repeat's shift is the median of its items' residuals, and the runs' that of their changes. */
static void remove_common_shift(Experiment *experiment)
{
    guint count = experiment->trials->len;
    g_autofree double *column = g_new(double, count);
    double squares = 0;
    for (size_t repeat = 0; repeat < experiment->repeat_count; repeat++) {
        for (guint i = 0; i < count; i++)
            column[i] = experiment->residuals[i * experiment->repeat_count + repeat];
        double shift = sample_median(column, count);
        for (guint i = 0; i < count; i++)
            experiment->residuals[i * experiment->repeat_count + repeat] -= shift;
        squares += shift * shift;
    }
    for (guint i = 0; i < count; i++)
        column[i] = trial_at(experiment, i)->change;
    experiment->shift = sample_median(column, count);
    experiment->shift_error =
        sqrt(squares / (double)(experiment->repeat_count - 2) * mean_weight(experiment));
}

/* Few repeats give a poor variance, so each is drawn towards what the other items show. */
static void estimate_errors(Experiment *experiment)
{
    guint count = experiment->trials->len;
    double freedom = (double)(experiment->repeat_count - 2);
    /* The median of a chi-squared variable lies below its mean (Wilson and Hilferty). */
    double median_over_mean = pow(1 - 2 / (9 * freedom), 3);
    /* Taking out a median uses up some of the spread, and adds its own error. */
    double inflation = is_absent(experiment->shift) ? 1 : 1 + 2.0 / count;
    g_autofree double *excess = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        Trial *trial = trial_at(experiment, i);
        const double *residuals = experiment->residuals + i * experiment->repeat_count;
        for (size_t repeat = 0; repeat < experiment->repeat_count; repeat++)
            trial->variance += inflation * residuals[repeat] * residuals[repeat] / freedom;
        excess[i] = trial->variance / median_over_mean - trial->sampling;
    }
    double typical = fmax(0, sample_median(excess, count)), prior = MIN(PRIOR_FREEDOM, count - 1);
    for (guint i = 0; i < count; i++) {
        Trial *trial = trial_at(experiment, i);
        double shrunk = (prior * (typical + trial->sampling) + freedom * trial->variance) / (prior + freedom);
        trial->error = sqrt(fmax(shrunk, trial->sampling) * mean_weight(experiment));
    }
    experiment->freedom = freedom + prior;
}

static void measure_noise(Experiment *experiment)
{
    if (experiment->question->noise != NOISE_MEASURED) {
        for (guint i = 0; experiment->question->noise == NOISE_UNKNOWN && i < experiment->trials->len; i++)
            trial_at(experiment, i)->error =
                sqrt(trial_at(experiment, i)->sampling * mean_weight(experiment));
        return;
    }
    if (experiment->trials->len >= FEWEST_ITEMS_FOR_DRIFT)
        remove_common_shift(experiment);
    if (experiment->trials->len)
        estimate_errors(experiment);
}

static double p_value(double change, double error, double freedom)
{
    return error > 0 ? student_tail(change / error, freedom) : change == 0;
}

/* The part of a change that shows both as measured and without the common shift. */
static double own_change(const Experiment *experiment, const Trial *trial)
{
    double shift = CLAMP(or_zero(experiment->shift), -log(LARGEST_DRIFT), log(LARGEST_DRIFT));
    double unshifted = trial->change - shift;
    if (unshifted * trial->change <= 0)
        return 0;
    return fabs(unshifted) < fabs(trial->change) ? unshifted : trial->change;
}

static double baseline_total(const Analysis *analysis, const Question *question)
{
    if (question->measure != MEASURE_COST)
        return analysis->runs[question->baseline].profiled_time;
    double total = 0;
    for (guint32 item = 0; item < question->breakdown->item_count; item++)
        total += or_zero(breakdown_value(question->breakdown, MEASURE_COST, item, question->baseline));
    return total;
}

static double difference(const Question *question, guint32 item)
{
    return breakdown_value(question->breakdown, question->measure, item, question->run) -
           breakdown_value(question->breakdown, question->measure, item, question->baseline);
}

/* A change too small to count is "same" only if the repeats could have shown one that does. */
static Verdict verdict_without_proof(const Experiment *experiment, const Trial *trial)
{
    Noise noise = experiment->question->noise;
    double least = log(least_item_change[NOISE_MEASURED]);
    double unshifted = trial->change - or_zero(experiment->shift);
    bool is_drift = fabs(experiment->shift) < 3 * experiment->shift_error;
    bool is_small = fabs(trial->change) < least || (is_drift && fabs(unshifted) < least);
    return noise == NOISE_NONE || (is_small && trial->error < 1.5 * least) ? VERDICT_SAME : VERDICT_UNSURE;
}

static void judge_trials(const Experiment *experiment, double least_difference, Verdict *verdicts)
{
    const Question *question = experiment->question;
    guint count = experiment->trials->len;
    double least = log(least_item_change[question->noise]);
    g_autofree double *p_values = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        const Trial *trial = trial_at(experiment, i);
        double own = fabs(own_change(experiment, trial));
        p_values[i] = 1;
        /* The change as measured must stand out too, or a shift of all the others would accuse this one. */
        if (own >= least && own >= 3 * trial->error &&
            fabs(difference(question, trial->item)) >= least_difference)
            p_values[i] = p_value(fmax(own, fabs(trial->change - or_zero(experiment->shift))), trial->error,
                                  experiment->freedom);
    }
    holm_adjust(p_values, count);
    for (guint i = 0; i < count; i++) {
        const Trial *trial = trial_at(experiment, i);
        if (p_values[i] < question->chance)
            verdicts[trial->item] = trial->change > 0 ? VERDICT_SLOWER : VERDICT_FASTER;
        else
            verdicts[trial->item] = verdict_without_proof(experiment, trial);
    }
}

static Verdict verdict_of_shift(double change, double error, double freedom, Noise noise)
{
    if (fabs(change) < log(least_whole_change[noise]))
        return VERDICT_SAME;
    if (noise == NOISE_MEASURED && p_value(change, error, freedom) >= FALSE_ALARM_CHANCE)
        return VERDICT_UNSURE;
    return change > 0 ? VERDICT_SLOWER : VERDICT_FASTER;
}

/* Items that cannot be tested get their verdict here. */
static void choose_trials(Experiment *experiment, double least_difference, Verdict *verdicts)
{
    const Question *question = experiment->question;
    const Breakdown *breakdown = question->breakdown;
    for (guint32 item = 0; item < breakdown->item_count; item++) {
        double moved = difference(question, item);
        if (is_absent(moved))
            continue;
        if (question->noise != NOISE_NONE &&
            (breakdown->items[item].is_waiting ||
             has_few_samples(breakdown, item, question->baseline, question->run)))
            verdicts[item] = moved == 0 ? VERDICT_SAME : VERDICT_UNSURE;
        else if (add_trial(experiment, item))
            continue;
        else if (fabs(moved) < least_difference)
            verdicts[item] = VERDICT_SAME;
        else if (breakdown_value(breakdown, question->measure, item,
                                 moved > 0 ? question->baseline : question->run) == 0)
            verdicts[item] = moved > 0 ? VERDICT_SLOWER : VERDICT_FASTER;
        else
            verdicts[item] = VERDICT_UNSURE;
    }
}

static double smallest_detectable(const Experiment *experiment)
{
    const Question *question = experiment->question;
    double largest = 0, error = 0;
    for (guint i = 0; i < experiment->trials->len; i++) {
        const Trial *trial = trial_at(experiment, i);
        double value =
            breakdown_value(question->breakdown, question->measure, trial->item, question->baseline);
        error = value > largest ? trial->error : error;
        largest = MAX(largest, value);
    }
    if (error <= 0)
        return ABSENT;
    double critical = student_critical(question->chance / experiment->trials->len, experiment->freedom);
    return fmax(expm1(critical * error), least_item_change[question->noise] - 1);
}

Answer significance_test(const Analysis *analysis, const Question *question)
{
    const RunSummary *before = &analysis->runs[question->baseline], *after = &analysis->runs[question->run];
    size_t repeat_count = before->repeat_count + after->repeat_count;
    g_autoptr(GArray) trials =
        g_array_sized_new(false, false, sizeof(Trial), question->breakdown->order_count);
    g_autofree double *residuals = g_new0(double, (question->breakdown->order_count + 1) * repeat_count);
    Experiment experiment = {question,  {before, after}, repeat_count, trials,
                             residuals, ABSENT,          ABSENT,       INFINITY};
    Answer answer = {g_new0(Verdict, question->breakdown->item_count), ABSENT, ABSENT, VERDICT_NONE};

    double least_difference = least_share[question->noise] * baseline_total(analysis, question);
    choose_trials(&experiment, least_difference, answer.verdicts);
    measure_noise(&experiment);
    judge_trials(&experiment, least_difference, answer.verdicts);

    if (!is_absent(experiment.shift)) {
        answer.drift = expm1(experiment.shift);
        answer.drift_verdict = verdict_of_shift(experiment.shift, experiment.shift_error,
                                                (double)(repeat_count - 2), NOISE_MEASURED);
    }
    answer.detectable = smallest_detectable(&experiment);
    return answer;
}

Verdict significance_of_whole(const double *before, size_t before_count, const double *after,
                              size_t after_count, Noise noise)
{
    size_t count = before_count + after_count;
    g_autofree double *logs = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        logs[i] = log(i < before_count ? before[i] : after[i - before_count]);
    double change = sample_mean(logs + before_count, after_count) - sample_mean(logs, before_count);
    if (!isfinite(change))
        return VERDICT_NONE;
    double squares = sample_variance(logs, before_count) * (double)(before_count - 1) +
                     sample_variance(logs + before_count, after_count) * (double)(after_count - 1);
    double freedom = fmax(1, (double)(count - 2));
    double error = sqrt(squares / freedom * (1 / (double)before_count + 1 / (double)after_count));
    return verdict_of_shift(change, error, freedom, noise);
}
