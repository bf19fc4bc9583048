#include "readers/plan/run_names.h"

static void test_shortest_names(void)
{
    static const char *const cases[][2] = {
        {"runs/gcc.data", "gcc"},
        {"runs/gcc-12.2.data.zst runs/clang.csv", "gcc-12.2 clang"},
        {"x/gcc/out/perf.data x/clang/out/perf.data", "gcc clang"},
        {"a/O2/p.csv a/O3/p.csv b/O2/p.csv", "a/O2 O3 b/O2"},
        {"xp1/ ./xp2", "xp1 xp2"},
        {"perf.data old/perf.data", "perf old/perf"},
        {"a.csv a.data", "a.csv a.data"},
        {"/home/ann/p.csv /home/bob/p.csv", "p p"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(GStrv) words = g_strsplit(cases[i][0], " ", -1);
        g_autoptr(GPtrArray) paths = g_ptr_array_new();
        for (char **word = words; *word; word++)
            g_ptr_array_add(paths, *word);
        g_autoptr(GPtrArray) names = shortest_names(paths);
        g_ptr_array_add(names, nullptr);
        g_autofree char *joined = g_strjoinv(" ", (char **)names->pdata);
        g_assert_cmpstr(joined, ==, cases[i][1]);
    }
}

static void test_repeat_paths(void)
{
    g_assert_true(is_repeat_path("gcc/repeat-12.psheet"));
    g_assert_true(is_repeat_path("gcc/repeat-1/"));
    g_assert_false(is_repeat_path("repeat-1/rank-0.psheet"));
    g_assert_false(is_repeat_path("repeat-1.rank-0.psheet"));
    g_assert_false(is_repeat_path("repeat-.csv"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/run_names/shortest", test_shortest_names);
    g_test_add_func("/run_names/repeats", test_repeat_paths);
    return g_test_run();
}
