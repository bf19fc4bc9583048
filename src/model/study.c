#include "model/study.h"

#include "base/error.h"
#include "base/files.h"
#include "model/scrub.h"

static void run_free(void *data)
{
    Run *run = data;
    g_ptr_array_unref(run->repeats);
    g_array_unref(run->facts);
    g_free(run);
}

static void rule_clear(void *rule)
{
    g_array_unref(((Rule *)rule)->selectors);
}

static void figure_clear(void *figure)
{
    g_array_unref(((FigureSpec *)figure)->runs);
    g_array_unref(((FigureSpec *)figure)->items);
}

static GArray *array_new(guint element_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(false, true, element_size);
    g_array_set_clear_func(array, clear);
    return array;
}

Study *study_new(void)
{
    Study *study = g_new(Study, 1);
    *study = (Study){
        .settings = SETTINGS_INIT,
        .runs = g_ptr_array_new_with_free_func(run_free),
        .regions = array_new(sizeof(Rule), rule_clear),
        .categories = array_new(sizeof(Rule), rule_clear),
        .sames = array_new(sizeof(Rule), rule_clear),
        .limits = array_new(sizeof(Limit), nullptr),
        .flop_terms = array_new(sizeof(FlopTerm), nullptr),
        .figures = array_new(sizeof(FigureSpec), figure_clear),
        .paragraphs = array_new(sizeof(Paragraph), nullptr),
        .notices = g_ptr_array_new(),
        .input_paths = g_ptr_array_new(),
        .strings = g_string_chunk_new(1024),
    };
    return study;
}

void study_free(Study *study)
{
    if (!study)
        return;
    GArray *arrays[] = {study->regions,    study->categories, study->sames,     study->limits,
                        study->flop_terms, study->figures,    study->paragraphs};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_ptr_array_unref(study->runs);
    g_ptr_array_unref(study->notices);
    g_ptr_array_unref(study->input_paths);
    g_string_chunk_free(study->strings);
    g_free(study);
}

const char *study_string(Study *study, const char *text)
{
    return text ? g_string_chunk_insert_const(study->strings, text) : nullptr;
}

const char *study_text(Study *study, const char *text)
{
    g_autofree char *scrubbed = text ? scrub_text(text) : nullptr;
    return study_string(study, scrubbed ? scrubbed : text);
}

guint32 study_find_run(const Study *study, const char *name)
{
    for (guint32 run = 0; run < study->runs->len; run++) {
        if (g_str_equal(study_run(study, run)->name, name))
            return run;
    }
    return NONE;
}

Run *study_add_repeat(Study *study, const char *name, Profile *profile)
{
    name = study_text(study, name);
    guint32 position = study_find_run(study, name);
    if (position == NONE) {
        Run *run = g_new0(Run, 1);
        run->name = name;
        run->repeats = g_ptr_array_new_with_free_func((GDestroyNotify)profile_free);
        run->facts = array_new(sizeof(Fact), nullptr);
        position = study->runs->len;
        g_ptr_array_add(study->runs, run);
    }
    g_ptr_array_add(study_run(study, position)->repeats, profile);
    return study_run(study, position);
}

Rule *study_add_rule(Study *study, GArray *rules, const char *name)
{
    Rule rule = {study_text(study, name), array_new(sizeof(Selector), nullptr)};
    g_array_append_val(rules, rule);
    return &g_array_index(rules, Rule, rules->len - 1);
}

FigureSpec *study_add_figure(Study *study)
{
    FigureSpec figure = {
        .runs = array_new(sizeof(Pick), nullptr), .items = array_new(sizeof(Pick), nullptr), .top = -1};
    g_array_append_val(study->figures, figure);
    return &g_array_index(study->figures, FigureSpec, study->figures->len - 1);
}

void study_add_notice(Study *study, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    const char *notice = study_text(study, text);
    if (!g_ptr_array_find(study->notices, notice, nullptr))
        g_ptr_array_add(study->notices, (char *)notice);
}

bool study_check_output(const Study *study, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    for (guint i = 0; i < study->input_paths->len; i++) {
        if (file_is_same(path, study->input_paths->pdata[i]))
            return fail_at_line(error, path, 0,
                                "this is an input, and would be overwritten; choose another -o");
    }
    return true;
}
