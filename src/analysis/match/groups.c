/* Puts rows into regions and categories: the manifest's first, then by place and by kind. */
#include "analysis/match/private.h"
#include "symbols/names/category.h"

/* Each row's item, for those that a rule picks; the others are NONE. Rules of one name are one item. */
static guint32 *place_by_rules(Matching *matching, Level level, const GArray *rules, const guint32 *picks,
                               PairMap *named)
{
    guint32 *items = g_new0(guint32, matching->rows->len + 1);
    for (guint32 row = 0; row < matching->rows->len; row++) {
        items[row] = NONE;
        if (!picks || picks[row] == NONE)
            continue;
        const char *name = text_pool_add(&matching->texts, g_array_index(rules, Rule, picks[row]).name);
        guint32 *item = pair_map_at(named, name, 0);
        if (*item == NONE)
            *item = matching_add_item(matching, level, (Item){.name = name, .is_waiting = true});
        items[row] = *item;
    }
    return items;
}

/* A group waits if all its members do. */
static guint32 *finish(Matching *matching, Level level, guint32 *items)
{
    for (guint32 row = 0; row < matching->rows->len; row++)
        matching_item(matching, level, items[row])->is_waiting &=
            matching_item(matching, LEVEL_FUNCTION, row)->is_waiting;
    return items;
}

guint32 *match_categories(Matching *matching)
{
    g_auto(PairMap) named = {};
    guint32 *items = place_by_rules(matching, LEVEL_CATEGORY, matching->study->categories,
                                    matching->category_rules, &named);
    guint32 item_of_category[CATEGORY_COUNT] = {}; /* plus one */
    for (guint32 row = 0; row < matching->rows->len; row++) {
        Category category = matching_item(matching, LEVEL_FUNCTION, row)->category;
        if (items[row] == NONE && !item_of_category[category]) {
            guint32 *item = pair_map_at(&named, text_pool_add(&matching->texts, category_name(category)), 0);
            if (*item == NONE)
                *item = matching_add_item(matching, LEVEL_CATEGORY,
                                          (Item){.name = category_name(category), .is_waiting = true});
            matching_item(matching, LEVEL_CATEGORY, *item)->category = category;
            item_of_category[category] = *item + 1;
        }
        items[row] = items[row] == NONE ? item_of_category[category] - 1 : items[row];
    }
    return finish(matching, LEVEL_CATEGORY, items);
}

typedef struct {
    Matching *matching;
    guint32 *items;   /* by row */
    guint32 rule_end; /* the items before this one are the manifest's */
    PairMap first_at; /* from a place to the first region that any profile had there */
} Regions;

static guint32 add_region(Regions *regions, Member member, const Item *function, bool is_name_taken)
{
    Matching *matching = regions->matching;
    const char *name = member_file(matching, member);
    if (function->line)
        name = matching_printf(matching, "%s:%u", name, function->line);
    if (is_name_taken)
        name = matching_printf(matching, "%s (in %s)", name,
                               study_run(matching->study, matching->columns[member.profile].run)->name);
    return matching_add_item(matching, LEVEL_REGION,
                             (Item){.name = name,
                                    .file = function->file,
                                    .line = function->line,
                                    .category = function->category,
                                    .is_waiting = true});
}

/* Lines shift between builds. So the rows that have a region show where it lies in this profile, and a new
 * row joins the one at its place. A region of another profile counts only if it is nowhere else in this one.
 */
static void place_rows_of(Regions *regions, guint32 profile, const GArray *new_rows)
{
    Matching *matching = regions->matching;
    g_auto(PairMap) here = {};
    g_autoptr(GHashTable) present = g_hash_table_new(nullptr, nullptr);
    for (guint32 function = 0; function < matching->columns[profile].profile->functions->len; function++) {
        Member member = {profile, function};
        guint32 item = regions->items[matching_rows_of(matching, profile)[function]];
        if (item == NONE || item < regions->rule_end || !member_function(matching, member)->file)
            continue;
        guint32 *claim =
            pair_map_at(&here, member_file(matching, member), member_function(matching, member)->line);
        *claim = MIN(*claim, item);
        g_hash_table_add(present, GUINT_TO_POINTER(item + 1));
    }
    for (guint i = 0; i < new_rows->len; i++) {
        guint32 row = g_array_index(new_rows, guint32, i);
        Member leader = matching_row(matching, row)->leader;
        const Item *function = matching_item(matching, LEVEL_FUNCTION, row);
        guint32 *claim = pair_map_at(&here, member_file(matching, leader), function->line);
        guint32 *first = pair_map_at(&regions->first_at, member_file(matching, leader), function->line);
        if (*claim == NONE && *first != NONE && !g_hash_table_contains(present, GUINT_TO_POINTER(*first + 1)))
            *claim = *first;
        if (*claim == NONE)
            *claim = add_region(regions, leader, function, *first != NONE);
        *first = MIN(*first, *claim);
        regions->items[row] = *claim;
    }
}

guint32 *match_regions(Matching *matching)
{
    g_auto(PairMap) named = {};
    Regions regions = {.matching = matching};
    regions.items =
        place_by_rules(matching, LEVEL_REGION, matching->study->regions, matching->region_rules, &named);
    regions.rule_end = matching->groupings[LEVEL_REGION].items->len;

    g_autoptr(GPtrArray) led_rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint profile = 0; profile < matching->column_count; profile++)
        g_ptr_array_add(led_rows, g_array_new(false, false, sizeof(guint32)));
    for (guint32 row = 0; row < matching->rows->len; row++) {
        if (regions.items[row] == NONE && matching_item(matching, LEVEL_FUNCTION, row)->file)
            g_array_append_val(led_rows->pdata[matching_row(matching, row)->leader.profile], row);
    }
    for (guint profile = 0; profile < matching->column_count; profile++) {
        if (((GArray *)led_rows->pdata[profile])->len)
            place_rows_of(&regions, profile, led_rows->pdata[profile]);
    }
    pair_map_clear(&regions.first_at);

    guint32 nowhere = NONE;
    for (guint32 row = 0; row < matching->rows->len; row++) {
        if (regions.items[row] == NONE && nowhere == NONE)
            nowhere = matching_add_item(
                matching, LEVEL_REGION,
                (Item){.name = "[no source position]", .is_waiting = true, .is_unknown = true});
        regions.items[row] = regions.items[row] == NONE ? nowhere : regions.items[row];
    }
    return finish(matching, LEVEL_REGION, regions.items);
}
