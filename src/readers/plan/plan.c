#include "readers/plan/plan.h"

#include "base/error.h"
#include "readers/plan/batch.h"
#include "readers/plan/run_names.h"
#include "readers/plan/runs.h"

static void loaded_clear(void *loaded)
{
    profile_free(((Loaded *)loaded)->profile);
}

static GArray *loaded_array_new(void)
{
    GArray *array = g_array_new(false, false, sizeof(Loaded));
    g_array_set_clear_func(array, loaded_clear);
    return array;
}

static void request_free(void *data)
{
    Request *request = data;
    g_array_unref(request->entries);
    g_array_unref(request->facts);
    g_array_unref(request->loaded);
    g_free(request);
}

Plan *plan_new(Study *study)
{
    Plan *plan = g_new(Plan, 1);
    *plan = (Plan){study, g_ptr_array_new_with_free_func(request_free), g_ptr_array_new(), nullptr};
    return plan;
}

void plan_free(Plan *plan)
{
    g_ptr_array_unref(plan->requests);
    g_ptr_array_unref(plan->symbol_paths);
    input_free(plan->opened);
    g_free(plan);
}

Request *plan_add_request(Plan *plan)
{
    Request *request = g_new0(Request, 1);
    request->entries = g_array_new(false, false, sizeof(Entry));
    request->facts = g_array_new(false, false, sizeof(Fact));
    request->loaded = loaded_array_new();
    g_ptr_array_add(plan->requests, request);
    return request;
}

char *plan_resolve_path(const char *folder, const char *path)
{
    if (g_str_has_prefix(path, "~/"))
        return g_build_filename(g_get_home_dir(), path + 2, nullptr);
    return folder && !g_path_is_absolute(path) ? g_build_filename(folder, path, nullptr) : g_strdup(path);
}

/* Both names and paths may hold "=", as in n=4=runs/n=4/perf.data, so the path is the longest that exists. */
static const char *find_path(const char *argument)
{
    for (const char *path = argument;;) {
        g_autofree char *resolved = plan_resolve_path(nullptr, path);
        if (g_file_test(resolved, G_FILE_TEST_EXISTS))
            return path;
        const char *equals = strchr(path, '=');
        if (!equals)
            break;
        path = equals + 1;
    }
    const char *first = strchr(argument, '=');
    return first ? first + 1 : argument;
}

bool plan_add_argument(Plan *plan, const char *argument, GError **error)
{
    const char *path = find_path(argument);
    if (!*path || path == argument + 1)
        return fail(error, "'%s' lacks its %s; write PATH or NAME=PATH", argument, *path ? "name" : "path");
    Request *request = plan_add_request(plan);
    g_autofree char *name = path > argument ? g_strndup(argument, (size_t)(path - argument - 1)) : nullptr;
    request->name = study_text(plan->study, name);
    Entry entry = {ENTRY_PATH, nullptr, study_string(plan->study, path), ABSENT, ""};
    g_array_append_val(request->entries, entry);
    return true;
}

/* Runs that select from one file share one reading of it. */
static Request *find_lender(const Plan *plan, guint position)
{
    const Request *request = plan_request(plan, position);
    Request *lender = nullptr;
    for (guint i = position; request->select && request->entries->len == 1 && i--;) {
        Request *other = plan_request(plan, i);
        const Entry *entry = request_entry(request, 0), *other_entry = request_entry(other, 0);
        if (!other->select || other->entries->len != 1 || other->unit != request->unit ||
            other_entry->pattern != entry->pattern || other_entry->kind != entry->kind)
            continue;
        if (other->select == request->select)
            return nullptr;
        lender = other;
    }
    return lender;
}

/* Repeats are named after what they have in common: their pattern, or the folder that `record` made. */
static const char *common_label(Study *study, const Batch *batch, const char *label)
{
    const Entry *first = request_entry(batch->request, 0);
    if (first->kind != ENTRY_PATH || batch->request->entries->len > 1) {
        g_autofree char *stem = plan_resolve_path(first->folder, first->pattern);
        size_t length = strcspn(stem, "*?[{");
        while (length > 1 && strchr("-_.", stem[length - 1]))
            length--;
        stem[length] = '\0';
        return study_string(study, *stem ? stem : ".");
    }
    g_autofree char *folder = g_path_get_dirname(label);
    if (!is_repeat_path(label))
        return label;
    return batch->folder ? study_string(study, folder) : label;
}

/* The report says what the files of a plain folder were taken for. */
static void note_folder(Study *study, const Batch *batch, guint first, guint unknown_count)
{
    const Request *request = batch->request;
    guint executions = request->loaded->len - first, parts = 0;
    bool are_repeats = true;
    for (guint at = first; at < request->loaded->len; at++) {
        const Loaded *loaded = request_loaded(request, at), *other = request_loaded(request, first);
        parts += loaded->profile->part_count;
        are_repeats &=
            loaded->own_name == other->own_name && (request->name || loaded->label == other->label);
    }
    g_autofree char *name = g_path_get_basename(batch->folder);
    if (executions == 1 && parts > 1 && !batch->is_parts)
        study_add_notice(study, "The %u profiles in '%s' were taken as the parts (ranks) of one execution.",
                         parts, name);
    if (executions > 1)
        study_add_notice(study, "The profiles in '%s' were taken as %u separate executions, %s.", name,
                         executions, are_repeats ? "which repeat one run" : "and not as the ranks of one");
    if (unknown_count)
        study_add_notice(study, "In '%s', %u %s passed over.", name, unknown_count,
                         unknown_count == 1 ? "file that is no profile was"
                                            : "files that are no profiles were");
}

