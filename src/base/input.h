/* A buffered input stream. It unpacks gzip and zstd, and gives text without its byte-order mark.
 * A read that fails looks like the end of the data; input_check tells them apart. */
#pragma once

#include <glib.h>

typedef struct Input Input;

/* "-" is standard input. */
Input *input_open(const char *path, GError **error);
/* Copies `data`. `path` is for messages. */
Input *input_from_memory(const char *path, const void *data, size_t size);
void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

const char *input_path(const Input *input);
/* false, with the cause, if a read has failed or passed a limit. */
bool input_check(const Input *input, GError **error);

/* The unread bytes: at least `wanted`, unless the data ends first. A NUL follows them. They are valid until
 * the next call that reads. */
const char *input_peek(Input *input, size_t wanted, size_t *available);
/* false if the data ends first. */
bool input_skip(Input *input, guint64 count);
/* The offset of the next unread byte, in the unpacked data. */
guint64 input_offset(const Input *input);
/* All unread bytes, as input_peek gives them, or nullptr. */
const char *input_rest(Input *input, size_t *size, GError **error);

/* The next line without its LF, CRLF or CR, or nullptr at the end. The caller may change it, until the next
 * call. `length` may be nullptr. */
char *input_line(Input *input, size_t *length);
/* Of the line last read, from 1. */
guint64 input_line_number(const Input *input);
/* Whether that line had no line end, as the last one of a cut file has not. */
bool input_line_is_open(const Input *input);
/* An error at that line. Returns false. */
bool input_fail(const Input *input, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The size of a plain file or of memory; -1 for a pipe or packed data, which cannot seek. */
gint64 input_size(const Input *input);
/* false if the input cannot seek, or ends before `offset`. */
bool input_seek(Input *input, guint64 offset);
/* Lets any input seek, by moving its data to a nameless temporary file. Nothing may have been read yet. */
bool input_make_seekable(Input *input, GError **error);
