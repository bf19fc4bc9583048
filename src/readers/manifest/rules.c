#include "readers/manifest/rules.h"

static bool parse_line(char *text, guint32 *line)
{
    guint64 number = 0;
    bool is_line = g_ascii_string_to_unsigned(g_strstrip(text), 10, 1, G_MAXINT32, &number, nullptr);
    *line = (guint32)number;
    return is_line;
}

static void read_lines(Manifest *manifest, const xmlNode *element, Selector *selector)
{
    const char *lines = element_string(manifest, element, "lines");
    if (!lines || !*lines)
        return;
    g_auto(GStrv) ends = g_strsplit(lines, strstr(lines, "–") ? "–" : "-", 2);
    if (!parse_line(ends[0], &selector->first_line) ||
        !parse_line(ends[ends[1] != nullptr], &selector->last_line) ||
        selector->last_line < selector->first_line)
        element_fail(manifest, element, "lines takes a line or a rising range, such as 88-106, not '%s'",
                     lines);
}

static Selector read_selector(Manifest *manifest, const xmlNode *element)
{
    if (!xml_is(element, "source")) {
        element_check(manifest, element, NAMES("glob"), NO_NAMES);
        return (Selector){.kind = xml_is(element, "module") ? SELECT_MODULE : SELECT_FUNCTION,
                          .glob = element_required(manifest, element, "glob")};
    }
    element_check(manifest, element, NAMES("file", "lines"), NO_NAMES);
    Selector selector = {.kind = SELECT_SOURCE, .glob = element_required(manifest, element, "file")};
    read_lines(manifest, element, &selector);
    return selector;
}

static void read_rule(Manifest *manifest, const xmlNode *element, GArray *rules)
{
    element_check(manifest, element, NAMES("name"), NAMES("function", "module", "source"));
    const char *name = study_text(manifest->study, element_required(manifest, element, "name"));
    for (guint i = 0; i < rules->len; i++) {
        if (g_array_index(rules, Rule, i).name == name)
            element_fail(manifest, element, "there is a <%s> called '%s' already; put these into that one",
                         element->name, name);
    }
    Rule *rule = study_add_rule(manifest->study, rules, name);
    for (const xmlNode *child = element_from(element->children); child; child = element_from(child->next)) {
        Selector selector = read_selector(manifest, child);
        g_array_append_val(rule->selectors, selector);
    }
    if (!rule->selectors->len)
        element_fail(manifest, element, "<%s> picks nothing; put a <function>, <module> or <source> into it",
                     element->name);
}

void manifest_read_region(Manifest *manifest, const xmlNode *element)
{
    read_rule(manifest, element, manifest->study->regions);
}

void manifest_read_category(Manifest *manifest, const xmlNode *element)
{
    read_rule(manifest, element, manifest->study->categories);
}

void manifest_read_same(Manifest *manifest, const xmlNode *element)
{
    read_rule(manifest, element, manifest->study->sames);
}

void manifest_read_limit(Manifest *manifest, const xmlNode *element)
{
    static const char *const targets[] = {
        [LIMIT_FUNCTION] = "function", [LIMIT_MODULE] = "module", [LIMIT_REGION] = "region"};
    element_check(manifest, element, NAMES("function", "module", "region", "run", "rise", "most"), NO_NAMES);
    Limit limit = {.kind = LIMIT_RUN};
    limit.run = element_string(manifest, element, "run");
    limit.rise = element_fraction(manifest, element, "rise");
    limit.most = element_seconds(manifest, element, "most");
    for (LimitKind kind = LIMIT_FUNCTION; kind <= LIMIT_REGION; kind++) {
        const char *glob = element_string(manifest, element, targets[kind]);
        if (!glob)
            continue;
        if (limit.glob)
            element_fail(manifest, element,
                         "a <limit> is for a function, a module or a region; write one for each");
        limit.kind = kind;
        limit.glob = glob;
    }
    if (is_absent(limit.rise) && is_absent(limit.most))
        element_fail(manifest, element, "<limit> sets no bound; add rise=\"5%%\" or most=\"SECONDS\"");
    g_array_append_val(manifest->study->limits, limit);
}

void manifest_read_flops(Manifest *manifest, const xmlNode *element)
{
    element_check(manifest, element, NAMES("event", "weight"), NO_NAMES);
    FlopTerm term = {.event = element_required(manifest, element, "event")};
    term.weight = xml_attribute(element, "weight") ? element_number(manifest, element, "weight") : 1;
    g_array_append_val(manifest->study->flop_terms, term);
}

static void read_pick(Manifest *manifest, const xmlNode *element, FigureSpec *figure)
{
    bool is_run = xml_is(element, "run");
    const char *key = is_run ? "name" : "glob";
    element_check(manifest, element, NAMES(key, "label"), NO_NAMES);
    Pick pick = {.name = element_required(manifest, element, key)};
    pick.label = element_text(manifest, element, "label");
    g_array_append_val(is_run ? figure->runs : figure->items, pick);
}

void manifest_read_figure(Manifest *manifest, const xmlNode *element)
{
    element_check(manifest, element,
                  NAMES("name", "chart", "output", "metric", "width", "height", "top", "normalised",
                        "vertical", "print"),
                  NAMES("run", "function", "module", "region", "category"));
    const char *name = element_required(manifest, element, "name");
    GArray *figures = manifest->study->figures;
    for (guint i = 0; i < figures->len; i++) {
        if (g_array_index(figures, FigureSpec, i).name == name)
            element_fail(manifest, element, "there is a <figure> called '%s' already; rename one", name);
    }
    FigureSpec *figure = study_add_figure(manifest->study);
    figure->name = name;
    figure->chart = element_required(manifest, element, "chart");
    figure->output = element_path(manifest, element, "output");
    figure->metric = element_string(manifest, element, "metric");
    figure->width = element_string(manifest, element, "width");
    figure->height = element_string(manifest, element, "height");
    figure->top = element_count(manifest, element, "top", 0, -1);
    figure->normalised = element_flag(manifest, element, "normalised");
    figure->vertical = element_flag(manifest, element, "vertical");
    figure->for_print = element_flag(manifest, element, "print");
    figure->origin = element_origin(manifest, element);
    for (const xmlNode *child = element_from(element->children); child; child = element_from(child->next))
        read_pick(manifest, child, figure);
}

void manifest_read_paragraph(Manifest *manifest, const xmlNode *element)
{
    element_check(manifest, element, NAMES("section"), NO_NAMES);
    xmlChar *content = xmlNodeGetContent(element);
    g_auto(GStrv) words = g_strsplit_set(content ? (const char *)content : "", " \t\r\n", -1);
    xmlFree(content);
    g_autoptr(GString) text = g_string_new(nullptr);
    for (char **word = words; *word; word++)
        g_string_append(g_string_append(text, text->len && **word ? " " : ""), *word);
    if (!text->len)
        element_fail(manifest, element, "<paragraph> is empty; write its text between the tags");
    Paragraph paragraph = {element_string(manifest, element, "section"),
                           study_text(manifest->study, text->str), element_origin(manifest, element)};
    g_array_append_val(manifest->study->paragraphs, paragraph);
}
