/* The C library's internal names for its functions, and their variants for each processor. */
#pragma once

#include <glib.h>

/* "memcpy" for "__GI_memcpy" or "__memcpy_avx_unaligned_erms"; nullptr if it is no alias. Where the function
 * is known to lie in the C library, "__random" is one too. The caller frees it. */
char *libc_alias_fold(const char *name, bool is_in_libc);
