#include "doc/template_file.h"

#include "base/data_folder.h"
#include "base/error.h"
#include "base/input.h"

#include <string.h>
#include <sys/stat.h>

constexpr int FILE_LIMIT_MB = 64;

static bool is_plain_name(const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    return *name && !g_path_is_absolute(name) && !strchr(name, ':') &&
           !g_strv_contains((const char *const *)parts, "..");
}

static bool check_file(const char *folder, const char *path, GError **error)
{
    g_autofree char *root = realpath(folder, nullptr);
    g_autofree char *target = realpath(path, nullptr);
    struct stat status;
    if (!root || !target || stat(target, &status) != 0)
        return fail_with_errno(error, path, "read");
    if (!g_str_has_prefix(target, root) || target[strlen(root)] != '/')
        return fail(error, "%s: a link leads outside the template's folder; copy the file into it", path);
    if (!S_ISREG(status.st_mode))
        return fail(error, "%s: this is not a plain file; name a file in the template's folder", path);
    if (status.st_size > (off_t)FILE_LIMIT_MB << 20)
        return fail(error, "%s: a template's file may have at most %d MB", path, FILE_LIMIT_MB);
    return true;
}

char *template_file_find(const char *folder, const char *name, GError **error)
{
    if (!is_plain_name(name)) {
        fail(error, "'%s' is outside the template's folder; copy the file into %s and give its name there",
             name, folder);
        return nullptr;
    }
    g_autofree char *defaults = data_folder_path("templates/default");
    g_autofree char *fonts = data_folder_path("fonts");
    const char *places[] = {folder, defaults, fonts};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(places[i], name, nullptr);
        struct stat status;
        if (lstat(path, &status) == 0)
            return check_file(places[i], path, error) ? g_steal_pointer(&path) : nullptr;
    }
    fail(error, "there is no file '%s' in %s; copy it there, or correct the name", name, folder);
    return nullptr;
}

GBytes *template_file_read(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = template_file_find(folder, name, error);
    char *data;
    size_t size;
    return path && g_file_get_contents(path, &data, &size, error) ? g_bytes_new_take(data, size) : nullptr;
}

xmlDoc *template_file_parse(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = template_file_find(folder, name, error);
    g_autoptr(Input) input = path ? input_open(path, error) : nullptr;
    size_t size;
    const char *text = input ? input_rest(input, &size, error) : nullptr;
    return text ? xml_parse(path, text, size, error) : nullptr;
}
