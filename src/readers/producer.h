/* A compiler's description of itself and its flags, as DWARF's DW_AT_producer has it. */
#pragma once

#include "model/builder.h"

/* Adds the facts "compiler" and "flags" from "GNU C17 12.2.0 -march=znver2 -g -O2". */
void producer_add_facts(Builder *builder, const char *producer);
