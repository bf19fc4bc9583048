/* Makes text from a profile fit to keep and to publish. */
#pragma once

#include <glib.h>

/* A copy of `text` that is valid UTF-8, has spaces for control characters and "~" for each home folder.
 * nullptr if the text is fine as it is. */
char *scrub_text(const char *text);
