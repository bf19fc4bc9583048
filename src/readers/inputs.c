#include "readers/inputs.h"

#include "base/error.h"
#include "readers/manifest/manifest.h"
#include "snapshot/snapshot.h"

static void override_settings(Study *study, const Settings *given)
{
    Settings *settings = &study->settings;
    settings->title = given->title ? study_text(study, given->title) : settings->title;
    settings->baseline = given->baseline ? study_text(study, given->baseline) : settings->baseline;
    settings->metric = given->metric ? study_text(study, given->metric) : settings->metric;
    settings->template_name =
        given->template_name ? study_string(study, given->template_name) : settings->template_name;
    settings->top = given->top >= 0 ? given->top : settings->top;
    settings->jobs = given->jobs ? given->jobs : settings->jobs;
    settings->scaling = given->scaling ? given->scaling : settings->scaling;
    settings->exact_names |= given->exact_names;
    settings->inlined |= given->inlined;
    settings->quiet |= given->quiet;
}

static bool selects_source(const GArray *rules)
{
    for (guint i = 0; i < rules->len; i++) {
        const GArray *selectors = g_array_index(rules, Rule, i).selectors;
        for (guint at = 0; at < selectors->len; at++) {
            if (g_array_index(selectors, Selector, at).kind == SELECT_SOURCE)
                return true;
        }
    }
    return false;
}

static Needs metric_needs(const char *metric)
{
    if (!metric)
        return 0;
    return g_ascii_strcasecmp(metric, measure_keys[MEASURE_INCLUSIVE]) == 0 ? NEED_STACKS
           : g_ascii_strcasecmp(metric, measure_keys[MEASURE_WALL]) == 0    ? NEED_WALL
                                                                            : 0;
}

static Needs study_needs(const Study *study)
{
    Needs needs = metric_needs(study->settings.metric);
    for (guint i = 0; i < study->figures->len; i++)
        needs |= metric_needs(g_array_index(study->figures, FigureSpec, i).metric);
    if (selects_source(study->regions) || selects_source(study->categories) || selects_source(study->sames))
        needs |= NEED_SOURCE;
    if (study->settings.inlined)
        needs |= NEED_SOURCE | NEED_LINES;
    return needs | (study->flop_terms->len ? NEED_ALL_EVENTS : 0);
}

static bool read_stored_study(Input *input, Study *study, GError **error)
{
    if (!snapshot_read_study(input, study, nullptr, error))
        return false;
    bool has_data = study->runs->len > 0;
    for (guint i = 0; i < study->runs->len; i++) {
        const Run *run = study_run(study, i);
        for (guint repeat = 0; repeat < run->repeats->len; repeat++)
            has_data &= execution_has_data(run_repeat(run, repeat));
    }
    return has_data ||
           fail_at_line(error, input_path(input), 0, "there are no samples or costs in it; record it again");
}

/* A manifest or a snapshot that is the only input stands for the whole study, and replaces its own request.
 */
static bool read_lone_file(Plan *plan, GError **error)
{
    const Request *request = plan_request(plan, 0);
    const char *path = request_entry(request, 0)->pattern;
    bool exists = g_str_equal(path, "-") || g_file_test(path, G_FILE_TEST_EXISTS);
    if (plan->requests->len > 1 || request->name || !exists || g_file_test(path, G_FILE_TEST_IS_DIR))
        return true;
    g_autoptr(Input) input = input_open(path, error);
    if (!input)
        return false;
    size_t size = 0;
    const char *head = input_peek(input, PROBE_SIZE, &size);
    bool is_snapshot = snapshot_probe(head, size);
    if (!is_snapshot && !manifest_probe(input)) {
        plan->opened = g_steal_pointer(&input);
        return true;
    }
    g_ptr_array_add(plan->study->input_paths, (char *)path);
    g_ptr_array_set_size(plan->requests, 0);
    return is_snapshot ? read_stored_study(input, plan->study, error) : manifest_read(input, plan, error);
}

bool inputs_load_plan(Plan *plan, const char *const *arguments, const Settings *settings,
                      const LoadOptions *options, GError **error)
{
    Study *study = plan->study;
    if (!*arguments)
        return fail(error, "no input; give a manifest, or profiles as PATH or NAME=PATH");
    for (; *arguments; arguments++) {
        if (!plan_add_argument(plan, *arguments, error))
            return false;
    }
    for (const char *const *path = options->symbol_paths; path && *path; path++)
        g_ptr_array_add(plan->symbol_paths, (char *)*path);
    if (!read_lone_file(plan, error))
        return false;
    g_ptr_array_add(plan->symbol_paths, nullptr);
    override_settings(study, settings);

    LoadOptions own = *options;
    own.needs |= study_needs(study);
    own.metric = study->settings.metric;
    own.jobs = (guint)study->settings.jobs;
    own.symbol_paths = (const char *const *)plan->symbol_paths->pdata;
    own.progress = study->settings.quiet ? nullptr : options->progress;
    return !plan->requests->len || plan_load(plan, &own, error);
}

Study *inputs_load(const char *const *arguments, const Settings *settings, const LoadOptions *options,
                   GError **error)
{
    g_autoptr(Study) study = study_new();
    g_autoptr(Plan) plan = plan_new(study);
    return inputs_load_plan(plan, arguments, settings, options, error) ? g_steal_pointer(&study) : nullptr;
}
