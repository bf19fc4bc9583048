#include "base/data_folder.h"

#include "base/files.h"
#include "folders.h"

char *data_folder_path(const char *name)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", nullptr);
    if (program) {
        g_autofree char *folder = g_path_get_dirname(program);
        g_autofree char *build = realpath(BUILD_FOLDER, nullptr);
        g_autofree char *tests = g_build_filename(build ? build : BUILD_FOLDER, "tests", nullptr);
        if (file_is_same(folder, BUILD_FOLDER) || g_str_has_prefix(folder, tests))
            return g_build_filename(SOURCE_FOLDER, name, nullptr);
        /* On clusters a prefix is often moved, or mounted elsewhere. */
        g_autofree char *beside = g_build_filename(folder, "..", "share", PACKAGE, nullptr);
        if (g_file_test(beside, G_FILE_TEST_IS_DIR))
            return g_build_filename(beside, name, nullptr);
    }
    return g_build_filename(DATA_FOLDER, name, nullptr);
}
