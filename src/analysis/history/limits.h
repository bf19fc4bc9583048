/* What the manifest's limits apply to. */
#pragma once

#include "analysis/analysis.h"

Level limit_level(const Limit *limit);
/* `name` is the item's; it is ignored at LEVEL_RUN. */
bool limit_applies(const Limit *limit, const char *run, Level level, const char *name);
/* Whether any of the limits does. A nullptr name asks about the level as a whole. */
bool limits_apply(const GArray *limits, const char *run, Level level, const char *name);
