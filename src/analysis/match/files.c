/* Labels source files. Builds lie in different folders, so a file is known by its base name, with as many
 * folders as it takes to tell it from the other files of any one profile. */
#include "analysis/match/private.h"

/* Where the part of the path before `part` begins, or nullptr if no named one is left. */
static const char *previous_part(const char *path, const char *part)
{
    if (part - path < 2)
        return nullptr;
    const char *start = part - 1;
    while (start > path && start[-1] != '/' && start[-1] != '\\')
        start--;
    return start + strspn(start, ".~") < part - 1 ? start : nullptr;
}

static const char *base_name(const char *path)
{
    const char *start = path + strlen(path);
    while (start > path && start[-1] != '/' && start[-1] != '\\')
        start--;
    return *start ? start : path;
}

/* Adds each ending of a path that two of the profile's files reach through different folders. */
static void find_clashes(const Column *column, GHashTable *clashes)
{
    constexpr int MOST_FOLDERS = 16;
    g_autoptr(GHashTable) longer_endings = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter files;
    g_hash_table_iter_init(&files, column->file_labels);
    for (gpointer path = nullptr; g_hash_table_iter_next(&files, &path, nullptr);) {
        const char *ending = base_name(path), *longer = nullptr;
        for (int i = 0; i < MOST_FOLDERS && (longer = previous_part(path, ending)); i++, ending = longer) {
            const char *other = g_hash_table_lookup(longer_endings, ending);
            if (!other)
                g_hash_table_insert(longer_endings, (char *)ending, (char *)longer);
            else if (!g_str_equal(other, longer))
                g_hash_table_add(clashes, (char *)ending);
        }
    }
}

static void label_files(Matching *matching, Column *column, GHashTable *clashes)
{
    GHashTableIter files;
    g_hash_table_iter_init(&files, column->file_labels);
    for (gpointer path = nullptr; g_hash_table_iter_next(&files, &path, nullptr);) {
        const char *ending = base_name(path);
        while (g_hash_table_contains(clashes, ending) && previous_part(path, ending))
            ending = previous_part(path, ending);
        char *label = (char *)text_pool_add(&matching->texts, ending);
        g_hash_table_iter_replace(&files, label);
        g_hash_table_add(column->label_set, label);
    }
}

void match_files(Matching *matching)
{
    g_autoptr(GHashTable) clashes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < matching->column_count; i++) {
        Column *column = &matching->columns[i];
        column->file_labels = g_hash_table_new(nullptr, nullptr);
        column->label_set = g_hash_table_new(nullptr, nullptr);
        for (guint function = 0; function < column->profile->functions->len; function++) {
            const char *file = profile_function(column->profile, function)->file;
            if (file)
                g_hash_table_insert(column->file_labels, (char *)file, nullptr);
        }
        find_clashes(column, clashes);
    }
    for (guint i = 0; i < matching->column_count; i++)
        label_files(matching, &matching->columns[i], clashes);
}
