#include "report/values.h"

#include "analysis/balance.h"
#include "analysis/scaling.h"
#include "base/error.h"

#define FACT_PREFIX "fact:"

/* So many runs fit side by side on a page. */
constexpr int MOST_RUNS_ACROSS = 12;

const char *run_fact(const Analysis *analysis, guint run, const char *key)
{
    const Run *source = study_run(analysis->study, run);
    for (guint i = 0; i < source->facts->len; i++) {
        if (g_str_equal(g_array_index(source->facts, Fact, i).key, key))
            return g_array_index(source->facts, Fact, i).value;
    }
    return profile_fact(run_repeat(source, 0), key);
}

/* "4", or "1 to 64", over the runs; nullptr unless some run has more than one. */
static const char *count_range(View *view, size_t field)
{
    guint32 least = G_MAXUINT32, most = 0;
    for (guint run = 0; run < view->analysis->run_count; run++) {
        guint32 count = G_STRUCT_MEMBER(guint32, &view->analysis->runs[run], field);
        least = count ? MIN(least, count) : least;
        most = MAX(most, count);
    }
    if (most < 2)
        return nullptr;
    const char *last = view_number(view, most, (NumberStyle){});
    return least == most ? last
                         : view_printf(view, "%s to %s", view_number(view, least, (NumberStyle){}), last);
}

static const char *threads(View *view)
{
    return count_range(view, offsetof(RunSummary, working_threads));
}

static const char *ranks(View *view)
{
    return count_range(view, offsetof(RunSummary, ranks));
}

static const char *repeats(View *view)
{
    return count_range(view, offsetof(RunSummary, repeat_count));
}

static const char *runs(View *view)
{
    return view_number(view, view->analysis->run_count, (NumberStyle){});
}

static const char *many_runs(View *view)
{
    return view->analysis->run_count > MOST_RUNS_ACROSS ? runs(view) : nullptr;
}

static const char *functions(View *view)
{
    return view_number(view, analysis_breakdown(view->analysis, LEVEL_FUNCTION)->order_count,
                       (NumberStyle){});
}

static const char *baseline(View *view)
{
    return view->analysis->run_count > 1 ? view_run_label(view, view->analysis->baseline) : nullptr;
}

static const char *program(View *view)
{
    const Profile *profile = view->analysis->executions[0].profile;
    for (guint i = 0; i < profile->modules->len; i++) {
        if (profile_module(profile, i)->is_main && *profile_module(profile, i)->name)
            return profile_module(profile, i)->name;
    }
    return nullptr;
}

static const char *title(View *view)
{
    const Analysis *analysis = view->analysis;
    if (analysis->study->settings.title)
        return analysis->study->settings.title;
    if (analysis->run_count == 1)
        return view_printf(view, "Where the %s goes%s%s", view->time.is_time ? "time" : "cost",
                           program(view) ? " in " : "", program(view) ? program(view) : "");
    if (view_outcome(view)->is_scaling)
        return view_printf(view, "Scaling from %s %s", threads(view),
                           analysis_scaling(view->analysis)->worker_name);
    if (analysis->run_count == 2)
        return view_printf(view, "%s against %s", view_run_label(view, !analysis->baseline), baseline(view));
    return view_printf(view, "%s runs compared", runs(view));
}

static const char *overview(View *view)
{
    guint32 function_count = analysis_breakdown(view->analysis, LEVEL_FUNCTION)->order_count;
    bool has_threads = g_strcmp0(threads(view), ranks(view)) != 0;
    const char *const parts[][3] = {
        {"", baseline(view) ? runs(view) : view_run_label(view, 0), baseline(view) ? " runs" : ""},
        {"", repeats(view), view->analysis->run_count > 1 ? " repeats each" : " repeats"},
        {"", ranks(view), " ranks"},
        {"", has_threads ? threads(view) : nullptr, " working threads"},
        {"", functions(view), function_count > 1 ? " functions" : " function"},
        {"baseline ", baseline(view), ""},
    };
    g_autoptr(GString) text = g_string_new(nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i][1])
            g_string_append_printf(text, "%s%s%s%s", text->len ? " · " : "", parts[i][0], parts[i][1],
                                   parts[i][2]);
    }
    return view_printf(view, "%s", text->str);
}

static const char *headline(View *view, guint run)
{
    double time = view->analysis->runs[run].headline;
    const Scale *scale = view_headline_scale(view);
    return is_absent(time) || !*scale->unit ? nullptr : view_amount(view, scale, time);
}

static const char *baseline_time(View *view)
{
    return headline(view, view->analysis->baseline);
}

static const char *fastest(View *view)
{
    return view_outcome(view)->is_ranked ? view_run_label(view, view_outcome(view)->fastest) : nullptr;
}

static const char *fastest_time(View *view)
{
    return fastest(view) ? headline(view, view_outcome(view)->fastest) : nullptr;
}

static const char *slowest(View *view)
{
    return fastest(view) ? view_run_label(view, view_outcome(view)->slowest) : nullptr;
}

static const char *speedup(View *view)
{
    Analysis *analysis = view->analysis;
    return fastest(view)
               ? view_ratio(view,
                            whole_change(analysis, analysis->baseline, view_outcome(view)->fastest)->speedup)
               : nullptr;
}

static const char *top_function(View *view)
{
    const Breakdown *breakdown = analysis_breakdown(view->analysis, LEVEL_FUNCTION);
    return breakdown->order_count ? view_label(view, LEVEL_FUNCTION, breakdown->order[0]) : nullptr;
}

static const char *event(View *view)
{
    return view->analysis->runs[view->analysis->baseline].event;
}

static const char *profiler(View *view)
{
    return run_repeat(study_run(view->analysis->study, view->analysis->baseline), 0)->format;
}

static const char *scaling(View *view)
{
    const Scaling *series = analysis_scaling(view->analysis);
    return !series ? nullptr : series->is_weak ? "weak" : "strong";
}

static const char *balance(View *view)
{
    double worst = ABSENT;
    for (guint run = 0; run < view->analysis->run_count; run++) {
        const Balance *of_run = analysis_balance(view->analysis, run);
        worst = of_run->threads->len > 1 ? fmin(worst, of_run->load_balance) : worst;
    }
    return is_absent(worst) ? nullptr : view_percent(view, worst);
}

static const char *version(View *)
{
    return PACKAGE_VERSION;
}

static const struct {
    const char *name;
    const char *(*look_up)(View *view);
} values[] = {
    {"title", title},
    {"overview", overview},
    {"program", program},
    {"runs", runs},
    {"many-runs", many_runs},
    {"repeats", repeats},
    {"threads", threads},
    {"ranks", ranks},
    {"functions", functions},
    {"baseline", baseline},
    {"baseline-time", baseline_time},
    {"fastest", fastest},
    {"fastest-time", fastest_time},
    {"slowest", slowest},
    {"speedup", speedup},
    {"top-function", top_function},
    {"event", event},
    {"profiler", profiler},
    {"scaling", scaling},
    {"load-balance", balance},
    {"version", version},
};

bool value_check_name(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(values) + 2] = {[G_N_ELEMENTS(values)] = (FACT_PREFIX "NAME")};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        names[i] = values[i].name;
    if (g_strv_contains(names, name) || g_str_has_prefix(name, FACT_PREFIX))
        return true;
    g_autofree char *advice = describe_choices(name, names);
    return fail(error, "there is no value '%s'; %s", name, advice);
}

const char *value_look_up(View *view, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        if (g_str_equal(name, values[i].name))
            return values[i].look_up(view);
    }
    return run_fact(view->analysis, view->analysis->baseline, name + strlen(FACT_PREFIX));
}
