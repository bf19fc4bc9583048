#include "report/layout_check.h"

#include "base/error.h"
#include "report/charts/charts.h"
#include "report/elements.h"
#include "report/layout_text.h"
#include "report/values.h"

#include <string.h>

#define CONDITIONS "if unless medium"
#define INLINE_ELEMENTS "b code muted a"

static gboolean check_count(const char *text, GError **error)
{
    return g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, NULL, NULL) ||
           fail(error, "'%s' is no count; give a whole number, or 0 for all", text);
}

static gboolean check_columns(const char *text, GError **error)
{
    g_autoptr(GPtrArray) columns = columns_parse(text, error);
    return columns != NULL;
}

static gboolean check_chart(const char *text, GError **error)
{
    return chart_choose(text, error) != NULL;
}

static gboolean check_word(const char *text, const char *const *choices, GError **error)
{
    if (g_strv_contains(choices, text))
        return TRUE;
    g_autofree char *advice = describe_choices(text, choices);
    return fail(error, "there is no choice '%s'; %s", text, advice);
}

static gboolean check_level(const char *text, GError **error)
{
    return check_word(text, level_keys, error);
}

static gboolean check_id(const char *text, GError **error)
{
    return (g_ascii_isalpha(*text) && !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_")]) ||
           fail(error, "'%s' is no id; begin with a letter, and go on with letters, digits, - and _", text);
}

static gboolean check_link(const char *text, GError **error)
{
    g_autofree char *scheme = g_uri_parse_scheme(text);
    gboolean is_path = !strchr(text, ':');
    return is_path ||
           (scheme && g_strv_contains((const char *const[]){"https", "http", "mailto", NULL}, scheme)) ||
           fail(error, "cannot link to '%s'; give #ID, a relative path, or an https, http or mailto address",
                text);
}

/* An attribute means the same on every element. One that is not here is checked where it is used. */
static const struct {
    const char *name;
    gboolean (*check)(const char *text, GError **error);
    const char *const *choices;
} attributes[] = {
    {"id", check_id, NULL},
    {"title", layout_string_check, NULL},
    {"subtitle", layout_string_check, NULL},
    {"if", value_check_name, NULL},
    {"unless", value_check_name, NULL},
    {"href", check_link, NULL},
    {"name", check_chart, NULL},
    {"by", check_level, NULL},
    {"columns", check_columns, NULL},
    {"print", check_columns, NULL},
    {"top", check_count, NULL},
    {"runs", check_count, NULL},
    {"medium", NULL, (const char *const[]){"screen", "paper", NULL}},
    {"style", NULL, (const char *const[]){"plain", "lead", "note", "bullet", NULL}},
    {"again", NULL, (const char *const[]){"yes", "no", NULL}},
    {"numbered", NULL, (const char *const[]){"yes", "no", NULL}},
    {"show-title", NULL, (const char *const[]){"yes", "no", NULL}},
    {"normalised", NULL, (const char *const[]){"yes", "no", NULL}},
    {"vertical", NULL, (const char *const[]){"yes", "no", NULL}},
    {"caption", NULL, (const char *const[]){"yes", "no", NULL}},
};

/* The lists are names with blanks between them. */
static gboolean check_element(const xmlNode *element, const char *attribute_names, const char *child_names,
                              GError **error)
{
    g_auto(GStrv) allowed = g_strsplit(attribute_names, " ", -1);
    g_auto(GStrv) children = g_strsplit(child_names, " ", -1);
    if (!xml_check_names(element, (const char *const *)allowed, (const char *const *)children, error))
        return FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        const char *text = xml_attribute(element, attributes[i].name);
        g_autoptr(GError) cause = NULL;
        if (text && !(attributes[i].check ? attributes[i].check(text, &cause)
                                          : check_word(text, attributes[i].choices, &cause)))
            return xml_fail(element, error, "<%s %s>: %s", element->name, attributes[i].name, cause->message);
    }
    gboolean has_text = g_str_equal(child_names, INLINE_ELEMENTS);
    for (const xmlNode *node = element->children; node; node = node->next) {
        g_autoptr(GError) cause = NULL;
        if (node->type == XML_TEXT_NODE && !has_text && !xmlIsBlankNode(node))
            return xml_fail(element, error, "<%s> cannot hold text; put it in a <text> of a section",
                            element->name);
        if (node->type == XML_TEXT_NODE && !layout_string_check((const char *)node->content, &cause))
            return xml_fail(element, error, "%s", cause->message);
        if (has_text && xml_is(node, "a") && !xml_attribute(node, "href"))
            return xml_fail(node, error, "<a> needs an href");
        if (has_text && node->type == XML_ELEMENT_NODE &&
            !check_element(node, xml_is(node, "a") ? "href" : "", INLINE_ELEMENTS, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean check_chart_element(const xmlNode *element, GError **error)
{
    const char *name = xml_attribute(element, "name"), *metric = xml_attribute(element, "metric");
    g_autoptr(GError) cause = NULL;
    const ChartSpec *spec = chart_choose(name ? name : "", &cause);
    return (spec && (!metric || chart_choose_column(spec, metric, &cause))) ||
           xml_fail(element, error, "<chart %s>: %s", spec ? "metric" : "name", cause->message);
}

static gboolean check_section(const xmlNode *section, GHashTable *ids, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const Element *element = elements; element->name; element++)
        g_string_append_printf(names, "%s%s", names->len ? " " : "", element->name);
    if (!check_element(section, "id title show-title " CONDITIONS, names->str, error))
        return FALSE;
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
        g_autofree char *allowed = g_strconcat(element->attributes, CONDITIONS, NULL);
        if (!check_element(node, allowed, element->has_text ? INLINE_ELEMENTS : "", error) ||
            (xml_is(node, "chart") && !check_chart_element(node, error)))
            return FALSE;
    }
    return TRUE;
}

gboolean layout_check(const xmlNode *root, GError **error)
{
    if (!xml_is(root, "layout"))
        return xml_fail(root, error, "the outermost element is <%s>; it must be <layout>", root->name);
    if (!check_element(root, "title subtitle logo numbered", "section", error))
        return FALSE;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (const xmlNode *node = root->children; node; node = node->next) {
        if (xml_is(node, "section") && !check_section(node, ids, error))
            return FALSE;
    }
    return g_hash_table_size(ids) || xml_fail(root, error, "<layout> holds no <section>; add one");
}
