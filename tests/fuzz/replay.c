/* Replays tests/fuzz/inputs. A "seed" must be accepted, or fuzzing would never get far. The others are what
 * fuzzing found, and must do no harm. */
#include "base/files.h"
#include "fuzz/targets.h"

static void replay(gconstpointer path)
{
    g_autofree char *data = nullptr;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *target = g_path_get_basename(folder);
    g_autofree char *name = g_path_get_basename(path);
    size_t size = 0;
    g_assert_true(g_file_get_contents(path, &data, &size, nullptr));
    bool is_accepted = fuzz_target(target, data, size);
    g_assert_true(is_accepted || !g_str_has_prefix(name, "seed"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_autofree char *root = g_build_filename(g_getenv("SOURCE_ROOT"), "tests/fuzz/inputs", nullptr);
    g_autoptr(GPtrArray) targets = folder_list(root, nullptr);
    g_assert_nonnull(targets);
    for (guint i = 0; i < targets->len; i++) {
        g_autofree char *folder = g_build_filename(root, targets->pdata[i], nullptr);
        g_autoptr(GPtrArray) names = folder_list(folder, nullptr);
        for (guint k = 0; k < names->len; k++) {
            g_autofree char *test = g_build_filename("/", targets->pdata[i], names->pdata[k], nullptr);
            g_test_add_data_func_full(test, g_build_filename(folder, names->pdata[k], nullptr), replay,
                                      g_free);
        }
    }
    return g_test_run();
}
