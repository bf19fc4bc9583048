/* index.html: the latest verdict, the lasting changes and the trends. */
#include "site/pages.h"
#include "site/trend_charts.h"
#include "site/wording.h"
#include "symbols/names/short_names.h"

constexpr int MOST_NAMED = 3;
constexpr int LISTED_CHANGES = 15;
constexpr int LISTED_NIGHTS = 10;
constexpr int MOST_CHARTED_RUNS = 20;

static const char *count_of(Document *document, guint count, const char *noun)
{
    GString *text = g_string_new(nullptr);
    number_append_grouped(text, count, 0);
    g_string_append_printf(text, " %s%s", noun, count == 1 ? "" : "s");
    return page_take(document, g_string_free(text, false));
}

/* Its date, which links to its page, and its label, which links to its commit. */
static void add_night(Document *document, Block *block, const Night *night, const Overview *overview)
{
    block_add_text(document, block, 0, "%s", night->date)->link =
        page_take(document, night_path(night, NIGHT_PAGE));
    if (!*night->label)
        return;
    block_add_text(document, block, 0, " (");
    const char *url = page_take(document, night_commit_url(night, overview->style));
    block_add_text(document, block, SPAN_CODE, "%s", page_take(document, word_label(night->label)))->link =
        url;
    block_add_text(document, block, 0, ")");
}

static void add_finding(Document *document, Block *block, const Decision *decision, const Finding *finding)
{
    g_autoptr(GPtrArray) label = short_function_names(&finding->name, 1);
    if (finding->level != LEVEL_RUN)
        block_add_text(document, block, SPAN_CODE, "%s", (char *)label->pdata[0])->hover = finding->name;
    if (is_absent(finding->move.before))
        block_add_text(document, block, 0, " takes %s",
                       page_take(document, word_amount(finding->move.after, decision->unit)));
    else
        block_add_text(document, block, 0, " is %s",
                       page_take(document, word_change(finding->move, decision->unit)));
}

/* "In gcc, advect is 34 % slower, and the whole run is 8 % slower". */
static void add_worst_findings(Document *document, Block *block, const Decision *decision)
{
    const Finding *findings = (const Finding *)(void *)decision->findings->data;
    bool has_whole = findings[0].level == LEVEL_RUN, has_part = decision->findings->len > (guint)has_whole;
    block_add_text(document, block, 0, " In %s, ", decision->name);
    if (has_part)
        add_finding(document, block, decision, &findings[has_whole]);
    if (has_whole) {
        block_add_text(document, block, 0, "%sthe whole run", has_part ? ", and " : "");
        add_finding(document, block, decision, &findings[0]);
    }
}

/* Runs that fail for one reason share its sentence. */
static void add_reasons(Document *document, Block *lead, const Gate *gate)
{
    const char *reason = nullptr;
    for (guint i = 0, named = 0; i < gate->decisions->len && named < MOST_NAMED; i++) {
        const Decision *decision = gate_decision(gate, i);
        if (decision->ruling != gate->ruling || (!decision->findings->len && !decision->note))
            continue;
        if (!decision->findings->len) {
            block_add_text(document, lead, SPAN_MUTED, " %s: %s", decision->name, decision->note);
            return;
        }
        add_worst_findings(document, lead, decision);
        const char *own = g_array_index(decision->findings, Finding, 0).reason;
        if (g_strcmp0(own, reason) != 0)
            block_add_text(document, lead, 0, ": %s", own);
        block_add_text(document, lead, 0, ".");
        reason = own;
        named++;
    }
}

static void add_verdict(Document *document, Section *section, const Overview *overview)
{
    static const char *const openings[] = {[RULING_PASS] = "No regression",
                                           [RULING_WARNING] = "A warning",
                                           [RULING_UNDECIDED] = "No verdict",
                                           [RULING_REGRESSION] = "Regression"};
    const Gate *gate = overview->gate;
    Block *lead = blocks_add(section->blocks, BLOCK_LEAD);
    block_add_text(document, lead, SPAN_STRONG, "%s", openings[gate->ruling]);
    block_add_text(document, lead, 0, " on ");
    add_night(document, lead, overview->latest, overview);
    block_add_text(document, lead, 0, ".");
    add_reasons(document, lead, gate);
    for (guint i = 0; i < gate->notes->len; i++)
        block_add_text(document, lead, SPAN_MUTED, " %s", (const char *)gate->notes->pdata[i]);
    if (gate->ruling == RULING_PASS && overview->changes->len) {
        const ListedChange *last = overview_change(overview, 0);
        block_add_text(document, lead, SPAN_MUTED, " The last lasting change was on %s: ",
                       trend_night(last->change->trend, last->change->point)->date);
        block_add_text(document, lead, SPAN_MUTED, "%s", page_take(document, change_headline(last)))->link =
            "#changes";
        block_add_text(document, lead, SPAN_MUTED, ".");
    }
    if (overview->archive->damaged->len)
        block_add_text(document, blocks_add(section->blocks, BLOCK_PARAGRAPH), 0, "%s could not be read.",
                       count_of(document, overview->archive->damaged->len, "stored night"))
            ->link = "#notices";
}

