/* Step detection on series whose answer is plain to see. */
#include "analysis/history/steps.h"
#include "unit/studies.h"

static const StepRules rules = {.noise = 0.01, .freedom = 100, .least = 0.05};

/* `levels` has a letter for each value: a is 0, b is 0.2, and so on. Returns the steps as "4+ 9-". */
static char *steps_of(const char *levels, StepRules chosen)
{
    guint count = strlen(levels);
    g_autofree double *values = g_new(double, count);
    for (guint i = 0; i < count; i++)
        values[i] = 0.2 * (levels[i] - 'a') + (i % 2 ? chosen.noise : -chosen.noise);
    g_autoptr(GArray) steps = steps_find(values, count, chosen);
    GString *text = g_string_new(nullptr);
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        g_string_append_printf(text, "%s%u%c", i ? " " : "", step->at, step->size > 0 ? '+' : '-');
    }
    return g_string_free(text, false);
}

static void expect_steps(const char *levels, StepRules chosen, const char *wanted)
{
    g_autofree char *found = steps_of(levels, chosen);
    g_assert_cmpstr(found, ==, wanted);
}

static void test_steps(void)
{
    expect_steps("aaaaaaaaaa", rules, "");
    expect_steps("aaaaabbbbb", rules, "5+");
    expect_steps("ccccbbbbbbbaaaa", rules, "4- 11-");
    expect_steps("aaaaaaaabb", rules, "8+");
    for (const char *few = "ab"; *few; few++)
        expect_steps(few, rules, "");
    expect_steps("", rules, "");
}

static void test_outliers(void)
{
    expect_steps("aaaaafaaaaa", rules, "");
    expect_steps("faaaaaaaaaa", rules, "");
    expect_steps("afaaaaaaafa", rules, "");
    expect_steps("aaaaaaaaaaf", rules, "");
    expect_steps("aaaaffaaaaa", rules, "");
    expect_steps("aafaaaabbbbfbbb", rules, "7+");
    expect_steps("aaaaaaaaafabbbbbbbb", rules, "11+");
}

static void test_short_level_in_long_series(void)
{
    g_autofree char *levels = g_strnfill(1000, 'a');
    memset(levels + 500, 'b', 4);
    expect_steps(levels, rules, "500+ 504-");
}

static void test_least_size(void)
{
    expect_steps("aaaaabbbbb", (StepRules){0.01, 100, 0.25}, "");
    expect_steps("aaaaabbbbb", (StepRules){0.1, 100, 0.05}, "");
}

static void test_exact_counts(void)
{
    expect_steps("aaabaaac", (StepRules){0, 0, 0.005}, "3+ 4- 7+");
}

static void test_robust_estimates(void)
{
    assert_near(robust_mean((double[]){1, 2, 3, 4, 90}, 5, 1), 2.5, 1e-12);
    assert_near(robust_spread((double[]){3, -4, 3, -4, 90}, 5, 0), sqrt(12.5), 1e-12);
    /* So many far values are the noise itself: only one of the two goes. */
    assert_near(robust_spread((double[]){1, 1, 1, 20, 20}, 5, 0), sqrt(403.0 / 4), 1e-12);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/steps/found", test_steps);
    g_test_add_func("/steps/outliers", test_outliers);
    g_test_add_func("/steps/short-level", test_short_level_in_long_series);
    g_test_add_func("/steps/least-size", test_least_size);
    g_test_add_func("/steps/exact", test_exact_counts);
    g_test_add_func("/steps/robust", test_robust_estimates);
    return g_test_run();
}
