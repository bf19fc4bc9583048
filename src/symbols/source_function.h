/* What DWARF says about a function of the source, given any of its copies. */
#pragma once

#include "symbols/debug_info.h"

/* The name that its symbol would have once demangled, whether or not it has one. nullptr if it has no name.
 */
char *source_function_name(DebugInfo *info, Scope *function);
/* Whether other units can have another function of that name. */
bool source_function_is_static(Scope *function);
SourceLine source_function_start(DebugInfo *info, Scope *function);
/* The function whose source holds this lambda, nested procedure or OpenMP body of gcc; else nullptr. */
Scope *source_function_parent(DebugInfo *info, Scope *function);
