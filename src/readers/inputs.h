/* From the command line's INPUT arguments (one manifest, or PATH and NAME=PATH) to a loaded study. */
#pragma once

#include "readers/plan/plan.h"

/* `settings` are the command line's, and win over the manifest's. They fill in the metric and jobs of
 * `options`, and add to its needs. Every run has a repeat, and every repeat has data. */
Study *inputs_load(const char *const *arguments, const Settings *settings, const LoadOptions *options,
                   GError **error);
/* The same into the plan's empty study, for a caller that wants to know which argument gave which run. */
bool inputs_load_plan(Plan *plan, const char *const *arguments, const Settings *settings,
                      const LoadOptions *options, GError **error);
