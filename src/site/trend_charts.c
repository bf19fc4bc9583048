#include "site/trend_charts.h"

#include "report/scale.h"
#include "site/wording.h"

constexpr int MOST_RUN_LINES = 11;
constexpr int LARGEST_FUNCTIONS = 5;
constexpr int MOST_FUNCTION_LINES = 8;

static const char *chart_take(Chart *chart, char *text)
{
    const char *copy = chart_text(chart, text);
    g_free(text);
    return copy;
}

static void set_night(Chart *chart, guint row, const Night *night)
{
    chart->rows[row] = (ChartRow){.label = chart_take(chart, g_strndup(night->date, strlen("2026-03-14"))),
                                  .hover = chart_take(chart, word_night(night)),
                                  .link = chart_take(chart, night_path(night, NIGHT_PAGE)),
                                  .x = row};
}

/* Takes the values from the base unit to one that suits them. */
static void finish_chart(Chart *chart, const char *quantity, const char *unit, const char *description)
{
    size_t count = (size_t)chart->row_count * chart->series_count;
    double most = 0;
    for (size_t i = 0; i < count; i++)
        most = fmax(most, chart->values[i]);
    Scale scale = scale_choose(unit, most, most);
    for (size_t i = 0; i < count; i++)
        chart->values[i] *= scale.factor;
    chart->unit = chart_text(chart, scale.unit);
    chart->value_axis =
        chart_take(chart, g_strdup_printf("%s (%s)", scale.is_time ? quantity : "Cost", scale.unit));
    chart->description = chart_text(chart, description);
}

static const char *setting_note(const Trend *trend, guint point)
{
    const NightRun *old = trend->runs[point - 1], *new = trend->runs[point];
    if (*old->machine && *new->machine && old->machine != new->machine)
        return "new machine";
    return *old->compiler && *new->compiler && old->compiler != new->compiler ? "new compiler" : nullptr;
}

static void add_note(Chart *chart, guint row, const char *note)
{
    const char **present = &chart->rows[row].note;
    if (note && !(*present && strstr(*present, note)))
        *present = chart_take(chart, *present ? g_strconcat(*present, ", ", note, nullptr) : g_strdup(note));
}

static char *shift_note(const char *name, const Shift *shift)
{
    if (shift->move.before == 0 || shift->move.after == 0)
        return g_strconcat(name, shift->move.before == 0 ? " new" : " gone", nullptr);
    double percent = 100 * (shift->move.after / shift->move.before - 1);
    GString *text = g_string_new(name);
    value_append(*name ? g_string_append_c(text, ' ') : text, value_of_number(percent),
                 (NumberStyle){.decimals = fabs(percent) < 9.95,
                               .is_signed = true,
                               .suffix = shift->move.is_bound ? " % or more" : " %"});
    return g_string_free(text, false);
}

/* Gives each night with one of the runs a row, and returns their count. Entries of one day that hold
 * different runs, as those of several machines do, share theirs. */
static guint assign_rows(const History *history, const GPtrArray *runs, guint *row_of_night)
{
    guint count = 0, taken = 0;
    const Night *last = nullptr;
    for (guint at = 0; at < history->nights->len; at++) {
        const Night *night = history_night(history, at);
        guint present = 0;
        for (guint i = 0; i < runs->len; i++)
            present |= (night_find_run(night, ((const RunHistory *)runs->pdata[i])->trend->name) != nullptr)
                       << i;
        if (!present)
            continue;
        if (!last || (taken & present) || strncmp(last->date, night->date, strlen("2026-03-14")) != 0) {
            count++;
            taken = 0;
        }
        taken |= present;
        last = night;
        row_of_night[at] = count - 1;
    }
    return count;
}

static void add_run_line(Chart *chart, guint line, const RunHistory *run, const guint *row_of_night)
{
    const Trend *trend = run->trend;
    chart->series[line] =
        (ChartSeries){.label = chart_text(chart, trend->name), .paint = {INK_SERIES, run->position}};
    for (guint point = 0; point < trend->count; point++) {
        guint row = row_of_night[trend->nights[point]];
        chart->values[row * chart->series_count + line] = trend->whole.values[point];
        add_note(chart, row, point ? setting_note(trend, point) : nullptr);
    }
    for (guint i = 0; i < run->changes->len; i++) {
        const LastingChange *change = &g_array_index(run->changes, LastingChange, i);
        g_autofree char *note = change->is_whole ? shift_note(trend->name, &change->whole) : nullptr;
        add_note(chart, row_of_night[trend->nights[change->point]], note);
    }
}

Chart *chart_of_all_runs(const Overview *overview)
{
    const Trend *first = overview_run(overview, 0)->trend;
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    bool is_elapsed = true, is_profiled = true;
    for (guint i = 0; i < overview->runs->len && runs->len < MOST_RUN_LINES; i++) {
        if (overview_run(overview, i)->trend->unit != first->unit)
            continue;
        g_ptr_array_add(runs, overview->runs->pdata[i]);
        is_elapsed &= overview_run(overview, i)->trend->is_elapsed;
        is_profiled &= !overview_run(overview, i)->trend->is_elapsed;
    }
    guint night_count = overview->history->nights->len;
    g_autofree guint *rows = memset(g_new(guint, night_count), 0xff, night_count * sizeof(guint));
    Chart *chart = chart_new(CHART_LINES, assign_rows(overview->history, runs, rows), runs->len);
    for (guint at = 0; at < night_count; at++) {
        if (rows[at] != NONE)
            set_night(chart, rows[at], history_night(overview->history, at));
    }
    for (guint line = 0; line < runs->len; line++)
        add_run_line(chart, line, runs->pdata[line], rows);
    chart->omits_zero = true;
    finish_chart(chart,
                 is_elapsed    ? "Elapsed time"
                 : is_profiled ? "Profiled time"
                               : "Time",
                 first->unit, "Each run's whole time, night by night.");
    return chart;
}

