/* Names by address, from an ELF file, the kernel's list or a JIT's map. Add all symbols, then look up. */
#pragma once

#include "base/index.h"

/* Among names for one address, the later of these wins. */
typedef enum { BINDING_WEAK, BINDING_LOCAL, BINDING_GLOBAL } Binding;

typedef struct {
    guint64 start;
    const char *name; /* must outlive the table; see symbol_table_keep */
    guint32 size;
    guint8 binding;
    guint8 is_open_ended; /* no size was stated: it ends at the next symbol, and `size` is only a bound */
    guint8 is_nested;     /* within an earlier symbol; the table sets this */
} Symbol;

typedef struct {
    guint64 start, end;
} Stretch;

typedef struct SymbolTable SymbolTable;

SymbolTable *symbol_table_new(void);
void symbol_table_free(SymbolTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SymbolTable, symbol_table_free)

/* A copy of `name` that lasts as long as the table. */
const char *symbol_table_keep(SymbolTable *table, const char *name);
void symbol_table_add(SymbolTable *table, Symbol symbol);
/* Where the symbol of this name starts, or 0. Aliases are dropped by the first symbol_table_find. */
guint64 symbol_table_start_of(const SymbolTable *table, const char *name);

/* The position of the symbol that covers the address, or NONE. */
guint32 symbol_table_find(SymbolTable *table, guint64 address);
/* The same, and addresses around it that have the same answer. */
guint32 symbol_table_find_stretch(SymbolTable *table, guint64 address, Stretch *stretch);
const Symbol *symbol_table_at(const SymbolTable *table, guint32 position);
/* Positions are below this. */
guint32 symbol_table_count(const SymbolTable *table);
/* Whether the symbol is static, and another has its name. */
bool symbol_table_has_namesake(SymbolTable *table, guint32 position);
