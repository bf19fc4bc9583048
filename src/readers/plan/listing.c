/* Finds the files that an entry names. */
#include "base/error.h"
#include "base/files.h"
#include "readers/plan/batch.h"
#include "readers/plan/run_names.h"
#include "readers/registry.h"

#include <glob.h>
#include <sys/stat.h>

constexpr int DEEPEST_FOLDER = 4;

typedef struct {
    GPtrArray *batches;
    Study *study;
    Request *request;
    const Entry *entry;
} Listing;

static Batch *add_batch(const Listing *listing, const char *label, const char *folder)
{
    Batch *batch = batch_new();
    batch->request = listing->request;
    batch->entry = listing->entry;
    batch->label = study_string(listing->study, label);
    batch->folder = study_string(listing->study, folder);
    batch->is_parts = listing->entry->kind == ENTRY_PARTS;
    g_ptr_array_add(listing->batches, batch);
    return batch;
}

static bool is_plain_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR) && !registry_find_for_folder(path);
}

static GPtrArray *list_paths(const char *folder, GError **error)
{
    GPtrArray *paths = folder_list(folder, error);
    for (guint i = 0; paths && i < paths->len; i++) {
        g_autofree char *name = paths->pdata[i];
        paths->pdata[i] = g_build_filename(folder, name, nullptr);
    }
    return paths;
}

/* With --separate-threads, callgrind leaves an empty NAME beside NAME-01, NAME-02 and so on. */
static bool is_placeholder(const char *path, const struct stat *status)
{
    if (status->st_size)
        return false;
    g_autofree char *first_thread = g_strconcat(path, "-01", nullptr);
    return g_file_test(first_thread, G_FILE_TEST_IS_REGULAR);
}

static bool is_worth_reading(const char *path)
{
    struct stat status;
    /* A dangling link gets its message when it is opened. A pipe would wait for ever. */
    return stat(path, &status) != 0 || S_ISDIR(status.st_mode) ||
           (S_ISREG(status.st_mode) && !is_placeholder(path, &status));
}

/* Files share a batch. Each folder is an execution of its own, unless the user says that all are parts. */
static bool add_members(const Listing *listing, Batch *batch, const GPtrArray *paths, int depth,
                        GError **error)
{
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (!is_worth_reading(path))
            continue;
        bool is_apart = !batch->is_parts && (g_file_test(path, G_FILE_TEST_IS_DIR) || is_repeat_path(path));
        Batch *own = is_apart ? add_batch(listing, path, batch->folder) : batch;
        if (!is_plain_folder(path)) {
            g_ptr_array_add(own->paths, (char *)study_string(listing->study, path));
            continue;
        }
        if (depth == DEEPEST_FOLDER)
            return fail_at_line(error, path, 0,
                                "folders are searched %d deep at most; name the profiles' own folder",
                                DEEPEST_FOLDER);
        g_autoptr(GPtrArray) members = list_paths(path, error);
        if (!members || !add_members(listing, own, members, depth + 1, error))
            return false;
    }
    return true;
}

static bool add_path(const Listing *listing, const char *path, GError **error)
{
    bool is_folder = is_plain_folder(path);
    Batch *batch = add_batch(listing, path, is_folder ? path : nullptr);
    if (!is_folder) {
        g_ptr_array_add(batch->paths, (char *)study_string(listing->study, path));
        return true;
    }
    g_autoptr(GPtrArray) members = list_paths(path, error);
    return members && add_members(listing, batch, members, 0, error);
}

static GPtrArray *expand_pattern(const Entry *entry)
{
    g_autoptr(GString) folder = g_string_new(nullptr);
    for (const char *at = entry->folder; at && *at; at++)
        g_string_append_printf(folder, "%s%c", strchr("*?[]{}\\", *at) ? "\\" : "", *at);
    g_autofree char *pattern = plan_resolve_path(entry->folder ? folder->str : nullptr, entry->pattern);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    glob_t matches = {};
    glob(pattern, GLOB_NOSORT | GLOB_BRACE, nullptr, &matches);
    for (size_t i = 0; i < matches.gl_pathc; i++)
        g_ptr_array_add(paths, g_strdup(matches.gl_pathv[i]));
    globfree(&matches);
    sort_naturally(paths);
    return paths;
}

bool batches_list(GPtrArray *batches, Study *study, Request *request, const Entry *entry, GError **error)
{
    Listing listing = {batches, study, request, entry};
    g_autofree char *path = plan_resolve_path(entry->folder, entry->pattern);
    bool is_literal = !strpbrk(entry->pattern, "*?[{") || g_file_test(path, G_FILE_TEST_EXISTS);
    if (is_literal && (entry->kind != ENTRY_REPEATS || !is_plain_folder(path)))
        return add_path(&listing, path, error);
    g_autoptr(GPtrArray) matches = is_literal ? list_paths(path, error) : expand_pattern(entry);
    if (!matches)
        return false;
    if (!matches->len)
        return fail(error, "%sno file matches '%s'; check the path", entry->origin, path);
    if (entry->kind != ENTRY_REPEATS)
        return add_members(&listing, add_batch(&listing, path, entry->kind == ENTRY_PATH ? path : nullptr),
                           matches, 0, error);
    for (guint i = 0; i < matches->len; i++) {
        if (is_worth_reading(matches->pdata[i]) && !add_path(&listing, matches->pdata[i], error))
            return false;
    }
    return true;
}
