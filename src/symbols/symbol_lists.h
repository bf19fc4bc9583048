/* Code whose symbols come as text: the kernel, its modules, and what JIT compilers write. */
#pragma once

#include "symbols/binary.h"

/* What a recording says about its kernel. */
typedef struct {
    const char *build_id; /* may be nullptr */
    bool is_from_this_system;
    const char *anchor; /* a symbol such as "_text", and where it was: a kernel moves at each boot */
    guint64 anchor_address;
} KernelIdentity;

/* Each returns nullptr unless it finds the symbols of the recorded code. Offsets are recorded addresses. */

/* From the running kernel, perf's cache, or a vmlinux file. */
Binary *kernel_open(const KernelIdentity *identity, const char *const *folders);
/* Only for a module that is still loaded where it was. `name` is "[ext4]". */
Binary *kernel_open_module(const KernelIdentity *identity, const char *name, guint64 start);
/* From perf-PID.map, in the folders or, for a process of this system, in /tmp. */
Binary *jit_open(guint32 process, bool is_from_this_system, const char *const *folders);
