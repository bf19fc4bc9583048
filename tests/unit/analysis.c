#include "analysis/balance.h"
#include "analysis/calls.h"
#include "analysis/compare.h"
#include "analysis/scaling.h"
#include "unit/studies.h"

static const Change *change_of(Analysis *analysis, const char *name)
{
    return &analysis_compare(analysis, LEVEL_FUNCTION, 0, 1)->changes[item_named(analysis, name)];
}

static void test_columns(void)
{
    g_autoptr(Study) study = study_new();
    Builder *builder = builder_new();
    guint32 solve = add_seconds(builder, "solve", 0, 6);
    add_seconds(builder, "solve", 1, 2);
    add_seconds(builder, "setup", 0, 4);
    add_seconds(builder, "copy", 1, 4);
    builder_add_cost(builder, builder_event(builder, (EventKind){.name = FLOPS_EVENT}), 0, solve, 20e9);
    study_add_repeat(study, "a", builder_finish(builder));
    g_autoptr(Analysis) analysis = analysis_new(study, nullptr);

    const double wanted[] = {[MEASURE_COVERAGE] = 50,
                             [MEASURE_TIME] = 5,
                             [MEASURE_COST] = 8,
                             [MEASURE_INCLUSIVE] = NAN,
                             [MEASURE_MAX] = 6,
                             [MEASURE_THREADS] = 2,
                             [MEASURE_DEV_COVERAGE] = 18.856181,
                             [MEASURE_DEV_TIME] = 2.828427,
                             [MEASURE_GFLOPS] = 4,
                             [MEASURE_WALL] = NAN,
                             [MEASURE_IMBALANCE] = 1.5};
    for (Measure measure = 0; measure < G_N_ELEMENTS(wanted); measure++) {
        if (is_absent(wanted[measure]))
            g_assert_true(is_absent(figure_of(analysis, "solve", measure, 0)));
        else
            assert_near(figure_of(analysis, "solve", measure, 0), wanted[measure], 1e-6);
    }
    /* A module is summed on each thread first: 10, where its members' maxima add up to 14. */
    assert_near(breakdown_value(analysis_breakdown(analysis, LEVEL_MODULE), MEASURE_MAX, 0, 0), 10, 0);
}

static void test_triangular_loop_with_helpers(void)
{
    g_autoptr(Study) study = study_new();
    Builder *builder = builder_new();
    for (int thread = 0; thread < 8; thread++) {
        add_seconds(builder, "triangle", thread, 2 * thread + 1);
        add_seconds(builder, "poll", 8 + thread, 0.3);
    }
    study_add_repeat(study, "a", builder_finish(builder));
    g_autoptr(Analysis) analysis = analysis_new(study, nullptr);
    assert_near(figure_of(analysis, "triangle", MEASURE_IMBALANCE, 0), 1.875, 1e-9);
    g_assert_cmpuint(analysis->runs[0].working_threads, ==, 8);
    g_assert_cmpuint(analysis_balance(analysis, 0)->helper_count, ==, 8);
    assert_near(analysis_balance(analysis, 0)->load_balance, 1 / 1.875, 1e-9);
}

static void test_efficiencies(void)
{
    g_autoptr(Study) study = study_new();
    Builder *builder = builder_new();
    for (int thread = 0; thread < 4; thread++) {
        add_seconds(builder, "work", thread, 8 - 2 * thread);
        add_seconds(builder, "MPI_Barrier", thread, 2 + 2 * thread);
    }
    study_add_repeat(study, "a", builder_finish(builder));
    g_autoptr(Analysis) analysis = analysis_new(study, nullptr);
    const Balance *balance = analysis_balance(analysis, 0);
    assert_near(balance->load_balance, 0.625, 1e-9);
    assert_near(balance->communication_efficiency, 0.8, 1e-9);
    assert_near(balance->parallel_efficiency, 0.5, 1e-9);
    assert_near(balance->mpi_share, 50, 1e-9);
    assert_near(balance->balanced_speedup, 10.0 / 7, 1e-9);
}

static void add_parallel_run(Study *study, const char *name, int threads, double parallel, double serial)
{
    Builder *builder = builder_new();
    for (int thread = 0; thread < threads; thread++)
        add_seconds(builder, "kernel", thread, parallel / threads);
    add_seconds(builder, "read_mesh", 0, serial);
    study_add_repeat(study, name, builder_finish(builder));
}

static void test_serial_phase_accuses_no_parallel_function(void)
{
    g_autoptr(Study) study = study_new();
    add_parallel_run(study, "before", 8, 80, 0.1);
    add_parallel_run(study, "after", 8, 80, 5.1);
    g_autoptr(Analysis) analysis = analysis_new(study, nullptr);
    g_assert_cmpfloat(change_of(analysis, "kernel")->delta, >, 4);
    g_assert_cmpint(change_of(analysis, "kernel")->verdict, ==, VERDICT_SAME);
    g_assert_cmpint(change_of(analysis, "read_mesh")->verdict, ==, VERDICT_SLOWER);
    assert_near(change_effect(change_of(analysis, "kernel")), 0, 1e-9);
    assert_near(change_effect(change_of(analysis, "read_mesh")), 5, 1e-9);
    const GArray *phases = analysis_balance(analysis, 1)->serial_phases;
    g_assert_cmpuint(phases->len, ==, 1);
    g_assert_cmpuint(g_array_index(phases, SerialPhase, 0).function, ==, item_named(analysis, "read_mesh"));
}

