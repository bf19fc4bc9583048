/* A site's top pages, as documents. The overview must outlive them. */
#pragma once

#include "doc/document.h"
#include "site/overview.h"

Document *front_page(const Overview *overview);
/* Every night, with its runs' times and its links, and every change. */
Document *list_page(const Overview *overview);

/* For the top bar. `link` is copied. */
void page_add_link(Document *document, const char *text, const char *link);
/* Frees `text`, and returns a copy that the document owns. */
const char *page_take(Document *document, char *text);
/* A section's table of the latest `count` nights, newest first. */
void page_add_nights(Document *document, Section *section, const Overview *overview, guint count);
/* A section with the latest changes. */
void page_add_changes(Document *document, const Overview *overview, guint most);
/* With its unit, for a column whose rows may differ in that. */
Value value_of_amount(Document *document, double amount, const char *unit);
/* Signed percent, tinted if the change is real. */
Column column_of_change(void);
Value value_of_change(double before, double after, bool is_real);
