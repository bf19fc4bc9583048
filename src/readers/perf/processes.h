/* Which code is at which address in each process, as the records so far have it. */
#pragma once

#include "readers/perf/code.h"

typedef struct Processes Processes;

/* The addresses of one process, or of the kernel. */
typedef struct AddressSpace AddressSpace;

/* Where an address is. */
typedef struct {
    Code *code;
    guint64 offset;
} Place;

Processes *processes_new(CodeSet *codes);
void processes_free(Processes *processes);

/* A mapping replaces what it overlaps. */
void processes_map(Processes *processes, const MappingRecord *mapping);
void processes_fork(Processes *processes, guint32 parent, guint32 child);
void processes_exec(Processes *processes, guint32 process);

/* A space lasts as long as `processes`, and follows its process through fork and exec. */
AddressSpace *processes_space(Processes *processes, guint32 process);
AddressSpace *processes_kernel_space(Processes *processes);
/* The executable that the process runs, or nullptr. */
Code *space_program(const AddressSpace *space);

/* `space` may be nullptr, and then nothing is mapped. */
Place processes_place(const Processes *processes, const AddressSpace *space, guint64 address);
/* The function at the address, or NONE if nothing is mapped there. For return addresses, which repeat so
 * often that a cache pays. */
guint32 processes_function(Processes *processes, const AddressSpace *space, guint64 address);
