#include "site/pages.h"

#include "report/scale.h"
#include "site/wording.h"

constexpr int MOST_RUN_COLUMNS = 8;
/* A change of this size gets the full tint. */
constexpr double STRONG_CHANGE = 0.3;

void page_add_link(Document *document, const char *text, const char *link)
{
    Span span = {.text = document_text(document, text), .link = document_text(document, link)};
    g_array_append_val(document->links, span);
}

const char *page_take(Document *document, char *text)
{
    const char *copy = document_text(document, text);
    g_free(text);
    return copy;
}

Value value_of_amount(Document *document, double amount, const char *unit)
{
    return value_of_text(is_absent(amount) ? nullptr : page_take(document, word_amount(amount, unit)));
}

Column column_of_change(void)
{
    return (Column){
        .key = "change", .heading = "Change", .unit = "%", .style = {.decimals = 1, .is_signed = true}};
}

Value value_of_change(double before, double after, bool is_real)
{
    Value value = value_of_number(before > 0 ? 100 * (after / before - 1) : ABSENT);
    if (is_real && !is_absent(value.number)) {
        value.tone = after > before ? TONE_SLOWER : TONE_FASTER;
        value.strength = (float)CLAMP(fabs(after / before - 1) / STRONG_CHANGE, 0.3, 1);
    }
    return value;
}

static Value link_cell(Document *document, const char *text, char *link)
{
    Value value = value_of_text(document_text(document, text));
    value.link = page_take(document, link);
    return value;
}

/* The run's time on one night, tinted where a change began. `point` walks back through its trend. */
static Value time_cell(const RunHistory *run, guint night, guint *point, guint *change)
{
    if (!*point || run->trend->nights[*point - 1] != night)
        return value_of_number(ABSENT);
    Value value = value_of_number(run->trend->whole.values[--*point]);
    if (*change && g_array_index(run->changes, LastingChange, *change - 1).point == *point) {
        const Shift *shift = change_main_shift(&g_array_index(run->changes, LastingChange, --*change));
        value.tone = shift->move.after > shift->move.before ? TONE_SLOWER : TONE_FASTER;
        value.strength = 0.6F;
    }
    return value;
}

void page_add_nights(Document *document, Section *section, const Overview *overview, guint count)
{
    Block *block = blocks_add(section->blocks, BLOCK_TABLE);
    Table *table = &block->table;
    guint run_count = MIN(overview->runs->len, MOST_RUN_COLUMNS),
          night_count = overview->history->nights->len;
    guint points[MOST_RUN_COLUMNS], changes[MOST_RUN_COLUMNS];
    table_add_column(table, (Column){.key = "night", .heading = "Night", .is_text = true});
    table_add_column(table, (Column){.key = "label", .heading = "Label", .is_text = true, .is_code = true});
    for (guint i = 0; i < run_count; i++) {
        const Trend *trend = overview_run(overview, i)->trend;
        double latest = trend->whole.values[trend->count - 1];
        Scale scale = scale_choose(trend->unit, latest, latest);
        table_add_column(table, (Column){trend->name, trend->name, document_text(document, scale.unit),
                                         .style = scale.style});
        points[i] = trend->count;
        changes[i] = overview_run(overview, i)->changes->len;
    }
    table_add_column(table, (Column){.key = "pdf", .heading = "Report", .is_text = true});
    for (guint at = night_count; at-- > night_count - MIN(count, night_count);) {
        const Night *night = history_night(overview->history, at);
        g_autofree char *label = word_label(night->label);
        g_autofree char *date =
            g_strconcat(night->date, night->is_accepted ? ", accepted" : nullptr, nullptr);
        table_add_cell(table, link_cell(document, date, night_path(night, NIGHT_PAGE)));
        table_add_cell(
            table, link_cell(document, *label ? label : nullptr, night_commit_url(night, overview->style)));
        for (guint i = 0; i < run_count; i++)
            table_add_cell(table, time_cell(overview_run(overview, i), at, &points[i], &changes[i]));
        table_add_cell(table, link_cell(document, "PDF", night_path(night, NIGHT_PDF)));
    }
    if (overview->changes->len)
        block_add_text(document, block, 0, "A coloured time is the first night of a lasting change. ");
    if (run_count < overview->runs->len)
        block_add_text(document, block, 0, "%u more runs are in the CSV. ", overview->runs->len - run_count);
}

Document *list_page(const Overview *overview)
{
    Document *document = document_new();
    document->title = document_text(document, overview->style.title);
    document->subtitle = "All nights, newest first";
    page_add_link(document, "History", "index.html");
    page_add_link(document, "Runs CSV", "runs.csv");
    Section *section = document_add_section(document, "nights", "All nights");
    section->hides_title = true;
    page_add_nights(document, section, overview, G_MAXUINT);
    page_add_changes(document, overview, G_MAXUINT);
    return document;
}