static void add_decisions(Document *document, Section *section, const Gate *gate)
{
    Block *block = blocks_add(section->blocks, BLOCK_TABLE);
    block_add_text(document, block, 0,
                   "The latest night alone, against the best level that has lasted since the last "
                   "accepted night.");
    Table *table = &block->table;
    table_add_column(table, (Column){.key = "run", .heading = "Run", .is_text = true});
    table_add_column(table, (Column){.key = "normal", .heading = "Normal"});
    table_add_column(table, (Column){.key = "latest", .heading = "Latest"});
    table_add_column(table, column_of_change());
    table_add_column(table, (Column){.key = "verdict", .heading = "Verdict", .is_text = true});
    for (guint i = 0; i < gate->decisions->len; i++) {
        const Decision *decision = gate_decision(gate, i);
        table_add_cell(table, value_of_text(document_text(document, decision->name)));
        table_add_cell(table, value_of_amount(document, decision->whole.before, decision->unit));
        table_add_cell(table, value_of_amount(document, decision->whole.after, decision->unit));
        table_add_cell(table, value_of_change(decision->whole.before, decision->whole.after,
                                              decision->ruling == RULING_REGRESSION &&
                                                  decision->whole.after > decision->whole.before));
        Value verdict = value_of_text(ruling_name(decision->ruling));
        verdict.is_strong = decision->ruling == RULING_REGRESSION;
        table_add_cell(table, verdict);
    }
}

static Block *add_chart(GPtrArray *blocks, Chart *chart)
{
    Block *block = blocks_add(blocks, BLOCK_CHART);
    block->chart = chart;
    return block;
}

static void add_summary(Document *document, const Overview *overview)
{
    Section *section = document_add_section(document, "summary", "Summary");
    section->hides_title = true;
    add_verdict(document, section, overview);
    guint count = overview->runs->len;
    Chart *chart = count > 1 ? chart_of_all_runs(overview)
                   : count   ? chart_of_run(overview_run(overview, 0))
                             : nullptr;
    Block *block = chart ? add_chart(section->blocks, chart) : nullptr;
    if (chart && chart->series_count < count)
        block_add_text(document, block, 0, "%u of the %u runs; the others are under Trends.",
                       chart->series_count, count);
    add_decisions(document, section, overview->gate);
}

static void add_change(Document *document, GPtrArray *blocks, const ListedChange *listed,
                       const Overview *overview)
{
    const LastingChange *change = listed->change;
    const char *unit = change->trend->unit;
    const Shift *shift = change_main_shift(change);
    Block *item = blocks_add(blocks, BLOCK_BULLET);
    add_night(document, item, trend_night(change->trend, change->point), overview);
    block_add_text(document, item, 0, ": ");
    block_add_text(document, item, SPAN_STRONG, "%s", page_take(document, change_headline(listed)));
    block_add_text(document, item, 0, ", from %s.", page_take(document, word_span(shift->move, unit)));
    for (guint first = !change->is_whole, i = first; i < change->functions->len; i++) {
        shift = &g_array_index(change->functions, Shift, i);
        block_add_text(document, item, 0, i > first ? ", " : change->is_whole ? " Behind it: " : " Also ");
        block_add_text(document, item, SPAN_CODE, "%s", run_history_label(listed->run, shift->series))
            ->hover = shift->series->subject->name;
        block_add_text(document, item, 0, " %s", page_take(document, word_change(shift->move, unit)));
        block_add_text(document, item, SPAN_MUTED, " (%s)%s",
                       page_take(document, word_span(shift->move, unit)),
                       i + 1 == change->functions->len ? "." : "");
    }
    if (change->setting)
        block_add_text(document, item, 0, " %s", change->setting);
}

void page_add_changes(Document *document, const Overview *overview, guint most)
{
    Section *section = document_add_section(document, "changes", "Lasting changes");
    guint count = overview->changes->len;
    for (guint i = 0; i < MIN(count, most); i++)
        add_change(document, section->blocks, overview_change(overview, i), overview);
    Block *note = blocks_add(section->blocks, count ? BLOCK_NOTE : BLOCK_PARAGRAPH);
    block_add_text(document, note, 0, "%s A single bad night is an outlier, and is not listed. ",
                   count ? "Each is dated by its first night." : "None so far.");
    if (count > most)
        block_add_text(document, note, 0, "%s", count_of(document, count - most, "earlier change"))->link =
            "nights.html#changes";
}