static void test_twice_the_work(void)
{
    g_autoptr(Study) study = study_new();
    add_parallel_run(study, "once", 4, 40, 1);
    add_parallel_run(study, "twice", 4, 80, 2);
    g_autoptr(Analysis) analysis = analysis_new(study, nullptr);
    assert_near(change_of(analysis, "kernel")->speedup, 0.5, 1e-9);
    g_assert_cmpint(change_of(analysis, "kernel")->verdict, ==, VERDICT_SLOWER);
    assert_near(analysis_compare(analysis, LEVEL_FUNCTION, 0, 1)->whole.delta, 11, 1e-9);
}

static void test_scaling(void)
{
    g_autoptr(Study) study = study_new();
    add_parallel_run(study, "16", 16, 64, 4);
    add_parallel_run(study, "1", 1, 64, 4);
    add_parallel_run(study, "2", 2, 64, 4);
    g_autoptr(Analysis) strong = analysis_new(study, nullptr);
    const Scaling *scaling = analysis_scaling(strong);
    assert_near(g_array_index(scaling->points, ScalingPoint, 2).speedup, 68.0 / 8, 1e-9);
    assert_near(g_array_index(scaling->points, ScalingPoint, 2).efficiency, 68.0 / 8 / 16, 1e-9);
    g_assert_cmpuint(scaling->stops->len, ==, 1);
    g_assert_cmpuint(g_array_index(scaling->stops, ScalingStop, 0).function, ==,
                     item_named(strong, "read_mesh"));
    assert_near(g_array_index(scaling->stops, ScalingStop, 0).lost, 3.75, 1e-9);

    study->settings.scaling = SCALING_WEAK;
    g_autoptr(Analysis) weak = analysis_new(study, nullptr);
    assert_near(
        scaling_efficiency(weak, analysis_breakdown(weak, LEVEL_FUNCTION), item_named(weak, "read_mesh"), 0),
        1, 1e-9);
}

static void test_probable_inlining(void)
{
    g_autoptr(Study) study = study_new();
    for (int is_inlined = 0; is_inlined < 2; is_inlined++) {
        Builder *builder = builder_new();
        add_seconds(builder, "move", 0, is_inlined ? 30 : 40);
        add_seconds(builder, "separate", 0, is_inlined ? 1.9 : 0.1);
        if (!is_inlined)
            add_seconds(builder, "send", 0, 1.7);
        study_add_repeat(study, is_inlined ? "gcc" : "clang", builder_finish(builder));
    }
    g_autoptr(Analysis) analysis = analysis_new(study, nullptr);
    g_autoptr(GArray) pairs = analysis_probable_inlining(analysis, 0, 1);
    g_assert_cmpuint(pairs->len, ==, 1);
    g_assert_cmpuint(g_array_index(pairs, ProbableInlining, 0).caller, ==, item_named(analysis, "separate"));
    g_assert_cmpint(change_of(analysis, "send")->verdict, ==, VERDICT_GONE);
}

static void test_other_units_compare_by_coverage(void)
{
    g_autoptr(Study) study = study_new();
    add_parallel_run(study, "timed", 1, 3, 1);
    Builder *builder = builder_new();
    builder_add_cost(builder, builder_event(builder, (EventKind){.name = "Ir"}), NONE,
                     builder_function(builder, builder_module(builder, "app"), "kernel", nullptr), 1e9);
    study_add_repeat(study, "counted", builder_finish(builder));
    g_autoptr(Analysis) analysis = analysis_new(study, nullptr);
    g_assert_false(analysis->times_compare);
    assert_near(change_of(analysis, "kernel")->delta, 25, 1e-9);
    g_assert_true(is_absent(change_of(analysis, "kernel")->speedup));
    g_assert_cmpint(change_of(analysis, "kernel")->verdict, ==, VERDICT_NONE);
}

static void test_callers(void)
{
    g_autoptr(Study) study = study_new();
    Builder *builder = builder_new();
    guint32 event = builder_event(builder, (EventKind){.name = "samples"}),
            module = builder_module(builder, "app");
    guint32 copy = builder_function(builder, module, "copy", nullptr);
    const char *callers[] = {"pack", "unpack"};
    for (int i = 0; i < 2; i++) {
        guint32 caller = builder_frame(builder, NONE, builder_function(builder, module, callers[i], nullptr));
        builder_add_stack(builder, event, NONE, builder_frame(builder, caller, copy), 1 + 2 * i);
    }
    study_add_repeat(study, "a", builder_finish(builder));
    g_autoptr(Analysis) analysis = analysis_new(study, nullptr);
    guint32 count = 0;
    const Caller *top = analysis_callers(analysis, item_named(analysis, "copy"), 0, &count);
    g_assert_cmpuint(count, ==, 2);
    g_assert_cmpuint(top->caller, ==, item_named(analysis, "unpack"));
    assert_near(top->share, 0.75, 1e-9);
    g_autoptr(GArray) tree = analysis_call_tree(analysis, 0, 0);
    g_assert_cmpuint(tree->len, ==, 4);
    assert_near(g_array_index(tree, CallNode, 2).after, 3, 1e-9);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/figures/columns", test_columns);
    g_test_add_func("/balance/triangle", test_triangular_loop_with_helpers);
    g_test_add_func("/balance/efficiencies", test_efficiencies);
    g_test_add_func("/compare/serial-phase", test_serial_phase_accuses_no_parallel_function);
    g_test_add_func("/compare/twice", test_twice_the_work);
    g_test_add_func("/compare/inlining", test_probable_inlining);
    g_test_add_func("/compare/units", test_other_units_compare_by_coverage);
    g_test_add_func("/scaling", test_scaling);
    g_test_add_func("/calls", test_callers);
    return g_test_run();
}
