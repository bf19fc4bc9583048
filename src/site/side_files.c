#include "site/side_files.h"

#include "render/escape.h"
#include "site/wording.h"

constexpr int MOST_ENTRIES = 100;
constexpr int LARGEST_FUNCTIONS = 10;
constexpr int MOST_FUNCTIONS = 30;

static void append_element(GString *out, const char *name, const char *text)
{
    g_string_append_printf(out, "<%s>", name);
    escape_markup(out, text);
    g_string_append_printf(out, "</%s>\n", name);
}

static void append_updated(GString *out, const Night *night)
{
    const char *time = strchr(night->date, ' ');
    g_string_append_printf(out, "<updated>%.10sT%sZ</updated>\n", night->date, time ? time + 1 : "00:00:00");
}

/* The site does not know its address, so an id is a hash, in the form of a name-based UUID. */
static void append_id(GString *out, const char *first, const char *second)
{
    g_autofree char *name = g_strconcat(first, "\n", second, nullptr);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, name, -1);
    g_string_append_printf(out, "<id>urn:uuid:%.8s-%.4s-5%.3s-8%.3s-%.12s</id>\n", hash, hash + 8, hash + 12,
                           hash + 15, hash + 18);
}

static void append_link(GString *out, const char *relation, const char *url)
{
    g_string_append_printf(out, "<link rel=\"%s\" href=\"", relation);
    escape_markup(out, url);
    g_string_append(out, "\"/>\n");
}

static void append_shift(GString *text, const Shift *shift, const char *unit)
{
    g_autofree char *size = word_change(shift->move, unit);
    g_autofree char *span = word_span(shift->move, unit);
    g_string_append_printf(text, " %s is %s (%s).",
                           shift->series->subject ? shift->series->subject->name : "The whole run", size,
                           span);
}

static void append_entry(GString *out, const ListedChange *listed, SiteStyle style)
{
    const LastingChange *change = listed->change;
    const Night *night = trend_night(change->trend, change->point);
    g_autofree char *headline = change_headline(listed);
    g_autofree char *since = word_night(night);
    g_autofree char *title = g_strdup_printf("%s since %s", headline, since);
    g_autofree char *page = night_path(night, NIGHT_PAGE);
    g_autofree char *commit = night_commit_url(night, style);
    g_autoptr(GString) summary = g_string_new(nullptr);
    g_string_printf(summary, "First seen on %s%s%s.", night->date, *night->label ? ", at " : "",
                    night->label);
    if (change->is_whole)
        append_shift(summary, &change->whole, change->trend->unit);
    for (guint i = 0; i < change->functions->len; i++)
        append_shift(summary, &g_array_index(change->functions, Shift, i), change->trend->unit);
    if (change->setting)
        g_string_append_printf(summary, " %s", change->setting);

    append_element(g_string_append(out, "<entry>\n"), "title", title);
    append_id(out, night->key, change->trend->name);
    append_updated(out, night);
    append_link(out, "alternate", page);
    if (commit)
        append_link(out, "related", commit);
    append_element(out, "summary", summary->str);
    g_string_append(out, "</entry>\n");
}

void write_feed(GString *out, const Overview *overview)
{
    g_string_append(
        out, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<feed xmlns=\"http://www.w3.org/2005/Atom\">\n");
    append_element(out, "title", overview->style.title);
    append_id(out, history_night(overview->history, 0)->key, "");
    append_updated(out, overview->latest);
    g_string_append(out, "<author><name>profsheet</name></author>\n");
    append_link(out, "self", "feed.atom");
    append_link(out, "alternate", "index.html");
    for (guint i = 0; i < MIN(overview->changes->len, MOST_ENTRIES); i++)
        append_entry(out, overview_change(overview, i), overview->style);
    g_string_append(out, "</feed>\n");
}

