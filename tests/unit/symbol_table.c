#include "symbols/symbol_table.h"

static const char *name_at(SymbolTable *table, guint64 address)
{
    guint32 position = symbol_table_find(table, address);
    return position == NONE ? nullptr : symbol_table_at(table, position)->name;
}

static void test_look_up(void)
{
    static const Symbol symbols[] = {
        {0x900000, "helper", 0x10, .binding = BINDING_LOCAL},
        {0x100, "__libc_read", 0x40, .binding = BINDING_GLOBAL},
        {0x100, "read", 0x40, .binding = BINDING_GLOBAL},
        {0x100, "weak_read", 0x40, .binding = BINDING_WEAK},
        {0x110, "label", 0x1000, BINDING_LOCAL, .is_open_ended = true},
        {0x120, "entry", 0x8, .binding = BINDING_LOCAL},
        {0x200, "assembly", 0x1000, BINDING_LOCAL, .is_open_ended = true},
        {0x300, "helper", 0x10, .binding = BINDING_LOCAL},
        {0x400, "helper", 0x10, .binding = BINDING_LOCAL},
    };
    g_autoptr(SymbolTable) table = symbol_table_new();
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++)
        symbol_table_add(table, symbols[i]);
    g_assert_null(name_at(table, 0xff));
    g_assert_cmpstr(name_at(table, 0x118), ==, "read");
    g_assert_cmpstr(name_at(table, 0x127), ==, "entry");
    g_assert_cmpstr(name_at(table, 0x13f), ==, "read");
    g_assert_null(name_at(table, 0x140));
    g_assert_cmpstr(name_at(table, 0x2ff), ==, "assembly");
    g_assert_null(name_at(table, 0x310));
    Stretch stretch;
    g_assert_cmpuint(symbol_table_find_stretch(table, 0x320, &stretch), ==, NONE);
    g_assert_true(stretch.start == 0x310 && stretch.end == 0x400);
    symbol_table_find_stretch(table, 0x118, &stretch);
    g_assert_true(stretch.start == 0x100 && stretch.end == 0x120);
    g_assert_false(symbol_table_has_namesake(table, symbol_table_find(table, 0x200)));
    g_assert_true(symbol_table_has_namesake(table, symbol_table_find(table, 0x300)));
    g_assert_true(symbol_table_has_namesake(table, symbol_table_find(table, 0x900000)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/symbol-table/look-up", test_look_up);
    return g_test_run();
}
