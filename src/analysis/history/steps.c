#include "analysis/history/steps.h"

#include "analysis/statistics.h"

#include <math.h>
#include <string.h>

/* A level lasts if it holds this long; at either end of the series one value less will do. */
constexpr int SHORTEST_LEVEL = 3;
/* The chance that noise alone gives a series a step, about. */
constexpr double FALSE_STEP_CHANCE = 0.0002;
/* In standard deviations. */
constexpr double STRAY = 3;
constexpr double FAR_OUT = 4;
/* Of a normal variable: the standard deviation over the median absolute value. */
constexpr double MEDIAN_TO_DEVIATION = 1.4826;
/* Stands in for no noise at all. */
constexpr double TINY_NOISE = 1e-7;

typedef struct {
    const double *values;
    guint count, shortest;
    double *sums, *squares; /* of the values before each position, strays replaced */
    double noise, least, freedom;
} Search;

static double median_of(const double *values, guint count)
{
    g_autofree double *copy = memcpy(g_new(double, count), values, count * sizeof *values);
    return sample_median(copy, count);
}

double robust_mean(const double *values, guint count, double noise)
{
    double median = median_of(values, count), sum = 0;
    guint kept = 0;
    for (guint i = 0; i < count; i++) {
        if (fabs(values[i] - median) <= STRAY * noise) {
            sum += values[i] - median;
            kept++;
        }
    }
    return median + (kept ? sum / kept : 0);
}

double robust_spread(double *residuals, guint count, double typical)
{
    for (guint i = 0; i < count; i++)
        residuals[i] = fabs(residuals[i]);
    /* This sorts them. */
    double limit = FAR_OUT * fmax(MEDIAN_TO_DEVIATION * sample_median(residuals, count), typical);
    for (guint spare = count / 10 + 1; spare && count > 1 && residuals[count - 1] > limit; spare--)
        count--;
    double squares = 0;
    for (guint i = 0; i < count; i++)
        squares += residuals[i] * residuals[i];
    return count ? sqrt(squares / count) : 0;
}

/* A median keeps the edge of a step, and loses a level that is shorter than half its window. */
static double without_stray(const double *values, guint count, guint at, double noise)
{
    bool is_near_end = at < 2 || at + 2 >= count;
    guint width = is_near_end ? 3 : 5, first = at < 2 ? 0 : MIN(at - 2 + is_near_end, count - width);
    guint close = 0;
    for (guint i = first; i < first + width; i++)
        close += fabs(values[i] - values[at]) <= STRAY * noise;
    return 2 * close > width ? values[at] : median_of(values + first, width);
}

static Step step_at(const Search *search, guint first, guint at, guint end, double noise)
{
    double before = at - first, after = end - at;
    double size =
        (search->sums[end] - search->sums[at]) / after - (search->sums[at] - search->sums[first]) / before;
    return (Step){at, size, fabs(size) / noise * sqrt(before * after / (before + after))};
}

static Step best_step(const Search *search, guint first, guint end)
{
    guint edge = MAX(search->shortest - 1, 1);
    guint before = first ? search->shortest : edge, after = end < search->count ? search->shortest : edge;
    double total = search->sums[end] - search->sums[first], length = end - first, best_score = 0;
    guint best = 0;
    for (guint at = first + before; at + after <= end; at++) {
        double left = at - first, excess = (search->sums[at] - search->sums[first]) * length - total * left;
        if (excess * excess > best_score * left * (length - left)) {
            best_score = excess * excess / (left * (length - left));
            best = at;
        }
    }
    return best ? step_at(search, first, best, end, search->noise) : (Step){};
}

static bool counts(const Search *search, Step step)
{
    return fabs(step.size) >= search->least && step.strength > STRAY &&
           student_tail(step.strength, search->freedom) < FALSE_STEP_CHANCE / search->count;
}

/* A short level drowns in a long series, so windows of every size are searched, each half as long as the last
 * (seeded binary segmentation). The longest that shows a step decides. */
