/* Errors that reach the user. A message reads "FILE:LINE: what is wrong; what to do". */
#pragma once

#include <glib.h>

/* Each sets `error` and returns false, so that a caller can `return fail(...)`. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A line of 0 is left out. */
bool fail_at_line(GError **error, const char *path, guint64 line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
bool fail_at_offset(GError **error, const char *path, guint64 offset, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
/* "PATH: cannot ACTION: " and the text of errno. */
bool fail_with_errno(GError **error, const char *path, const char *action);

/* The one of the nullptr-terminated `choices` that `word` is most likely a misspelling of, or nullptr. */
const char *nearest_word(const char *word, const char *const *choices);
/* "did you mean 'b'? The choices are a, b, c", to end a message about an unknown word. */
char *describe_choices(const char *word, const char *const *choices);
