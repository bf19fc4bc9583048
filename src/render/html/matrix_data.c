#include "render/html/matrix_data.h"

#include "render/escape.h"
#include "render/html/markup.h"

#include <string.h>
#include <zlib.h>

/* A cell's tag. Its tone is in the upper four bits. */
enum { TAG_ABSENT, TAG_ZERO, TAG_NUMBER, TAG_TEXT };
constexpr int TAG_MARGIN = 4;
constexpr int TAG_LINK = 8;
constexpr int TAG_TONE_SHIFT = 4;

/* What a browser unpacks and indexes in a few tenths of a second, for each byte of budget. */
constexpr int UNPACKED_PER_BYTE = 3;

/* Digits that nobody sees are most of a large page, so only this many of a metric's cells keep them all. */
constexpr int EXACT_CELLS = 20000;
constexpr int MOST_DECIMALS = 22;

typedef struct {
    bool is_exact;
    int shown, spare; /* decimals: those that people see, and more for the sake of sums */
    int significant;  /* the least number of digits to keep */
} Precision;

typedef struct {
    GHashTable *places; /* text to its place */
    GString *json;
} Strings;

typedef struct {
    const MatrixView *view;
    Strings *strings;
    GString *bytes; /* not yet packed */
    GString *packed;
    bool *is_in_run; /* of the row at hand */
    z_stream stream;
} Packer;

static void put_count(Packer *packer, guint count)
{
    for (; count >= 0x80; count >>= 7)
        g_string_append_c(packer->bytes, (char)(count | 0x80));
    g_string_append_c(packer->bytes, (char)count);
}

/* Rounded, where that is shorter and people would read the same digits. */
static void put_number(Packer *packer, double number, Precision precision)
{
    int decimals = precision.shown + precision.spare;
    if (precision.significant && number != 0)
        decimals = MAX(decimals, precision.significant - 1 - (int)floor(log10(fabs(number))));
    if (!precision.is_exact && abs(decimals) <= MOST_DECIMALS) {
        double digits = rint(fabs(number) * pow(10, decimals)), shown = pow(10, precision.shown);
        if (digits < (1 << 30) && round(digits / pow(10, decimals) * shown) == round(fabs(number) * shown)) {
            put_count(packer, 1 + 2 * (decimals + MOST_DECIMALS) + (number < 0));
            put_count(packer, (guint)digits);
            return;
        }
    }
    guint64 bits;
    memcpy(&bits, &number, sizeof bits);
    bits = GUINT64_TO_LE(bits);
    put_count(packer, 0);
    g_string_append_len(packer->bytes, (const char *)&bits, sizeof bits);
}

static void put_text(Packer *packer, const char *text)
{
    Strings *strings = packer->strings;
    guint place = text ? GPOINTER_TO_UINT(g_hash_table_lookup(strings->places, text)) : 0;
    if (text && !place) {
        place = g_hash_table_size(strings->places) + 1;
        g_hash_table_insert(strings->places, g_strdup(text), GUINT_TO_POINTER(place));
        g_string_append_c(strings->json, ',');
        escape_json(strings->json, text);
    }
    put_count(packer, place);
}

static void put_cell(Packer *packer, Value value, Precision precision)
{
    guint kind = value.number == 0        ? TAG_ZERO
                 : isfinite(value.number) ? TAG_NUMBER
                 : value.text             ? TAG_TEXT
                                          : TAG_ABSENT;
    const char *link = link_if_safe(value.link);
    g_string_append_c(packer->bytes, (char)(kind | (isfinite(value.margin) ? TAG_MARGIN : 0) |
                                            (link ? TAG_LINK : 0) | value.tone << TAG_TONE_SHIFT));
    if (kind == TAG_NUMBER)
        put_number(packer, value.number, precision);
    if (kind == TAG_TEXT)
        put_text(packer, value.text);
    if (isfinite(value.margin))
        put_number(packer, value.margin, precision);
    if (value.tone == TONE_FASTER || value.tone == TONE_SLOWER)
        g_string_append_c(packer->bytes, (char)lroundf(255 * CLAMP(value.strength, 0, 1)));
    if (link)
        put_text(packer, link);
}

static guint count_layers(const Matrix *matrix, guint metric)
{
    if (matrix->metrics[metric].is_empty)
        return 0;
    return matrix->metrics[metric].is_relative && matrix->has_any_baseline ? matrix->run_count : 1;
}

static Value cell_value(const MatrixView *view, guint metric, guint row, guint run, guint baseline)
{
    const Matrix *matrix = view->matrix;
    if (row >= MATRIX_OTHER && !matrix->metrics[metric].is_additive)
        return value_of_number(ABSENT);
    return row == MATRIX_OTHER ? matrix_sum_from(matrix, metric, view->row_count, run, baseline)
                               : matrix->value(matrix, metric, row, run, baseline);
}

