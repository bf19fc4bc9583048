/* A document's sections as markup, complete without scripts. */
#pragma once

#include "doc/document.h"

/* Adds to `views` a MatrixView for each table that the script should bring to life; the table's
 * data-matrix attribute is its place there. */
void sections_append(GString *html, const Document *document, Theme *theme, GPtrArray *views);
/* A link to each section; nothing if there is only one. */
void sections_append_links(GString *html, const Document *document);
