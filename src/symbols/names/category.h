/* What kind of code a function is, from its name and its module's. */
#pragma once

#include "model/profile.h"

/* "application", "MPI", ... */
const char *category_name(Category category);
/* Never CATEGORY_UNSTATED. A category that the input states wins. */
Category category_of(const Module *module, const Function *function);
/* Whether time in it is spent waiting in MPI or OpenMP, and is no useful work. */
gboolean category_is_waiting(Category category, const Function *function);