static Chart *chart_of_points(ChartKind kind, const Trend *trend, guint first, guint series_count)
{
    Chart *chart = chart_new(kind, trend->count - first, series_count);
    for (guint point = first; point < trend->count; point++)
        set_night(chart, point - first, trend_night(trend, point));
    return chart;
}

Chart *chart_of_run(const RunHistory *run)
{
    const Trend *trend = run->trend;
    Chart *chart = chart_of_points(CHART_LINES, trend, 0, 2);
    chart->series[0] = (ChartSeries){.label = "each night", .paint = {INK_SERIES, run->position}};
    chart->series[1] = (ChartSeries){.label = "level", .is_guide = true};
    for (guint i = 0, first = 0; i <= run->changes->len; i++) {
        const LastingChange *change =
            i < run->changes->len ? &g_array_index(run->changes, LastingChange, i) : nullptr;
        guint end = change ? change->point : trend->count;
        for (double level = series_median(&trend->whole, first, end); first < end; first++) {
            chart->values[2 * first] = trend->whole.values[first];
            chart->values[2 * first + 1] = level;
        }
        g_autofree char *note = change && change->is_whole ? shift_note("", &change->whole) : nullptr;
        if (change)
            add_note(chart, end, note);
    }
    for (guint point = 0; point < trend->count; point++) {
        add_note(chart, point, point ? setting_note(trend, point) : nullptr);
        add_note(chart, point, trend_night(trend, point)->is_accepted ? "accepted" : nullptr);
    }
    chart->omits_zero = true;
    finish_chart(chart, trend->is_elapsed ? "Elapsed time" : "Profiled time", trend->unit,
                 "The run's whole time, night by night.");
    return chart;
}

static guint first_recent_point(const Trend *trend)
{
    return trend->count - MIN(trend->count, RECENT_NIGHTS);
}

Chart *chart_of_functions(const RunHistory *run)
{
    const Trend *trend = run->trend;
    guint first = first_recent_point(trend);
    g_autoptr(GPtrArray) top = run_history_top_functions(run, LARGEST_FUNCTIONS, MOST_FUNCTION_LINES);
    Chart *chart = chart_of_points(CHART_LINES, trend, first, top->len);
    for (guint line = 0; line < top->len; line++) {
        const Series *series = top->pdata[line];
        chart->series[line] = (ChartSeries){chart_text(chart, run_history_label(run, series)),
                                            chart_text(chart, series->subject->name),
                                            {INK_SERIES, line},
                                            .is_code = true};
        for (guint point = first; point < trend->count; point++)
            chart->values[(point - first) * top->len + line] =
                series->readings[point] ? series->values[point] : ABSENT;
    }
    for (guint i = 0; i < run->changes->len; i++) {
        const LastingChange *change = &g_array_index(run->changes, LastingChange, i);
        const Shift *shift = change->functions->len ? &g_array_index(change->functions, Shift, 0) : nullptr;
        g_autofree char *note = shift ? shift_note(run_history_label(run, shift->series), shift) : nullptr;
        if (change->point >= first)
            add_note(chart, change->point - first, note);
    }
    finish_chart(chart, trend->runs[trend->count - 1]->threads > 1 ? "Time on the busiest thread" : "Time",
                 trend->unit, "The time of the largest functions, night by night.");
    return chart;
}

static int compare_categories(gconstpointer first, gconstpointer second)
{
    const Subject *a = (*(const Series *const *)first)->subject,
                  *b = (*(const Series *const *)second)->subject;
    return (int)(a->category ? a->category : CATEGORY_COUNT) -
           (int)(b->category ? b->category : CATEGORY_COUNT);
}

Chart *chart_of_categories(const RunHistory *run)
{
    const Trend *trend = run->trend;
    guint first = first_recent_point(trend), own_count = 0;
    g_autoptr(GPtrArray) categories = g_ptr_array_new();
    for (guint i = 0; i < trend->series->len; i++) {
        if (trend_series(trend, i)->subject->level == LEVEL_CATEGORY)
            g_ptr_array_add(categories, trend_series(trend, i));
    }
    g_ptr_array_sort(categories, compare_categories);
    Chart *chart = chart_of_points(CHART_THREADS, trend, first, categories->len);
    for (guint i = 0; i < categories->len; i++) {
        const Series *series = categories->pdata[i];
        Category category = series->subject->category;
        chart->series[i] =
            (ChartSeries){.label = chart_text(chart, series->subject->name),
                          .paint = category ? (Paint){INK_APPLICATION + category - CATEGORY_APPLICATION, 0}
                                            : (Paint){INK_SERIES, own_count++}};
        for (guint point = first; point < trend->count; point++)
            chart->values[(point - first) * categories->len + i] =
                series->readings[point] ? series->readings[point]->time : ABSENT;
    }
    finish_chart(chart, "Profiled time", trend->unit, "The run's time by category, night by night.");
    return chart;
}
