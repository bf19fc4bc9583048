#include "site/gate_formats.h"

#include "render/escape.h"
#include "site/wording.h"

/* A pull request's comment has a size limit, and nobody reads on. JSON lists all. */
constexpr int MOST_LISTED = 20;

const char *const gate_format_names[GATE_FORMAT_COUNT + 1] = {"text", "markdown", "junit", "json", nullptr};

static const char *const headlines[] = {[RULING_PASS] = "Pass: no regression",
                                        [RULING_WARNING] = "Pass, with a warning",
                                        [RULING_UNDECIDED] = "Cannot decide",
                                        [RULING_REGRESSION] = "Regression"};

#define finding_at(decision, at) (&g_array_index((decision)->findings, Finding, at))

static char *describe_whole(const Decision *decision)
{
    if (is_absent(decision->whole.after))
        return g_strdup("not compared");
    g_autofree char *span = word_span(decision->whole, decision->unit);
    if (is_absent(decision->whole.before) || !decision->reference)
        return g_steal_pointer(&span);
    g_autofree char *change = word_change(decision->whole, decision->unit);
    return g_strdup_printf("%s against %s (%s)", change, decision->reference, span);
}

static char *describe_finding(const Finding *finding, const char *unit)
{
    g_autofree char *change = word_change(finding->move, unit);
    g_autofree char *span = word_span(finding->move, unit);
    GString *text = g_string_new(finding->level == LEVEL_RUN ? "the whole run" : level_keys[finding->level]);
    if (*finding->name)
        g_string_append_printf(text, " %s", finding->name);
    if (*finding->module)
        g_string_append_printf(text, " in %s", finding->module);
    if (is_absent(finding->move.before))
        g_string_append_printf(text, " takes %s: %s", span, finding->reason);
    else
        g_string_append_printf(text, " is %s (%s): %s", change, span, finding->reason);
    return g_string_free(text, false);
}

typedef void (*Escape)(GString *out, const char *text);

static void append_line(GString *out, const char *indent, Escape escape, const char *text)
{
    escape(g_string_append(out, indent), text);
    g_string_append_c(out, '\n');
}

static void append_details(GString *out, const Decision *decision, const char *indent, Escape escape)
{
    for (guint i = 0; i < MIN(decision->findings->len, MOST_LISTED); i++) {
        g_autofree char *line = describe_finding(finding_at(decision, i), decision->unit);
        append_line(out, indent, escape, line);
    }
    if (decision->findings->len > MOST_LISTED)
        g_string_append_printf(out, "%sand %u more\n", indent, decision->findings->len - MOST_LISTED);
    if (decision->note)
        append_line(out, indent, escape, decision->note);
}

static void write_text(GString *out, const Gate *gate)
{
    for (guint i = 0; i < gate->decisions->len; i++) {
        const Decision *decision = gate_decision(gate, i);
        g_autofree char *whole = describe_whole(decision);
        g_autofree char *line =
            g_strdup_printf("%s: %s; %s", decision->name, ruling_name(decision->ruling), whole);
        append_line(out, "", escape_terminal, line);
        append_details(out, decision, "  ", escape_terminal);
    }
    for (guint i = 0; i < gate->notes->len; i++)
        append_line(out, "", escape_terminal, gate->notes->pdata[i]);
    g_string_append_printf(out, "%s.\n", headlines[gate->ruling]);
}

static void write_markdown_row(GString *out, const Finding *finding, const char *unit)
{
    g_string_append(out, "| ");
    if (finding->level == LEVEL_RUN)
        g_string_append(out, "the whole run");
    else
        escape_markdown_code(out, finding->name);
    if (finding->level != LEVEL_RUN && finding->level != LEVEL_FUNCTION)
        g_string_append_printf(out, " (%s)", level_keys[finding->level]);
    g_autofree char *before =
        is_absent(finding->move.before) ? g_strdup("–") : word_amount(finding->move.before, unit);
    g_autofree char *after = word_amount(finding->move.after, unit);
    g_autofree char *change = word_change(finding->move, unit);
    const char *cells[] = {before, after, change, finding->reason};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        escape_markdown(g_string_append(out, " | "), cells[i]);
    g_string_append(out, " |\n");
}

static void write_markdown(GString *out, const Gate *gate)
{
    g_string_append_printf(out, "### Performance gate\n\n**%s.**\n", headlines[gate->ruling]);
    for (guint i = 0; i < gate->notes->len; i++)
        append_line(out, "\n", escape_markdown, gate->notes->pdata[i]);
    for (guint i = 0; i < gate->decisions->len; i++) {
        const Decision *decision = gate_decision(gate, i);
        g_autofree char *whole = describe_whole(decision);
        escape_markdown(g_string_append(out, "\n#### "), decision->name);
        g_string_append_printf(out, ": %s\n", ruling_name(decision->ruling));
        append_line(out, "\nWhole run: ", escape_markdown, whole);
        if (decision->findings->len)
            g_string_append(
                out, "\n| What | Before | After | Change | Why it is listed |\n|---|--:|--:|--:|---|\n");
        for (guint at = 0; at < MIN(decision->findings->len, MOST_LISTED); at++)
            write_markdown_row(out, finding_at(decision, at), decision->unit);
        if (decision->findings->len > MOST_LISTED)
            g_string_append_printf(out, "\n%u more are not listed.\n", decision->findings->len - MOST_LISTED);
        if (decision->note)
            append_line(out, "\n", escape_markdown, decision->note);
    }
}

