/* Files and folders: listing in a stable order, and replacing whole or not at all. */
#pragma once

#include <glib.h>

/* Sorts an array of strings with "rank-2" before "rank-10", in every locale. */
void sort_naturally(GPtrArray *strings);

/* The names in a folder, in natural order, without hidden ones; nullptr on failure. */
GPtrArray *folder_list(const char *path, GError **error);
/* Makes the folder and its parents. */
bool folder_make(const char *path, GError **error);

/* Whether both paths exist and are one file, through whatever links. */
bool file_is_same(const char *a, const char *b);
/* Replaces the file whole or not at all, and makes its folder. A device or pipe is written in place. */
bool file_replace(const char *path, const void *data, size_t size, GError **error);
