/* Finds the files of recorded code on this machine, and proves that they are the recorded ones. */
#pragma once

#include "symbols/elf_file.h"

/* What a recording says about a binary. Only `path` is needed, but without a build id, an inode or
 * `is_from_this_system` nothing can be proved, and so nothing is found. */
typedef struct {
    const char *path;
    const char *build_id;
    guint64 inode, generation;          /* 0 where unknown */
    bool is_from_this_system;           /* recorded on this host, under this kernel */
    gint64 mapped_before;               /* in microseconds since 1970; 0 where unknown */
    guint64 mapped_offset, mapped_size; /* of its code; with them a debug file alone is enough */
} BinaryIdentity;

static inline gint64 microseconds_of(struct timespec time)
{
    return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

/* `folders` are the user's, ending with nullptr, and may be nullptr. One of them may also name a file. */

/* The binary, or failing that its debug file; else nullptr. */
Elf *locate_binary(const BinaryIdentity *identity, const char *const *folders);
/* A file with the DWARF, or at least the symbols, that `binary` is stripped of; else nullptr. */
Elf *locate_debug_file(Elf *binary, const char *path, const char *const *folders);
/* The path of a file that perf's cache keeps for the build id, such as "kallsyms"; else nullptr. */
char *locate_cached(const char *build_id, const char *name, const char *const *folders);
