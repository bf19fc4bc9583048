/* The only way to a template's files. Templates are passed around and reports get published, so a template
 * must not be able to pull in any other file of the machine. */
#pragma once

#include "base/xml.h"

/* The path of `name` in the template's `folder`; if it is not there, in the default template or the bundled
 * fonts. Refuses URLs, anything but a plain file, and paths or links that lead outside. The message names the
 * folder and `name`, but no line. */
char *template_file_find(const char *folder, const char *name, GError **error);
/* Its bytes as they are, with a NUL after them. */
GBytes *template_file_read(const char *folder, const char *name, GError **error);
/* Its XML, which knows its path for xml_fail. */
xmlDoc *template_file_parse(const char *folder, const char *name, GError **error);