/* Against the report's baseline numbers also go into the CSV. Against another they are only shown or summed.
 */
static Precision choose_precision(const Matrix *matrix, guint row, guint metric, guint baseline)
{
    NumberStyle style = matrix->metrics[metric].column.style;
    bool is_saved = baseline == matrix->baseline;
    return (Precision){
        .is_exact =
            row >= MATRIX_OTHER || (is_saved && (row + (guint64)1) * matrix->run_count <= EXACT_CELLS),
        .shown = style.decimals + style.shift,
        .spare = matrix->metrics[metric].is_additive ? 3 : 0,
        .significant = is_saved ? 4 : 0,
    };
}

/* Most rows are in few runs, and a row that neither the run nor its baseline has is not worth asking for. */
static void put_layer(Packer *packer, guint row, guint metric, guint baseline)
{
    Precision precision = choose_precision(packer->view->matrix, row, metric, baseline);
    for (guint run = 0; run < packer->view->matrix->run_count; run++) {
        if (row >= MATRIX_OTHER || packer->is_in_run[run] || packer->is_in_run[baseline])
            put_cell(packer, cell_value(packer->view, metric, row, run, baseline), precision);
        else
            g_string_append_c(packer->bytes, TAG_ABSENT);
    }
}

static void put_layers(Packer *packer, guint row)
{
    const Matrix *matrix = packer->view->matrix;
    for (guint metric = 0; metric < matrix->metric_count; metric++) {
        guint count = count_layers(matrix, metric);
        for (guint layer = 0; layer < count; layer++)
            put_layer(packer, row, metric, count > 1 ? layer : matrix->baseline);
    }
}

static void put_details(Packer *packer, guint row)
{
    const Matrix *matrix = packer->view->matrix;
    g_autoptr(GArray) details = matrix->details ? matrix->details(matrix, row) : nullptr;
    put_count(packer, details ? details->len : 0);
    for (guint i = 0; details && i < details->len; i++) {
        const Detail *detail = &g_array_index(details, Detail, i);
        put_text(packer, detail->title);
        put_count(packer, detail->is_code != false);
        put_count(packer, detail->lines->len);
        for (guint line = 0; line < detail->lines->len; line++) {
            put_text(packer, detail->lines->pdata[line]);
            put_text(packer,
                     detail->notes && line < detail->notes->len ? detail->notes->pdata[line] : nullptr);
        }
    }
}

static void put_row(Packer *packer, guint row)
{
    const Matrix *matrix = packer->view->matrix;
    put_text(packer, matrix->rows[row].label);
    put_text(packer, matrix->rows[row].name);
    put_text(packer, matrix->rows[row].group);
    put_details(packer, row);
    for (guint run = 0; run < matrix->run_count; run++) {
        packer->is_in_run[run] = matrix->has(matrix, row, run);
        put_count(packer, packer->is_in_run[run] != false);
    }
    put_layers(packer, row);
}

static void pack(Packer *packer, int flush)
{
    packer->stream.next_in = (Bytef *)packer->bytes->str;
    packer->stream.avail_in = packer->bytes->len;
    do {
        char block[1 << 14];
        packer->stream.next_out = (Bytef *)block;
        packer->stream.avail_out = sizeof block;
        deflate(&packer->stream, flush);
        g_string_append_len(packer->packed, block, (gssize)(sizeof block - packer->stream.avail_out));
    } while (!packer->stream.avail_out);
    g_string_truncate(packer->bytes, 0);
}

static void append_cells(GString *json, const MatrixView *view, Strings *strings, size_t budget)
{
    g_autoptr(GString) bytes = g_string_new(nullptr), packed = g_string_new(nullptr);
    g_autofree bool *is_in_run = g_new0(bool, view->matrix->run_count);
    Packer packer = {view, strings, bytes, packed, is_in_run, {}};
    if (deflateInit(&packer.stream, Z_BEST_SPEED) != Z_OK)
        g_error("out of memory");
    put_layers(&packer, MATRIX_OTHER);
    put_layers(&packer, MATRIX_TOTAL);
    size_t strings_before = strings->json->len;
    guint row = 0;
    for (; row < view->matrix->row_count; row++) {
        size_t size = packed->len / 3 * 4 + strings->json->len - strings_before;
        if (row >= view->row_count && MAX(size, packer.stream.total_in / UNPACKED_PER_BYTE) > budget)
            break;
        put_row(&packer, row);
        pack(&packer, Z_NO_FLUSH);
    }
    pack(&packer, Z_FINISH);
    deflateEnd(&packer.stream);
    g_autofree char *base64 = g_base64_encode((const guchar *)packed->str, packed->len);
    g_string_append_printf(json, "\"storedCount\":%u,\"cells\":\"", row);
    g_string_append(json, base64);
    g_string_append_c(json, '"');
}

