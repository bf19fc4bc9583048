/* Names made short for display, such that those that differed still differ. */
#pragma once

#include <glib.h>

/* Each returns `count` new strings, in order. */

/* Return types, template arguments and parameters go, as far as the names then stay apart. */
GPtrArray *short_function_names(const char *const *names, guint count);
/* A suffix or folder that all share goes. */
GPtrArray *short_run_names(const char *const *names, guint count);
