#include "base/xml.h"

#include "base/error.h"

#include <libxml/parser.h>

typedef struct {
    const char *path;
    GError *error;
} FirstError;

/* Later errors are mostly consequences of the first. libxml2 2.12 made the second parameter const. */
static void keep_first_error(void *context, const xmlError *cause)
{
    FirstError *first = ((xmlParserCtxt *)context)->_private;
    if (first->error || cause->level < XML_ERR_ERROR)
        return;
    g_autofree char *message = g_strdup(cause->message ? cause->message : "");
    fail_at_line(&first->error, first->path, (guint64)cause->line, "the XML is not well formed: %s",
                 g_strdelimit(g_strstrip(message), "\n", ' '));
}

xmlDoc *xml_parse(const char *path, const char *text, size_t size, GError **error)
{
    FirstError first = {path, nullptr};
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parser->_private = &first;
    parser->sax->serror = (xmlStructuredErrorFunc)keep_first_error;
    /* A file saved as UTF-16 still says so after Input has converted it. */
    g_autoptr(xmlDoc) document =
        xmlCtxtReadMemory(parser, text, (int)MIN(size, G_MAXINT), nullptr, nullptr,
                          XML_PARSE_NONET | XML_PARSE_BIG_LINES | XML_PARSE_NOCDATA |
                              (g_utf8_validate(text, (gssize)size, nullptr) ? XML_PARSE_IGNORE_ENC : 0));
    xmlFreeParserCtxt(parser);
    if (first.error) {
        g_propagate_error(error, first.error);
        return nullptr;
    }
    if (!document || !xmlDocGetRootElement(document)) {
        fail_at_line(error, path, 0, "the file holds no XML element");
        return nullptr;
    }
    if (document->intSubset && document->intSubset->entities) {
        fail_at_line(error, path, 0, "entities are never loaded; remove the DOCTYPE and write the text out");
        return nullptr;
    }
    document->URL = xmlStrdup((const xmlChar *)path);
    return g_steal_pointer(&document);
}

bool xml_is(const xmlNode *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && g_str_equal(node->name, name);
}

const char *xml_attribute(const xmlNode *element, const char *name)
{
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        const xmlNode *value = attribute->children;
        if (g_str_equal(attribute->name, name))
            return value && value->content ? (const char *)value->content : "";
    }
    return nullptr;
}

bool xml_fail(const xmlNode *node, GError **error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *cause = g_strdup_vprintf(format, args);
    va_end(args);
    return fail_at_line(error, (const char *)node->doc->URL, (guint64)MAX(xmlGetLineNo(node), 0), "%s",
                        cause);
}

bool xml_check_names(const xmlNode *element, const char *const *attributes, const char *const *children,
                     GError **error)
{
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        const char *name = (const char *)attribute->name;
        if (!g_strv_contains(attributes, name)) {
            g_autofree char *choices = describe_choices(name, attributes);
            return xml_fail(element, error, "<%s> has no attribute '%s'; %s", element->name, name, choices);
        }
    }
    for (const xmlNode *child = element->children; child; child = child->next) {
        const char *name = (const char *)child->name;
        if (child->type == XML_ELEMENT_NODE && !g_strv_contains(children, name)) {
            g_autofree char *choices = describe_choices(name, children);
            return xml_fail(child, error, "<%s> cannot hold <%s>; %s", element->name, name, choices);
        }
    }
    return true;
}
