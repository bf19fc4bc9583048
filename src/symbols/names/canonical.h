/* A function's name without what the compiler, the linker and the C library have added to it. */
#pragma once

#include <glib.h>

/* What was taken off. */
typedef enum {
    FOLD_CLONE = 1 << 0,    /* ".isra.0", " [clone .cold]" */
    FOLD_ALIAS = 1 << 1,    /* "__GI_", "_avx2", "@GLIBC_2.29" */
    FOLD_MANGLING = 1 << 2, /* "_Z", "_MOD_", "[abi:cxx11]" */
    FOLD_MARK = 1 << 3,     /* a profiler's own: callgrind's "'2", a folded stack's "_[j]", py-spy's line */
} Fold;

/* nullptr if there is nothing to take off; else the caller frees it. Adds to `folds`. The suffix that marks
 * an OpenMP body stays, since a body is no clone of its parent. */
char *canonical_name(const char *name, bool is_in_libc, guint *folds);

/* Link-time optimisation gives static namesakes such suffixes as ".lto_priv.1". Where it begins, or nullptr.
 */
const char *canonical_private_suffix(const char *name, size_t *length);

/* Whether it is one of the names that profilers give to nameless code, or is only an address. */
bool canonical_is_unknown(const char *name, const char *module);
