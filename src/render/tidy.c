#include "render/tidy.h"

#include "render/escape.h"

constexpr int FLUSH_SIZE = 1 << 16;

typedef struct {
    const char *record_start, *record_end, *between_records, *absent;
    bool has_keys;
    void (*escape)(GString *out, const char *text);
} Syntax;

/* The keys of a record's fields: its names, and then the metrics. */
static GPtrArray *list_keys(const Matrix *matrix)
{
    GPtrArray *keys = g_ptr_array_new();
    const char *names[] = {"run", matrix->key, matrix->group_key};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (names[i])
            g_ptr_array_add(keys, (void *)names[i]);
    }
    for (guint metric = 0; metric < matrix->metric_count; metric++)
        g_ptr_array_add(keys, (void *)matrix->metrics[metric].column.key);
    return keys;
}

static Value field_value(const Matrix *matrix, guint name_count, guint field, guint row, guint run)
{
    if (field < name_count) {
        const char *names[] = {matrix->run_names[run], matrix->rows[row].name, matrix->rows[row].group};
        return value_of_text(names[field]);
    }
    if (matrix->metrics[field - name_count].is_empty)
        return value_of_number(ABSENT);
    return matrix->value(matrix, field - name_count, row, run, matrix->baseline);
}

static void append_record(GString *text, const Matrix *matrix, const Syntax *syntax, const GPtrArray *keys,
                          guint row, guint run)
{
    g_string_append(text, syntax->record_start);
    for (guint field = 0; field < keys->len; field++) {
        if (field)
            g_string_append_c(text, ',');
        if (syntax->has_keys) {
            syntax->escape(text, keys->pdata[field]);
            g_string_append_c(text, ':');
        }
        Value value = field_value(matrix, keys->len - matrix->metric_count, field, row, run);
        if (isfinite(value.number))
            number_append_exact(text, value.number);
        else if (value.text)
            syntax->escape(text, value.text);
        else
            g_string_append(text, syntax->absent);
    }
    g_string_append(text, syntax->record_end);
}

static void write_records(FILE *out, const Matrix *matrix, const Syntax *syntax, const GPtrArray *keys)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    const char *separator = "";
    for (guint run = 0; run < matrix->run_count && !ferror(out); run++) {
        for (guint row = 0; row < matrix->shown_count; row++) {
            if (!matrix->has(matrix, row, run))
                continue;
            g_string_append(text, separator);
            separator = syntax->between_records;
            append_record(text, matrix, syntax, keys, row, run);
            if (text->len >= FLUSH_SIZE) {
                fputs(text->str, out);
                g_string_truncate(text, 0);
            }
        }
    }
    fputs(text->str, out);
}

void tidy_write_csv(FILE *out, const Matrix *matrix)
{
    static const Syntax syntax = {"", "\n", "", "", false, escape_csv};
    g_autoptr(GPtrArray) keys = list_keys(matrix);
    g_autoptr(GString) header = g_string_new(nullptr);
    for (guint field = 0; field < keys->len; field++) {
        escape_csv(header, keys->pdata[field]);
        g_string_append_c(header, field + 1 < keys->len ? ',' : '\n');
    }
    fputs(header->str, out);
    write_records(out, matrix, &syntax, keys);
}

void tidy_write_json(FILE *out, const Matrix *matrix)
{
    static const Syntax syntax = {"\n{", "}", ",", "null", true, escape_json};
    g_autoptr(GPtrArray) keys = list_keys(matrix);
    fputs("[", out);
    write_records(out, matrix, &syntax, keys);
    fputs("\n]\n", out);
}
