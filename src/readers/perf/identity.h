/* Works out what a recording proves about the files that it maps, so that no name comes from another build.
 */
#pragma once

#include "readers/perf/header.h"
#include "symbols/symbol_lists.h"

#define KERNEL_NAME "[kernel.kallsyms]"

/* What a record says about a mapping of code into memory. */
typedef struct {
    guint32 process;
    bool is_kernel;
    guint64 start, size, offset;
    const char *path, *build_id; /* the id may be nullptr */
    guint64 inode, generation, time;
} MappingRecord;

/* When the recording at `path`, or else on standard input, was written: in microseconds since 1970. */
gint64 identity_time_of_writing(const char *path);

/* The results point into the arguments. */
BinaryIdentity identity_of_file(const Header *header, gint64 written, const MappingRecord *mapping);
/* `mapping` is the kernel's own, or nullptr. */
KernelIdentity identity_of_kernel(const Header *header, const MappingRecord *mapping);
