/* The functions that compilers make of OpenMP constructs. clang 14 names them by a counter, and its DWARF
 * ties them to nothing. Only the code shows where one came from: its parent hands its address to the runtime.
 */
#pragma once

#include "symbols/binary.h"

/* `name` may be nullptr. */
bool is_clang_outlined(const char *name);
bool is_outlined(const char *name);

typedef struct OutlinedUses OutlinedUses;

/* Scans the binary's code once (x86-64 and aarch64). */
OutlinedUses *outlined_uses_new(const Binary *binary);
void outlined_uses_free(OutlinedUses *uses);
/* The address of an instruction that takes or calls the address `body` of one of clang's; else 0. */
guint64 outlined_uses_find(const OutlinedUses *uses, guint64 body);
