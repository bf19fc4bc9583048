/* Source lines as items. A line that is inlined into two functions is an item in each. */
#include "analysis/places.h"

typedef struct {
    Analysis *analysis;
    GArray *items;
    Index index;
} Lines;

/* Builds keep their sources in different folders. */
static const char *base_name(const char *file)
{
    const char *separator = file ? strrchr(file, '/') : nullptr;
    return separator ? separator + 1 : file;
}

static bool is_line(const void *key, guint32 position, const void *items)
{
    const Item *a = key, *b = &g_array_index((const GArray *)items, Item, position);
    return a->function == b->function && a->line == b->line &&
           g_strcmp0(base_name(a->file), base_name(b->file)) == 0;
}

static guint32 line_item(Lines *lines, guint32 function, const char *file, guint32 line)
{
    Item item =
        g_array_index(matching_grouping(lines->analysis->matching, LEVEL_FUNCTION)->items, Item, function);
    item.function = function;
    item.file = line ? file : nullptr;
    item.line = item.file ? line : 0;
    guint32 hash = hash_text(hash_number(function, item.line), base_name(item.file));
    guint32 found = index_find(&lines->index, hash, is_line, &item, lines->items);
    if (found != NONE)
        return found;
    g_autofree char *name =
        item.file ? g_strdup_printf("%s:%u", base_name(file), line) : g_strdup("[no line]");
    item.name = g_string_chunk_insert(lines->analysis->cache->strings, name);
    item.is_unknown = !item.file;
    item.joined = nullptr;
    index_add(&lines->index, hash, lines->items->len);
    return g_array_append_val(lines->items, item)->len - 1;
}

/* The items of the profile's functions, and after them those of its sites. */
static guint32 *map_lines(Lines *lines, guint execution)
{
    const Profile *profile = lines->analysis->executions[execution].profile;
    const guint32 *functions =
        analysis_function_map(lines->analysis, LEVEL_FUNCTION, execution).item_of_function;
    guint32 *map = g_new(guint32, profile->functions->len + profile->sites->len);
    for (guint32 function = 0; function < profile->functions->len; function++)
        map[function] = line_item(lines, functions[function], nullptr, 0);
    for (guint32 site = 0; site < profile->sites->len; site++)
        map[profile->functions->len + site] =
            line_item(lines, functions[profile_site_host(profile, site)], profile_site(profile, site)->file,
                      profile_site(profile, site)->line);
    return map;
}

Figures *line_figures(Analysis *analysis, GArray *items)
{
    Lines lines = {analysis, items, {}};
    g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func(g_free);
    for (guint execution = 0; execution < analysis->execution_count; execution++)
        g_ptr_array_add(maps, analysis->executions[execution].profile->sites->len
                                  ? map_lines(&lines, execution)
                                  : nullptr);
    index_clear(&lines.index);

    Figures *figures = g_new0(Figures, analysis->execution_count);
    for (guint execution = 0; execution < analysis->execution_count; execution++) {
        const guint32 *map = maps->pdata[execution];
        guint function_count = analysis->executions[execution].profile->functions->len;
        if (map)
            figures[execution] =
                figures_compute(analysis, execution, (CostMap){{map, items->len}, map + function_count});
    }
    return figures;
}
