#include "symbols/locate.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define SYSTEM_DEBUG_FOLDER "/usr/lib/debug"

/* The user's folders, perf's cache and the system's debug files. */
static GPtrArray *list_roots(const char *const *folders)
{
    GPtrArray *roots = g_ptr_array_new_with_free_func(g_free);
    for (; folders && *folders; folders++)
        g_ptr_array_add(roots, g_strdup(*folders));
    const char *cache = g_getenv("PERF_BUILDID_DIR");
    g_ptr_array_add(roots, cache ? g_strdup(cache) : g_build_filename(g_get_home_dir(), ".debug", nullptr));
    g_ptr_array_add(roots, g_strdup(SYSTEM_DEBUG_FOLDER));
    return roots;
}

static bool is_build_id(const char *text)
{
    return text && strlen(text) > 2 && !text[strspn(text, "0123456789abcdef")];
}

static char *path_by_build_id(const char *root, const char *build_id, const char *ending)
{
    return g_strdup_printf("%s/.build-id/%.2s/%s%s", root, build_id, build_id + 2, ending);
}

/* Wherever a copy of `path`, or its debug file, may be. The files that hold code come first. */
static GPtrArray *list_candidates(const char *path, const char *build_id, const char *const *folders)
{
    static const char *const endings[] = {"/elf", "/vdso", "", ".debug", "/debug"};
    g_autoptr(GPtrArray) roots = list_roots(folders);
    g_autofree char *name = g_path_get_basename(path);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(path));
    for (guint i = 0; i < roots->len; i++) {
        g_ptr_array_add(paths, g_strdup(roots->pdata[i]));
        g_ptr_array_add(paths, g_build_filename(roots->pdata[i], name, nullptr));
        g_ptr_array_add(paths, g_build_filename(roots->pdata[i], path, nullptr));
    }
    for (size_t ending = 0; is_build_id(build_id) && ending < G_N_ELEMENTS(endings); ending++) {
        for (guint i = 0; i < roots->len; i++)
            g_ptr_array_add(paths, path_by_build_id(roots->pdata[i], build_id, endings[ending]));
    }
    g_ptr_array_add(paths, g_strconcat(path, ".debug", nullptr));
    for (guint i = 0; i < roots->len; i++)
        g_ptr_array_add(paths, g_strdup_printf("%s/%s.debug", (char *)roots->pdata[i], name));
    return paths;
}

static bool has_build_id(Elf *elf, const char *build_id)
{
    g_autofree char *actual = elf_file_build_id(elf);
    return build_id_matches(build_id, actual);
}

/* File systems hand a deleted file's inode to the next, and count how often. 0 where they do not tell. */
static guint32 generation_of(const char *path)
{
    long generation = 0;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    if (ioctl(fd, FS_IOC_GETVERSION, &generation) != 0)
        generation = 0;
    close(fd);
    return (guint32)generation;
}

static bool is_same_unchanged_file(const char *path, const BinaryIdentity *identity)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    /* `cp -p` over a file shows only in its change time, but so does the link that perf's cache makes. */
    struct timespec changed = status.st_nlink == 1 ? status.st_ctim : status.st_mtim;
    if (identity->mapped_before && microseconds_of(changed) > identity->mapped_before)
        return false;
    if (!identity->inode)
        return identity->is_from_this_system && identity->mapped_before && g_str_equal(path, identity->path);
    if (status.st_ino != identity->inode)
        return false;
    guint32 generation = identity->generation ? generation_of(path) : 0;
    return generation ? generation == (guint32)identity->generation : g_str_equal(path, identity->path);
}

Elf *locate_binary(const BinaryIdentity *identity, const char *const *folders)
{
    g_autoptr(GPtrArray) paths = list_candidates(identity->path, identity->build_id, folders);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(Elf) elf = elf_file_open(paths->pdata[i]);
        if (elf && (identity->build_id ? has_build_id(elf, identity->build_id)
                                       : is_same_unchanged_file(paths->pdata[i], identity)))
            return g_steal_pointer(&elf);
    }
    return nullptr;
}

static bool has_checksum(Elf *elf, GElf_Word checksum)
{
    size_t size = 0;
    const char *bytes = elf_rawfile(elf, &size);
    return bytes && crc32_z(0, (const Bytef *)bytes, size) == checksum;
}

static void add_linked_candidates(GPtrArray *paths, const char *path, const char *link,
                                  const char *const *folders)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_ptr_array_add(paths, g_build_filename(folder, link, nullptr));
    g_ptr_array_add(paths, g_build_filename(folder, ".debug", link, nullptr));
    g_ptr_array_add(paths, g_build_filename(SYSTEM_DEBUG_FOLDER, folder, link, nullptr));
    for (; folders && *folders; folders++)
        g_ptr_array_add(paths, g_build_filename(*folders, link, nullptr));
}

Elf *locate_debug_file(Elf *binary, const char *path, const char *const *folders)
{
    g_autofree char *build_id = elf_file_build_id(binary);
    GElf_Word checksum = 0;
    const char *link = dwelf_elf_gnu_debuglink(binary, &checksum);
    g_autoptr(GPtrArray) paths = list_candidates(path, build_id, folders);
    if (link)
        add_linked_candidates(paths, path, link, folders);
    g_autoptr(Elf) with_symbols = nullptr;
    for (guint i = 0; i < paths->len && (build_id || link); i++) {
        g_autoptr(Elf) elf = elf_file_open(paths->pdata[i]);
        if (!elf || !(build_id ? has_build_id(elf, build_id) : has_checksum(elf, checksum)))
            continue;
        if (elf_file_has_dwarf(elf))
            return g_steal_pointer(&elf);
        if (!with_symbols && elf_file_section(elf, ".symtab", nullptr))
            with_symbols = g_steal_pointer(&elf);
    }
    return g_steal_pointer(&with_symbols);
}

char *locate_cached(const char *build_id, const char *name, const char *const *folders)
{
    g_autoptr(GPtrArray) roots = list_roots(folders);
    for (guint i = 0; i < roots->len && is_build_id(build_id); i++) {
        g_autofree char *folder = path_by_build_id(roots->pdata[i], build_id, "");
        g_autofree char *path = g_build_filename(folder, name, nullptr);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return nullptr;
}
