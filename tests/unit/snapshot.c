/* What version 1 wrote must be read whole, by every release. */
#include "snapshot/snapshot.h"
#include "unit/studies.h"

static char *fixture(const char *name)
{
    return g_build_filename(g_getenv("SOURCE_ROOT"), "tests/data/psheet", name, nullptr);
}

static Study *load_fixture(SnapshotEntry *entry)
{
    g_autofree char *path = fixture("version-1.psheet");
    g_autoptr(Input) input = input_open(path, nullptr);
    g_autoptr(GError) error = nullptr;
    Study *study = study_new();
    snapshot_read_study(input, study, entry, &error);
    g_assert_no_error(error);
    return study;
}

static void test_study(void)
{
    SnapshotEntry entry;
    g_autoptr(Study) study = load_fixture(&entry);
    g_assert_cmpstr(entry.date, ==, "2026-03-14");
    g_assert_cmpstr(entry.label, ==, "9f3a2c1");
    g_assert_cmpstr(study->settings.title, ==, "Every record");
    g_assert_cmpstr(study->settings.baseline, ==, "old");
    g_assert_cmpstr(study->settings.metric, ==, "time");
    g_assert_true(study->settings.top == 15 && study->settings.scaling == SCALING_STRONG);
    const Selector *source = &g_array_index(g_array_index(study->regions, Rule, 0).selectors, Selector, 1);
    g_assert_true(source->kind == SELECT_SOURCE && source->first_line == 10 && source->last_line == 40);
    g_assert_cmpstr(g_array_index(study->categories, Rule, 0).name, ==, "Vendor");
    g_assert_cmpstr(g_array_index(study->sames, Rule, 0).name, ==, "fill");
    const Limit *limit = &g_array_index(study->limits, Limit, 0);
    g_assert_true(limit->kind == LIMIT_FUNCTION && limit->rise == 0.1 && limit->most == 12.5);
    g_assert_cmpstr(limit->run, ==, "new");
    g_assert_true(study_run(study, 0)->threads == 2 && study_run(study, 0)->ranks == 2);
}

static void test_recorded_profile(void)
{
    g_autoptr(Study) study = load_fixture(nullptr);
    const Profile *profile = run_repeat(study_run(study, 0), 0);
    g_assert_cmpstr(profile->run_name, ==, "own name");
    g_assert_cmpstr(profile->execution_key, ==, "a1b2");
    g_assert_true(profile->elapsed == 4.5 && profile->part_count == 2 && profile->has_ranks &&
                  !profile->is_cut);
    const Thread *thread = profile_thread(profile, 1);
    g_assert_true(thread->process == 1 && thread->id == -7 && thread->node == 1 && thread->part == 1);
    g_assert_cmpstr(profile_module(profile, 0)->build_id, ==, "00ff");

    const Function *sweep = profile_function(profile, 1), *body = profile_function(profile, 3);
    g_assert_cmpstr(sweep->file, ==, "src/sweep.c");
    g_assert_cmpstr(sweep->producer, ==, "GNU C17 12.2.0 -O2");
    g_assert_true(sweep->line == 10 && sweep->range_count == 2);
    g_assert_cmpstr(profile_range(profile, sweep->first_range + 1)->file, ==, "src/cell.h");
    g_assert_cmpstr(body->id, ==, "7");
    g_assert_cmpstr(body->parent, ==, "sweep");
    g_assert_cmpint(profile_function(profile, 4)->category, ==, CATEGORY_MATH);
    g_assert_cmpuint(profile_site_host(profile, 1), ==, 1);
    g_assert_true(profile_frame(profile, 2)->function == 3 && profile_frame(profile, 2)->parent == 1);

    const Event *clock = profile_event(profile, 0), *counter = profile_event(profile, 1);
    g_assert_true(clock->kind.scale == 1e-9 && clock->idle_wall == 0.5 && is_absent(clock->profiled_time));
    g_assert_cmpfloat(cells_total(&event_costs(clock, 0)->functions), ==, 4e9);
    g_assert_cmpfloat(cells_total(&event_costs(clock, 0)->sites), ==, 3e9);
    g_assert_cmpfloat(cells_total(&event_costs(clock, 1)->frames), ==, 2e9);
    g_assert_true(cells_total(&clock->samples) == 6000 && cells_total(&clock->wall) == 4);
    g_assert_true(counter->kind.is_deterministic && g_array_index(counter->calls, Call, 0).count == 3);
}

static void test_stored_profile(void)
{
    g_autoptr(Study) study = load_fixture(nullptr);
    const Profile *profile = run_repeat(study_run(study, 1), 0);
    g_assert_cmpstr(profile->table_key, ==, "table 1");
    g_assert_true(!profile->has_threads && profile->threads_are_partial && profile->is_process_piece &&
                  profile->stacks_are_broken && profile->is_cut && profile_thread(profile, 0)->is_gpu);
    const Event *event = profile_event(profile, 0);
    g_assert_cmpfloat(event->profiled_time, ==, 8);
    g_assert_cmpfloat(event->stored[MEASURE_MAX].cells[1].cost, ==, 2.25);
    g_assert_cmpfloat(event->stored[MEASURE_DEV_COVERAGE].cells[1].cost, ==, 0.1 + 0.2);
}

/* So no field is lost either way. */
static void test_written_again(void)
{
    SnapshotEntry entry;
    g_autoptr(Study) study = load_fixture(&entry);
    g_autoptr(GBytes) written = snapshot_of_study(study, &entry);
    g_autoptr(Input) input =
        input_from_memory("x", g_bytes_get_data(written, nullptr), g_bytes_get_size(written));
    g_autofree char *path = fixture("version-1.txt");
    g_autofree char *wanted = nullptr;
    size_t size = 0;
    g_assert_true(g_file_get_contents(path, &wanted, nullptr, nullptr));
    g_assert_cmpstr(input_rest(input, &size, nullptr), ==, wanted);
}

static void test_long_list(void)
{
    Builder *builder = builder_new();
    for (int i = 1; i <= 2500; i++) {
        g_autofree char *name = g_strdup_printf("f%d", i);
        add_seconds(builder, name, 0, i);
    }
    g_autoptr(Profile) profile = builder_finish(builder);
    g_autoptr(GBytes) written = snapshot_of_profile(profile);
    g_autoptr(Input) input =
        input_from_memory("a/ranks.psheet", g_bytes_get_data(written, nullptr), g_bytes_get_size(written));
    g_autoptr(Study) study = study_new();
    g_assert_true(snapshot_read_study(input, study, nullptr, nullptr));
    g_assert_cmpstr(study_run(study, 0)->name, ==, "ranks");
    const Event *event = profile_event(run_repeat(study_run(study, 0), 0), 0);
    g_assert_cmpfloat(cells_total(&event_costs(event, 0)->functions), ==, 2500.0 * 2501 / 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/snapshot/version-1/study", test_study);
    g_test_add_func("/snapshot/version-1/recorded", test_recorded_profile);
    g_test_add_func("/snapshot/version-1/stored", test_stored_profile);
    g_test_add_func("/snapshot/version-1/written-again", test_written_again);
    g_test_add_func("/snapshot/long-list", test_long_list);
    return g_test_run();
}
