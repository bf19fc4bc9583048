#include "report/scale.h"

static void check(const char *unit, double least, double most, const char *shown_unit, const char *total)
{
    Scale scale = scale_choose(unit, least, most);
    g_assert_cmpstr(scale.unit, ==, shown_unit);
    g_autoptr(GString) text = g_string_new(nullptr);
    value_append(text, value_of_number(most), scale.style);
    g_assert_cmpstr(text->str, ==, total);
}

static void test_times(void)
{
    check("s", 51.07, 67.46, "s", "67.46");
    check("s", 2.26, 185.04, "s", "185.040");
    check("s", 1099.2, 1099.2, "s", "1,099");
    check("s", 0.21, 0.21, "ms", "210.0");
    check("s", 38.2e-6, 45.3e-6, "µs", "45.30");
}

static void test_counts(void)
{
    check("samples", 285, 152364, "samples", "152,364");
    check("Ir", 3.24e9, 3.24e9, "G Ir", "3.240");
    check("bytes", 116e6, 116e6, "MB", "116.0");
    check(nullptr, 1, 2, "", "2.00");
}

static void test_prose(void)
{
    Scale scale = scale_choose("s", 51.07, 67.46);
    static const struct {
        double amount;
        const char *text;
    } cases[] = {{16.14, "16.1"}, {1.386, "1.39"}, {0.4321, "0.432"}, {0.01234, "0.012"}, {1234.5, "1,235"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(nullptr);
        scale_append(text, &scale, cases[i].amount);
        g_assert_cmpstr(text->str, ==, cases[i].text);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/scale/times", test_times);
    g_test_add_func("/scale/counts", test_counts);
    g_test_add_func("/scale/prose", test_prose);
    return g_test_run();
}
