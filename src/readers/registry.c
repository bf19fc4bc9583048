#include "readers/registry.h"

#include "base/error.h"

extern const Reader psheet_reader;
extern const Reader perf_data_reader;
extern const Reader cubex_reader;
extern const Reader hpctoolkit_reader;
extern const Reader maqao_reader;
extern const Reader tau_reader;
extern const Reader caliper_reader;
extern const Reader callgrind_reader;
extern const Reader gprof_reader;
extern const Reader oneview_reader;
extern const Reader vtune_reader;
extern const Reader foreign_reader;
extern const Reader tidy_csv_reader;
extern const Reader perf_script_reader;
extern const Reader pprof_reader;
extern const Reader folded_reader;

/* The first probe that accepts wins, so formats with a signature come before loose text. */
static const Reader *const readers[] = {
    &psheet_reader,   &perf_data_reader,   &cubex_reader, &hpctoolkit_reader, &maqao_reader, &tau_reader,
    &caliper_reader,  &callgrind_reader,   &gprof_reader, &oneview_reader,    &vtune_reader, &foreign_reader,
    &tidy_csv_reader, &perf_script_reader, &pprof_reader, &folded_reader,
};

Builder *load_begin_profile(Load *load)
{
    Builder *builder = builder_new();
    g_ptr_array_add(load->builders, builder);
    return builder;
}

Input *load_open(Load *load, const char *path, GError **error)
{
    if (load->paths)
        g_ptr_array_add(load->paths, g_strdup(path));
    return input_open(path, error);
}

const Reader *registry_find_for_input(Input *input)
{
    size_t size = 0;
    const char *head = input_peek(input, PROBE_SIZE, &size);
    size = MIN(size, PROBE_SIZE);
    g_autofree char *copy = memcpy(g_malloc(size + 1), head, size);
    copy[size] = '\0';
    for (size_t i = 0; size && i < G_N_ELEMENTS(readers); i++) {
        if (readers[i]->probe_file && readers[i]->probe_file(copy, size))
            return readers[i];
    }
    return nullptr;
}

const Reader *registry_find_for_folder(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        if (readers[i]->probe_folder && readers[i]->probe_folder(path))
            return readers[i];
    }
    return nullptr;
}

/* Takes the load's builders, whether or not the reader succeeded. */
static GPtrArray *finish_load(Load *load, const Reader *reader, bool loaded, const char *path, GError **error)
{
    g_autoptr(GPtrArray) builders = load->builders;
    g_autoptr(GPtrArray) profiles = g_ptr_array_new_with_free_func((GDestroyNotify)profile_free);
    for (guint i = 0; i < builders->len; i++) {
        if (!loaded) {
            builder_free(builders->pdata[i]);
            continue;
        }
        Profile *profile = builder_finish(builders->pdata[i]);
        profile->format = profile->format ? profile->format : reader->name;
        g_ptr_array_add(profiles, profile);
    }
    if (loaded && !profiles->len)
        loaded = fail_at_line(error, path, 0, "this %s input holds no profile", reader->name);
    /* One idle rank is no fault; the caller refuses a whole execution with no data. */
    for (guint i = 0; loaded && profiles->len > 1 && i < profiles->len; i++) {
        const Profile *profile = profiles->pdata[i];
        if (!profile_has_data(profile))
            loaded = fail_at_line(error, path, 0, "run '%s' has no samples or costs; record it again",
                                  profile->run_name ? profile->run_name : "");
    }
    return loaded ? g_steal_pointer(&profiles) : nullptr;
}

GPtrArray *registry_load_input(Input *input, const LoadOptions *options, GPtrArray *paths, GError **error)
{
    const Reader *reader = registry_find_for_input(input);
    if (!input_check(input, error))
        return nullptr;
    if (!reader) {
        size_t size = 0;
        input_peek(input, 1, &size);
        fail_at_line(
            error, input_path(input), 0, "%s",
            size ? "this is no profile that profsheet knows; a CSV needs a heading row with 'function' "
                   "and one of 'time', 'cost' or 'coverage'"
                 : "the file is empty; record the profile again");
        return nullptr;
    }
    Load load = {options, g_ptr_array_new(), paths};
    g_autoptr(GError) cause = nullptr;
    bool loaded = reader->load_file(&load, input, &cause);
    /* A failed read looks like a cut file to the reader, so it is the better cause. */
    if (!input_check(input, error))
        loaded = false;
    else if (!loaded)
        g_propagate_error(error, g_steal_pointer(&cause));
    return finish_load(&load, reader, loaded, input_path(input), error);
}

GPtrArray *registry_load_path(const char *path, const LoadOptions *options, GPtrArray *paths, GError **error)
{
    Load load = {options, nullptr, paths};
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autoptr(Input) input = load_open(&load, path, error);
        return input ? registry_load_input(input, options, paths, error) : nullptr;
    }
    const Reader *reader = registry_find_for_folder(path);
    if (!reader) {
        fail_at_line(error, path, 0, "this folder is no profile that profsheet knows; name the files in it");
        return nullptr;
    }
    load.builders = g_ptr_array_new();
    return finish_load(&load, reader, reader->load_folder(&load, path, error), path, error);
}
