#include "readers/typed_number.h"

static void test_numbers(void)
{
    static const struct {
        const char *text;
        double value;
        DecimalMark mark;
        bool is_ambiguous;
    } cases[] = {
        {"12", 12, MARK_NONE, false},
        {"1.5e3", 1500, MARK_POINT, false},
        {"1,5E+03", 1500, MARK_COMMA, false},
        {"-0,125", -0.125, MARK_COMMA, false},
        {"1234,567", 1234.567, MARK_COMMA, false},
        {"1,234", 1.234, MARK_COMMA, true},
        {"1.234", 1.234, MARK_POINT, true},
        {"1,234.5", 1234.5, MARK_POINT, false},
        {"1.234,567", 1234.567, MARK_COMMA, false},
        {"1,234,567", 1234567, MARK_POINT, false},
        {"1\u202f234,5", 1234.5, MARK_COMMA, false},
        {"1'234", 1234, MARK_NONE, false},
        {"12,5\u00a0%", 12.5, MARK_COMMA, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        TypedNumber number;
        g_test_message("%s", cases[i].text);
        g_assert_true(typed_number_read(cases[i].text, &number));
        g_assert_cmpfloat(number.value, ==, cases[i].value);
        g_assert_cmpint(number.mark, ==, cases[i].mark);
        g_assert_cmpint(number.is_ambiguous, ==, cases[i].is_ambiguous);
    }
}

static void test_other_text(void)
{
    TypedNumber number;
    for (const char *const *text = (const char *const[]){"", "n/a", "–", nullptr}; *text; text++)
        g_assert_true(typed_number_read(*text, &number) && is_absent(number.value));
    for (const char *const *text =
             (const char *const[]){"1,2,3", "1,234,56", "1 2", "12 s", "inf", "1e999", "0x10", "%", nullptr};
         *text; text++)
        g_assert_false(typed_number_read(*text, &number));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/typed_number/numbers", test_numbers);
    g_test_add_func("/typed_number/other_text", test_other_text);
    return g_test_run();
}
