/* Tells the parts of one execution from separate executions, and merges them. */
#include "readers/plan/batch.h"

#include "base/error.h"

typedef struct {
    double start, end;
} Span;

struct Group {
    const char *first_path;
    char *run_name;
    Profile *only;   /* a merge would lose the figures that a lone profile stores */
    Builder *merged; /* from the second part on */
    GHashTable *ranks;
    GHashTable *spans; /* Span, by node key */
};

static void group_free(void *data)
{
    Group *group = data;
    g_free(group->run_name);
    profile_free(group->only);
    builder_free(group->merged);
    g_hash_table_unref(group->ranks);
    g_hash_table_unref(group->spans);
    g_free(group);
}

Batch *batch_new(void)
{
    Batch *batch = g_new0(Batch, 1);
    batch->paths = g_ptr_array_new();
    batch->unknown = g_ptr_array_new();
    batch->groups = g_ptr_array_new_with_free_func(group_free);
    batch->alike = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    return batch;
}

void batch_free(Batch *batch)
{
    g_ptr_array_unref(batch->paths);
    g_ptr_array_unref(batch->unknown);
    g_ptr_array_unref(batch->groups);
    g_hash_table_unref(batch->alike);
    g_free(batch);
}

static void *rank_key(const Profile *profile, guint thread)
{
    return GUINT_TO_POINTER((guint)profile_thread(profile, thread)->process);
}

/* nullptr where the profile does not say when and where it ran. */
static void *node_key(const Profile *profile)
{
    if (is_absent(profile->start_time + profile->elapsed) || !profile->node_keys->len)
        return nullptr;
    return GUINT_TO_POINTER(g_array_index(profile->node_keys, guint32, 0));
}

static bool stores_shares(const Profile *profile)
{
    return profile->events->len && profile_event(profile, 0)->stored[MEASURE_COVERAGE].count;
}

/* Ranks of one execution have different numbers, and those on one node run at the same time. */
static bool can_join(const Group *group, const Profile *profile)
{
    if (stores_shares(profile) || (group->only && stores_shares(group->only)))
        return false;
    if (profile->is_process_piece)
        return true;
    for (guint thread = 0; profile->has_ranks && thread < profile->threads->len; thread++) {
        if (g_hash_table_contains(group->ranks, rank_key(profile, thread)))
            return false;
    }
    const Span *span = node_key(profile) ? g_hash_table_lookup(group->spans, node_key(profile)) : nullptr;
    return !span ||
           (profile->start_time <= span->end && profile->start_time + profile->elapsed >= span->start);
}

static void note_ranks_and_span(Group *group, const Profile *profile)
{
    for (guint thread = 0; profile->has_ranks && thread < profile->threads->len; thread++)
        g_hash_table_add(group->ranks, rank_key(profile, thread));
    if (!node_key(profile))
        return;
    Span *span = g_hash_table_lookup(group->spans, node_key(profile));
    if (!span) {
        span = g_new(Span, 1);
        *span = (Span){ABSENT, ABSENT};
        g_hash_table_insert(group->spans, node_key(profile), span);
    }
    *span = (Span){fmin(span->start, profile->start_time),
                   fmax(span->end, profile->start_time + profile->elapsed)};
}

static void join(Group *group, Profile *profile)
{
    note_ranks_and_span(group, profile);
    if (!group->only && !group->merged) {
        group->only = profile;
        return;
    }
    if (!group->merged) {
        group->merged = builder_new();
        builder_merge(group->merged, g_steal_pointer(&group->only));
    }
    builder_merge(group->merged, profile);
}

static Group *find_group(Batch *batch, const char *key, const char *path, const Profile *profile)
{
    GPtrArray *alike = g_hash_table_lookup(batch->alike, key);
    if (!alike) {
        alike = g_ptr_array_new();
        g_hash_table_insert(batch->alike, g_strdup(key), alike);
    }
    for (guint i = 0; i < alike->len; i++) {
        if (batch->is_parts || can_join(alike->pdata[i], profile))
            return alike->pdata[i];
    }
    Group *group = g_new(Group, 1);
    *group = (Group){.first_path = path,
                     .run_name = g_strdup(profile->run_name),
                     .ranks = g_hash_table_new(nullptr, nullptr),
                     .spans = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free)};
    g_ptr_array_add(alike, group);
    g_ptr_array_add(batch->groups, group);
    return group;
}

