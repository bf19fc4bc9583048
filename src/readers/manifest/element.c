#include "readers/manifest/element.h"

#include "base/error.h"
#include "readers/typed_number.h"
#include "readers/units.h"

const xmlNode *element_from(const xmlNode *node)
{
    while (node && node->type != XML_ELEMENT_NODE)
        node = node->next;
    return node;
}

void element_fail(Manifest *manifest, const xmlNode *element, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *cause = g_strdup_vprintf(format, args);
    va_end(args);
    if (!manifest->error)
        xml_fail(element, &manifest->error, "%s", cause);
}

void element_check(Manifest *manifest, const xmlNode *element, const char *const *attributes,
                   const char *const *children)
{
    if (manifest->error || !xml_check_names(element, attributes, children, &manifest->error))
        return;
    for (const xmlNode *child = element->children; child && !xml_is(element, "paragraph");
         child = child->next) {
        if (child->type != XML_TEXT_NODE || xmlIsBlankNode(child))
            continue;
        g_autofree char *text = g_strdup((const char *)child->content);
        element_fail(manifest, element,
                     "<%s> holds the loose text '%.40s'; values go in attributes, prose in "
                     "<paragraph>, and comments in <!-- -->",
                     element->name, g_strstrip(text));
    }
}

const char *element_origin(const Manifest *manifest, const xmlNode *element)
{
    g_autofree char *origin = g_strdup_printf("%s:%ld", element->doc->URL, xmlGetLineNo(element));
    return study_string(manifest->study, origin);
}

const char *element_string(Manifest *manifest, const xmlNode *element, const char *name)
{
    g_autofree char *value = g_strdup(xml_attribute(element, name));
    const char *trimmed = value ? typed_text_trim(value) : nullptr;
    if (trimmed && !*trimmed)
        element_fail(manifest, element, "%s is empty; give it a value, or leave it out", name);
    return study_string(manifest->study, trimmed);
}

const char *element_required(Manifest *manifest, const xmlNode *element, const char *name)
{
    const char *value = element_string(manifest, element, name);
    if (!value)
        element_fail(manifest, element, "<%s> lacks an attribute; add %s=\"...\"", element->name, name);
    return value ? value : "";
}

const char *element_text(Manifest *manifest, const xmlNode *element, const char *name)
{
    return study_text(manifest->study, element_string(manifest, element, name));
}

const char *element_path(Manifest *manifest, const xmlNode *element, const char *name)
{
    const char *path = element_string(manifest, element, name);
    g_autofree char *resolved = path ? plan_resolve_path(manifest->folder, path) : nullptr;
    return study_string(manifest->study, resolved);
}

int element_choice(Manifest *manifest, const xmlNode *element, const char *name, const char *const *choices)
{
    const char *value = element_string(manifest, element, name);
    if (!value)
        return -1;
    for (int i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(value, choices[i]) == 0)
            return i;
    }
    g_autofree char *advice = describe_choices(value, choices);
    element_fail(manifest, element, "%s cannot be '%s'; %s", name, value, advice);
    return -1;
}

bool element_flag(Manifest *manifest, const xmlNode *element, const char *name)
{
    return element_choice(manifest, element, name, NAMES("no", "yes", "false", "true", "0", "1")) % 2 == 1;
}

int element_count(Manifest *manifest, const xmlNode *element, const char *name, int least, int otherwise)
{
    const char *value = element_string(manifest, element, name);
    gint64 count = otherwise;
    if (value && !g_ascii_string_to_signed(value, 10, least, G_MAXINT, &count, nullptr))
        element_fail(manifest, element, "%s takes a whole number from %d up, not '%s'", name, least, value);
    return (int)count;
}

/* ABSENT for what is no number, and for "1,234", which has two readings. */
static double parse_number(const char *text)
{
    TypedNumber number;
    if (!typed_number_read(text, &number) || (number.is_ambiguous && number.mark == MARK_COMMA))
        return ABSENT;
    return number.value;
}

double element_number(Manifest *manifest, const xmlNode *element, const char *name)
{
    const char *value = element_string(manifest, element, name);
    double number = value && !strchr(value, '%') ? parse_number(value) : ABSENT;
    if (value && is_absent(number))
        element_fail(manifest, element, "%s takes a number such as 2 or 0.5, not '%s'", name, value);
    return number;
}

double element_seconds(Manifest *manifest, const xmlNode *element, const char *name)
{
    const char *value = element_string(manifest, element, name);
    if (!value)
        return ABSENT;
    size_t length = strspn(value, "0123456789.,eE+- ");
    g_autofree char *digits = g_strndup(value, length);
    double seconds = parse_number(g_strstrip(digits)) * (value[length] ? unit_seconds(value + length) : 1);
    if (!(seconds > 0 && isfinite(seconds)))
        element_fail(manifest, element, "%s takes a time above zero, such as 51.2 or 250ms, not '%s'", name,
                     value);
    return seconds;
}

double element_fraction(Manifest *manifest, const xmlNode *element, const char *name)
{
    const char *value = element_string(manifest, element, name);
    double percent = value && g_str_has_suffix(value, "%") ? parse_number(value) : ABSENT;
    if (value && !(percent >= 0))
        element_fail(manifest, element, "%s takes a percentage with its sign, such as 5%%, not '%s'", name,
                     value);
    return percent / 100;
}
