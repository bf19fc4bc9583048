#include "site/overview.h"

#include "site/wording.h"
#include "symbols/names/short_names.h"

/* Run names that change every night must not make the work grow by the square. */
constexpr int MOST_RUNS = 200;

static void run_history_free(void *data)
{
    RunHistory *run = data;
    g_array_unref(run->changes);
    g_ptr_array_unref(run->labels);
    trend_free(run->trend);
    g_free(run);
}

static void add_run(Overview *overview, const char *name)
{
    g_autoptr(Trend) trend = trend_new(overview->history, name, G_MAXUINT);
    if (!trend->count)
        return;
    g_autofree const char **names = g_new(const char *, trend->series->len + 1);
    for (guint i = 0; i < trend->series->len; i++)
        names[i] = trend_series(trend, i)->subject->name;
    RunHistory *run = g_new(RunHistory, 1);
    *run = (RunHistory){trend, short_function_names(names, trend->series->len), trend_changes(trend),
                        overview->runs->len};
    trend = nullptr;
    g_ptr_array_add(overview->runs, run);
    for (guint i = 0; i < run->changes->len; i++)
        g_array_append_vals(overview->changes,
                            &(ListedChange){run, &g_array_index(run->changes, LastingChange, i)}, 1);
}

static int compare_newest_first(gconstpointer first, gconstpointer second)
{
    const LastingChange *a = ((const ListedChange *)first)->change,
                        *b = ((const ListedChange *)second)->change;
    return (int)b->trend->nights[b->point] - (int)a->trend->nights[a->point];
}

Overview *overview_new(const Archive *archive, SiteStyle style, const GArray *limits)
{
    const History *history = archive->history;
    Overview *overview = g_new(Overview, 1);
    *overview = (Overview){archive,
                           history,
                           history_night(history, history->nights->len - 1),
                           style,
                           g_ptr_array_new_with_free_func(run_history_free),
                           g_array_new(false, false, sizeof(ListedChange)),
                           gate_against_history(history, limits)};
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    for (guint at = history->nights->len; at-- > 0;) {
        const Night *night = history_night(history, at);
        for (guint i = 0; i < night->runs->len && g_hash_table_size(seen) < MOST_RUNS; i++) {
            if (g_hash_table_add(seen, (char *)night_run(night, i)->name))
                add_run(overview, night_run(night, i)->name);
        }
    }
    g_array_sort(overview->changes, compare_newest_first);
    return overview;
}

void overview_free(Overview *overview)
{
    if (!overview)
        return;
    gate_free(overview->gate);
    g_array_unref(overview->changes);
    g_ptr_array_unref(overview->runs);
    g_free(overview);
}

const char *run_history_label(const RunHistory *run, const Series *series)
{
    return run->labels->pdata[series - trend_series(run->trend, 0)];
}

GPtrArray *run_history_top_functions(const RunHistory *run, guint largest, guint most)
{
    GPtrArray *top = g_ptr_array_new();
    for (guint i = 0; i < run->trend->series->len && top->len < largest; i++) {
        if (trend_series(run->trend, i)->subject->level == LEVEL_FUNCTION)
            g_ptr_array_add(top, trend_series(run->trend, i));
    }
    for (guint i = run->changes->len; i-- > 0 && top->len < most;) {
        const GArray *shifts = g_array_index(run->changes, LastingChange, i).functions;
        const Series *series = shifts->len ? g_array_index(shifts, Shift, 0).series : nullptr;
        if (series && !g_ptr_array_find(top, series, nullptr))
            g_ptr_array_add(top, (Series *)series);
    }
    return top;
}

char *night_path(const Night *night, const char *file)
{
    return g_strconcat("nights/", night->key, "/", file, nullptr);
}

char *night_commit_url(const Night *night, SiteStyle style)
{
    if (!style.commit_url || !*night->label)
        return nullptr;
    g_autofree char *label = g_uri_escape_string(night->label, nullptr, false);
    g_auto(GStrv) pieces = g_strsplit(style.commit_url, "{}", -1);
    return g_strjoinv(label, pieces);
}

char *change_headline(const ListedChange *listed)
{
    const Trend *trend = listed->change->trend;
    const Shift *shift = change_main_shift(listed->change);
    g_autofree char *size = word_change(shift->move, trend->unit);
    if (listed->change->is_whole)
        return g_strdup_printf("%s is %s", trend->name, size);
    return g_strdup_printf("%s: %s is %s", trend->name, run_history_label(listed->run, shift->series), size);
}