/* Profiles of one file never merge: the second of a name joins the second of that name in other files. */
static char *make_key(const Batch *batch, const Profile *profile, bool is_alone, GHashTable *counts)
{
    const char *name = profile->run_name && !(is_alone && batch->is_parts) ? profile->run_name : "";
    const char *execution = profile->execution_key ? profile->execution_key : "";
    char *kind =
        batch->is_parts ? g_strdup(name) : g_strjoin("\t", name, execution, profile->format, nullptr);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, kind));
    char *key = g_strdup_printf("%s\t%u", kind, count);
    g_hash_table_replace(counts, kind, GUINT_TO_POINTER(count + 1));
    return key;
}

static bool check_part(const Group *group, const char *path, const Profile *profile, GError **error)
{
    const Profile *whole = group->merged ? builder_profile(group->merged) : group->only;
    if (!whole || !whole->events->len || !profile->events->len)
        return true;
    for (guint event = 0; event < profile->events->len; event++) {
        if (profile_find_event(whole, profile_event(profile, event)->kind.name) != NONE)
            return true;
    }
    return fail_at_line(
        error, path, 0,
        "it measures %s and %s measures %s, so they are no parts of one execution; give each a "
        "name of its own",
        profile_event(profile, 0)->kind.name, group->first_path, profile_event(whole, 0)->kind.name);
}

bool batch_add(Batch *batch, const char *path, GPtrArray *profiles, GError **error)
{
    g_autoptr(GPtrArray) owned = profiles;
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (guint i = 0; i < owned->len; i++) {
        g_autofree char *key = make_key(batch, owned->pdata[i], owned->len == 1, counts);
        Group *group = find_group(batch, key, path, owned->pdata[i]);
        if (!check_part(group, path, owned->pdata[i], error))
            return false;
        join(group, g_steal_pointer(&owned->pdata[i]));
    }
    return true;
}

static char *without_digits(const char *path)
{
    GString *shape = g_string_new(nullptr);
    for (; *path; path++) {
        if (!g_ascii_isdigit(*path))
            g_string_append_c(shape, *path);
    }
    return g_string_free(shape, false);
}

/* Text and output files are as likely to be logs. */
static bool is_named_alike(const char *path, const char *profile_path)
{
    g_autofree char *shape = without_digits(path);
    g_autofree char *profile_shape = without_digits(profile_path);
    const char *extension = strrchr(profile_shape, '.');
    return g_str_equal(shape, profile_shape) ||
           (extension && extension[1] && g_str_has_suffix(shape, extension) &&
            !g_str_equal(extension, ".txt") && !g_str_equal(extension, ".out"));
}

/* A log beside the profiles is passed over. A file that is named like them is a damaged one. */
static bool check_unknown_files(const Batch *batch, GError **error)
{
    const Group *first = batch->groups->len ? batch->groups->pdata[0] : nullptr;
    for (guint i = 0; i < batch->unknown->len; i++) {
        const char *path = batch->unknown->pdata[i];
        if (first ? is_named_alike(path, first->first_path)
                  : g_str_has_suffix(path, ".psheet") || g_str_has_suffix(path, ".data"))
            return fail_at_line(
                error, path, 0,
                "it is named like a profile, but is empty or none; record it again, or move it away");
    }
    return true;
}

static Profile *finish_group(Group *group)
{
    if (!group->merged)
        return g_steal_pointer(&group->only);
    const Profile *whole = builder_profile(group->merged);
    if (whole->has_ranks && whole->part_count < whole->stated_ranks &&
        g_hash_table_size(group->ranks) < whole->stated_ranks)
        builder_add_notice(group->merged, "Only %u of the %u ranks are among the parts.", whole->part_count,
                           whole->stated_ranks);
    return builder_finish(g_steal_pointer(&group->merged));
}

bool batch_finish(Batch *batch, Study *study, GError **error)
{
    if (!check_unknown_files(batch, error))
        return false;
    for (guint i = 0; i < batch->groups->len; i++) {
        Group *group = batch->groups->pdata[i];
        bool is_whole_batch = group->merged && batch->groups->len == 1;
        Loaded loaded = {.profile = finish_group(group),
                         .label = is_whole_batch ? batch->label : group->first_path,
                         .own_name = study_string(study, group->run_name)};
        g_array_append_val(batch->request->loaded, loaded);
        if (!execution_has_data(loaded.profile))
            return fail_at_line(error, loaded.label, 0,
                                "there are no samples or costs in it; record it again");
    }
    return true;
}
