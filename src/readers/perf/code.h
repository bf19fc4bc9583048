/* The binaries, kernels and JIT areas of a recording. Each is looked for when a sample first falls in it. */
#pragma once

#include "readers/perf/identity.h"
#include "readers/reader.h"
#include "symbols/unwind.h"

typedef struct Code Code;
typedef struct CodeSet CodeSet;

/* `path` is the recording's own. The header and options must outlive the set. */
CodeSet *code_set_new(Builder *builder, const Header *header, const LoadOptions *options, const char *path);
void code_set_free(CodeSet *set);
/* The same for every mapping of one file. */
Code *code_set_add(CodeSet *set, const MappingRecord *mapping);
/* Stands for addresses that nothing is mapped at. */
Code *code_set_unmapped(CodeSet *set);
/* Says why code has no names, for the modules in which that matters. */
void code_set_explain(CodeSet *set);

/* Whether offsets count from the start of a file. Otherwise they are addresses in memory. */
bool code_is_file(const Code *code);
guint32 code_module(Code *code);
guint32 code_function(Code *code, guint64 offset);
/* `function` is code_function's answer. */
guint32 code_site(Code *code, guint64 offset, guint32 function);
UnwindStep code_unwind(Code *code, guint64 offset, MachineState *state);
