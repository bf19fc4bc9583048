#include "snapshot/fields.h"

#include "model/scrub.h"

#include <errno.h>

static bool is_field_end(char c)
{
    return c == '\t' || c == '\0';
}

/* Leaves `value` alone if the field is empty. */
static inline bool scan_up_to(guint32 most, char **at, guint32 *value)
{
    char *end = *at;
    guint64 number = 0;
    for (; (guint8)(*end - '0') <= 9 && number <= most; end++)
        number = number * 10 + (guint64)(*end - '0');
    if (end > *at)
        *value = (guint32)number;
    *at = end;
    return number <= most && is_field_end(*end);
}

static inline bool scan_position(char **at, guint32 *value)
{
    return scan_up_to(NONE - 1, at, value);
}

static inline bool scan_number(char **at, double *value)
{
    const char *end = *at;
    bool is_number = is_field_end(*end) || number_scan(&end, value);
    *at = (char *)end;
    return is_number && is_field_end(*end);
}

static bool scan_integer(char **at, gint64 *value)
{
    errno = 0;
    *value = is_field_end(**at) ? 0 : g_ascii_strtoll(*at, at, 10);
    return !errno && is_field_end(**at);
}

static bool scan_word(char **at, const char *const *words, guint *value)
{
    const char *start = *at;
    *at = strchrnul(start, '\t');
    size_t length = (size_t)(*at - start);
    for (*value = 0; length && words[*value]; ++*value) {
        if (strncmp(words[*value], start, length) == 0 && !words[*value][length])
            return true;
    }
    return !length;
}

static const char *scan_text(char **at, GStringChunk *strings, const char *if_empty)
{
    const char *start = *at;
    *at = strchrnul(start, '\t');
    if (*at == start)
        return if_empty;
    const char *text = g_string_chunk_insert_len(strings, start, *at - start);
    g_autofree char *scrubbed = scrub_text(text);
    return scrubbed ? g_string_chunk_insert(strings, scrubbed) : text;
}

static bool scan_field(Fields *fields, const Field *field, void *value)
{
    char **at = &fields->rest;
    guint32 *count = value, text = NONE, flag = 0;
    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_NAME:
        *(const char **)value = scan_text(at, fields->strings, field->type == FIELD_NAME ? "" : nullptr);
        return true;
    case FIELD_SHARED:
        if (!scan_position(at, &text) || (text != NONE && text >= fields->texts->len))
            return false;
        *(const char **)value = text == NONE ? nullptr : fields->texts->pdata[text];
        return true;
    case FIELD_COUNT:
        *count = 0;
        return scan_up_to(G_MAXUINT32, at, count);
    case FIELD_FLAG:
        if (!scan_up_to(1, at, &flag))
            return false;
        *(bool *)value = flag;
        return true;
    case FIELD_INDEX:
        *count = NONE;
        return scan_up_to(G_MAXINT, at, count);
    case FIELD_INTEGER:
        return scan_integer(at, value);
    case FIELD_NUMBER:
    case FIELD_AMOUNT:
        *(double *)value = field->type == FIELD_NUMBER ? ABSENT : 0;
        return scan_number(at, value);
    case FIELD_WORD:
        return scan_word(at, field->words, value);
    default:
        *count = NONE;
        return scan_position(at, count) &&
               (*count < fields->counts[field->target] || (*count == NONE && field->type == FIELD_LINK));
    }
}

bool fields_read(Fields *fields, RecordKind kind, void *structure, GError **error)
{
    const Record *record = &snapshot_records[kind];
    for (const Field *field = record->fields; field->type; field++) {
        const char *start = fields->rest += *fields->rest == '\t';
        if (!scan_field(fields, field, (char *)structure + field->offset))
            return input_fail(fields->input, error, "'%.*s' cannot be the %s of this %s record" DAMAGED,
                              (int)MIN(strcspn(start, "\t"), 40), start, field->name, record->name);
    }
    return true;
}

bool fields_read_pairs(Fields *fields, RecordKind target, CellList *list, GError **error)
{
    char *at = fields->rest;
    while (*at) {
        Cell cell = {NONE, ABSENT};
        at++;
        bool has_item = scan_position(&at, &cell.item) && cell.item < fields->counts[target] && *at++;
        if (!has_item || !scan_number(&at, &cell.cost) || is_absent(cell.cost))
            return input_fail(fields->input, error,
                              "this list needs pairs of an earlier %s's number and a value" DAMAGED,
                              snapshot_records[target].name);
        if (list->count == list->capacity) {
            list->capacity = MAX(16, 2 * list->capacity);
            list->cells = g_renew(Cell, list->cells, list->capacity);
        }
        list->cells[list->count++] = cell;
    }
    fields->rest = at;
    return true;
}
