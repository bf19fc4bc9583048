/* Which modules of different profiles are one, and which are the very same binary. */
#include "analysis/match/private.h"
#include "symbols/names/category.h"
#include "symbols/names/module_names.h"

/* The program's own module: the marked one, or else the costliest that is no library. NONE if there is none.
 */
static guint32 find_main(Matching *matching, guint32 position)
{
    const Profile *profile = matching->columns[position].profile;
    bool is_marked = false;
    for (guint i = 0; i < profile->modules->len; i++)
        is_marked |= profile_module(profile, i)->is_main;
    g_autofree double *shares = g_new(double, profile->modules->len);
    guint32 best = NONE, count = 0;
    for (guint i = 0; i < profile->modules->len; i++) {
        const Module *module = profile_module(profile, i);
        bool is_candidate = is_marked ? module->is_main : module_name_is_program(module->name);
        shares[i] = is_candidate ? 0 : ABSENT;
        best = is_candidate && !count++ ? i : best;
    }
    for (guint function = 0; count > 1 && function < profile->functions->len; function++)
        shares[profile_function(profile, function)->module] +=
            member_share(matching, (Member){position, function});
    for (guint i = 0; count > 1 && i < profile->modules->len; i++)
        best = shares[i] > shares[best] ? i : best;
    return best;
}

/* The names of the modules that are "the executable". A run that was started through a shell or a launcher
 * has the others' executable as just another module, and then that one counts instead. */
static GHashTable *find_main_names(Matching *matching)
{
    g_autoptr(GHashTable) claimed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree const char **names = g_new0(const char *, matching->column_count);
    for (guint i = 0; i < matching->column_count; i++) {
        guint32 module = find_main(matching, i);
        if (module == NONE)
            continue;
        names[i] = profile_module(matching->columns[i].profile, module)->name;
        g_hash_table_add(claimed, (char *)names[i]);
    }
    GHashTable *main_names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < matching->column_count; i++) {
        const Profile *profile = matching->columns[i].profile;
        bool counts = names[i] != nullptr;
        for (guint module = 0; counts && module < profile->modules->len; module++) {
            const char *name = profile_module(profile, module)->name;
            counts = g_str_equal(name, names[i]) || !g_hash_table_contains(claimed, name);
        }
        if (counts)
            g_hash_table_add(main_names, (char *)names[i]);
    }
    return main_names;
}

static const char *fold_name(Matching *matching, const Module *module)
{
    g_autofree char *folded = module_name_fold(module->name);
    return text_pool_add(&matching->texts, folded);
}

/* Libraries that one run has side by side, such as libstage-1.so and libstage-2.so, are no versions of one.
 */
static GHashTable *find_false_versions(Matching *matching)
{
    GHashTable *clashes = g_hash_table_new(nullptr, nullptr);
    for (guint i = 0; i < matching->column_count; i++) {
        const Profile *profile = matching->columns[i].profile;
        g_autoptr(GHashTable) names = g_hash_table_new(nullptr, nullptr);
        for (guint at = 0; at < profile->modules->len; at++) {
            const Module *module = profile_module(profile, at);
            const char *folded = fold_name(matching, module), *other = g_hash_table_lookup(names, folded);
            /* A plain "libfoo.so" is a link to one of its versions. */
            if (other && !g_str_has_prefix(other, module->name) && !g_str_has_prefix(module->name, other) &&
                g_str_has_prefix(folded, "lib"))
                g_hash_table_add(clashes, (char *)folded);
            g_hash_table_insert(names, (char *)folded, (char *)module->name);
        }
    }
    return clashes;
}

/* "md" for "md-gcc" and "md-clang", and "nbody" for "nbody" and "nbodyICX". */
static const char *name_executables(Matching *matching, const char *a, const char *b)
{
    static const char fallback[] = "executable";
    size_t shared = 0;
    while (a[shared] && a[shared] == b[shared])
        shared++;
    while (shared && a[shared] && b[shared] && !(strchr("._-", a[shared]) && strchr("._-", b[shared])))
        shared--;
    return shared < 2 || g_str_equal(a, fallback) ? fallback
                                                  : matching_printf(matching, "%.*s", (int)shared, a);
}

/* `key` is nullptr for the executable. */
static guint32 join_module(Matching *matching, PairMap *items, const char *key, const Module *module)
{
    guint32 *position = pair_map_at(items, key, 0);
    if (*position == NONE) {
        g_ptr_array_add(matching->module_keys, (char *)key);
        *position =
            matching_add_item(matching, LEVEL_MODULE,
                              (Item){.name = module->name,
                                     .category = key ? category_of_module(module) : CATEGORY_APPLICATION,
                                     .is_unknown = module_name_is_unknown(module->name)});
    }
    Item *item = matching_item(matching, LEVEL_MODULE, *position);
    if (!g_str_equal(item->name, module->name)) {
        item->name = key ? key : name_executables(matching, item->name, module->name);
        item->joined = key ? "Versions of one module." : "Each run's main executable.";
    }
    return *position;
}

static guint32 find_build(Matching *matching, PairMap *builds, const Column *column, const Module *module)
{
    const char *table = column->profile->table_key, *text = table ? table : module->build_id;
    guint32 *build = pair_map_at(builds, text ? text_pool_add(&matching->texts, text) : nullptr,
                                 text ? table != nullptr : column->run);
    if (*build == NONE)
        *build = builds->entries->len - 1;
    return *build;
}

void match_modules(Matching *matching)
{
    bool is_exact = matching->study->settings.exact_names;
    g_autoptr(GHashTable) main_names = is_exact ? nullptr : find_main_names(matching);
    g_autoptr(GHashTable) false_versions = is_exact ? nullptr : find_false_versions(matching);
    g_auto(PairMap) items = {}, builds = {};
    for (guint i = 0; i < matching->column_count; i++) {
        Column *column = &matching->columns[i];
        column->module_items = g_new(guint32, column->profile->modules->len);
        column->builds = g_new(guint32, column->profile->modules->len);
        for (guint at = 0; at < column->profile->modules->len; at++) {
            const Module *module = profile_module(column->profile, at);
            const char *key = fold_name(matching, module);
            if (is_exact || g_hash_table_contains(false_versions, key))
                key = text_pool_add(&matching->texts, module->name);
            if (!is_exact && g_hash_table_contains(main_names, module->name))
                key = nullptr;
            column->module_items[at] = join_module(matching, &items, key, module);
            column->builds[at] = find_build(matching, &builds, column, module);
        }
    }
}
