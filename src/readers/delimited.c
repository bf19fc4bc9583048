#include "readers/delimited.h"

#include "base/error.h"
#include "readers/typed_number.h"

#include <csv.h>

constexpr int HEAD_SIZE = 64 << 10;
constexpr int MOST_TITLE_LINES = 100;
constexpr int LONGEST_ROW = 16 << 20;
constexpr int LOOK_AHEAD = 1 << 20;

/* Collects the cells of one row from libcsv. */
typedef struct {
    struct csv_parser parser;
    GString *text;    /* the cells, each with its NUL */
    GPtrArray *cells; /* once the row is complete: into `text`, and then nullptr */
    guint32 width;
    bool is_quoted, is_complete;
} Row;

struct Delimited {
    Input *input;
    Row row;
    char separator;
    char **headings;
    guint32 width, indent;
    guint64 row_line, lines_read;
    GError *error;

    DecimalMark marks; /* those that the file's numbers show to be decimal */
    bool has_relied_on_marks;
};

static void take_cell(void *text, size_t size, void *data)
{
    Row *row = data;
    g_string_append_len(row->text, text ? text : "", (gssize)size);
    g_string_append_c(row->text, '\0');
    row->width++;
}

static void end_row(int, void *data)
{
    Row *row = data;
    g_ptr_array_set_size(row->cells, (gint)row->width + 1);
    char *cell = row->text->str;
    for (guint32 i = 0; i < row->width; i++) {
        size_t length = strlen(cell);
        bool is_trimmed = !length || (g_ascii_isgraph(*cell) && g_ascii_isgraph(cell[length - 1]));
        row->cells->pdata[i] = is_trimmed ? cell : typed_text_trim(cell);
        cell += length + 1;
    }
    row->cells->pdata[row->width] = nullptr;
    row->is_complete = true;
}

static void row_init(Row *row)
{
    *row = (Row){.text = g_string_new(nullptr), .cells = g_ptr_array_new()};
    csv_init(&row->parser, CSV_REPALL_NL);
    csv_set_blk_size(&row->parser, 64 << 10);
}

static void row_clear(Row *row)
{
    csv_free(&row->parser);
    g_string_free(row->text, true);
    g_ptr_array_unref(row->cells);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Row, row_clear)

static void row_begin(Row *row, char separator)
{
    csv_set_opts(&row->parser, CSV_REPALL_NL);
    csv_fini(&row->parser, nullptr, nullptr, nullptr);
    csv_set_delim(&row->parser, (unsigned char)separator);
    g_string_truncate(row->text, 0);
    row->width = 0;
    row->is_quoted = row->is_complete = false;
}

/* Adds a line, without its end. Most have no quote, and are cut up in a fifth of the parser's time. */
static bool row_feed(Row *row, const char *line, size_t size)
{
    if (row->is_quoted || memchr(line, '"', size)) {
        row->is_quoted = true;
        return csv_parse(&row->parser, line, size, take_cell, end_row, row) == size &&
               csv_parse(&row->parser, "\n", 1, take_cell, end_row, row) == 1;
    }
    take_cell((char *)line, size, row);
    for (char *at = row->text->str; (at = strchr(at, csv_get_delim(&row->parser))); row->width++)
        *at++ = '\0';
    end_row('\n', row);
    return true;
}

/* Splits the line at `text` on its own. false if it leaves a quote open. */
static bool row_split_line(Row *row, const char *text, char separator)
{
    row_begin(row, separator);
    return row_feed(row, text, strcspn(text, "\r\n")) && row->is_complete;
}

static const char *const *row_cells(const Row *row)
{
    return (const char *const *)row->cells->pdata;
}

static size_t line_end_size(const char *end)
{
    return end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0';
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\r\n");
    return text + line_end_size(text);
}

/* Leaves the heading row in `row`, and returns the text after it, or nullptr. */
static const char *find_heading(const char *text, HeadingTest is_heading, Row *row, guint64 *line)
{
    for (*line = 1; *text && *line <= MOST_TITLE_LINES; text = next_line(text), ++*line) {
        for (const char *separator = ",;\t|:"; *separator; separator++) {
            if (row_split_line(row, text, *separator) && is_heading(row_cells(row)))
                return next_line(text);
        }
    }
    return nullptr;
}

