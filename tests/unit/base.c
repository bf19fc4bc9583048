#include "base/cursor.h"
#include "base/error.h"
#include "base/input.h"
#include "base/number.h"

#include <zstd.h>

static void assert_formats(void (*append)(GString *, double, int), double value, int decimals,
                           const char *wanted)
{
    g_autoptr(GString) text = g_string_new("x");
    append(text, value, decimals);
    g_assert_cmpstr(text->str + 1, ==, wanted);
}

static void test_number_formats(void)
{
    assert_formats(number_append_fixed, 0.05, 2, "0.05");
    assert_formats(number_append_fixed, -0.001, 2, "0.00");
    assert_formats(number_append_fixed, -2.5, 0, "-3");
    assert_formats(number_append_fixed, 1e30, 2, "1e+30");
    assert_formats(number_append_grouped, -1234567.891, 1, "-1,234,567.9");
    assert_formats(number_append_grouped, 999.999, 2, "1,000.00");
}

static void test_numbers_round_trip(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        double value = g_rand_double_range(random, -1, 1) * pow(10, g_rand_int_range(random, -30, 30)),
               read = 0;
        value = i % 2 ? value : round(value * 100) / 100;
        g_autoptr(GString) text = g_string_new(nullptr);
        number_append_exact(text, value);
        g_assert_true(number_parse(text->str, &read));
        g_assert_cmpfloat(read, ==, value);
        g_assert_cmpfloat(g_ascii_strtod(text->str, nullptr), ==, value);
    }
}

static void test_only_numbers_parse(void)
{
    const char *refused[] = {"", ".", "-", "nan", "inf", "1e999", "0x10", "1,5", "1 2", "1e"};
    double value = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        g_assert_false(number_parse(refused[i], &value));
    g_assert_true(number_parse(" +3.4e-05\t", &value));
    g_assert_cmpfloat(value, ==, 3.4e-5);
}

static void test_cursor_stops_at_the_end(void)
{
    Cursor cursor = cursor_over("\x01\x02\xac\x02\x07", 5);
    g_assert_cmpuint(cursor_u16(&cursor), ==, 0x201);
    g_assert_cmpuint(cursor_varint(&cursor), ==, 300);
    g_assert_cmpuint(cursor_u32(&cursor), ==, 0);
    g_assert_true(cursor.failed);
    g_assert_cmpuint(cursor.position, ==, 4);
    g_assert_cmpuint(cursor_u8(&cursor), ==, 0);
}

static void assert_two_lines(const void *data, size_t size)
{
    g_autoptr(Input) input = input_from_memory("text", data, size);
    g_assert_cmpstr(input_line(input, nullptr), ==, "é");
    g_assert_cmpstr(input_line(input, nullptr), ==, "b");
    g_assert_true(input_line_is_open(input));
    g_assert_null(input_line(input, nullptr));
    g_assert_true(input_check(input, nullptr));
}

static void test_text_in_every_wrapping(void)
{
    assert_two_lines("é\r\nb", 5);
    assert_two_lines("é\rb", 4);
    assert_two_lines("\xef\xbb\xbfé\nb", 7);
    assert_two_lines("\xff\xfe\xe9\0\n\0b\0", 8);
    char packed[100];
    assert_two_lines(packed, ZSTD_compress(packed, sizeof packed, "é\nb", 4, 1));
}

static void assert_refused(const void *data, size_t size, const char *cause)
{
    g_autoptr(Input) input = input_from_memory("packed", data, size);
    g_autoptr(GError) error = nullptr;
    g_assert_false(input_skip(input, G_MAXUINT64));
    g_assert_false(input_check(input, &error));
    g_assert_nonnull(strstr(error->message, cause));
}

static void test_cut_and_oversized_data_is_refused(void)
{
    constexpr int PLAIN_SIZE = 1 << 20;
    constexpr int FRAMES = 300;
    g_autofree char *zeros = g_malloc0(PLAIN_SIZE);
    char frame[200];
    size_t size = ZSTD_compress(frame, sizeof frame, zeros, PLAIN_SIZE, 1);
    assert_refused(frame, size - 1, "cut short");
    g_autoptr(GString) bomb = g_string_new(nullptr);
    for (int i = 0; i < FRAMES; i++)
        g_string_append_len(bomb, frame, (gssize)size);
    assert_refused(bomb->str, bomb->len, "limit");
}

static void test_nearest_word(void)
{
    const char *const choices[] = {"path", "parts", "repeats", nullptr};
    g_assert_cmpstr(nearest_word("REPEAT", choices), ==, "repeats");
    g_assert_null(nearest_word("colour", choices));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/number/formats", test_number_formats);
    g_test_add_func("/number/round-trip", test_numbers_round_trip);
    g_test_add_func("/number/parse", test_only_numbers_parse);
    g_test_add_func("/cursor/end", test_cursor_stops_at_the_end);
    g_test_add_func("/input/text", test_text_in_every_wrapping);
    g_test_add_func("/input/refusals", test_cut_and_oversized_data_is_refused);
    g_test_add_func("/error/nearest", test_nearest_word);
    return g_test_run();
}
