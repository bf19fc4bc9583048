#include "base/error.h"
#include "cli/cli.h"
#include "cli/terminal.h"
#include "render/tables.h"
#include "report/item_matrix.h"

constexpr int DEFAULT_TOP = 20;

static const TableFormat *choose_format(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const TableFormat *format = table_formats; format->name; format++)
        g_ptr_array_add(names, (void *)format->name);
    g_ptr_array_add(names, nullptr);
    int choice = cli_choose("--format", name, (const char *const *)names->pdata, error);
    return choice < 0 ? nullptr : &table_formats[choice];
}

/* Stacks, timestamps and debug information take most of the time to read, so only what is shown is asked for.
 */
static Needs needs_of(Level level, const GPtrArray *columns, bool has_all_columns)
{
    static const Needs of_level[LEVEL_COUNT] = {[LEVEL_REGION] = NEED_SOURCE,
                                                [LEVEL_LINE] = NEED_SOURCE | NEED_LINES};
    static const struct {
        const char *key;
        Needs needs;
    } of_column[] = {
        {"inclusive", NEED_STACKS}, {"wall", NEED_WALL}, {"file", NEED_SOURCE}, {"line", NEED_SOURCE}};
    Needs needs = of_level[level];
    for (size_t i = 0; i < G_N_ELEMENTS(of_column); i++) {
        const ColumnSpec *column = column_find(of_column[i].key);
        if (column_fits(column, level) &&
            (columns ? g_ptr_array_find((GPtrArray *)columns, column, nullptr) : has_all_columns))
            needs |= of_column[i].needs;
    }
    return needs;
}

static bool check_content(const Matrix *matrix, const MatrixOptions *options, GError **error)
{
    if (!matrix->row_count)
        return fail(error, "the input has no figures for each %s; choose another --by",
                    level_keys[options->level]);
    bool has_column = options->use == MATRIX_FOR_DATA && matrix->metric_count;
    for (guint i = 0; i < matrix->metric_count; i++)
        has_column |= matrix->metrics[i].is_printed;
    return has_column ||
           fail(error, "the input has no values in these columns for each %s; try --columns all",
                level_keys[options->level]);
}

static Status run_table(Invocation *invocation, GError **error)
{
    g_autofree char *by = nullptr;
    g_autofree char *format_name = nullptr;
    g_autofree char *keys = nullptr;
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"by", 0, 0, text, &by, "function (the default), module, region, category, thread, line or run",
         "ROWS"},
        {"format", 0, 0, text, &format_name, "text (the default), csv, json, markdown or latex", "FORMAT"},
        {"columns", 0, 0, text, &keys, "Such as time,delta,max; or all", "KEYS"},
        {}};
    if (!cli_parse(invocation, OPTIONS_ALL, entries, nullptr, error))
        return STATUS_BAD_INPUT;
    if (invocation->metric && column_is_derived(invocation->metric)) {
        keys = keys ? keys : g_strdup(invocation->metric);
        invocation->settings.metric = nullptr;
    }
    int level = cli_choose("--by", by ? by : "function", level_keys, error);
    const TableFormat *format =
        level < 0 ? nullptr : choose_format(format_name ? format_name : "text", error);
    g_autoptr(GPtrArray) columns = format && keys ? columns_parse(keys, error) : nullptr;
    if (!format || (keys && !columns) ||
        !cli_analyse(invocation, needs_of(level, columns, format->is_data), error))
        return STATUS_BAD_INPUT;

    int top = invocation->study->settings.top;
    if (format->is_data) /* a manifest's `top` is for people, and must not cut data short */
        top = MAX(invocation->settings.top, 0);
    MatrixOptions options = {
        .level = level,
        .use = format->is_data ? MATRIX_FOR_DATA : MATRIX_FOR_TEXT,
        .top = top < 0 ? DEFAULT_TOP : (guint)top,
        .columns = columns,
        .printed = columns,
        .is_literal = columns && !format->is_data,
        .marks_best = true,
    };
    g_autoptr(View) view = view_new(invocation->analysis);
    g_autoptr(Matrix) matrix = item_matrix_new(view, options);
    if (!check_content(matrix, &options, error))
        return STATUS_BAD_INPUT;
    terminal_end_progress();
    format->write(stdout, matrix);
    return STATUS_DONE;
}

const Command table_command = {"table", "INPUT...", "Print a table as text, CSV, JSON, Markdown or LaTeX",
                               run_table};
