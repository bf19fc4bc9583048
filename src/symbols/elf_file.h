/* What is read from one ELF file: its identity, sections and function symbols. */
#pragma once

#include "symbols/symbol_table.h"

#include <gelf.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Elf, elf_end)

/* nullptr unless the path is a plain ELF file. It holds no descriptor open. */
Elf *elf_file_open(const char *path);
/* `image` must outlive the result. */
Elf *elf_file_from_memory(char *image, size_t size);

/* Build ids are handled as lower-case hexadecimal text. */
char *build_id_text(const guint8 *bytes, size_t size);
/* perf keeps 20 bytes of a longer id, and pads a shorter one with zeros. `actual` may be nullptr. */
bool build_id_matches(const char *recorded, const char *actual);
/* nullptr if it has none. */
char *elf_file_build_id(Elf *elf);

/* The section of this name, if the file holds its contents; else nullptr. `header` may be nullptr. */
Elf_Scn *elf_file_section(Elf *elf, const char *name, GElf_Shdr *header);
bool elf_file_has_dwarf(Elf *elf);

/* Adds the functions of the section ".symtab" or ".dynsym". false if there is none. The file must outlive
 * the table. */
bool elf_file_add_symbols(Elf *elf, const char *section, SymbolTable *table);
/* Adds "name@plt" for each stub that jumps to a shared library (x86-64 and aarch64). */
void elf_file_add_stubs(Elf *elf, SymbolTable *table);

/* The signed distance in an adr instruction, in bytes, or in an adrp, in pages. */
static inline guint64 aarch64_distance(guint32 word)
{
    guint64 distance = (word >> 5 & 0x7ffff) << 2 | (word >> 29 & 3);
    return distance - (distance & 1 << 20) * 2;
}
