#include "analysis/history/limits.h"

#include "symbols/names/signature.h"

Level limit_level(const Limit *limit)
{
    static const Level levels[] = {[LIMIT_RUN] = LEVEL_RUN,
                                   [LIMIT_FUNCTION] = LEVEL_FUNCTION,
                                   [LIMIT_MODULE] = LEVEL_MODULE,
                                   [LIMIT_REGION] = LEVEL_REGION};
    return levels[limit->kind];
}

bool limit_applies(const Limit *limit, const char *run, Level level, const char *name)
{
    if (limit_level(limit) != level || (limit->run && !g_pattern_match_simple(limit->run, run)))
        return false;
    return level == LEVEL_RUN || !name ||
           (level == LEVEL_FUNCTION ? signature_matches(name, limit->glob)
                                    : g_pattern_match_simple(limit->glob, name));
}

bool limits_apply(const GArray *limits, const char *run, Level level, const char *name)
{
    for (guint i = 0; i < limits->len; i++) {
        if (limit_applies(&g_array_index(limits, Limit, i), run, level, name))
            return true;
    }
    return false;
}
