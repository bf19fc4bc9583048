#include "analysis/history/trend.h"

#include "analysis/statistics.h"

/* Names that change every night, as a JIT's do, must not make the work grow by the square. */
constexpr int MOST_SERIES = 500;
/* A function that never holds this much of the run has no series, unless the run is short of functions. */
constexpr double LEAST_SHARE = 0.004;
constexpr int FEWEST_SERIES = 10;

static void choose_points(Trend *trend, guint most_points)
{
    guint room = MIN(most_points, trend->history->nights->len), first = room;
    trend->nights = g_new(guint, room + 1);
    trend->runs = g_new(const NightRun *, room + 1);
    trend->is_elapsed = trend->is_exact = true;
    for (guint night = trend->history->nights->len; first && night-- > 0;) {
        const NightRun *run = night_find_run(history_night(trend->history, night), trend->name);
        if (!run || run->is_cut || !(run->profiled_time > 0) || (trend->unit && run->unit != trend->unit)) {
            trend->left_out += run != nullptr;
            continue;
        }
        trend->unit = run->unit;
        trend->is_elapsed &= run->elapsed > 0;
        trend->is_exact &= run->is_exact;
        trend->nights[--first] = night;
        trend->runs[first] = run;
    }
    trend->count = room - first;
    memmove(trend->nights, trend->nights + first, trend->count * sizeof *trend->nights);
    memmove(trend->runs, trend->runs + first, trend->count * sizeof *trend->runs);
}

typedef struct {
    const Subject *subject;
    double largest_share, latest_peak;
} Candidate;

static int compare_subjects(const Subject *a, const Subject *b)
{
    return a->level != b->level ? (int)a->level - (int)b->level : strcmp(a->key, b->key);
}

static int compare_shares(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first, *b = second;
    if (a->largest_share != b->largest_share)
        return a->largest_share > b->largest_share ? -1 : 1;
    return compare_subjects(a->subject, b->subject);
}

static int compare_latest(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first, *b = second;
    return a->latest_peak != b->latest_peak ? (a->latest_peak > b->latest_peak ? -1 : 1)
                                            : compare_shares(a, b);
}

/* `positions` is working space by identity, all NONE before and after. */
static GArray *choose_subjects(const Trend *trend, guint32 *positions)
{
    GArray *candidates = g_array_new(false, true, sizeof(Candidate));
    for (guint point = 0; point < trend->count; point++) {
        const NightRun *run = trend->runs[point];
        for (guint i = 0; i < run->readings->len; i++) {
            const Reading *reading = &g_array_index(run->readings, Reading, i);
            const Subject *subject = history_subject(trend->history, reading->subject);
            if (positions[subject->identity] == NONE)
                positions[subject->identity] = g_array_set_size(candidates, candidates->len + 1)->len - 1;
            Candidate *candidate = &g_array_index(candidates, Candidate, positions[subject->identity]);
            bool is_needed = subject->level == LEVEL_CATEGORY || subject->is_limited;
            *candidate = (Candidate){
                subject, fmax(candidate->largest_share, is_needed + reading->peak / run->profiled_time),
                point + 1 == trend->count ? reading->peak : 0};
        }
    }
    g_array_sort(candidates, compare_shares);
    guint kept = 0;
    for (guint i = 0, small = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        positions[candidate->subject->identity] = NONE;
        small += candidate->largest_share < 1;
        kept += i < MOST_SERIES && (candidate->largest_share >= LEAST_SHARE || small <= FEWEST_SERIES);
    }
    g_array_sort(g_array_set_size(candidates, kept), compare_latest);
    return candidates;
}

static void gather_series(Trend *trend)
{
    size_t size = (trend->history->identity_count + 1) * sizeof(guint32);
    g_autofree guint32 *positions = memset(g_malloc(size), 0xff, size);
    g_autoptr(GArray) candidates = choose_subjects(trend, positions);
    for (guint i = 0; i < candidates->len; i++) {
        Series series = {.subject = g_array_index(candidates, Candidate, i).subject,
                         .readings = g_new0(const Reading *, trend->count),
                         .values = g_new(double, trend->count)};
        for (guint point = 0; point < trend->count; point++)
            series.values[point] =
                series.subject->level == LEVEL_FUNCTION ? trend->runs[point]->cut_off : ABSENT;
        positions[series.subject->identity] = i;
        g_array_append_val(trend->series, series);
    }
    trend->whole.values = g_new(double, trend->count);
    for (guint point = 0; point < trend->count; point++) {
        const NightRun *run = trend->runs[point];
        trend->whole.values[point] = trend->is_elapsed ? run->elapsed : run->profiled_time;
        for (guint i = 0; i < run->readings->len; i++) {
            const Reading *reading = &g_array_index(run->readings, Reading, i);
            guint32 position = positions[history_subject(trend->history, reading->subject)->identity];
            if (position == NONE)
                continue;
            trend_series(trend, position)->readings[point] = reading;
            trend_series(trend, position)->values[point] = reading->peak;
        }
    }
}

static void series_clear(void *data)
{
    Series *series = data;
    g_free((void *)series->readings);
    g_free(series->values);
    g_free(series->logs);
    g_free(series->own_logs);
}

Trend *trend_new(const History *history, const char *name, guint most_points)
{
    Trend *trend = g_new(Trend, 1);
    *trend = (Trend){.history = history, .name = name, .series = g_array_new(false, false, sizeof(Series))};
    g_array_set_clear_func(trend->series, series_clear);
    choose_points(trend, most_points);
    if (trend->count) {
        gather_series(trend);
        trend_estimate_noise(trend);
    }
    return trend;
}

void trend_free(Trend *trend)
{
    if (!trend)
        return;
    g_free(trend->nights);
    g_free((void *)trend->runs);
    series_clear(&trend->whole);
    g_array_unref(trend->series);
    g_free(trend);
}

double series_median(const Series *series, guint first, guint end)
{
    g_autofree double *known = g_new(double, end - first);
    guint count = 0;
    for (guint point = first; point < end; point++) {
        if (!is_absent(series->values[point]))
            known[count++] = series->values[point];
    }
    return sample_median(known, count);
}

bool series_is_bound(const Series *series, guint first, guint end)
{
    guint bounds = 0;
    for (guint point = first; series->subject && point < end; point++)
        bounds += !series->readings[point] && series->values[point] > 0;
    return 2 * bounds > end - first;
}

static void describe_fact(GString *text, const char *fact, const char *before, const char *after)
{
    if (*before && *after && before != after)
        g_string_append_printf(text, "%sThe %s changed from %s to %s.", text->len ? " " : "", fact, before,
                               after);
}

char *trend_describe_setting(const Trend *trend, guint before, guint after)
{
    const NightRun *old = trend->runs[before], *new = trend->runs[after];
    GString *text = g_string_new(nullptr);
    describe_fact(text, "machine", old->machine, new->machine);
    describe_fact(text, "compiler", old->compiler, new->compiler);
    /* Which threads count as working varies a little by itself. */
    if (old->threads && new->threads &&
        2 * MAX(old->threads, new->threads) > 3 * MIN(old->threads, new->threads))
        g_string_append_printf(text, "%sThe threads went from %u to %u.", text->len ? " " : "", old->threads,
                               new->threads);
    return g_string_free(text, !text->len);
}
