#include "analysis/match/private.h"
#include "symbols/names/short_names.h"

const char *matching_printf(Matching *matching, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    return text_pool_add(&matching->texts, text);
}

void matching_add_notice(Matching *matching, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_ptr_array_add(matching->notices, g_strdup_vprintf(format, args));
    va_end(args);
}

const char *matching_quote(Matching *matching, guint32 row)
{
    g_autoptr(GPtrArray) names = short_function_names(&matching_item(matching, LEVEL_FUNCTION, row)->name, 1);
    return text_pool_add(&matching->texts, names->pdata[0]);
}

guint32 matching_add_item(Matching *matching, Level level, Item item)
{
    item.module = item.function = NONE;
    return g_array_append_val(matching->groupings[level].items, item)->len - 1;
}

static void add_shares(float *shares, const CellList *list, double *total)
{
    for (guint32 i = 0; i < list->count; i++)
        shares[list->cells[i].item] += (float)list->cells[i].cost;
    *total += cells_total(list);
}

static float *find_shares(const Profile *profile)
{
    static const Measure stand_ins[] = {MEASURE_COVERAGE, MEASURE_TIME, MEASURE_COST};
    float *shares = g_new0(float, profile->functions->len + 1);
    const Event *event = matching_main_event(profile);
    double total = 0;
    for (guint thread = 0; event && thread < event->threads->len; thread++)
        add_shares(shares, &event_costs(event, thread)->functions, &total);
    for (size_t i = 0; event && total == 0 && i < G_N_ELEMENTS(stand_ins); i++)
        add_shares(shares, &event->stored[stand_ins[i]], &total);
    for (guint function = 0; total > 0 && function < profile->functions->len; function++)
        shares[function] = (float)(shares[function] / total);
    return shares;
}

const Event *matching_main_event(const Profile *profile)
{
    if (profile->default_event != NONE && event_has_data(profile_event(profile, profile->default_event)))
        return profile_event(profile, profile->default_event);
    const Event *first = nullptr;
    for (guint i = 0; i < profile->events->len; i++) {
        const Event *event = profile_event(profile, i);
        if (event_has_data(event) && (!first || (event_is_clock(event) && !event_is_clock(first))))
            first = event;
    }
    return first;
}

double member_share(Matching *matching, Member member)
{
    Column *column = &matching->columns[member.profile];
    if (!column->shares)
        column->shares = find_shares(column->profile);
    return column->shares[member.function];
}

static void begin_grouping(Matching *matching, Level level)
{
    guint32 **maps = g_new(guint32 *, matching->column_count);
    for (guint i = 0; i < matching->column_count; i++)
        maps[i] = g_new(guint32, matching->columns[i].profile->functions->len + 1);
    matching->groupings[level].item_of_function = maps;
}

Matching *matching_new(const Study *study)
{
    GArray *columns = g_array_new(false, false, sizeof(Column));
    for (guint run = 0; run < study->runs->len; run++) {
        for (guint repeat = 0; repeat < study_run(study, run)->repeats->len; repeat++) {
            Column column = {.profile = run_repeat(study_run(study, run), repeat), .run = run};
            g_array_append_val(columns, column);
        }
    }
    Matching *matching = g_new0(Matching, 1);
    matching->study = study;
    matching->column_count = columns->len;
    matching->columns = (Column *)(void *)g_array_free(columns, false);
    matching->symbols = g_array_new(false, false, sizeof(Symbol));
    matching->rows = g_array_new(false, true, sizeof(Row));
    matching->notices = g_ptr_array_new_with_free_func(g_free);
    matching->module_keys = g_ptr_array_new();
    for (Level level = 0; level <= LEVEL_CATEGORY; level++)
        matching->groupings[level].items = g_array_new(false, false, sizeof(Item));
    begin_grouping(matching, LEVEL_FUNCTION);

    match_modules(matching);
    match_files(matching);
    match_families(matching, match_symbols(matching));
    match_items(matching);
    match_inlining(matching);
    /* These are made now, so that all notices are there before anyone asks. */
    matching->region_rules = rules_pick(matching, study->regions, "region");
    matching->category_rules = rules_pick(matching, study->categories, "category");
    return matching;
}

void matching_free(Matching *matching)
{
    if (!matching)
        return;
    for (Level level = 0; level <= LEVEL_CATEGORY; level++) {
        Grouping *grouping = &matching->groupings[level];
        for (guint i = 0; grouping->item_of_function && i < matching->column_count; i++)
            g_free(grouping->item_of_function[i]);
        g_free(grouping->item_of_function);
        g_array_unref(grouping->items);
    }
    for (guint i = 0; i < matching->column_count; i++) {
        Column *column = &matching->columns[i];
        inlining_free_profile(column->adjusted);
        g_free(column->module_items);
        g_free(column->builds);
        g_free(column->symbols);
        g_free(column->shares);
        g_hash_table_unref(column->file_labels);
        g_hash_table_unref(column->label_set);
    }
    g_free(matching->columns);
    g_free(matching->region_rules);
    g_free(matching->category_rules);
    g_array_unref(matching->symbols);
    g_array_unref(matching->rows);
    g_ptr_array_unref(matching->notices);
    g_ptr_array_unref(matching->module_keys);
    text_pool_clear(&matching->texts);
    g_free(matching);
}

const Profile *matching_profile(const Matching *matching, guint profile)
{
    const Column *column = &matching->columns[profile];
    return column->adjusted ? column->adjusted : column->profile;
}

const Grouping *matching_grouping(Matching *matching, Level level)
{
    Grouping *grouping = &matching->groupings[level];
    if (grouping->item_of_function || !matching->column_count)
        return grouping;
    begin_grouping(matching, level);
    g_autofree guint32 *item_of_row = level == LEVEL_REGION     ? match_regions(matching)
                                      : level == LEVEL_CATEGORY ? match_categories(matching)
                                                                : nullptr;
    for (Member member = {}; member_exists(matching, &member); member.function++)
        grouping->item_of_function[member.profile][member.function] =
            item_of_row ? item_of_row[*member_row(matching, member)]
                        : member_symbol(matching, member)->module;
    return grouping;
}

const GPtrArray *matching_notices(const Matching *matching)
{
    return matching->notices;
}
