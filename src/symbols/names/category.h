/* What kind of code a function is, from its name and its module's. */
#pragma once

#include "model/profile.h"

/* "application", "MPI", ... */
const char *category_name(Category category);
/* Never CATEGORY_UNSTATED. A category that the input states wins, but the program's own code within an
 * OpenMP construct is always application. */
Category category_of(const Module *module, const Function *function);
/* The same in two steps, for the many functions of one module. */
Category category_of_module(const Module *module);
Category category_within(Category module_category, const Module *module, const Function *function);
/* Whether time in it is spent waiting in MPI or OpenMP, and is no useful work. */
gboolean category_is_waiting(Category category, const Function *function);
