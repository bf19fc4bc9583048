#include "model/scrub.h"
#include "snapshot/records.h"

#include <zstd.h>

constexpr int PAIRS_PER_LINE = 1000;
constexpr int COMPRESSION_LEVEL = 3;
constexpr int PACK_AT_SIZE = 1 << 20;

typedef struct {
    GString *text; /* not yet packed */
    gint64 line_count;
    GHashTable *number_of_text; /* plus one, for the present profile */
    ZSTD_CCtx *zstd;
    GByteArray *packed;
} Writer;

static void pack(Writer *writer, ZSTD_EndDirective directive)
{
    ZSTD_inBuffer from = {writer->text->str, writer->text->len, 0};
    for (size_t left = 1; from.pos < from.size || (left && directive == ZSTD_e_end);) {
        char buffer[64 << 10];
        ZSTD_outBuffer to = {buffer, sizeof buffer, 0};
        left = ZSTD_compressStream2(writer->zstd, &to, &from, directive);
        if (ZSTD_isError(left))
            g_error("cannot allocate memory to compress a snapshot");
        g_byte_array_append(writer->packed, (guint8 *)buffer, to.pos);
    }
    g_string_truncate(writer->text, 0);
}

static void end_line(Writer *writer)
{
    GString *text = writer->text;
    while (text->str[text->len - 1] == '\t')
        g_string_truncate(text, text->len - 1);
    g_string_append_c(text, '\n');
    writer->line_count++;
    if (text->len >= PACK_AT_SIZE)
        pack(writer, ZSTD_e_continue);
}

/* Scrubbed text has no tab or line end, so the format needs no escapes. */
static void append_text(GString *line, const char *text)
{
    g_autofree char *scrubbed = text ? scrub_text(text) : nullptr;
    if (text)
        g_string_append(line, scrubbed ? scrubbed : text);
}

static void append_number(GString *line, double value)
{
    /* Past 15 digits the shortest form has an exponent, and a count should still look like one. */
    if (fabs(value) >= 1e15 && fabs(value) < 1e21 && value == rint(value))
        g_string_append_printf(line, "%.0f", value);
    else if (isfinite(value))
        number_append_exact(line, value);
}

static void append_field(Writer *writer, const Field *field, const void *value)
{
    GString *line = g_string_append_c(writer->text, '\t');
    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_NAME:
        append_text(line, *(const char *const *)value);
        break;
    case FIELD_SHARED:
        if (*(const char *const *)value)
            append_number(
                line,
                GPOINTER_TO_UINT(g_hash_table_lookup(writer->number_of_text, *(void *const *)value)) - 1);
        break;
    case FIELD_COUNT:
        if (*(const guint32 *)value)
            append_number(line, *(const guint32 *)value);
        break;
    case FIELD_FLAG:
        if (*(const bool *)value)
            g_string_append_c(line, '1');
        break;
    case FIELD_INTEGER:
        g_string_append_printf(line, "%" G_GINT64_FORMAT, *(const gint64 *)value);
        break;
    case FIELD_NUMBER:
    case FIELD_AMOUNT:
        append_number(line, *(const double *)value);
        break;
    case FIELD_WORD:
        g_string_append(line, field->words[*(const guint *)value]);
        break;
    default:
        if (*(const guint32 *)value != NONE)
            append_number(line, *(const guint32 *)value);
    }
}

static void write_record(Writer *writer, RecordKind kind, const void *structure);

static void begin_record(Writer *writer, RecordKind kind, const void *structure)
{
    const Record *record = &snapshot_records[kind];
    for (const Field *field = record->fields; field->type; field++) {
        char *text =
            field->type == FIELD_SHARED ? G_STRUCT_MEMBER(char *, structure, field->offset) : nullptr;
        if (!text || g_hash_table_contains(writer->number_of_text, text))
            continue;
        write_record(writer, RECORD_TEXT, &text);
        g_hash_table_insert(writer->number_of_text, text,
                            GUINT_TO_POINTER(g_hash_table_size(writer->number_of_text) + 1));
    }
    g_string_append(writer->text, record->name);
    for (const Field *field = record->fields; field->type; field++)
        append_field(writer, field, (const char *)structure + field->offset);
}

static void write_record(Writer *writer, RecordKind kind, const void *structure)
{
    begin_record(writer, kind, structure);
    end_line(writer);
}

static void write_array(Writer *writer, RecordKind kind, GArray *array)
{
    for (size_t i = 0; i < array->len; i++)
        write_record(writer, kind, array->data + i * g_array_get_element_size(array));
}

static void write_sentences(Writer *writer, RecordKind kind, const GPtrArray *sentences)
{
    for (guint i = 0; i < sentences->len; i++)
        write_record(writer, kind, &sentences->pdata[i]);
}