void write_badge(GString *out, const Overview *overview)
{
    /* An image cannot load the site's font, so each word is given its width. */
    static const struct {
        const char *word, *colour;
        int width;
    } looks[] = {[RULING_PASS] = {"passing", "#0f7b6c", 42},
                 [RULING_WARNING] = {"warning", "#8a6100", 45},
                 [RULING_UNDECIDED] = {"undecided", "#6b7280", 57},
                 [RULING_REGRESSION] = {"regression", "#b8441a", 58}};
    constexpr int NAME_WIDTH = 70;
    constexpr int MARGIN = 7;
    constexpr int LEFT = NAME_WIDTH + 2 * MARGIN;
    Ruling ruling = overview->gate->ruling;
    int width = LEFT + looks[ruling].width + 2 * MARGIN;
    g_string_append_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"20\" role=\"img\">\n"
        "<title>performance: %s (%s)</title>\n"
        "<rect width=\"%d\" height=\"20\" rx=\"3\" fill=\"%s\"/>\n"
        "<path d=\"M3 0H%dV20H3a3 3 0 0 1-3-3V3a3 3 0 0 1 3-3z\" fill=\"#39414f\"/>\n"
        "<g fill=\"#fff\" font-family=\"Verdana,DejaVu Sans,sans-serif\" font-size=\"11\">\n"
        "<text x=\"%d\" y=\"14\" textLength=\"%d\">performance</text>\n"
        "<text x=\"%d\" y=\"14\" textLength=\"%d\">%s</text>\n</g>\n</svg>\n",
        width, looks[ruling].word, overview->latest->date, width, looks[ruling].colour, LEFT, MARGIN,
        NAME_WIDTH, LEFT + MARGIN, looks[ruling].width, looks[ruling].word);
}

void write_latest(GString *out, const Overview *overview)
{
    g_autofree char *page = night_path(overview->latest, NIGHT_PAGE);
    g_string_append_printf(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"color-scheme\" content=\"light dark\">\n<link rel=\"icon\" href=\"data:,\">\n"
        "<meta http-equiv=\"refresh\" content=\"0; url=%s\">\n<title>The latest night</title>\n"
        "<p><a href=\"%s\">The latest night: %s</a></p>\n</html>\n",
        page, page, overview->latest->date);
}

static void append_text_cell(GString *out, const char *text)
{
    escape_csv(out, text);
    g_string_append_c(out, ',');
}

static void append_number_cell(GString *out, double number)
{
    if (!is_absent(number))
        number_append_exact(out, number);
    g_string_append_c(out, ',');
}

static void begin_row(GString *out, const Night *night, const char *run)
{
    append_text_cell(out, night->date);
    append_text_cell(out, night->label);
    append_text_cell(out, run);
}

static void end_row(GString *out)
{
    out->str[out->len - 1] = '\n';
}

void write_runs_csv(GString *out, const Overview *overview)
{
    g_string_append(out, RUNS_HEADING "elapsed,time_unit,repeats,machine,compiler,cut,accepted\n");
    for (guint at = 0; at < overview->history->nights->len; at++) {
        const Night *night = history_night(overview->history, at);
        for (guint i = 0; i < night->runs->len; i++) {
            const NightRun *run = night_run(night, i);
            begin_row(out, night, run->name);
            append_number_cell(out, run->profiled_time);
            append_number_cell(out, run->elapsed);
            append_text_cell(out, run->unit);
            append_number_cell(out, run->repeat_count);
            append_text_cell(out, run->machine);
            append_text_cell(out, run->compiler);
            append_number_cell(out, run->is_cut);
            append_number_cell(out, night->is_accepted);
            end_row(out);
        }
    }
}

void write_functions_csv(GString *out, const Overview *overview)
{
    g_string_append(out, FUNCTIONS_HEADING "max,time_unit\n");
    for (guint i = 0; i < overview->runs->len; i++) {
        const Trend *trend = overview_run(overview, i)->trend;
        g_autoptr(GPtrArray) top =
            run_history_top_functions(overview_run(overview, i), LARGEST_FUNCTIONS, MOST_FUNCTIONS);
        for (guint point = 0; point < trend->count; point++) {
            for (guint at = 0; at < top->len; at++) {
                const Series *series = top->pdata[at];
                if (!series->readings[point])
                    continue;
                begin_row(out, trend_night(trend, point), trend->name);
                append_text_cell(out, series->subject->name);
                append_text_cell(out, series->subject->module);
                append_number_cell(out, series->readings[point]->time);
                append_number_cell(out, series->readings[point]->peak);
                append_text_cell(out, trend->unit);
                end_row(out);
            }
        }
    }
}
