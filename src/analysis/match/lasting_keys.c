/* Names for items that hold from one analysis to another. */
#include "analysis/match/private.h"
#include "symbols/names/name_key.h"

static const char *module_key(const Matching *matching, guint32 item)
{
    const char *key = matching->module_keys->pdata[item];
    return key ? key : "[executable]";
}

/* What tells a row from the others of its family. A body's place among its siblings comes with their count,
 * so that a new sibling ends the old keys, and does not shift them to other code. */
static char *distinction(const Matching *matching, const Row *row)
{
    const Symbol *symbol = member_symbol(matching, row->leader);
    const Function *function = member_function(matching, row->leader);
    const char *file = member_file(matching, row->leader);
    if (row->rank && (symbol->kind == CODE_BODY || symbol->kind == CODE_LOCAL))
        return g_strdup_printf(" %u/%u", row->rank, row->rank_count);
    if (symbol->kind <= CODE_UNKNOWN && !row->has_siblings)
        return g_strdup("");
    if (symbol->kind == CODE_NAMED && file && row->rank_count == 1 && row->rank)
        return g_strdup_printf(" %s %s", symbol->variant, file);
    return g_strdup_printf(" %s %s:%u %s", symbol->spelling, file ? file : "", function->line,
                           function->id ? function->id : "");
}

static char *function_key(const Matching *matching, const Row *row)
{
    if (row->rule_name)
        return g_strdup(row->rule_name);
    const Symbol *symbol = member_symbol(matching, row->leader);
    g_autofree char *ending = distinction(matching, row);
    g_autoptr(GString) key = g_string_new(symbol->subject);
    if (!matching->study->settings.exact_names)
        name_key(key, symbol->subject, KEY_FAMILY);
    return g_strconcat(module_key(matching, symbol->module), " ", key->str,
                       symbol->kind == CODE_BODY ? " [parallel]" : "", ending, nullptr);
}

/* A region is known by its costliest member, since its line shifts. */
static char *region_key(Matching *matching, guint32 region)
{
    const Grouping *regions = matching_grouping(matching, LEVEL_REGION);
    const Item *item = matching_item(matching, LEVEL_REGION, region);
    const Row *best = nullptr;
    for (guint32 i = 0; item->file && i < matching->rows->len; i++) {
        const Row *row = matching_row(matching, i);
        if (regions->item_of_function[row->leader.profile][row->leader.function] == region &&
            (!best || member_share(matching, row->leader) > member_share(matching, best->leader)))
            best = row;
    }
    return best ? function_key(matching, best) : g_strdup(item->name);
}

char *matching_lasting_key(Matching *matching, Level level, guint32 item)
{
    switch (level) {
    case LEVEL_FUNCTION:
        return function_key(matching, matching_row(matching, item));
    case LEVEL_MODULE:
        return g_strdup(module_key(matching, item));
    case LEVEL_REGION:
        return region_key(matching, item);
    default:
        return g_strdup(g_array_index(matching_grouping(matching, level)->items, Item, item).name);
    }
}
