#include "readers/plan/run_names.h"

#include "model/scrub.h"

#include <stdlib.h>
#include <string.h>

/* In the order in which they come off. Others stay, since "gcc-12.2" and "perf.O2" have no extension. */
static const char *const extensions[] = {
    ".gz",   ".zst",   ".psheet", ".data",      ".csv", ".tsv",   ".txt",  ".md",  ".html",  ".json",
    ".cali", ".cubex", ".folded", ".collapsed", ".pb",  ".pprof", ".prof", ".out", ".script"};

bool is_repeat_path(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    if (!g_str_has_prefix(name, "repeat-"))
        return false;
    const char *number = name + strlen("repeat-"), *end = number + strspn(number, "0123456789");
    return end > number && (!*end || (*end == '.' && !strpbrk(end, "0123456789")));
}

static void cut_extensions(char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        size_t length = strlen(name), cut = strlen(extensions[i]);
        if (length > cut && g_ascii_strcasecmp(name + length - cut, extensions[i]) == 0)
            name[length - cut] = '\0';
    }
}

/* The names along the path, last first. */
static GPtrArray *split_path(const char *path, bool keeps_extension)
{
    g_autofree char *last = g_path_get_basename(path);
    g_autofree char *real = !last[strspn(last, ".")] ? realpath(path, nullptr) : nullptr;
    path = real ? real : g_str_equal(path, "-") ? "stdin" : path;
    g_autofree char *scrubbed = scrub_text(path);
    g_auto(GStrv) names = g_strsplit(scrubbed ? scrubbed : path, "/", -1);
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = g_strv_length(names); i--;) {
        if (!parts->len && !keeps_extension)
            cut_extensions(names[i]);
        if (names[i][strspn(names[i], ".")])
            g_ptr_array_add(parts, g_strdup(names[i]));
    }
    if (!parts->len)
        g_ptr_array_add(parts, g_strdup("run"));
    return parts;
}

/* How many last names all paths share; 0 if they are the whole of some path. */
static guint count_shared(const GPtrArray *split)
{
    const GPtrArray *first = split->pdata[0];
    for (guint shared = 0;; shared++) {
        bool differ = false;
        for (guint i = 0; i < split->len; i++) {
            const GPtrArray *parts = split->pdata[i];
            if (shared == parts->len)
                return 0;
            differ |= !g_str_equal(parts->pdata[shared], first->pdata[shared]);
        }
        if (differ)
            return shared;
    }
}

static bool is_same_path(const GPtrArray *a, const GPtrArray *b)
{
    guint same = 0;
    while (same < MIN(a->len, b->len) && g_str_equal(a->pdata[same], b->pdata[same]))
        same++;
    return same == MAX(a->len, b->len);
}

/* Gives the next folder of its path to each name that a different path has too. false if there is none. */
static bool lengthen_equal_names(GPtrArray *names, const GPtrArray *split, guint depth)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) contested = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (guint i = 0; i < names->len; i++) {
        const GPtrArray *owner = g_hash_table_lookup(owners, names->pdata[i]);
        if (owner && !is_same_path(owner, split->pdata[i]))
            g_hash_table_add(contested, g_strdup(names->pdata[i]));
        g_hash_table_insert(owners, names->pdata[i], split->pdata[i]);
    }
    bool has_changed = false;
    for (guint i = 0; i < names->len; i++) {
        const GPtrArray *parts = split->pdata[i];
        if (depth >= parts->len || !g_hash_table_contains(contested, names->pdata[i]))
            continue;
        g_autofree char *name = names->pdata[i];
        names->pdata[i] = g_strconcat(parts->pdata[depth], "/", name, nullptr);
        has_changed = true;
    }
    return has_changed;
}

static GPtrArray *find_names(const GPtrArray *paths, bool keeps_extension)
{
    g_autoptr(GPtrArray) split = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < paths->len; i++)
        g_ptr_array_add(split, split_path(paths->pdata[i], keeps_extension));
    guint depth = paths->len ? count_shared(split) : 0;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < paths->len; i++)
        g_ptr_array_add(names, g_strdup(((GPtrArray *)split->pdata[i])->pdata[depth]));
    while (lengthen_equal_names(names, split, ++depth))
        continue;
    return names;
}

static guint count_different(const GPtrArray *names)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < names->len; i++)
        g_hash_table_add(seen, names->pdata[i]);
    return g_hash_table_size(seen);
}

GPtrArray *shortest_names(const GPtrArray *paths)
{
    g_autoptr(GPtrArray) bare = find_names(paths, false);
    g_autoptr(GPtrArray) whole = find_names(paths, true);
    return count_different(bare) < count_different(whole) ? g_steal_pointer(&whole) : g_steal_pointer(&bare);
}
