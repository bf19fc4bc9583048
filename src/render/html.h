/* A document as one page, from a template's shell, style sheet and script. */
#pragma once

#include "doc/document.h"

typedef struct {
    const char *template_folder;
    /* nullptr for a self-contained page. Else the relative URL, ending in "/", of the files of
     * render_html_assets, which a site's pages share. */
    const char *assets_url;
    const char *feed_url; /* or nullptr */
} HtmlOptions;

GBytes *render_html(const Document *document, Theme *theme, HtmlOptions options, GError **error);
/* File name to GBytes: the fonts, style sheet and script. */
GHashTable *render_html_assets(Theme *theme, const char *template_folder, GError **error);
