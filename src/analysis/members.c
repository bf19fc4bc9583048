/* From an item to the functions that make it up, and from a function to the items that hold it. */
#include "analysis/analysis_private.h"

const guint32 *analysis_members(Analysis *analysis, Level level, guint32 item, guint execution,
                                guint32 *count)
{
    if (!analysis->cache->members[level])
        analysis->cache->members[level] = g_new0(Lists, analysis->execution_count);
    Lists *members = &analysis->cache->members[level][execution];
    if (!members->starts) {
        FunctionMap map = analysis_function_map(analysis, level, execution);
        *members = lists_by_key(map.item_of_function, analysis->executions[execution].profile->functions->len,
                                map.item_count + 1); /* one more for the idle item */
    }
    *count = members->starts[item + 1] - members->starts[item];
    return members->values + members->starts[item];
}

guint32 analysis_group_of(Analysis *analysis, Level level, guint32 function_item)
{
    if (function_item == analysis_breakdown(analysis, LEVEL_FUNCTION)->idle_item)
        return analysis_breakdown(analysis, level)->idle_item;
    guint32 **groups = &analysis->cache->groups[level];
    if (!*groups) {
        *groups = g_new0(guint32, matching_grouping(analysis->matching, LEVEL_FUNCTION)->items->len);
        for (guint execution = 0; execution < analysis->execution_count; execution++) {
            const guint32 *from = analysis_function_map(analysis, LEVEL_FUNCTION, execution).item_of_function;
            const guint32 *to = analysis_function_map(analysis, level, execution).item_of_function;
            for (guint32 function = 0; function < analysis->executions[execution].profile->functions->len;
                 function++)
                (*groups)[from[function]] = to[function];
        }
    }
    return (*groups)[function_item];
}
