/* Publishing: stores a night in a site's folder and brings the pages up to date. docs/nightly.md describes
 * the folder. */
#pragma once

#include "report/report.h"
#include "site/archive.h"

typedef struct {
    const char *site;
    const Study *study; /* nullptr rebuilds all from what is stored */
    const char *date,
        *label; /* the date as store_parse_date gives it. Without a study they choose what to accept */
    bool replace, accept;
    const char *title, *commit_url; /* the site remembers them; nullptr leaves them as they are */
    const Template *template;
    Progress progress; /* or nullptr */
} Publication;

typedef struct {
    char *key;   /* of the entry that was stored or accepted, or nullptr */
    bool is_new; /* the entry was not stored already */
    guint night_count;
    GPtrArray *warnings; /* or nullptr */
} Published;

void published_clear(Published *published);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Published, published_clear)

/* Fills in `published`, which starts zeroed, as far as it gets. */
bool site_publish(const Publication *publication, Published *published, GError **error);
