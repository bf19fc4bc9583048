#include "readers/maqao/experiment.h"

static bool is_heading(const char *const *cells)
{
    return cells[0] && cells[1];
}

Delimited *maqao_open_rows(Input *input, GError **error)
{
    Delimited *rows = delimited_open(input, is_heading, error);
    if (rows)
        delimited_expect_points(rows);
    return rows;
}

bool maqao_table_open(MaqaoTable *table, Load *load, const char *folder, const char *name, GError **error)
{
    *table = (MaqaoTable){};
    g_autofree char *path = g_build_filename(folder, name, nullptr);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    table->input = load_open(load, path, error);
    if (!table->input)
        return false;
    size_t size = 0;
    input_peek(table->input, 1, &size);
    table->rows = size ? maqao_open_rows(table->input, error) : nullptr;
    return table->rows || !size;
}

void maqao_table_clear(MaqaoTable *table)
{
    g_clear_pointer(&table->rows, delimited_free);
    g_clear_pointer(&table->input, input_free);
}

const char *maqao_cell(const Delimited *rows, const char *heading)
{
    return delimited_cell(rows, delimited_column(rows, heading));
}
