#include "analysis/history/changes.h"

constexpr int LEVEL_POINTS = 30; /* a level is measured over this many points next to the step, at most */
constexpr int MOST_FUNCTIONS = 5;
/* A function that did not step itself is named if it holds this much of the run's step. */
constexpr double LEAST_PART = 0.1;

typedef struct {
    Shift shift;
    guint point;
    guint slack; /* how many points off its place may be */
    double strength;
} FoundStep;

static Shift shift_between(const Series *series, guint first, guint point, guint end)
{
    first = point - MIN(point - first, LEVEL_POINTS);
    end = MIN(end, point + LEVEL_POINTS);
    Move move = {series_median(series, first, point), series_median(series, point, end), false};
    move.is_bound = move.before < move.after ? series_is_bound(series, first, point)
                                             : series_is_bound(series, point, end);
    return (Shift){series, move};
}

static void add_steps(GArray *found, const Trend *trend, const Series *series)
{
    g_autoptr(GArray) steps = trend_steps(trend, series, 0, trend->count);
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        guint first = i ? step[-1].at : 0, end = i + 1 < steps->len ? step[1].at : trend->count;
        Shift shift = shift_between(series, first, step->at, end);
        double whole = trend->runs[step->at - 1]->profiled_time;
        double difference = (shift.move.after - shift.move.before) * (step->size > 0 ? 1 : -1);
        /* It must show as measured too, or a shift of all the others would accuse this one. */
        if (difference <= trend_least_difference(trend, series, whole) ||
            fabs(log(shift.move.after / shift.move.before)) < trend_least_change(trend, series))
            continue;
        double slack = fmin(round(16 * pow(series->noise / step->size, 2)), LEVEL_POINTS);
        FoundStep kept = {shift, step->at, (guint)slack, fabs(step->size) / fmax(series->noise, 1e-9)};
        g_array_append_val(found, kept);
    }
}

static int compare_strengths(gconstpointer a, gconstpointer b)
{
    double first = ((const FoundStep *)a)->strength, second = ((const FoundStep *)b)->strength;
    return (first < second) - (first > second);
}

static int compare_shifts(gconstpointer first, gconstpointer second)
{
    const Shift *a = first, *b = second;
    double size_a = fabs(a->move.after - a->move.before), size_b = fabs(b->move.after - b->move.before);
    return (size_a < size_b) - (size_a > size_b);
}

static bool has_series(const LastingChange *change, const Series *series)
{
    for (guint i = 0; series->subject && i < change->functions->len; i++) {
        if (g_array_index(change->functions, Shift, i).series == series)
            return true;
    }
    return !series->subject && change->is_whole;
}

/* The clearest step sets a change's night; a fainter one joins the nearest that its slack reaches. */
static LastingChange *change_for(LastingChange *by_point, const Trend *trend, const FoundStep *step)
{
    for (guint distance = 0; distance <= step->slack; distance++) {
        guint points[] = {step->point - distance, step->point + distance};
        for (size_t side = 0; side < G_N_ELEMENTS(points); side++) {
            LastingChange *change = points[side] < trend->count ? &by_point[points[side]] : nullptr;
            if (change && change->trend && !has_series(change, step->shift.series))
                return change;
        }
    }
    LastingChange *change = &by_point[step->point];
    if (!change->trend)
        *change = (LastingChange){
            .trend = trend, .point = step->point, .functions = g_array_new(false, false, sizeof(Shift))};
    return change;
}

static void complete_change(LastingChange *change, guint first, guint end)
{
    const Trend *trend = change->trend;
    if (!change->is_whole)
        change->whole = shift_between(&trend->whole, first, change->point, end);
    double difference = change->whole.move.after - change->whole.move.before;
    for (guint i = 0; change->is_whole && i < trend->series->len; i++) {
        const Series *series = trend_series(trend, i);
        if (series->subject->level != LEVEL_FUNCTION || has_series(change, series))
            continue;
        Shift shift = shift_between(series, first, change->point, end);
        double error = series->noise * shift.move.before *
                       sqrt(1.0 / (change->point - first) + 1.0 / (end - change->point));
        if ((shift.move.after - shift.move.before) / difference >= LEAST_PART &&
            fabs(shift.move.after - shift.move.before) > 3 * error)
            g_array_append_val(change->functions, shift);
    }
    g_array_sort(change->functions, compare_shifts);
    g_array_set_size(change->functions, MIN(change->functions->len, MOST_FUNCTIONS));
    /* The place of a step can be a night off. */
    change->setting = trend_describe_setting(trend, change->point - 1, change->point);
    if (!change->setting && change->point >= first + 2 && change->point + 1 < end)
        change->setting = trend_describe_setting(trend, change->point - 2, change->point + 1);
}

static void change_clear(void *change)
{
    g_array_unref(((LastingChange *)change)->functions);
    g_free(((LastingChange *)change)->setting);
}

GArray *trend_changes(const Trend *trend)
{
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(FoundStep));
    if (trend->count)
        add_steps(found, trend, &trend->whole);
    for (guint i = 0; i < trend->series->len; i++) {
        if (trend_series(trend, i)->logs)
            add_steps(found, trend, trend_series(trend, i));
    }
    g_array_sort(found, compare_strengths);

    g_autofree LastingChange *by_point = g_new0(LastingChange, trend->count);
    for (guint i = 0; i < found->len; i++) {
        const FoundStep *step = &g_array_index(found, FoundStep, i);
        LastingChange *change = change_for(by_point, trend, step);
        if (step->shift.series->subject) {
            g_array_append_val(change->functions, step->shift);
        } else {
            change->whole = step->shift;
            change->is_whole = true;
        }
    }
    GArray *changes = g_array_new(false, false, sizeof(LastingChange));
    g_array_set_clear_func(changes, change_clear);
    for (guint point = 0; point < trend->count; point++) {
        if (by_point[point].trend)
            g_array_append_val(changes, by_point[point]);
    }
    for (guint i = 0; i < changes->len; i++) {
        LastingChange *change = &g_array_index(changes, LastingChange, i);
        complete_change(change, i ? change[-1].point : 0,
                        i + 1 < changes->len ? change[1].point : trend->count);
    }
    return changes;
}

const Shift *change_main_shift(const LastingChange *change)
{
    return change->is_whole ? &change->whole : &g_array_index(change->functions, Shift, 0);
}
