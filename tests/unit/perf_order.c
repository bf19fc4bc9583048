#include "readers/perf/order.h"

static void append_record(const guint8 *record, size_t size, guint64, void *text)
{
    g_string_append_len(text, (const char *)record, (gssize)size);
}

/* Each record is a letter, whose place in the alphabet is its time. A blank ends a round. */
static void feed(Order *order, const char *records)
{
    for (const char *at = records; *at; at++) {
        if (*at == ' ')
            order_end_round(order);
        else
            order_add(order, (const guint8 *)at, 1, (guint64)g_ascii_tolower(*at));
    }
}

static void test_rounds(void)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autoptr(Order) order = order_new(G_MAXSIZE, append_record, text);
    feed(order, "bEfce ");
    g_assert_cmpstr(text->str, ==, "");
    feed(order, "ahdg ");
    g_assert_cmpstr(text->str, ==, "abcdEef");
    feed(order, "iG");
    order_finish(order);
    g_assert_cmpstr(text->str, ==, "abcdEefgGhi");
}

static void test_no_rounds(void)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autoptr(Order) order = order_new(100, append_record, text);
    feed(order, "badcfehgjilk");
    g_assert_cmpuint(text->len, >=, 6);
    order_finish(order);
    g_assert_cmpstr(text->str, ==, "abcdefghijkl");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/order/rounds", test_rounds);
    g_test_add_func("/order/no-rounds", test_no_rounds);
    return g_test_run();
}