static void write_list(Writer *writer, Event *event, RecordKind kind, ListHead head)
{
    const CellList *list = event_list(event, kind, head);
    for (guint32 first = 0; first < list->count; first += PAIRS_PER_LINE) {
        begin_record(writer, kind, &head);
        for (guint32 i = first; i < MIN(list->count, first + PAIRS_PER_LINE); i++) {
            if (!isfinite(list->cells[i].cost))
                continue;
            append_number(g_string_append_c(writer->text, '\t'), list->cells[i].item);
            append_number(g_string_append_c(writer->text, '\t'), list->cells[i].cost);
        }
        end_line(writer);
    }
}

static void write_costs(Writer *writer, const Profile *profile, guint32 position)
{
    Event *event = profile_event(profile, position);
    for (RecordKind kind = RECORD_COSTS; kind <= RECORD_FRAME_COSTS; kind++) {
        for (guint32 thread = 0; thread < event->threads->len; thread++)
            write_list(writer, event, kind, (ListHead){.event = position, .thread = thread});
    }
    for (guint figure = 0; figure < FIGURES_STORED + MEASURE_COUNT; figure++)
        write_list(writer, event, RECORD_FIGURES, (ListHead){.event = position, .figure = figure});
    for (guint i = 0; i < event->calls->len; i++)
        write_record(writer, RECORD_CALL, &(EventCall){position, g_array_index(event->calls, Call, i)});
}

static void write_profile(Writer *writer, const Profile *profile)
{
    g_hash_table_remove_all(writer->number_of_text);
    write_record(writer, RECORD_PROFILE, profile);
    write_array(writer, RECORD_FACT, profile->facts);
    write_sentences(writer, RECORD_NOTICE, profile->notices);
    write_array(writer, RECORD_EVENT, profile->events);
    write_array(writer, RECORD_THREAD, profile->threads);
    write_array(writer, RECORD_MODULE, profile->modules);
    for (guint i = 0; i < profile->functions->len; i++) {
        const Function *function = profile_function(profile, i);
        write_record(writer, RECORD_FUNCTION, function);
        for (guint32 range = 0; range < function->range_count; range++)
            write_record(writer, RECORD_RANGE, profile_range(profile, function->first_range + range));
    }
    write_array(writer, RECORD_SITE, profile->sites);
    write_array(writer, RECORD_FRAME, profile->frames);
    for (guint32 event = 0; event < profile->events->len; event++)
        write_costs(writer, profile, event);
}

static void write_study(Writer *writer, const Study *study)
{
    write_record(writer, RECORD_STUDY, &study->settings);
    for (RuleKind kind = 0; kind < RULE_KIND_COUNT; kind++) {
        for (guint i = 0; i < study_rules(study, kind)->len; i++) {
            const Rule *rule = &g_array_index(study_rules(study, kind), Rule, i);
            write_record(writer, RECORD_RULE, &(RuleHead){kind, rule->name});
            write_array(writer, RECORD_SELECT, rule->selectors);
        }
    }
    write_array(writer, RECORD_LIMIT, study->limits);
    write_array(writer, RECORD_FLOPS, study->flop_terms);
    write_array(writer, RECORD_PARAGRAPH, study->paragraphs);
    write_sentences(writer, RECORD_REMARK, study->notices);
    for (guint i = 0; i < study->runs->len; i++) {
        const Run *run = study_run(study, i);
        write_record(writer, RECORD_RUN, run);
        write_array(writer, RECORD_META, run->facts);
        for (guint repeat = 0; repeat < run->repeats->len; repeat++)
            write_profile(writer, run_repeat(run, repeat));
    }
}

static Writer writer_start(void)
{
    Writer writer = {.text = g_string_new(nullptr),
                     .number_of_text = g_hash_table_new(g_str_hash, g_str_equal),
                     .zstd = ZSTD_createCCtx(),
                     .packed = g_byte_array_new()};
    ZSTD_CCtx_setParameter(writer.zstd, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(writer.zstd, ZSTD_c_checksumFlag, 1);
    g_string_printf(writer.text, SNAPSHOT_SIGNATURE "%d", SNAPSHOT_VERSION);
    end_line(&writer);
    return writer;
}

static GBytes *writer_finish(Writer *writer)
{
    write_record(writer, RECORD_END, &(gint64){writer->line_count + 1});
    pack(writer, ZSTD_e_end);
    ZSTD_freeCCtx(writer->zstd);
    g_hash_table_unref(writer->number_of_text);
    g_string_free(writer->text, true);
    return g_byte_array_free_to_bytes(writer->packed);
}

GBytes *snapshot_of_study(const Study *study, const SnapshotEntry *entry)
{
    Writer writer = writer_start();
    if (entry)
        write_record(&writer, RECORD_ENTRY, entry);
    write_study(&writer, study);
    return writer_finish(&writer);
}

GBytes *snapshot_of_profile(const Profile *profile)
{
    Writer writer = writer_start();
    write_profile(&writer, profile);
    return writer_finish(&writer);
}
