/* MAQAO ONE View experiment folders, versions 2.12 to 2.21, and the folders that compare them. */
#include "base/error.h"
#include "base/files.h"
#include "readers/maqao/experiment.h"

#define MANIFEST_FILE "OTTER/input_manifest.csv"

static void run_init(MaqaoRun *run, Load *load, const char *lprof_folder)
{
    *run = (MaqaoRun){.load = load,
                      .builder = load_begin_profile(load),
                      .lprof_folder = lprof_folder,
                      .samples = ABSENT,
                      .module_paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                      .functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr)};
    builder_profile(run->builder)->default_event =
        builder_event(run->builder, (EventKind){.name = "time", .unit = "s"});
}

static void run_clear(MaqaoRun *run)
{
    g_hash_table_unref(run->module_paths);
    g_hash_table_unref(run->functions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MaqaoRun, run_clear)

static bool holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, nullptr);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* The K of "lprof_npsu_run_K"; nullptr for a name without one. */
static const char *run_number(const char *name)
{
    const char *run = g_str_has_prefix(name, "lprof_") ? g_strrstr(name, "_run_") : nullptr;
    const char *number = run ? run + strlen("_run_") : g_str_equal(name, "lprof") ? "0" : "";
    return *number && !number[strspn(number, "0123456789")] ? number : nullptr;
}

static GPtrArray *list_lprof_folders(const char *experiment)
{
    g_autofree char *shared = g_build_filename(experiment, "shared", nullptr);
    g_autoptr(GPtrArray) names = folder_list(shared, nullptr);
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *folder = g_build_filename(shared, names->pdata[i], nullptr);
        if (run_number(names->pdata[i]) || holds(folder, FUNCTIONS_FILE))
            g_ptr_array_add(found, g_strdup(names->pdata[i]));
    }
    return found;
}

/* `number` and `name` may be nullptr. */
static bool load_run(Load *load, const char *experiment, const char *lprof_name, const char *number,
                     const char *name, GError **error)
{
    g_autofree char *folder = g_build_filename(experiment, "shared", lprof_name, nullptr);
    g_auto(MaqaoRun) run;
    run_init(&run, load, folder);
    if (!maqao_read_profile(&run, error) || (number && !maqao_describe_run(&run, experiment, number, error)))
        return false;
    if (name && *name)
        builder_profile(run.builder)->run_name = builder_text(run.builder, name);
    return true;
}

/* Equal names would make repeats of different runs, and a lone run is better named after its folder. */
static void settle_names(Load *load)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < load->builders->len; i++) {
        Builder *builder = load->builders->pdata[i];
        const char **name = &builder_profile(builder)->run_name;
        if (load->builders->len == 1) {
            *name = g_strcmp0(*name, "run_0") == 0 ? nullptr : *name;
        } else if (!*name || !g_hash_table_add(taken, (char *)*name)) {
            g_autofree char *numbered = g_strdup_printf("%s_%u", *name ? *name : "run", i);
            *name = builder_text(builder, numbered);
        }
    }
}

/* A comparison holds no profiles, but lists them as EXPERIMENT/shared/LPROF on its author's machine. Only a
 * neighbour of that name is read, so the list cannot lead anywhere else. */
static bool load_compared_run(Load *load, const char *comparison, const Delimited *rows, const char *name,
                              GError **error)
{
    const char *listed = maqao_cell(rows, "path");
    g_autofree char *lprof_name = g_path_get_basename(listed);
    const char *shared = g_strrstr(listed, "/shared/");
    g_autofree char *listed_experiment = g_strndup(listed, shared ? (size_t)(shared - listed) : 0);
    g_autofree char *neighbour = g_path_get_basename(listed_experiment);
    g_autofree char *experiment = g_build_filename(comparison, "..", neighbour, nullptr);
    if (!run_number(lprof_name) || *neighbour == '.' || !holds(experiment, "shared"))
        return delimited_fail(rows, error,
                              "the compared experiment '%s' is not beside this comparison; give the "
                              "experiment folders, or RESULTS/*/functions.html",
                              neighbour);
    return load_run(load, experiment, lprof_name, run_number(lprof_name), name, error);
}

static bool load_comparison(Load *load, const char *path, GError **error)
{
    g_auto(MaqaoTable) file;
    if (!maqao_table_open(&file, load, path, MANIFEST_FILE, error))
        return false;
    g_autoptr(GString) name = g_string_new(nullptr);
    bool is_comparison = false;
    while (file.rows && delimited_next(file.rows)) {
        const char *usage = maqao_cell(file.rows, "usage"), *value = maqao_cell(file.rows, "path");
        is_comparison |= g_str_equal(usage, "report_type") && g_str_equal(value, "comparison");
        if (g_str_equal(usage, "run_name"))
            g_string_assign(name, value);
        if (is_comparison && g_str_equal(usage, "lprof_dir") &&
            !load_compared_run(load, path, file.rows, name->str, error))
            return false;
    }
    if (file.rows && !delimited_check(file.rows, error))
        return false;
    return load->builders->len ||
           fail_at_line(
               error, path, 0,
               "this MAQAO experiment has no shared/lprof* folder; copy it whole, or run MAQAO again");
}

static bool load_experiment(Load *load, const char *path, GError **error)
{
    if (holds(path, FUNCTIONS_FILE)) {
        g_auto(MaqaoRun) run;
        run_init(&run, load, path);
        return maqao_read_profile(&run, error);
    }
    g_autoptr(GPtrArray) folders = list_lprof_folders(path);
    if (!folders->len && !load_comparison(load, path, error))
        return false;
    for (guint i = 0; i < folders->len; i++) {
        const char *lprof_name = folders->pdata[i], *number = run_number(lprof_name);
        number = number || folders->len > 1 ? number : "0";
        if (!load_run(load, path, lprof_name, number, number ? nullptr : lprof_name, error))
            return false;
    }
    settle_names(load);
    return true;
}

static bool probe_experiment(const char *path)
{
    g_autoptr(GPtrArray) folders = list_lprof_folders(path);
    return folders->len || holds(path, FUNCTIONS_FILE) || holds(path, MANIFEST_FILE);
}

static bool load_functions_file(Load *load, Input *input, GError **error)
{
    g_autoptr(Delimited) rows = maqao_open_rows(input, error);
    g_auto(MaqaoRun) run;
    run_init(&run, load, nullptr);
    return rows && maqao_read_functions(&run, rows, error);
}

static bool probe_functions_file(const char *head, size_t)
{
    return g_str_has_prefix(head, "function_id;module;function_name;");
}

const Reader maqao_reader = {.name = "MAQAO",
                             .probe_file = probe_functions_file,
                             .load_file = load_functions_file,
                             .probe_folder = probe_experiment,
                             .load_folder = load_experiment};