bool delimited_probe(const char *head, size_t size, HeadingTest is_heading)
{
    g_auto(Row) row;
    row_init(&row);
    guint64 line = 0;
    return size && find_heading(head, is_heading, &row, &line);
}

Delimited *delimited_open(Input *input, HeadingTest is_heading, GError **error)
{
    g_autoptr(Delimited) table = g_new0(Delimited, 1);
    table->input = input;
    row_init(&table->row);
    size_t size = 0;
    const char *head = input_peek(input, HEAD_SIZE, &size);
    const char *rest = find_heading(head, is_heading, &table->row, &table->lines_read);
    if (!rest) {
        if (input_check(input, error))
            fail_at_line(error, input_path(input), 0, "the heading row is missing; write the file again");
        return nullptr;
    }
    input_skip(input, (guint64)(rest - head));
    table->separator = (char)csv_get_delim(&table->row.parser);
    table->headings = g_strdupv((char **)table->row.cells->pdata);
    table->width = table->row.width;
    table->row_line = table->lines_read;

    return g_steal_pointer(&table);
}

void delimited_free(Delimited *table)
{
    if (!table)
        return;
    row_clear(&table->row);
    g_strfreev(table->headings);
    g_clear_error(&table->error);
    g_free(table);
}

const char *const *delimited_headings(const Delimited *table)
{
    return (const char *const *)table->headings;
}

guint32 delimited_column(const Delimited *table, const char *heading)
{
    for (guint32 column = 0; column < table->width; column++) {
        if (g_ascii_strcasecmp(table->headings[column], heading) == 0)
            return column;
    }
    return NONE;
}

bool delimited_fail(const Delimited *table, GError **error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *cause = g_strdup_vprintf(format, args);
    va_end(args);
    return fail_at_line(error, input_path(table->input), table->row_line, "%s", cause);
}

/* The next line with its whole line end, or as much of it as passes the limit. */
static const char *peek_line(Input *input, size_t *length, size_t *available)
{
    const char *text = input_peek(input, 1, available);
    for (*length = strcspn(text, "\r\n"); *length + 1 >= *available && *length <= LONGEST_ROW;) {
        size_t before = *available;
        text = input_peek(input, before + 1, available);
        if (*available == before)
            break;
        *length += strcspn(text + *length, "\r\n");
    }
    return text;
}

/* A spreadsheet moves the spaces before a quoted cell to within its quotes. */
static guint32 count_indent(const char *line)
{
    size_t outside = strspn(line, " ");
    return (guint32)(outside + (line[outside] == '"' ? strspn(line + outside + 1, " ") : 0));
}

static bool read_row(Delimited *table, bool *is_open)
{
    Row *row = &table->row;
    row_begin(row, table->separator);

    for (size_t total = 0, length = 0, available = 0; !row->is_complete; table->lines_read++) {
        const char *text = peek_line(table->input, &length, &available);
        if (!available && !total)
            return false;
        if (!total) {
            table->row_line = table->lines_read + 1;
            table->indent = count_indent(text);
        }
        if ((total += length + 1) > LONGEST_ROW)
            return delimited_fail(table, &table->error, "the row is over 16 MiB long, which is the limit");
        if (length < available && !text[length])
            return delimited_fail(table, &table->error, "the text holds a zero byte; write the file again");
        if (!available || !row_feed(row, text, length))
            return delimited_fail(table, &table->error,
                                  "a quote is never closed; close it, or write it as \"\"");
        *is_open = length == available;
        input_skip(table->input, length + line_end_size(text + length));
        /* A stray quote within a line is harmless, but one that runs on would swallow rows. */
        csv_set_opts(&row->parser, CSV_REPALL_NL | CSV_STRICT);
    }
    return true;
}

