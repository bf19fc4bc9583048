/* Look-ups in DWARF. libdw's own scan a unit for each address, and miss clang's units; this indexes each unit
 * once, on first use. All strings last as long as the DebugInfo. */
#pragma once

#include <elfutils/libdw.h>
#include <glib.h>

typedef struct DebugInfo DebugInfo;

/* `file` is nullptr and `line` 0 where unknown. */
typedef struct {
    const char *file;
    guint32 line;
} SourceLine;

/* An entry that can hold others: a namespace, type, module, function, or inlined copy of a function. */
typedef struct Scope Scope;
struct Scope {
    Dwarf_Die die;
    int tag;
    Scope *outer;  /* nullptr at the top of a unit */
    guint64 entry; /* where its code begins; 0 if it has none */
    Scope *copy;   /* for a function that is also inlined, its out-of-line copy; or nullptr */
    guint32 mark;  /* starts as 0, and is the caller's to use */
};

DebugInfo *debug_info_new(Dwarf *dwarf);
void debug_info_free(DebugInfo *info);

/* The innermost function or inlined copy whose code covers the address, or nullptr. */
Scope *debug_info_scope_at(DebugInfo *info, guint64 address);
/* The scope of an entry, or nullptr if it is none. */
Scope *debug_info_scope_of(DebugInfo *info, Dwarf_Die *die);
/* The scope that an attribute such as DW_AT_abstract_origin refers to, or `scope` itself without one. */
Scope *debug_info_follow(DebugInfo *info, Scope *scope, unsigned attribute);

SourceLine debug_info_declared_at(DebugInfo *info, Scope *scope);
/* For an inlined copy. */
SourceLine debug_info_called_at(DebugInfo *info, Scope *scope);
SourceLine debug_info_line_at(DebugInfo *info, guint64 address);
/* Every SourceLine of the code from `start` up to `end`, in the order of addresses. */
GArray *debug_info_lines(DebugInfo *info, guint64 start, guint64 end);
/* The compiler and flags of the unit that holds `scope`, or nullptr. */
const char *debug_info_producer(Scope *scope);
