/* Publishing: stores a night in a site's folder and brings the pages up to date. docs/nightly.md describes
 * the folder. */
#pragma once

#include "report/report.h"
#include "site/archive.h"

typedef struct {
    const char *site;
    const Study *study; /* NULL rebuilds all from what is stored */
    const char *date,
        *label; /* the date as store_parse_date gives it. Without a study they choose what to accept */
    gboolean replace, accept;
    const char *title, *commit_url; /* the site remembers them; NULL leaves them as they are */
    const Template *template;
    Progress progress; /* or NULL */
} Publication;

typedef struct {
    char *key;       /* of the entry that was stored or accepted, or NULL */
    gboolean is_new; /* the entry was not stored already */
    guint night_count;
    GPtrArray *warnings; /* or NULL */
} Published;

void published_clear(Published *published);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Published, published_clear)

/* Fills in `published`, which starts zeroed, as far as it gets. */
gboolean site_publish(const Publication *publication, Published *published, GError **error);