static bool repeats_headings(const Delimited *table)
{
    for (guint32 column = 0; column < table->width; column++) {
        if (!g_str_equal(delimited_cell(table, column), table->headings[column]))
            return false;
    }
    return true;
}

bool delimited_next(Delimited *table)
{
    for (bool is_open = false; !table->error && read_row(table, &is_open);) {
        guint32 width = table->row.width, filled = width;
        while (filled && !*delimited_cell(table, filled - 1))
            filled--;
        bool is_comment = *delimited_cell(table, 0) == '#' && (filled == 1 || width != table->width);
        if (!filled || is_comment || repeats_headings(table))
            continue;
        if (filled > table->width)
            return delimited_fail(
                table, &table->error,
                "the row has %u cells under %u headings; put quotes around a name or number "
                "that holds the separator",
                filled, table->width);
        if (is_open && width < table->width && *table->headings[width])
            return delimited_fail(table, &table->error,
                                  "the last row has %u of %u cells, so the file is cut short; write it again",
                                  width, table->width);
        return true;
    }
    return false;
}

bool delimited_check(const Delimited *table, GError **error)
{
    return input_check(table->input, error) && (!table->error || fail(error, "%s", table->error->message));
}

guint32 delimited_indent(const Delimited *table)
{
    return table->indent;
}

guint32 delimited_width(const Delimited *table)
{
    return table->row.width;
}

const char *delimited_cell(const Delimited *table, guint32 column)
{
    return column < table->row.width ? table->row.cells->pdata[column] : "";
}

/* The mark that a row's number in this column shows, or in any column for NONE. */
static DecimalMark find_mark(const Row *row, guint32 column)
{
    for (guint32 at = 0; at < row->width; at++) {
        TypedNumber number;
        if ((at == column || column == NONE) && typed_number_read(row_cells(row)[at], &number) &&
            number.mark && !number.is_ambiguous)
            return number.mark;
    }
    return MARK_NONE;
}

static DecimalMark find_mark_ahead(Delimited *table, guint32 column)
{
    g_auto(Row) row;
    row_init(&row);
    size_t size = 0;
    const char *start = input_peek(table->input, LOOK_AHEAD, &size);
    DecimalMark mark = find_mark(&table->row, column);
    for (const char *text = start; !mark && *text && text - start < LOOK_AHEAD / 2; text = next_line(text))
        mark = row_split_line(&row, text, table->separator) ? find_mark(&row, column) : MARK_NONE;
    return mark;
}

/* Where the column does not settle it, a mark is decimal if that is usual with the separator. Other columns
 * may hold versions and labels, so they can only confirm that it is decimal. */
static void settle_mark(Delimited *table, guint32 column, DecimalMark mark)
{
    DecimalMark usual = table->separator == ';' ? MARK_COMMA : MARK_POINT;
    if (!table->marks)
        table->marks = find_mark_ahead(table, column);
    if (!table->marks && (mark == usual || mark == find_mark_ahead(table, NONE)))
        table->marks = mark;
    table->has_relied_on_marks = true;
}

void delimited_expect_points(Delimited *table)
{
    table->marks = MARK_POINT;
}

bool delimited_number(Delimited *table, guint32 column, double *value, GError **error)
{
    const char *text = delimited_cell(table, column);
    TypedNumber number;
    *value = ABSENT;
    if (!*text)
        return true;
    if (!typed_number_read(text, &number))
        return delimited_fail(
            table, error, "'%.60s' under '%s' is not a number; write digits alone, or leave the cell empty",
            text, table->headings[column]);
    if (number.is_ambiguous)
        settle_mark(table, column, number.mark);
    else
        table->marks |= number.mark;
    if (table->has_relied_on_marks && table->marks != MARK_POINT && table->marks != MARK_COMMA)
        return delimited_fail(
            table, error,
            "'%s' under '%s' leaves it unclear which mark is decimal; write numbers without a thousands "
            "separator, and with points between commas or commas between semicolons",
            text, table->headings[column]);
    *value = number.is_ambiguous && number.mark != table->marks ? typed_number_as_thousands(&number)
                                                                : number.value;
    return true;
}
