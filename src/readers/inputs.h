/* From the command line's INPUT arguments (one manifest, or PATH and NAME=PATH) to a loaded study. */
#pragma once

#include "model/study.h"
#include "readers/reader.h"

/* `settings` are the command line's, and win over the manifest's. They fill in the metric and jobs of
 * `options`, and add to its needs. Every run has a repeat, and every repeat has data. */
Study *inputs_load(const char *const *arguments, const Settings *settings, const LoadOptions *options,
                   GError **error);
