/* Turns offsets in one binary into a profile's functions and sites, and adds those to the builder. */
#pragma once

#include "model/builder.h"
#include "symbols/binary.h"

typedef struct Symbolizer Symbolizer;

/* Takes `binary`; where that is nullptr, all code is nameless. `with_source` gives each function its
 * position, ranges, parent and compiler, which costs the reading of DWARF. */
Symbolizer *symbolizer_new(Builder *builder, guint32 module, Binary *binary, bool with_source);
void symbolizer_free(Symbolizer *symbolizer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symbolizer, symbolizer_free)

/* Never NONE: code without a symbol is the module's nameless function. */
guint32 symbolizer_function(Symbolizer *symbolizer, guint64 offset);
/* Never NONE, and its host is symbolizer_function's answer. Without DWARF it has no file. */
guint32 symbolizer_site(Symbolizer *symbolizer, guint64 offset);
