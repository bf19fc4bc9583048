/* One night's report, with each run set against its own night before. */
#pragma once

#include "report/report.h"
#include "site/overview.h"

typedef struct NightPage NightPage;

/* `earlier` has, for each of the night's runs, the position of the last night before with that run, or NONE.
 * Without a title in `style`, the night's own is taken. */
NightPage *night_page_new(const char *site, const History *history, guint position, const guint *earlier,
                          const Template *template, SiteStyle style, GError **error);
void night_page_free(NightPage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NightPage, night_page_free)

Document *night_page_document(const NightPage *page);
/* Adds the links to the rest of the site, which a PDF, being passed around, must not have. */
void night_page_add_links(NightPage *page);