static Step find_step(const Search *search, guint first, guint end)
{
    Step best = {};
    for (guint length = end - first; !best.at && length >= 2; length /= 2) {
        for (guint start = first; start + length / 2 < end; start += length / 2) {
            guint stop = MIN(start + length, end);
            Step step = best_step(search, stop - length, stop);
            if (step.strength > best.strength && counts(search, step))
                best = step;
        }
    }
    return best;
}

static int compare_positions(gconstpointer a, gconstpointer b)
{
    return (int)((const Step *)a)->at - (int)((const Step *)b)->at;
}

static GArray *split(const Search *search)
{
    GArray *steps = g_array_new(false, false, sizeof(Step));
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(guint[2]));
    g_array_append_vals(pending, (guint[]){0, search->count}, 1);
    for (guint i = 0; i < pending->len; i++) {
        guint first = g_array_index(pending, guint, 2 * i), end = g_array_index(pending, guint, 2 * i + 1);
        Step step = find_step(search, first, end);
        if (!step.at)
            continue;
        g_array_append_val(steps, step);
        g_array_append_vals(pending, (guint[]){first, step.at, step.at, end}, 2);
    }
    g_array_sort(steps, compare_positions);
    return steps;
}

static double squares_around_mean(const Search *search, guint first, guint end)
{
    double sum = search->sums[end] - search->sums[first];
    return search->squares[end] - search->squares[first] - sum * sum / (end - first);
}

/* A stray value next to a step makes its neighbour look like the stray one. So the exact place is taken from
 * the values as they are, with a loss that is capped for those that fit neither level. */
static guint place_exactly(const Search *search, guint first, Step step, guint end)
{
    double before = search->values[0] + (search->sums[step.at] - search->sums[first]) / (step.at - first);
    double cap = fmax(STRAY * search->noise, fabs(step.size) / 2), loss = 0, least = INFINITY;
    guint best = step.at;
    for (guint at = MAX(step.at, first + 4) - 2; at <= step.at + 2 && at + 2 <= end; at++) {
        if (loss < least) {
            least = loss;
            best = at;
        }
        loss += pow(fmin(fabs(search->values[at] - before), cap), 2) -
                pow(fmin(fabs(search->values[at] - before - step.size), cap), 2);
    }
    return best;
}

/* Each step is placed and judged again between its neighbours, with the noise that it has there. */
static void confirm(const Search *search, GArray *steps)
{
    guint kept = 0;
    for (guint i = 0; i < steps->len; i++) {
        guint first = kept ? g_array_index(steps, Step, kept - 1).at : 0;
        guint end = i + 1 < steps->len ? g_array_index(steps, Step, i + 1).at : search->count;
        Step step = best_step(search, first, end);
        if (step.at && search->shortest > 1) {
            double squares =
                squares_around_mean(search, first, step.at) + squares_around_mean(search, step.at, end);
            step = step_at(search, first, step.at, end, fmax(search->noise, sqrt(squares / (end - first))));
            step.at = place_exactly(search, first, step, end);
        }
        if (counts(search, step))
            g_array_index(steps, Step, kept++) = step;
    }
    g_array_set_size(steps, kept);
}

GArray *steps_find(const double *values, guint count, StepRules rules)
{
    g_autofree double *sums = g_new0(double, count + 1);
    g_autofree double *squares = g_new0(double, count + 1);
    bool is_exact = rules.noise == 0;
    for (guint i = 0; i < count; i++) {
        double value =
            (is_exact || count < 3 ? values[i] : without_stray(values, count, i, rules.noise)) - values[0];
        sums[i + 1] = sums[i] + value;
        squares[i + 1] = squares[i] + value * value;
    }
    Search search = {values,
                     count,
                     is_exact ? 1 : SHORTEST_LEVEL,
                     sums,
                     squares,
                     fmax(rules.noise, TINY_NOISE),
                     rules.least,
                     is_exact ? INFINITY : MAX(rules.freedom, 1)};
    GArray *steps = split(&search);
    confirm(&search, steps);
    return steps;
}
