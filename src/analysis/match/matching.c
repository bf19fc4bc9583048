/* PLACEHOLDER: exact names only. */
#include "analysis/match/matching.h"

#include "symbols/names/category.h"

struct Matching {
    GPtrArray *profiles, *notices;
    GStringChunk *strings;
    Grouping groupings[LEVEL_CATEGORY + 1];
};

Matching *matching_new(const Study *study)
{
    Matching *m = g_new0(Matching, 1);
    m->profiles = g_ptr_array_new();
    m->notices = g_ptr_array_new();
    m->strings = g_string_chunk_new(4096);
    for (guint r = 0; r < study->runs->len; r++)
        for (guint k = 0; k < study_run(study, r)->repeats->len; k++)
            g_ptr_array_add(m->profiles, run_repeat(study_run(study, r), k));
    for (int level = LEVEL_CATEGORY; level >= 0; level--) {
        Grouping *g = &m->groupings[level];
        g->items = g_array_new(FALSE, TRUE, sizeof(Item));
        g->item_of_function = g_new0(guint32 *, m->profiles->len + 1);
        g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint p = 0; p < m->profiles->len; p++) {
            const Profile *profile = m->profiles->pdata[p];
            g->item_of_function[p] = g_new(guint32, profile->functions->len + 1);
            for (guint f = 0; f < profile->functions->len; f++) {
                const Function *fn = profile_function(profile, f);
                const Module *module = profile_module(profile, fn->module);
                Category category = category_of(module, fn);
                g_autofree char *region = g_strdup_printf("%s:%u", fn->file ? fn->file : "", fn->line);
                const char *names[] = {fn->name, module->name, region, category_name(category)};
                char *key =
                    level ? g_strdup(names[level]) : g_strjoin("\t", module->name, fn->name, fn->id, NULL);
                guint id = GPOINTER_TO_UINT(g_hash_table_lookup(seen, key));
                if (!id) {
                    Item item = {g_string_chunk_insert(m->strings, names[level]),
                                 fn->file,
                                 fn->line,
                                 level ? NONE : m->groupings[LEVEL_MODULE].item_of_function[p][f],
                                 NONE,
                                 category,
                                 category_is_waiting(category, fn),
                                 FALSE,
                                 NULL};
                    id = g_array_append_val(g->items, item)->len;
                }
                g_hash_table_insert(seen, key, GUINT_TO_POINTER(id));
                g->item_of_function[p][f] = id - 1;
            }
        }
    }
    return m;
}

void matching_free(Matching *m)
{
    for (int level = 0; level <= LEVEL_CATEGORY; level++) {
        g_array_unref(m->groupings[level].items);
        g_strfreev((char **)m->groupings[level].item_of_function);
    }
    g_ptr_array_unref(m->profiles);
    g_ptr_array_unref(m->notices);
    g_string_chunk_free(m->strings);
    g_free(m);
}

const Profile *matching_profile(const Matching *matching, guint profile)
{
    return matching->profiles->pdata[profile];
}

const Grouping *matching_grouping(Matching *matching, Level level)
{
    return &matching->groupings[level];
}

const GPtrArray *matching_notices(const Matching *matching)
{
    return matching->notices;
}
