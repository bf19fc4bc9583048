/* What a module's file name says about it. */
#pragma once

#include <glib.h>

/* Without its version: "libc.so" for "libc-2.31.so" and "libc.so.6". The caller frees it. */
char *module_name_fold(const char *name);

bool module_name_is_kernel(const char *name);
/* false for libraries, the kernel, and stand-ins such as "[vdso]" or "Unknown module". */
bool module_name_is_program(const char *name);
/* Whether it is one of the files that make up the C library. */
bool module_name_is_libc(const char *name);
/* Whether it stands for code whose module is not known. */
bool module_name_is_unknown(const char *name);
