/* Names for runs that the user has not named. */
#pragma once

#include <glib.h>

/* Whether the path ends in "repeat-N", with or without an extension, as `profsheet record` names repeats. */
bool is_repeat_path(const char *path);

/* For each path, the shortest part that tells it from the others. Paths that nothing but a home folder tells
 * apart get equal names. */
GPtrArray *shortest_names(const GPtrArray *paths);
