/* Lists of names for rule tables, each one string: " memcpy memset str*". A space comes before every entry,
 * and a last "*" stands for any ending. */
#pragma once

#include <glib.h>

bool word_list_has(const char *list, const char *word, size_t length);
