/* Joins the parts (ranks) of one execution. */
#include "model/builder_private.h"

/* For each thing of the part, its id in the whole. */
typedef struct {
    Builder *builder;
    Profile *part;
    guint32 *modules, *functions, *sites, *frames, *threads;
} Merge;

static guint32 mapped(const guint32 *map, guint32 id)
{
    return id == NONE ? NONE : map[id];
}

static void merge_modules(Merge *merge)
{
    for (guint i = 0; i < merge->part->modules->len; i++) {
        const Module *from = profile_module(merge->part, i);
        merge->modules[i] = builder_module(merge->builder, from->path);
        Module *to = profile_module(merge->builder->profile, merge->modules[i]);
        to->is_main |= from->is_main;
        if (!to->build_id)
            to->build_id = builder_text(merge->builder, from->build_id);
    }
}

static bool has_range(const Builder *builder, const Function *function, const SourceRange *range)
{
    for (guint32 i = 0; i < function->range_count; i++) {
        const SourceRange *known =
            &g_array_index(builder->ranges, PendingRange, function->first_range + i).range;
        if (known->first <= range->first && known->last >= range->last &&
            g_str_equal(known->file, range->file))
            return true;
    }
    return false;
}

static void merge_functions(Merge *merge)
{
    Builder *builder = merge->builder;
    for (guint i = 0; i < merge->part->functions->len; i++) {
        const Function *from = profile_function(merge->part, i);
        guint32 id = builder_intern_function(builder, merge->modules[from->module], from->name, from->id);
        merge->functions[i] = id;
        builder_locate(builder, id, from->file, from->line);
        Function *to = profile_function(builder->profile, id);
        if (!to->parent)
            to->parent = builder_text(builder, from->parent);
        if (!to->producer)
            to->producer = builder_text(builder, from->producer);
        if (!to->category)
            to->category = from->category;
        for (guint32 r = 0; r < from->range_count; r++) {
            const SourceRange *range = profile_range(merge->part, from->first_range + r);
            if (!has_range(builder, to, range))
                builder_add_range(builder, id, range->file, range->first, range->last);
        }
    }
}

static void merge_places(Merge *merge)
{
    for (guint i = 0; i < merge->part->sites->len; i++) {
        const Site *site = profile_site(merge->part, i);
        merge->sites[i] = builder_site(merge->builder, (Site){builder_text(merge->builder, site->file),
                                                              site->line, merge->functions[site->function],
                                                              mapped(merge->sites, site->caller)});
    }
    for (guint i = 0; i < merge->part->frames->len; i++) {
        const Frame *frame = profile_frame(merge->part, i);
        merge->frames[i] = builder_frame(merge->builder, mapped(merge->frames, frame->parent),
                                         merge->functions[frame->function]);
    }
}

static void merge_threads(Merge *merge)
{
    const Profile *part = merge->part;
    guint32 first_part = merge->builder->profile->part_count;
    for (guint i = 0; i < part->threads->len; i++) {
        Thread thread = *profile_thread(part, i);
        /* Process ids repeat between nodes and containers, so equal ids alone prove nothing. */
        thread.part = part->is_process_piece ? 0 : first_part + thread.part;
        bool has_key = thread.node < part->node_keys->len;
        thread.node = has_key
                          ? builder_node(merge->builder, g_array_index(part->node_keys, guint32, thread.node))
                          : NONE;
        if (!part->has_threads && !part->is_process_piece)
            thread.process = first_part;
        merge->threads[i] = builder_intern_thread(merge->builder, thread);
    }
}

static void move_cells(Builder *builder, CellList *to, CellList *from, const guint32 *map, double factor)
{
    for (guint32 i = 0; i < from->count; i++)
        from->cells[i] = (Cell){map[from->cells[i].item], from->cells[i].cost * factor};
    if (!to->cells) {
        *to = *from;
        *from = (CellList){};
    }
    for (guint32 i = 0; i < from->count; i++)
        cells_add(to, &builder->scratch, from->cells[i].item, from->cells[i].cost);
}

/* Stored figures are for one part alone. Those that add up are kept, and the part's own share of the cost
 * becomes cells, from which the rest is computed again. */
