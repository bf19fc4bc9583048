/* Messages and progress on standard error. */
#pragma once

#include <glib.h>

/* One line, with any control character in `text` made harmless. */
void terminal_message(const char *label, const char *text);

/* Notes when the program began. */
void terminal_start(void);
/* Shows nothing in the first second, or where standard error is no terminal. Safe from any thread. `what` is
 * a literal, and `total` 0 where it is unknown. It shows until it is ended, as it must be before any output.
 */
void terminal_progress(const char *what, guint64 done, guint64 total);
void terminal_end_progress(void);