/* The child of a testcase, or nullptr if it passed. */
static const char *junit_element(const Gate *gate, const Decision *decision)
{
    if (decision->ruling != RULING_UNDECIDED)
        return decision->ruling == RULING_REGRESSION ? "failure" : nullptr;
    return decision->awaits_history && gate->ruling != RULING_UNDECIDED ? "skipped" : "error";
}

static void write_junit_case(GString *out, const Decision *decision, const char *element)
{
    g_autofree char *whole = describe_whole(decision);
    escape_markup(g_string_append(out, "    <testcase classname=\"profsheet.gate\" name=\""), decision->name);
    g_string_append(out, "\">\n");
    if (element) {
        g_autofree char *message = decision->findings->len
                                       ? describe_finding(finding_at(decision, 0), decision->unit)
                                       : g_strdup(decision->note);
        g_string_append_printf(out, "      <%s message=\"", element);
        escape_markup(out, message);
        g_string_append(out, "\">");
    } else {
        g_string_append(out, "      <system-out>");
    }
    append_line(out, "", escape_markup, whole);
    append_details(out, decision, "", escape_markup);
    g_string_append_printf(out, "</%s>\n    </testcase>\n", element ? element : "system-out");
}

static void write_junit(GString *out, const Gate *gate)
{
    guint failures = 0, errors = gate->notes->len, skipped = 0;
    g_autoptr(GString) cases = g_string_new(nullptr);
    for (guint i = 0; i < gate->decisions->len; i++) {
        const char *element = junit_element(gate, gate_decision(gate, i));
        failures += g_strcmp0(element, "failure") == 0;
        errors += g_strcmp0(element, "error") == 0;
        skipped += g_strcmp0(element, "skipped") == 0;
        write_junit_case(cases, gate_decision(gate, i), element);
    }
    for (guint i = 0; i < gate->notes->len; i++) {
        g_string_append_printf(cases,
                               "    <testcase classname=\"profsheet.limits\" name=\"unused limit %u\">\n"
                               "      <error message=\"",
                               i + 1);
        escape_markup(cases, gate->notes->pdata[i]);
        g_string_append(cases, "\"/>\n    </testcase>\n");
    }
    g_string_append_printf(out,
                           "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                           "  <testsuite name=\"profsheet gate\" tests=\"%u\" failures=\"%u\" errors=\"%u\" "
                           "skipped=\"%u\">\n%s  </testsuite>\n</testsuites>\n",
                           gate->decisions->len + gate->notes->len, failures, errors, skipped, cases->str);
}

static void append_json_text(GString *out, const char *key, const char *text)
{
    g_string_append_printf(out, "\"%s\": ", key);
    escape_json(out, text && *text ? text : nullptr);
    g_string_append(out, ", ");
}

static void append_json_amounts(GString *out, Move move)
{
    const char *keys[] = {"\"before\": ", ", \"after\": ", ", \"change\": "};
    double numbers[] = {move.before, move.after, move.after / move.before - 1};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_string_append(out, keys[i]);
        if (isfinite(numbers[i]))
            number_append_exact(out, numbers[i]);
        else
            g_string_append(out, "null");
    }
}

static void write_json_run(GString *out, const Decision *decision)
{
    append_json_text(out, "run", decision->name);
    append_json_text(out, "outcome", ruling_name(decision->ruling));
    append_json_text(out, "reference", decision->reference);
    append_json_text(out, "note", decision->note);
    append_json_text(out, "unit", decision->unit);
    append_json_amounts(out, decision->whole);
    g_string_append(out, ", \"findings\": [");
    for (guint i = 0; i < decision->findings->len; i++) {
        const Finding *finding = finding_at(decision, i);
        g_string_append(out, i ? ",\n    {" : "\n    {");
        append_json_text(out, "level", level_keys[finding->level]);
        append_json_text(out, "name", finding->name);
        append_json_text(out, "module", finding->module);
        append_json_text(out, "outcome", ruling_name(finding->ruling));
        append_json_text(out, "reason", finding->reason);
        append_json_amounts(out, finding->move);
        g_string_append_c(out, '}');
    }
    g_string_append(out, "]}");
}

static void write_json(GString *out, const Gate *gate)
{
    append_json_text(g_string_append_c(out, '{'), "outcome", ruling_name(gate->ruling));
    g_string_append(out, "\"notes\": [");
    for (guint i = 0; i < gate->notes->len; i++)
        escape_json(g_string_append(out, i ? ", " : ""), gate->notes->pdata[i]);
    g_string_append(out, "], \"runs\": [");
    for (guint i = 0; i < gate->decisions->len; i++)
        write_json_run(g_string_append(out, i ? ",\n  {" : "\n  {"), gate_decision(gate, i));
    g_string_append(out, "\n]}\n");
}

GBytes *gate_render(const Gate *gate, GateFormat format)
{
    static void (*const writers[GATE_FORMAT_COUNT])(GString *, const Gate *) = {write_text, write_markdown,
                                                                                write_junit, write_json};
    GString *out = g_string_new(nullptr);
    writers[format](out, gate);
    return g_string_free_to_bytes(out);
}