static void merge_stored(Merge *merge, guint32 event, Event *from)
{
    Builder *builder = merge->builder;
    Event *to = profile_event(builder->profile, event);
    move_cells(builder, &to->stored[MEASURE_INCLUSIVE], &from->stored[MEASURE_INCLUSIVE], merge->functions,
               1);
    move_cells(builder, &to->samples, &from->stored[MEASURE_SAMPLES], merge->functions, 1);
    if (from->threads->len)
        return;
    const CellList *own = &from->stored[from->stored[MEASURE_COST].count ? MEASURE_COST : MEASURE_TIME];
    if (!own->count)
        own = &from->stored[MEASURE_COVERAGE];
    guint32 part = builder->profile->part_count;
    guint32 thread = builder_intern_thread(builder, (Thread){.node = NONE, .part = part, .process = part});
    for (guint32 i = 0; i < own->count; i++)
        builder_add_cost(builder, event, thread, merge->functions[own->cells[i].item],
                         own->cells[i].cost / to->kind.scale);
}

static void merge_event(Merge *merge, Event *from)
{
    Builder *builder = merge->builder;
    guint32 event = builder_event(builder, from->kind);
    Event *to = profile_event(builder->profile, event);
    double factor = from->kind.scale / to->kind.scale;
    guint32 before = builder->profile->part_count, added = merge->part->part_count;
    if (to->kind.seconds != from->kind.seconds)
        to->kind.seconds = (to->kind.seconds * before + from->kind.seconds * added) / (before + added);

    for (guint thread = 0; thread < from->threads->len; thread++) {
        ThreadCosts *source = event_costs(from, thread);
        ThreadCosts *target = builder_costs(builder, event, merge->threads[thread]);
        move_cells(builder, &target->functions, &source->functions, merge->functions, factor);
        move_cells(builder, &target->sites, &source->sites, merge->sites, factor);
        move_cells(builder, &target->frames, &source->frames, merge->frames, factor);
    }
    move_cells(builder, &to->samples, &from->samples, merge->functions, 1);
    move_cells(builder, &to->wall, &from->wall, merge->functions, added);
    to->idle_wall += from->idle_wall * added;
    for (guint i = 0; i < from->calls->len; i++) {
        const Call *call = &g_array_index(from->calls, Call, i);
        builder_add_call(builder, event,
                         (Call){merge->functions[call->caller], merge->functions[call->callee],
                                call->cost * factor, call->count});
    }
    merge_stored(merge, event, from);
}

static void merge_description(Builder *builder, const Profile *part)
{
    Profile *whole = builder->profile;
    if (!builder->merged_count) {
        whole->format = builder_text(builder, part->format);
        whole->execution_key = builder_text(builder, part->execution_key);
        whole->has_ranks = part->has_ranks;
    }
    if (whole->default_event == NONE && part->default_event != NONE)
        whole->default_event = profile_find_event(whole, profile_event(part, part->default_event)->kind.name);
    whole->elapsed = fmax(whole->elapsed, part->elapsed);
    whole->stated_threads = MAX(whole->stated_threads, part->stated_threads);
    whole->stated_ranks = MAX(whole->stated_ranks, part->stated_ranks);
    whole->has_ranks &= part->has_ranks;
    whole->has_threads |= part->has_threads;
    whole->threads_are_partial |= part->threads_are_partial;
    whole->stacks_are_broken |= part->stacks_are_broken;
    whole->is_cut |= part->is_cut;
    for (guint i = 0; i < part->facts->len; i++) {
        const Fact *fact = &g_array_index(part->facts, Fact, i);
        builder_add_fact(builder, fact->key, fact->value);
    }
    for (guint i = 0; i < part->notices->len; i++)
        builder_add_notice(builder, "%s", (const char *)part->notices->pdata[i]);
    if (!part->has_threads && whole->threads->len > 1) {
        whole->has_threads = true;
        builder_add_notice(builder, "The parts have no threads of their own, so each counts as one thread.");
    }
}

void builder_merge(Builder *builder, Profile *part)
{
    g_autofree guint32 *modules = g_new(guint32, part->modules->len);
    g_autofree guint32 *functions = g_new(guint32, part->functions->len);
    g_autofree guint32 *sites = g_new(guint32, part->sites->len);
    g_autofree guint32 *frames = g_new(guint32, part->frames->len);
    g_autofree guint32 *threads = g_new0(guint32, part->threads->len);
    Merge merge = {builder, part, modules, functions, sites, frames, threads};
    if (!builder->merged_count)
        builder->profile->part_count = 0;

    merge_modules(&merge);
    merge_functions(&merge);
    merge_places(&merge);
    merge_threads(&merge);
    for (guint event = 0; event < part->events->len; event++)
        merge_event(&merge, profile_event(part, event));
    merge_description(builder, part);

    builder->profile->part_count += part->part_count;
    builder->merged_count++;
    profile_free(part);
}
