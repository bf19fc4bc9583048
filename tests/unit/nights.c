/* Seeded simulations of 200 nights: how often changes and the gate are right. Each function has 3 % noise,
 * and four nights are outliers. Run with -m thorough --verbose for ten times the seeds, and the rates. */
#include "analysis/history/changes.h"
#include "analysis/history/gate.h"

constexpr int NIGHTS = 200;
constexpr int OUTLIERS = 4;
constexpr double NOISE = 0.03;
constexpr double STEP = 1.15;

typedef struct {
    const char *name;
    guint function_count; /* the first holds a tenth of the time; the others' shares fall as 1 / rank */
    double drift;         /* noise that all functions of a night share */
    bool outliers_hit_one_function;
    bool is_flat; /* the others have equal shares, and only the larger half of them has a reading */
} Scenario;

static const Scenario scenarios[] = {
    {"plain", 30, 0, false, false},        {"few-functions", 4, 0, false, false},
    {"drifting", 30, NOISE, false, false}, {"function-outliers", 10, 0, true, false},
    {"flat", 120, 0, false, true},
};

static double normal(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

static void add_night(History *history, const Scenario *scenario, GRand *random, double step, double outlier)
{
    Night *night = night_new(history, nullptr, nullptr, nullptr);
    g_ptr_array_add(history->nights, night);
    NightRun *run = night_add_run(night);
    *run = (NightRun){history_text(history, "run"),
                      history_text(history, "s"),
                      "",
                      "",
                      ABSENT,
                      0,
                      ABSENT,
                      .repeat_count = 1,
                      .readings = run->readings};
    double weights = 0, shift = 1 + scenario->drift * normal(random);
    for (guint i = 1; i < scenario->function_count; i++)
        weights += 1.0 / i;
    guint victim = g_rand_int_range(random, 0, 3);
    for (guint i = 0; i < scenario->function_count; i++) {
        double share = scenario->is_flat ? 90.0 / (scenario->function_count - 1) : 90.0 / MAX(i, 1) / weights;
        double own_noise = NOISE * normal(random), time = (i ? share : 10 * step) * shift * (1 + own_noise);
        time *= !scenario->outliers_hit_one_function || i == victim ? outlier : 1;
        if (i && scenario->is_flat && own_noise < 0)
            run->cut_off = MAX(run->cut_off, time);
        else
            g_array_append_vals(run->readings, &(Reading){i, ABSENT, time, time}, 1);
        run->profiled_time += time;
    }
}

static History *simulate(const Scenario *scenario, guint seed, guint step_night)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    History *history = history_new();
    for (guint i = 0; i < scenario->function_count; i++) {
        g_autofree char *name = g_strdup_printf("f%u", i);
        history_add_subject(history, (Subject){.level = LEVEL_FUNCTION, .key = name, .name = name});
    }
    bool is_outlier[NIGHTS] = {false};
    for (guint i = 0; i < OUTLIERS; i++)
        is_outlier[g_rand_int_range(random, 0, NIGHTS)] = true;
    for (guint night = 0; night < NIGHTS; night++)
        add_night(history, scenario, random, night >= step_night ? STEP : 1,
                  is_outlier[night] ? g_rand_double_range(random, 1.2, 1.6) : 1);
    return history;
}

/* Whether the gate fails on that night, and blames `name` if one is given. */
static bool gate_fails(History *history, guint night, const char *name)
{
    g_autoptr(GArray) no_limits = g_array_new(false, false, sizeof(Limit));
    GPtrArray until = {history->nights->pdata, night + 1};
    History past = *history;
    past.nights = &until;
    g_autoptr(Gate) gate = gate_against_history(&past, no_limits);
    const GArray *findings = gate_decision(gate, 0)->findings;
    bool is_blamed = !name;
    for (guint i = 0; name && i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        is_blamed |= g_str_equal(finding->name, name) && finding->ruling == RULING_REGRESSION;
    }
    return gate->ruling == RULING_REGRESSION && is_blamed;
}

static bool is_the_step(const LastingChange *change, guint night)
{
    const Shift *shift = change->functions->len ? &g_array_index(change->functions, Shift, 0) : nullptr;
    return change->point + 1 >= night && change->point <= night + 1 && shift &&
           g_str_equal(shift->series->subject->name, "f0") &&
           fabs(shift->move.after / shift->move.before - STEP) < 0.07;
}

static void test_step(gconstpointer scenario)
{
    guint seeds = g_test_thorough() ? 2000 : 200, placed = 0, others = 0, by_second = 0, by_fourth = 0;
    for (guint seed = 0; seed < seeds; seed++) {
        guint night = 40 + seed % 140, failed_on = 0;
        g_autoptr(History) history = simulate(scenario, seed, night);
        g_autoptr(Trend) trend = trend_new(history, "run", NIGHTS);
        g_autoptr(GArray) changes = trend_changes(trend);
        for (guint i = 0; i < changes->len; i++)
            ++*(is_the_step(&g_array_index(changes, LastingChange, i), night) ? &placed : &others);
        while (failed_on < 4 && !gate_fails(history, night + failed_on, "f0"))
            failed_on++;
        by_second += failed_on < 2;
        by_fourth += failed_on < 4;
    }
    g_test_message(
        "of %u seeds: placed %u, other changes %u, failed by the second night %u, by the fourth %u", seeds,
        placed, others, by_second, by_fourth);
    g_assert_cmpuint(100 * placed, >=, 98 * seeds);
    g_assert_cmpuint(100 * others, <=, 5 * seeds);
    g_assert_cmpuint(100 * by_second, >=, 90 * seeds);
    g_assert_cmpuint(100 * by_fourth, >=, 98 * seeds);
}

static void test_no_step(gconstpointer scenario)
{
    guint seeds = g_test_thorough() ? 50 : 5, failures = 0, change_count = 0;
    for (guint seed = 0; seed < seeds; seed++) {
        g_autoptr(History) history = simulate(scenario, 100000 + seed, NIGHTS);
        g_autoptr(Trend) trend = trend_new(history, "run", NIGHTS);
        g_autoptr(GArray) changes = trend_changes(trend);
        change_count += changes->len;
        for (guint night = 0; night < NIGHTS; night++)
            failures += gate_fails(history, night, nullptr);
    }
    g_test_message("of %u nights %u fail, with %u changes", seeds * NIGHTS, failures, change_count);
    g_assert_cmpuint(100 * failures, <=, seeds * NIGHTS);
    g_assert_cmpuint(change_count, <=, seeds / 20);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(scenarios); i++) {
        g_autofree char *step = g_strdup_printf("/nights/%s/step", scenarios[i].name);
        g_autofree char *no_step = g_strdup_printf("/nights/%s/no-step", scenarios[i].name);
        g_test_add_data_func(step, &scenarios[i], test_step);
        g_test_add_data_func(no_step, &scenarios[i], test_no_step);
    }
    return g_test_run();
}
