#include "report/layout_check.h"

#include "base/error.h"
#include "report/charts/charts.h"
#include "report/elements.h"
#include "report/layout_text.h"
#include "report/values.h"

#include <string.h>

#define CONDITIONS "if unless medium"
#define INLINE_ELEMENTS "b code muted a"

static bool check_count(const char *text, GError **error)
{
    return g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, nullptr, nullptr) ||
           fail(error, "'%s' is no count; give a whole number, or 0 for all", text);
}

static bool check_columns(const char *text, GError **error)
{
    g_autoptr(GPtrArray) columns = columns_parse(text, error);
    return columns != nullptr;
}

static bool check_chart(const char *text, GError **error)
{
    return chart_choose(text, error) != nullptr;
}

static bool check_word(const char *text, const char *const *choices, GError **error)
{
    if (g_strv_contains(choices, text))
        return true;
    g_autofree char *advice = describe_choices(text, choices);
    return fail(error, "there is no choice '%s'; %s", text, advice);
}

static bool check_level(const char *text, GError **error)
{
    return check_word(text, level_keys, error);
}

static bool check_id(const char *text, GError **error)
{
    return (g_ascii_isalpha(*text) && !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_")]) ||
           fail(error, "'%s' is no id; begin with a letter, and go on with letters, digits, - and _", text);
}

static bool check_link(const char *text, GError **error)
{
    g_autofree char *scheme = g_uri_parse_scheme(text);
    bool is_path = !strchr(text, ':');
    return is_path ||
           (scheme && g_strv_contains((const char *const[]){"https", "http", "mailto", nullptr}, scheme)) ||
           fail(error, "cannot link to '%s'; give #ID, a relative path, or an https, http or mailto address",
                text);
}

/* An attribute means the same on every element. One that is not here is checked where it is used. */
static const struct {
    const char *name;
    bool (*check)(const char *text, GError **error);
    const char *const *choices;
} attributes[] = {
    {"id", check_id, nullptr},
    {"title", layout_string_check, nullptr},
    {"subtitle", layout_string_check, nullptr},
    {"if", value_check_name, nullptr},
    {"unless", value_check_name, nullptr},
    {"href", check_link, nullptr},
    {"name", check_chart, nullptr},
    {"by", check_level, nullptr},
    {"columns", check_columns, nullptr},
    {"print", check_columns, nullptr},
    {"top", check_count, nullptr},
    {"runs", check_count, nullptr},
    {"medium", nullptr, (const char *const[]){"screen", "paper", nullptr}},
    {"style", nullptr, (const char *const[]){"plain", "lead", "note", "bullet", nullptr}},
    {"again", nullptr, (const char *const[]){"yes", "no", nullptr}},
    {"numbered", nullptr, (const char *const[]){"yes", "no", nullptr}},
    {"show-title", nullptr, (const char *const[]){"yes", "no", nullptr}},
    {"normalised", nullptr, (const char *const[]){"yes", "no", nullptr}},
    {"vertical", nullptr, (const char *const[]){"yes", "no", nullptr}},
    {"caption", nullptr, (const char *const[]){"yes", "no", nullptr}},
};

/* The lists are names with blanks between them. */
static bool check_element(const xmlNode *element, const char *attribute_names, const char *child_names,
                          GError **error)
{
    g_auto(GStrv) allowed = g_strsplit(attribute_names, " ", -1);
    g_auto(GStrv) children = g_strsplit(child_names, " ", -1);
    if (!xml_check_names(element, (const char *const *)allowed, (const char *const *)children, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        const char *text = xml_attribute(element, attributes[i].name);
        g_autoptr(GError) cause = nullptr;
        if (text && !(attributes[i].check ? attributes[i].check(text, &cause)
                                          : check_word(text, attributes[i].choices, &cause)))
            return xml_fail(element, error, "<%s %s>: %s", element->name, attributes[i].name, cause->message);
    }
    bool has_text = g_str_equal(child_names, INLINE_ELEMENTS);
    for (const xmlNode *node = element->children; node; node = node->next) {
        g_autoptr(GError) cause = nullptr;
        if (node->type == XML_TEXT_NODE && !has_text && !xmlIsBlankNode(node))
            return xml_fail(element, error, "<%s> cannot hold text; put it in a <text> of a section",
                            element->name);
        if (node->type == XML_TEXT_NODE && !layout_string_check((const char *)node->content, &cause))
            return xml_fail(element, error, "%s", cause->message);
        if (has_text && xml_is(node, "a") && !xml_attribute(node, "href"))
            return xml_fail(node, error, "<a> needs an href");
        if (has_text && node->type == XML_ELEMENT_NODE &&
            !check_element(node, xml_is(node, "a") ? "href" : "", INLINE_ELEMENTS, error))
            return false;
    }
    return true;
}

static bool check_chart_element(const xmlNode *element, GError **error)
{
    const char *name = xml_attribute(element, "name"), *metric = xml_attribute(element, "metric");
    g_autoptr(GError) cause = nullptr;
    const ChartSpec *spec = chart_choose(name ? name : "", &cause);
    return (spec && (!metric || chart_choose_column(spec, metric, &cause))) ||
           xml_fail(element, error, "<chart %s>: %s", spec ? "metric" : "name", cause->message);
}

static bool check_section(const xmlNode *section, GHashTable *ids, GError **error)
{
    g_autoptr(GString) names = g_string_new(nullptr);
    for (const Element *element = elements; element->name; element++)
        g_string_append_printf(names, "%s%s", names->len ? " " : "", element->name);
    if (!check_element(section, "id title show-title " CONDITIONS, names->str, error))
        return false;
    const char *id = xml_attribute(section, "id");
    if (!id || !xml_attribute(section, "title"))
        return xml_fail(section, error,
                        "<section> needs an id and a title, as in <section id=\"cost\" title=\"Cost\">");
    if (!g_hash_table_add(ids, (void *)id))
        return xml_fail(section, error, "an earlier section has the id '%s' too; give each its own", id);
    for (const xmlNode *node = section->children; node; node = node->next) {
        const Element *element = element_of(node);
        if (!element)
            continue;
        g_autofree char *allowed = g_strconcat(element->attributes, CONDITIONS, nullptr);
        if (!check_element(node, allowed, element->has_text ? INLINE_ELEMENTS : "", error) ||
            (xml_is(node, "chart") && !check_chart_element(node, error)))
            return false;
    }
    return true;
}

bool layout_check(const xmlNode *root, GError **error)
{
    if (!xml_is(root, "layout"))
        return xml_fail(root, error, "the outermost element is <%s>; it must be <layout>", root->name);
    if (!check_element(root, "title subtitle logo numbered", "section", error))
        return false;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (const xmlNode *node = root->children; node; node = node->next) {
        if (xml_is(node, "section") && !check_section(node, ids, error))
            return false;
    }
    return g_hash_table_size(ids) || xml_fail(root, error, "<layout> holds no <section>; add one");
}
