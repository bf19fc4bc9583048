#include "model/builder.h"
#include "model/inclusive.h"
#include "model/scrub.h"

static void test_scrubbing(void)
{
    static const char *const cases[][2] = {
        {"/home/ada/src/a.c", "~/src/a.c"},
        {"/gpfs/home/ada/a.c", "~/a.c"},
        {"/global/homes/a/ada/a.c", "~/a.c"},
        {"/home1/01234/ada/a.c", "~/a.c"},
        {"../../home/ada/a.c", "../..~/a.c"},
        {"-O2 -I/Users/ada/include --sysroot=/home/ada", "-O2 -I~/include --sysroot=~"},
        {"step (/home/ada/md.py:3)", "step (~/md.py:3)"},
        {"C:\\Users\\Ada L\\a.cpp", "C:~\\a.cpp"},
        {"a\tb\033[2J\xff", "a b [2J\xef\xbf\xbd"},
        {"example.org/shop/users/db.Open", nullptr},
        {"/usr/lib/libm.so.6", nullptr},
        {"operator/", nullptr},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *scrubbed = scrub_text(cases[i][0]);
        g_assert_cmpstr(scrubbed, ==, cases[i][1]);
    }
    for (size_t length = 1; length < 50; length++) {
        for (size_t at = 0; at < length; at++) {
            g_autofree char *text = g_strnfill(length, 'a');
            text[at] = '\033';
            g_autofree char *scrubbed = scrub_text(text);
            text[at] = ' ';
            g_assert_cmpstr(scrubbed, ==, text);
        }
    }
}

/* `stack` has a letter for each function, root first. */
static void add_stack(Builder *builder, guint32 thread, const char *stack, double cost)
{
    guint32 frame = NONE;
    for (; *stack; stack++)
        frame = builder_frame(
            builder, frame,
            builder_function(builder, builder_module(builder, "app"), (char[]){*stack, 0}, nullptr));
    builder_add_stack(builder, builder_event(builder, (EventKind){.name = "samples"}), thread, frame, cost);
}

static void test_recursion_counts_once(void)
{
    Builder *builder = builder_new();
    add_stack(builder, NONE, "mfgfg", 5);
    add_stack(builder, NONE, "mg", 2);
    add_stack(builder, NONE, "m", 1);
    g_autoptr(Profile) profile = builder_finish(builder);
    g_autofree double *apart =
        inclusive_of_items(profile, profile_event(profile, 0), (FunctionMap){(guint32[]){0, 1, 2}, 3});
    g_assert_cmpfloat(apart[0], ==, 8);
    g_assert_cmpfloat(apart[1], ==, 5);
    g_assert_cmpfloat(apart[2], ==, 7);
    g_autofree double *joined =
        inclusive_of_items(profile, profile_event(profile, 0), (FunctionMap){(guint32[]){0, 1, 1}, 2});
    g_assert_cmpfloat(joined[1], ==, 7);
}

static Profile *part_with(const char *stack, double cost, guint32 first_line)
{
    Builder *builder = builder_new();
    add_stack(builder, builder_thread(builder, nullptr, 7, 7), stack, cost);
    builder_add_range(builder, 0, "m.c", first_line, first_line + 4);
    builder_add_wall(builder, 0, 0, cost);
    builder_profile(builder)->elapsed = cost;
    return builder_finish(builder);
}

static void test_parts_with_equal_ids_stay_apart(void)
{
    Builder *builder = builder_new();
    builder_merge(builder, part_with("mf", 3, 1));
    builder_merge(builder, part_with("mg", 5, 6));
    g_autoptr(Profile) profile = builder_finish(builder);
    const Event *event = profile_event(profile, 0);
    g_assert_cmpuint(profile->threads->len, ==, 2);
    g_assert_cmpuint(profile->frames->len, ==, 3);
    g_assert_cmpstr(profile_function(profile, event_costs(event, 1)->functions.cells[0].item)->name, ==, "g");
    g_assert_cmpfloat(profile->elapsed, ==, 5);
    g_assert_cmpfloat(cells_total(&event->wall), ==, 4);
    g_assert_cmpuint(profile->ranges->len, ==, 1);
    g_assert_cmpuint(profile_range(profile, 0)->last, ==, 10);
}

static void test_cells_stay_as_small_as_their_items(void)
{
    CellList list = {};
    CellScratch scratch = {};
    for (guint32 i = 0; i < 100000; i++)
        cells_add(&list, &scratch, i % 10, 1);
    g_assert_cmpuint(list.capacity, <=, 32);
    cells_finish(&list, &scratch);
    g_assert_cmpuint(list.count, ==, 10);
    g_assert_cmpfloat(list.cells[3].cost, ==, 10000);
    g_free(list.cells);
    g_free(scratch.position_of_item);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/scrub", test_scrubbing);
    g_test_add_func("/inclusive/recursion", test_recursion_counts_once);
    g_test_add_func("/builder/merge", test_parts_with_equal_ids_stay_apart);
    g_test_add_func("/cells", test_cells_stay_as_small_as_their_items);
    return g_test_run();
}
