#include "base/files.h"

#include "base/error.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static int compare_naturally(const char *a, const char *b)
{
    return strverscmp(a, b);
}

static int compare_entries(gconstpointer a, gconstpointer b)
{
    return compare_naturally(*(const char *const *)a, *(const char *const *)b);
}

void sort_naturally(GPtrArray *strings)
{
    g_ptr_array_sort(strings, compare_entries);
}

GPtrArray *folder_list(const char *path, GError **error)
{
    DIR *folder = opendir(path);
    if (!folder) {
        fail_with_errno(error, path, "list");
        return nullptr;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] != '.')
            g_ptr_array_add(names, g_strdup(entry->d_name));
    }
    closedir(folder);
    sort_naturally(names);
    return names;
}

bool folder_make(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 || fail_with_errno(error, path, "make the folder");
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool write_in_place(const char *path, const void *data, size_t size, GError **error)
{
    FILE *file = fopen(path, "we");
    if (!file)
        return fail_with_errno(error, path, "write");
    bool written = fwrite(data, 1, size, file) == size;
    return (fclose(file) == 0 && written) || fail_with_errno(error, path, "write");
}

bool file_replace(const char *path, const void *data, size_t size, GError **error)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return write_in_place(path, data, size, error);
    g_autofree char *folder = g_path_get_dirname(path);
    if (!folder_make(folder, error))
        return false;
    /* Renaming onto a link would replace the link, and leave the file that it names stale. */
    g_autofree char *target = exists ? realpath(path, nullptr) : nullptr;
    g_autoptr(GError) cause = nullptr;
    if (g_file_set_contents(target ? target : path, data, (gssize)size, &cause))
        return true;
    const char *reason = strrchr(cause->message, ':');
    return fail(error, "%s: cannot write:%s", path, reason ? reason + 1 : cause->message);
}
