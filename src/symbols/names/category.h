/* What kind of code a function is, from its name and its module's. */
#pragma once

#include "model/profile.h"

/* "application", "MPI", ... */
const char *category_name(Category category);
/* None of these gives CATEGORY_UNSTATED. */
Category category_of_module(const Module *module);
/* A category that the input states wins, but the program's own code in an OpenMP construct is application. */
Category category_of_function(Category module_category, const Module *module, const Function *function);
/* Both steps, for a single function. */
Category category_of(const Module *module, const Function *function);
/* Whether time in it is spent waiting in MPI or OpenMP, and is no useful work. */
bool category_is_waiting(Category category, const Function *function);
