/* Short names for items, which still tell them apart. */
#include "report/view.h"
#include "symbols/names/short_names.h"

#include <string.h>

/* The largest functions are told apart among themselves, so that a tiny overload lengthens no label. */
constexpr int PROMINENT_COUNT = 100;

const char *view_module(View *view, const Item *item)
{
    const Breakdown *modules = analysis_breakdown(view->analysis, LEVEL_MODULE);
    if (item->module == NONE || item->module == modules->idle_item)
        return nullptr;
    return *modules->items[item->module].name ? modules->items[item->module].name : nullptr;
}

/* The first function to have a label, and how many have had it since. */
typedef struct {
    const Item *item;
    guint count;
} Holder;

/* Adds what tells a function from the first with its label: its module, its place or a number. */
static const char *label_namesake(View *view, const char *label, const Item *item, Holder *first,
                                  GHashTable *taken)
{
    bool is_elsewhere = item->line != first->item->line || g_strcmp0(item->file, first->item->file) != 0;
    const char *mark = item->module != first->item->module ? view_module(view, item)
                       : is_elsewhere                      ? view_place(view, item->file, item->line)
                                                           : nullptr;
    const char *marked = mark ? view_printf(view, "%s [%s]", label, mark) : label;
    while (g_hash_table_contains(taken, marked))
        marked = view_printf(view, "%s #%u", label, ++first->count);
    return marked;
}

/* Labels those of the `count` largest functions that have no label yet. */
static void label_functions(View *view, const Breakdown *functions, guint32 count)
{
    const char **labels = view->labels[LEVEL_FUNCTION];
    g_autofree const char **names = g_new(const char *, count);
    for (guint32 i = 0; i < count; i++)
        names[i] = functions->items[functions->order[i]].name;
    g_autoptr(GPtrArray) shortened = short_function_names(names, count);
    g_autofree Holder *holders = g_new(Holder, count);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint32 i = 0; i < count; i++) {
        const Item *item = &functions->items[functions->order[i]];
        const char **label = &labels[functions->order[i]];
        if (!*label) {
            const char *module = item->is_unknown ? view_module(view, item) : nullptr;
            *label = module && !strcasestr(module, "unknown")
                         ? view_printf(view, *module == '[' ? "[unknown in %s" : "[unknown in %s]",
                                       module + (*module == '['))
                         : g_string_chunk_insert(view->strings, shortened->pdata[i]);
            Holder *first = g_hash_table_lookup(taken, *label);
            if (first)
                *label = label_namesake(view, *label, item, first, taken);
        }
        holders[i] = (Holder){item, 1};
        g_hash_table_insert(taken, (void *)*label, &holders[i]);
    }
}

const char *view_label(View *view, Level level, guint32 item)
{
    const Breakdown *breakdown = analysis_breakdown(view->analysis, level);
    const char *name = breakdown->items[item].name;
    if (level != LEVEL_FUNCTION)
        return *name ? name : "[unknown]";
    if (!view->labels[level]) {
        view->labels[level] = g_new0(const char *, breakdown->item_count);
        label_functions(view, breakdown, MIN(breakdown->order_count, PROMINENT_COUNT));
    }
    if (!view->labels[level][item]) {
        label_functions(view, breakdown, breakdown->order_count);
        /* The rest only appear in call stacks. */
        for (guint32 i = 0; i < breakdown->item_count; i++)
            view->labels[level][i] =
                view->labels[level][i] ? view->labels[level][i] : breakdown->items[i].name;
    }
    return view->labels[level][item];
}
