/* The statistics against published values, and the verdicts in seeded simulations. */
#include "analysis/compare.h"
#include "analysis/statistics.h"
#include "unit/studies.h"

constexpr int FUNCTIONS = 200;
constexpr int REPEATS = 5;
constexpr int SEEDS = 500;

/* NIST/SEMATECH e-Handbook of Statistical Methods, section 1.3.6.7.2. */
static void test_critical_values(void)
{
    static const double table[][3] = {{0.05, 1, 12.706},      {0.05, 4, 2.776},   {0.05, 8, 2.306},
                                      {0.01, 10, 3.169},      {0.002, 16, 3.686}, {0.1, 100, 1.660},
                                      {0.05, INFINITY, 1.960}};
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++)
        assert_near(student_critical(table[i][0], table[i][1]), table[i][2], 0.0005);
}

/* The sleep data of Student (1908), with the interval and p-value of R's t.test on the paired differences. */
static void test_students_own_example(void)
{
    const double gains[] = {1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4};
    assert_near(sample_mean(gains, 10) + sample_margin(gains, 10), 2.4598858, 1e-7);
    assert_near(student_tail(sample_mean(gains, 10) / sqrt(sample_variance(gains, 10) / 10), 9), 0.002833,
                1e-6);
}

static void test_holm(void)
{
    double p_values[] = {0.01, 0.04, 0.03, 0.005};
    const double wanted[] = {0.03, 0.06, 0.06, 0.02};
    holm_adjust(p_values, 4);
    for (int i = 0; i < 4; i++)
        assert_near(p_values[i], wanted[i], 1e-12);
}

static double normal(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

typedef struct {
    double drift;       /* of each repeat as a whole */
    double rise, shift; /* of f0, which holds 5 %, and of all functions, in the second run */
    double samples;     /* for each second; 0 for a timer */
} Scene;

static Study *simulate(guint32 seed, Scene scene)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Study *study = study_new();
    for (int execution = 0; execution < 2 * REPEATS; execution++) {
        bool is_later = execution >= REPEATS;
        double common = (1 + scene.drift * normal(random)) * (1 + is_later * scene.shift);
        Builder *builder = builder_new();
        for (int i = 0; i < FUNCTIONS; i++) {
            char name[16];
            g_snprintf(name, sizeof name, "f%d", i);
            double seconds = i ? 95 / (i + 4.0) / 3.83 : 5 * (1 + is_later * scene.rise);
            seconds *= common * (1 + 0.03 * normal(random));
            if (scene.samples)
                seconds =
                    fmax(1, round(seconds * scene.samples + sqrt(seconds * scene.samples) * normal(random))) /
                    scene.samples;
            guint32 function = add_seconds(builder, name, 0, seconds);
            if (scene.samples)
                builder_add_samples(builder, 0, function, seconds * scene.samples);
        }
        study_add_repeat(study, is_later ? "after" : "before", builder_finish(builder));
    }
    return study;
}

static bool is_flag(Verdict verdict)
{
    return verdict != VERDICT_NONE && verdict != VERDICT_SAME && verdict != VERDICT_UNSURE;
}

typedef struct {
    int any, functions, planted, drift;
} Flags;

static Flags count_flags(Scene scene, guint32 seeds)
{
    Flags flags = {};
    for (guint32 seed = 0; seed < seeds; seed++) {
        g_autoptr(Study) study = simulate(seed, scene);
        g_autoptr(Analysis) analysis = analysis_new(study, nullptr);
        const Comparison *comparison = analysis_compare(analysis, LEVEL_FUNCTION, 0, 1);
        bool has_function = false;
        for (int item = 0; item < FUNCTIONS; item++)
            has_function |= is_flag(comparison->changes[item].verdict);
        flags.functions += has_function;
        flags.drift += is_flag(comparison->drift_verdict);
        flags.any += has_function || is_flag(comparison->whole.verdict) || is_flag(comparison->drift_verdict);
        flags.planted += comparison->changes[item_named(analysis, "f0")].verdict == VERDICT_SLOWER;
    }
    g_test_message("of %u: any %d, functions %d, f0 %d, drift %d", seeds, flags.any, flags.functions,
                   flags.planted, flags.drift);
    return flags;
}

static void test_error_rates(const void *data)
{
    Scene scene = *(const Scene *)data;
    g_assert_cmpint(count_flags(scene, SEEDS).any, <=, SEEDS * 2 / 100);
    scene.rise = 0.2;
    g_assert_cmpint(count_flags(scene, SEEDS).planted, >=, SEEDS * 95 / 100);
}

static void test_common_shift_is_reported_once(void)
{
    Flags flags = count_flags((Scene){.shift = 0.15}, 50);
    g_assert_cmpint(flags.drift, ==, 50);
    g_assert_cmpint(flags.functions, <=, 1);
}

static void test_function_that_kept_its_time_is_not_slower(void)
{
    g_assert_cmpint(count_flags((Scene){.shift = -0.2, .rise = 0.25}, 50).planted, <=, 1);
}

static void test_doubling_is_no_drift(void)
{
    g_assert_cmpint(count_flags((Scene){.shift = 1}, 20).planted, ==, 20);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/statistics/critical", test_critical_values);
    g_test_add_func("/statistics/sleep", test_students_own_example);
    g_test_add_func("/statistics/holm", test_holm);
    static const Scene steady = {}, drifting = {.drift = 0.05}, sampled = {.drift = 0.05, .samples = 1000};
    g_test_add_data_func("/verdicts/steady", &steady, test_error_rates);
    g_test_add_data_func("/verdicts/drifting", &drifting, test_error_rates);
    g_test_add_data_func("/verdicts/sampled", &sampled, test_error_rates);
    g_test_add_func("/verdicts/shift", test_common_shift_is_reported_once);
    g_test_add_func("/verdicts/kept", test_function_that_kept_its_time_is_not_slower);
    g_test_add_func("/verdicts/doubling", test_doubling_is_no_drift);
    return g_test_run();
}
