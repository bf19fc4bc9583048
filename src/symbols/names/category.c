/* PLACEHOLDER */
#include "symbols/names/category.h"

const char *category_name(Category category)
{
    return category == CATEGORY_OPENMP ? "OpenMP" : "application";
}

Category category_of(const Module *module, const Function *function)
{
    (void)function;
    return strstr(module->name, "omp") ? CATEGORY_OPENMP : CATEGORY_APPLICATION;
}

gboolean category_is_waiting(Category category, const Function *function)
{
    (void)function;
    return category == CATEGORY_OPENMP;
}
