/* Turns linker names into the names of the source. */
#pragma once

/* For C++, Rust and Fortran module procedures; nullptr if `name` is none of them. A suffix such as "@plt" is
 * kept. The caller frees the result with g_free. */
char *demangle(const char *name);
bool is_mangled_cplusplus(const char *name);