static void append_text(GString *json, const char *key, const char *text)
{
    g_string_append_printf(json, "\"%s\":", key);
    escape_json(json, text);
    g_string_append_c(json, ',');
}

static void append_flag(GString *json, const char *key, bool flag)
{
    g_string_append_printf(json, "\"%s\":%s,", key, flag ? "true" : "false");
}

static void append_metric(GString *json, const MatrixView *view, guint index)
{
    const Metric *metric = &view->matrix->metrics[index];
    const Column *column = &metric->column;
    g_autofree char *title = column_title(column);
    g_string_append(json, index ? ",{" : "{");
    append_text(json, "key", column->key);
    append_text(json, "title", title);
    append_text(json, "help", column->help);
    append_text(json, "suffix", column->style.suffix);
    append_flag(json, "isSigned", column->style.is_signed);
    append_flag(json, "isText", column->is_text);
    append_flag(json, "isCode", column->is_code);
    append_flag(json, "isRelative", metric->is_relative);
    append_flag(json, "isAdditive", metric->is_additive);
    append_flag(json, "isToned", metric->is_toned);
    append_flag(json, "isShown", !metric->is_data_only && !metric->is_empty);
    append_flag(json, "isFirst",
                view->metric == SHEET_PRINTED ? metric_is_printed(metric) : view->metric == index);
    g_string_append_printf(json, "\"decimals\":%d,\"shift\":%d,\"layerCount\":%u}", column->style.decimals,
                           column->style.shift, count_layers(view->matrix, index));
}

static void append_matrix(GString *json, const MatrixView *view, Strings *strings, size_t budget)
{
    const Matrix *matrix = view->matrix;
    append_text(json, "key", matrix->key);
    append_text(json, "groupKey", matrix->group_key);
    append_text(json, "heading", matrix->heading);
    append_text(json, "plural", matrix->plural);
    append_flag(json, "labelsAreCode", matrix->labels_are_code);
    append_flag(json, "showsGroups", view->shows_groups);
    append_flag(json, "hasAnyBaseline", matrix->has_any_baseline);
    g_string_append_printf(json,
                           "\"rowCount\":%u,\"shownCount\":%u,\"baseline\":%u,\"mainMetric\":%u,\"runs\":[",
                           matrix->row_count, view->row_count, matrix->baseline, matrix->first_metric);
    for (guint run = 0; run < matrix->run_count; run++) {
        g_autofree char *family = g_strndup(matrix->run_labels[run], view->family_sizes[run]);
        g_string_append(json, run ? ",{" : "{");
        append_text(json, "name", matrix->run_names[run]);
        append_text(json, "label", matrix->run_labels[run]);
        g_string_append(json, "\"family\":");
        escape_json(json, family);
        g_string_append_c(json, '}');
    }
    g_string_append(json, "],\"metrics\":[");
    for (guint metric = 0; metric < matrix->metric_count; metric++)
        append_metric(json, view, metric);
    g_string_append(json, "],");
    append_cells(json, view, strings, budget);
}

static int compare_row_counts(const void *a, const void *b, void *views)
{
    const MatrixView *first = ((GPtrArray *)views)->pdata[*(const guint *)a];
    const MatrixView *second = ((GPtrArray *)views)->pdata[*(const guint *)b];
    return (first->matrix->row_count > second->matrix->row_count) -
           (first->matrix->row_count < second->matrix->row_count);
}

void matrix_data_append(GString *json, const GPtrArray *views, size_t budget)
{
    /* The smallest go first, and leave what they do not need of their share to the others. */
    g_autoptr(GArray) order = g_array_new(false, false, sizeof(guint));
    for (guint i = 0; i < views->len; i++)
        g_array_append_val(order, i);
    g_array_sort_with_data(order, compare_row_counts, (void *)views);

    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GString) texts = g_string_new("null");
    Strings strings = {places, texts};
    size_t start = json->len;
    g_string_append(json, "{\"matrices\":[");
    for (guint i = 0; i < order->len; i++) {
        guint index = g_array_index(order, guint, i);
        size_t left = budget - MIN(budget, json->len - start + texts->len);
        g_string_append_printf(json, "%s\n{\"index\":%u,", i ? "," : "", index);
        append_matrix(json, views->pdata[index], &strings, left / (order->len - i));
        g_string_append_c(json, '}');
    }
    g_string_append(json, "],\n\"strings\":[");
    g_string_append(json, texts->str);
    g_string_append(json, "]}");
}
