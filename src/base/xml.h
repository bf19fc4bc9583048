/* Strict reading of the XML that users write: manifests and templates. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* Loads no external entity and nothing from the network, and refuses a document that declares entities. */
xmlDoc *xml_parse(const char *path, const char *text, size_t size, GError **error);

bool xml_is(const xmlNode *node, const char *name);
/* The attribute's value, owned by the document, or nullptr. */
const char *xml_attribute(const xmlNode *element, const char *name);
/* An error at the node's file and line. Returns false. */
bool xml_fail(const xmlNode *node, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Refuses any attribute or child element that the nullptr-terminated lists do not name, with the choices. */
bool xml_check_names(const xmlNode *element, const char *const *attributes, const char *const *children,
                     GError **error);
