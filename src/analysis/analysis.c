/* PLACEHOLDER */
#include "analysis/analysis.h"

Analysis *analysis_new(const Study *study, GError **error)
{
    (void)study, (void)error;
    return NULL;
}

void analysis_free(Analysis *analysis)
{
    (void)analysis;
}
