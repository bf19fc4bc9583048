/* Finds the reader for a file or folder by its content, and runs it. */
#pragma once

#include "readers/reader.h"

/* nullptr if no reader knows it. */
const Reader *registry_find_for_input(Input *input);
const Reader *registry_find_for_folder(const char *path);

/* The profiles (at least one) of an open file, or of a file or folder; nullptr on failure. `paths` may be
 * nullptr; it gets an allocated copy of each path that was read. */
GPtrArray *registry_load_input(Input *input, const LoadOptions *options, GPtrArray *paths, GError **error);
GPtrArray *registry_load_path(const char *path, const LoadOptions *options, GPtrArray *paths, GError **error);
