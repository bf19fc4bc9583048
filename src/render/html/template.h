/* A template's page.html, page.css and script, checked and made ready for a page. */
#pragma once

#include <glib.h>

/* What "${name}" stands for. A list of these ends with a nullptr name. */
typedef struct {
    const char *name;
    const GString *markup;
} Slot;

/* page.html with its slots filled, and with `policy` first in its <head>, where nothing can come before it.
 */
bool template_append_shell(GString *html, const char *folder, const char *policy, const Slot *slots,
                           GError **error);
bool template_append_style(GString *css, const char *folder, GError **error);
/* script/main.js and the modules that it imports, as one classic script: those run from file:// too. */
bool template_append_script(GString *script, const char *folder, GError **error);

/* A data: URL. The media type follows from the extension of `name`. */
void data_url_append(GString *text, const char *name, GBytes *bytes);