/* Finishes the batches from `*at` on that come from the same file or folder that the user named. */
static bool finish_batches(Study *study, const GPtrArray *batches, guint *at, GError **error)
{
    const Batch *head = batches->pdata[*at];
    Request *request = head->request;
    guint first = request->loaded->len, unknown_count = 0;
    for (; *at < batches->len; ++*at) {
        Batch *batch = batches->pdata[*at];
        if (batch != head && (!head->folder || batch->folder != head->folder || batch->entry != head->entry))
            break;
        if (!batch_finish(batch, study, error))
            return false;
        unknown_count += batch->unknown->len;
    }
    if (first == request->loaded->len)
        return fail(error, "%s%s: there is no profile here that profsheet knows; name a file to learn why",
                    head->entry->origin, head->label);
    for (guint i = first; i < request->loaded->len; i++) {
        Loaded *loaded = request_loaded(request, i);
        loaded->label = common_label(study, head, loaded->label);
        loaded->entry = (guint)(head->entry - request_entry(request, 0));
    }
    if (head->folder)
        note_folder(study, head, first, unknown_count);
    return true;
}

static bool select_runs(Request *request, GArray *offered, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < offered->len; i++) {
        Loaded *loaded = &g_array_index(offered, Loaded, i);
        if (loaded->own_name == request->select) {
            g_array_append_val(request->loaded, *loaded);
            loaded->profile = nullptr;
        } else if (loaded->own_name && !g_ptr_array_find(names, loaded->own_name, nullptr)) {
            g_ptr_array_add(names, (char *)loaded->own_name);
        }
    }
    if (request->loaded->len)
        return true;
    g_ptr_array_add(names, nullptr);
    g_autofree char *choices = describe_choices(request->select, (const char *const *)names->pdata);
    const Entry *entry = request_entry(request, 0);
    return fail(error, "%s%s has no run '%s' to select; %s", entry->origin, entry->pattern, request->select,
                choices);
}

static bool apply_selections(const Plan *plan, GError **error)
{
    g_autoptr(GHashTable) offers =
        g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < plan->requests->len; i++) {
        Request *request = plan_request(plan, i), *lender = find_lender(plan, i);
        if (!request->select)
            continue;
        g_hash_table_insert(offers, request, request->loaded);
        request->loaded = loaded_array_new();
        if (!select_runs(request, g_hash_table_lookup(offers, lender ? lender : request), error))
            return false;
    }
    return true;
}

static bool apply_walls(const Request *request, GError **error)
{
    for (guint at = 0; at < request->loaded->len; at++) {
        const Loaded *loaded = request_loaded(request, at);
        const Entry *entry = request_entry(request, loaded->entry);
        if (is_absent(entry->wall))
            continue;
        if (at && request_loaded(request, at - 1)->entry == loaded->entry)
            return fail(error,
                        "%swall is the time of one execution, but %s holds several; select one, or give each "
                        "a <repeat> with its own wall",
                        entry->origin, entry->pattern);
        loaded->profile->elapsed = entry->wall;
    }
    return true;
}

static bool list_batches(Plan *plan, GPtrArray *batches, GError **error)
{
    for (guint i = 0; i < plan->requests->len; i++) {
        Request *request = plan_request(plan, i);
        for (guint at = 0; at < request->entries->len && !find_lender(plan, i); at++) {
            guint before = batches->len;
            const Entry *entry = request_entry(request, at);
            if (!batches_list(batches, plan->study, request, entry, error))
                return false;
            if (batches->len == before)
                return fail(error, "%s'%s' matches no profile; check the path", entry->origin,
                            entry->pattern);
        }
    }
    return true;
}

bool plan_load(Plan *plan, const LoadOptions *options, GError **error)
{
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func((GDestroyNotify)batch_free);
    if (!list_batches(plan, batches, error))
        return false;
    /* Matching across runs goes by source position and inlining, and a change is sized in wall time. */
    LoadOptions own = *options;
    if (plan->requests->len > 1 || (!plan_request(plan, 0)->name && ((Batch *)batches->pdata[0])->folder))
        own.needs |= NEED_SOURCE | NEED_WALL | (plan->study->settings.exact_names ? 0 : NEED_LINES);
    if (!batches_read(batches, plan, &own, error))
        return false;
    for (guint at = 0; at < batches->len;) {
        if (!finish_batches(plan->study, batches, &at, error))
            return false;
    }
    if (!apply_selections(plan, error))
        return false;
    for (guint i = 0; i < plan->requests->len; i++) {
        if (!apply_walls(plan_request(plan, i), error))
            return false;
    }
    plan_make_runs(plan);
    return true;
}

bool execution_has_data(const Profile *profile)
{
    for (guint event = 0; event < profile->events->len; event++) {
        if (event_has_data(profile_event(profile, event)))
            return true;
    }
    return false;
}
