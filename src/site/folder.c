#include "site/folder.h"

#include "base/error.h"
#include "base/files.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

struct SiteFolder {
    char *path, *staging;
    int lock;
    GPtrArray *targets; /* of the staged files, which are named by their position here */
};

static char *staged_path(const SiteFolder *folder, guint position)
{
    return g_strdup_printf("%s/%u", folder->staging, position);
}

static void drop_staged(const SiteFolder *folder)
{
    g_autoptr(GPtrArray) names = folder_list(folder->staging, nullptr);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder->staging, names->pdata[i], nullptr);
        unlink(path);
    }
}

SiteFolder *site_folder_open(const char *path, GError **error)
{
    g_autofree char *staging = g_build_filename(path, WORK_FOLDER, "staging", nullptr);
    g_autofree char *lock_path = g_build_filename(path, WORK_FOLDER, "lock", nullptr);
    if (!folder_make(path, error) || !folder_make(staging, error))
        return nullptr;
    /* This kind of lock works over NFS, and ends with the process, however that ends. */
    int lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0 || TEMP_FAILURE_RETRY(lockf(lock, F_LOCK, 0)) != 0) {
        fail_with_errno(error, lock_path, "lock the site");
        if (lock >= 0)
            close(lock);
        return nullptr;
    }
    SiteFolder *folder = g_new(SiteFolder, 1);
    *folder =
        (SiteFolder){g_strdup(path), g_steal_pointer(&staging), lock, g_ptr_array_new_with_free_func(g_free)};
    drop_staged(folder);
    return folder;
}

void site_folder_close(SiteFolder *folder)
{
    if (!folder)
        return;
    drop_staged(folder);
    close(folder->lock);
    g_ptr_array_unref(folder->targets);
    g_free(folder->staging);
    g_free(folder->path);
    g_free(folder);
}

const char *site_folder_path(const SiteFolder *folder)
{
    return folder->path;
}

GBytes *site_file_read(const char *site, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(site, name, nullptr);
    char *data = nullptr;
    size_t size = 0;
    return g_file_get_contents(path, &data, &size, error) ? g_bytes_new_take(data, size) : nullptr;
}

bool site_file_exists(const char *site, const char *name)
{
    g_autofree char *path = g_build_filename(site, name, nullptr);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool stage(SiteFolder *folder, const char *name, GBytes *content, bool is_kept, GError **error)
{
    g_autoptr(GBytes) present = site_file_read(folder->path, name, nullptr);
    if (present && g_bytes_equal(present, content))
        return true;
    g_autofree char *target = g_build_filename(folder->path, name, nullptr);
    g_autofree char *parent = g_path_get_dirname(target);
    g_autofree char *path = staged_path(folder, folder->targets->len);
    if (!folder_make(parent, error))
        return false;
    FILE *file = fopen(path, "we");
    if (!file)
        return fail_with_errno(error, target, "write");
    size_t size = 0;
    const void *data = g_bytes_get_data(content, &size);
    bool is_written = (!size || fwrite(data, 1, size, file) == size) && fflush(file) == 0 &&
                      (!is_kept || fsync(fileno(file)) == 0);
    if (fclose(file) != 0 || !is_written)
        return fail_with_errno(error, target, "write");
    g_ptr_array_add(folder->targets, g_steal_pointer(&target));
    return true;
}

bool site_folder_stage(SiteFolder *folder, const char *name, GBytes *content, GError **error)
{
    return stage(folder, name, content, false, error);
}

bool site_folder_commit(SiteFolder *folder, GError **error)
{
    for (guint i = 0; i < folder->targets->len; i++) {
        g_autofree char *path = staged_path(folder, i);
        if (rename(path, folder->targets->pdata[i]) != 0)
            return fail_with_errno(error, folder->targets->pdata[i], "write");
    }
    g_ptr_array_set_size(folder->targets, 0);
    return true;
}

bool site_folder_keep(SiteFolder *folder, const char *name, GBytes *content, GError **error)
{
    if (!stage(folder, name, content, true, error) || !site_folder_commit(folder, error))
        return false;
    /* The new name is safe only once its folder is. Some file systems cannot do this, and need not. */
    g_autofree char *target = g_build_filename(folder->path, name, nullptr);
    g_autofree char *parent = g_path_get_dirname(target);
    int descriptor = open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    return true;
}