static void add_titled_chart(Document *document, GPtrArray *blocks, const char *title, Chart *chart,
                             const Trend *trend)
{
    if (!chart->series_count) {
        chart_free(chart);
        return;
    }
    block_add_text(document, blocks_add(blocks, BLOCK_HEADING), 0, "%s", title);
    Block *block = add_chart(blocks, chart);
    if (chart->row_count < trend->count)
        block_add_text(document, block, 0, "The last %u of %s. ", chart->row_count,
                       count_of(document, trend->count, "night"));
    /* One series gets no legend. */
    if (chart->series_count == 1)
        block_add_text(document, block, 0, "There is only one: %s.", chart->series[0].label);
}

static void add_trends(Document *document, const Overview *overview)
{
    Section *section = document_add_section(document, "trends", "Trends");
    Block *choice = overview->runs->len > 1 ? blocks_add(section->blocks, BLOCK_CHOICE) : nullptr;
    for (guint i = 0; i < MIN(overview->runs->len, MOST_CHARTED_RUNS); i++) {
        const RunHistory *run = overview_run(overview, i);
        GPtrArray *blocks = section->blocks;
        if (choice) {
            Option *option = block_add_option(document, choice, run->trend->name);
            option->is_printed = true;
            blocks = option->blocks;
            add_titled_chart(document, blocks, "The whole run", chart_of_run(run), run->trend);
        }
        add_titled_chart(document, blocks, "Top functions", chart_of_functions(run), run->trend);
        add_titled_chart(document, blocks, "Categories", chart_of_categories(run), run->trend);
        if (run->trend->left_out)
            block_add_text(document, blocks_add(blocks, BLOCK_NOTE), 0,
                           "Left out: %s on which the run was cut short, or not measured in %s.",
                           count_of(document, run->trend->left_out, "night"),
                           g_str_equal(run->trend->unit, "s") ? "seconds" : run->trend->unit);
    }
    if (overview->runs->len > MOST_CHARTED_RUNS)
        block_add_text(document, blocks_add(section->blocks, BLOCK_NOTE), 0,
                       "%s not charted, but in the CSV.",
                       count_of(document, overview->runs->len - MOST_CHARTED_RUNS, "more run"));
}

static void add_nights(Document *document, const Overview *overview)
{
    Section *section = document_add_section(document, "nights", "Nights");
    page_add_nights(document, section, overview, LISTED_NIGHTS);
    Block *links = blocks_add(section->blocks, BLOCK_PARAGRAPH);
    static const char *const files[][2] = {{"All nights", "nights.html"},
                                           {"Runs as CSV", "runs.csv"},
                                           {"Top functions as CSV", "functions.csv"},
                                           {"Badge", "badge.svg"}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        if (i)
            block_add_text(document, links, SPAN_MUTED, " · ");
        block_add_text(document, links, 0, "%s", files[i][0])->link = files[i][1];
    }
}

static void add_notices(Document *document, const Overview *overview)
{
    const GPtrArray *damaged = overview->archive->damaged;
    Section *section = damaged->len ? document_add_section(document, "notices", "Notices") : nullptr;
    for (guint i = 0; i < damaged->len; i++) {
        Block *item = blocks_add(section->blocks, BLOCK_BULLET);
        block_add_text(document, item, SPAN_CODE, "%s", (const char *)damaged->pdata[i]);
        block_add_text(document, item, 0, " is damaged, so its night is left out. Restore it from a copy.");
    }
}

Document *front_page(const Overview *overview)
{
    Document *document = document_new();
    const History *history = overview->history;
    document->title = document_text(document, overview->style.title);
    document->subtitle = document_printf(
        document, "%s since %.10s · %s · %s", count_of(document, history->nights->len, "night"),
        history_night(history, 0)->date, count_of(document, overview->runs->len, "run"),
        count_of(document, overview->changes->len, "lasting change"));
    page_add_link(document, "Latest night", "latest.html");
    page_add_link(document, "PDF", "latest.pdf");
    page_add_link(document, "Feed", "feed.atom");
    add_summary(document, overview);
    page_add_changes(document, overview, LISTED_CHANGES);
    if (overview->runs->len)
        add_trends(document, overview);
    add_nights(document, overview);
    add_notices(document, overview);
    return document;
}
