/* The code that a module's samples fell in, as found on this machine: its symbols and, for ELF, its files.
 * An "offset" is what a recording gives: a position in the file, or for code without a file its address in
 * memory. An "address" is what symbols and DWARF use. A binary is for one thread. */
#pragma once

#include "symbols/locate.h"

#include <elfutils/libdw.h>

typedef struct Binary Binary;

/* nullptr unless the recorded file is found; see locate.h. "[vdso]" may be this process's own. */
Binary *binary_open(const BinaryIdentity *identity, const char *const *folders);
/* Code that has only symbols, which it takes. Offsets are addresses. */
Binary *binary_from_symbols(SymbolTable *symbols);
void binary_free(Binary *binary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Binary, binary_free)

/* Makes offsets the addresses of a kernel in which `symbol` was at `address`. false if there is no such
 * symbol. Call it before any look-up. */
bool binary_relocate(Binary *binary, const char *symbol, guint64 address);
/* false if no code is at the offset. */
bool binary_address(const Binary *binary, guint64 offset, guint64 *address);

SymbolTable *binary_symbols(const Binary *binary);
/* Each may be nullptr. */
const char *binary_build_id(const Binary *binary);
Elf *binary_elf(const Binary *binary);
/* Opened on first use, which unpacks compressed sections. */
Dwarf *binary_dwarf(Binary *binary);
