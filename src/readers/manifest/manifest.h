/* The XML manifest: runs, rules and settings. docs/manifest.md defines it. */
#pragma once

#include "readers/plan/plan.h"

/* Whether the input is meant as a manifest, even a faulty one. Consumes nothing. */
bool manifest_probe(Input *input);
/* Adds the runs to the plan, and all else to the plan's study. */
bool manifest_read(Input *input, Plan *plan, GError **error);
