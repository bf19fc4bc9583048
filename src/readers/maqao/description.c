/* A run's name, times, machine and compiler. Each version keeps them in other files, under mostly the same
 * keys. The files also hold host names and command lines, so only the keys named here are passed on. */
#include "readers/maqao/experiment.h"
#include "readers/producer.h"

typedef struct {
    MaqaoRun *run;
    GHashTable *values; /* the first of each key */
} Description;

/* Those of the run's own folder, and then of the experiment; in order of trust. */
static const char *const run_files[] = {"expert_run.csv",     "time.lua",       "global_metrics.csv",
                                        "global_metrics.lua", "local_vars.csv", "local_vars.txt",
                                        "config.lua"};
static const char *const experiment_files[] = {"shared/global_metrics.lua", "static_data/local_vars.txt",
                                               "local_vars.txt", "config.lua"};

static const struct {
    const char *fact, *key;
} facts[] = {
    {"machine", "cpui_model_name"},
    {"architecture", "architecture"},
    {"microarchitecture", "uarchitecture"},
    {"MAQAO version", "maqao_version"},
};

static void keep_value(Description *description, const char *key, const char *value)
{
    if (*value && !g_str_has_prefix(value, "Not ") && !g_hash_table_contains(description->values, key))
        g_hash_table_insert(description->values, g_strdup(key), g_strdup(value));
}

static const char *value_of(const Description *description, const char *key)
{
    return g_hash_table_lookup(description->values, key);
}

static double number_of(const Description *description, const char *key)
{
    const char *text = value_of(description, key);
    double number = 0;
    return text && number_parse(text, &number) && number > 0 ? number : ABSENT;
}

/* Lines of the form `prefix.key = value,`. The metrics' help texts follow under the same keys. */
static bool read_lua(Description *description, const char *path, GError **error)
{
    g_autoptr(Input) input = load_open(description->run->load, path, error);
    for (char *line; input && (line = input_line(input, nullptr)) && !strstr(line, "help = {");) {
        char *value = strchr(g_strchug(line), '=');
        if (!value || g_str_has_prefix(line, "--"))
            continue;
        *value++ = '\0';
        const char *key = strrchr(g_strchomp(line), '.') ? strrchr(line, '.') + 1 : line;
        char *end = *g_strstrip(value) == '"' ? strrchr(++value, '"') : strchr(value, ',');
        if (end)
            *end = '\0';
        keep_value(description, key, value);
    }
    return input && input_check(input, error);
}

/* Either a row for each key, or one row under headings that are the keys. */
static bool read_csv(Description *description, const char *folder, const char *name, GError **error)
{
    g_auto(MaqaoTable) file;
    if (!maqao_table_open(&file, description->run->load, folder, name, error))
        return false;
    /* A fault in free text ends the file early, and only costs some of the description. */
    while (file.rows && delimited_next(file.rows)) {
        const char *const *headings = delimited_headings(file.rows);
        if (g_str_equal(headings[0], "metric"))
            keep_value(description, delimited_cell(file.rows, 0), maqao_cell(file.rows, "value"));
        for (guint32 column = 0; !g_str_equal(headings[0], "metric") && headings[column]; column++)
            keep_value(description, headings[column], delimited_cell(file.rows, column));
    }
    return true;
}

static bool read_files(Description *description, const char *folder, const char *const *names, size_t count,
                       GError **error)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(folder, names[i], nullptr);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        if (g_str_has_suffix(path, ".csv") ? !read_csv(description, folder, names[i], error)
                                           : !read_lua(description, path, error))
            return false;
    }
    return true;
}

static bool read_run_name(Description *description, const char *experiment, const char *number,
                          GError **error)
{
    g_auto(MaqaoTable) file;
    if (!maqao_table_open(&file, description->run->load, experiment, "OTTER/input_manifest.csv", error))
        return false;
    while (file.rows && delimited_next(file.rows)) {
        if (g_str_equal(maqao_cell(file.rows, "run"), number) &&
            g_str_equal(maqao_cell(file.rows, "usage"), "run_name"))
            keep_value(description, "__name", maqao_cell(file.rows, "path"));
    }
    return true;
}

/* The text reads "+ MODULE: PRODUCER + MODULE: PRODUCER", or has an escaped line end after each. */
static void add_compiler(Builder *builder, const char *text)
{
    Profile *profile = builder_profile(builder);
    g_auto(GStrv) entries = g_strsplit(text, *text == '+' ? " + " : "\\n", -1);
    g_autofree const char **producers = g_new0(const char *, profile->modules->len);
    for (char **entry = entries; *entry; entry++) {
        char *name = *entry + strspn(*entry, "+ "), *producer = strstr(name, ": ");
        if (!producer || !*g_strstrip(producer + 2) || g_str_equal(producer + 2, "N/A"))
            continue;
        *producer = '\0';
        for (guint32 module = 0; module < profile->modules->len; module++) {
            if (g_str_equal(profile_module(profile, module)->name, name))
                producers[module] = builder_text(builder, producer + 2);
        }
    }
    for (guint32 at = 0; at < profile->functions->len; at++) {
        Function *function = profile_function(profile, at);
        function->producer = function->file ? producers[function->module] : nullptr;
    }
    for (guint32 module = 0; module < profile->modules->len; module++) {
        if (producers[module] && profile_module(profile, module)->is_main)
            producer_add_facts(builder, producers[module]);
    }
}

static guint32 count_of(const Description *description, const char *key)
{
    double count = number_of(description, key);
    return count < G_MAXINT ? (guint32)count : 0;
}

static void apply_description(const Description *description)
{
    Builder *builder = description->run->builder;
    Profile *profile = builder_profile(builder);
    const char *name = value_of(description, "__name");
    profile->run_name = builder_text(builder, name ? name : value_of(description, "base_run_name"));
    double elapsed = number_of(description, "time");
    profile->elapsed = is_absent(elapsed) ? number_of(description, "application_time") : elapsed;
    profile->stated_threads = count_of(description, "nb_threads");
    profile->stated_ranks =
        MAX(count_of(description, "number_processes"), count_of(description, "nb_processes"));
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        builder_add_fact(builder, facts[i].fact, value_of(description, facts[i].key));
    /* After the release come the kernel's build number and date. */
    const char *system = value_of(description, "os_version");
    g_autofree char *release = system ? g_strchomp(g_strndup(system, strcspn(system, "#"))) : nullptr;
    builder_add_fact(builder, "system", release);
    if (value_of(description, "compilation_flags"))
        add_compiler(builder, value_of(description, "compilation_flags"));
}

bool maqao_describe_run(MaqaoRun *run, const char *experiment, const char *number, GError **error)
{
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Description description = {run, values};
    g_autofree char *own_folder = g_strdup_printf("%s/shared/run_%s", experiment, number);
    if (!read_run_name(&description, experiment, number, error) ||
        !read_files(&description, own_folder, run_files, G_N_ELEMENTS(run_files), error))
        return false;
    /* Old versions keep the first run's times and counts for the experiment as a whole. */
    if (g_str_equal(number, "0") &&
        !read_files(&description, experiment, experiment_files, G_N_ELEMENTS(experiment_files), error))
        return false;
    apply_description(&description);
    return true;
}
