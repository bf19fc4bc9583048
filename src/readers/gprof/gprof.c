/* Joins gprof's two tables. The flat profile has every function's own time; the call graph adds who calls it.
 */
#include "readers/gprof/listing.h"

#include "base/error.h"
#include "readers/reader.h"
#include "readers/units.h"

typedef struct {
    Builder *builder;
    const GprofListing *listing;
    guint32 event;
} Gprof;

/* Both tables give each namesake a row. They are numbered from the dearest, which pairs the rows up. */
static guint32 function_of(const Gprof *gprof, const GprofEntry *entry, GHashTable *counts)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(counts, entry->name)) + 1;
    g_hash_table_insert(counts, (char *)entry->name, GUINT_TO_POINTER(number));
    g_autofree char *id = number > 1 && !gprof->listing->is_by_line ? g_strdup_printf("%u", number) : nullptr;
    guint32 function =
        builder_function(gprof->builder, builder_module(gprof->builder, nullptr), entry->name, id);
    if (!gprof->listing->is_by_line)
        builder_locate(gprof->builder, function, entry->file, entry->line);
    return function;
}

static void add_own_time(const Gprof *gprof, const GprofEntry *entry, guint32 function)
{
    Builder *builder = gprof->builder;
    if (entry->own <= 0)
        return;
    builder_add_cost(builder, gprof->event, NONE, function, entry->own);
    if (gprof->listing->seconds_per_sample > 1e-12)
        builder_add_samples(builder, gprof->event, function,
                            round(entry->own / gprof->listing->seconds_per_sample));
    if (gprof->listing->is_by_line && entry->file && entry->line) {
        guint32 site =
            builder_site(builder, (Site){builder_text(builder, entry->file), entry->line, function, NONE});
        builder_add_line(builder, gprof->event, NONE, site, entry->own);
        builder_add_range(builder, function, entry->file, entry->line, entry->line);
    }
}

static int compare_dearest_first(gconstpointer first, gconstpointer second)
{
    const GprofEntry *a = first, *b = second;
    return (a->own < b->own) - (a->own > b->own);
}

static void add_graph(const Gprof *gprof)
{
    const GprofListing *listing = gprof->listing;
    g_autoptr(GHashTable) counts = g_hash_table_new(nullptr, nullptr),
                          function_at = g_hash_table_new(nullptr, nullptr);
    g_array_sort(listing->graph, compare_dearest_first);
    for (guint i = 0; i < listing->graph->len; i++) {
        const GprofEntry *entry = &g_array_index(listing->graph, GprofEntry, i);
        guint32 function = function_of(gprof, entry, counts);
        g_hash_table_insert(function_at, GUINT_TO_POINTER(entry->index), GUINT_TO_POINTER(function + 1));
        if (!listing->flat->len)
            add_own_time(gprof, entry, function);
        /* The sum of the calls' rounded times would differ from gprof's own. */
        if (entry->inclusive > 0 && !listing->is_by_line)
            builder_store(gprof->builder, gprof->event, function, MEASURE_INCLUSIVE,
                          round(entry->inclusive * 100) / 100);
    }
    for (guint i = 0; !listing->is_by_line && i < listing->calls->len; i++) {
        const GprofCall *call = &g_array_index(listing->calls, GprofCall, i);
        guint32 caller =
            GPOINTER_TO_UINT(g_hash_table_lookup(function_at, GUINT_TO_POINTER(call->caller))) - 1;
        guint32 callee =
            GPOINTER_TO_UINT(g_hash_table_lookup(function_at, GUINT_TO_POINTER(call->callee))) - 1;
        if (caller != NONE && callee != NONE)
            builder_add_call(gprof->builder, gprof->event, (Call){caller, callee, call->cost, call->count});
    }
    if (profile_event(builder_profile(gprof->builder), gprof->event)->calls->len)
        builder_add_notice(gprof->builder, "gprof estimates inclusive times from call counts, as if every "
                                           "call of a function took equally long.");
}

static bool load_file(Load *load, Input *input, GError **error)
{
    g_autoptr(GprofListing) listing = gprof_listing_read(input, error);
    if (!listing)
        return false;
    Builder *builder = load_begin_profile(load);
    Gprof gprof = {builder, listing, builder_event(builder, unit_event("time", "s"))};
    g_autoptr(GHashTable) counts = g_hash_table_new(nullptr, nullptr);
    for (guint i = 0; i < listing->flat->len; i++) {
        const GprofEntry *entry = &g_array_index(listing->flat, GprofEntry, i);
        add_own_time(&gprof, entry, function_of(&gprof, entry, counts));
    }
    add_graph(&gprof);
    if (listing->missing_percent > 0)
        builder_add_notice(builder, "About %d %% of gprof's samples are in no row of its flat profile.",
                           (int)ceil(listing->missing_percent));
    return event_has_data(profile_event(builder_profile(builder), gprof.event)) ||
           fail_at_line(error, input_path(input), 0, "gprof accumulated no time; profile a longer run");
}

const Reader gprof_reader = {.name = "gprof", .probe_file = gprof_listing_probe, .load_file = load_file};
