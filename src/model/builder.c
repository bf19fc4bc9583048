#include "model/builder_private.h"
#include "model/scrub.h"

#define ARRAY_OF(type) g_array_new(false, true, sizeof(type))

Builder *builder_new(void)
{
    Profile *profile = g_new(Profile, 1);
    *profile = (Profile){
        .modules = ARRAY_OF(Module),
        .functions = ARRAY_OF(Function),
        .ranges = ARRAY_OF(SourceRange),
        .sites = ARRAY_OF(Site),
        .frames = ARRAY_OF(Frame),
        .threads = ARRAY_OF(Thread),
        .events = ARRAY_OF(Event),
        .facts = ARRAY_OF(Fact),
        .node_keys = ARRAY_OF(guint32),
        .notices = g_ptr_array_new(),
        .strings = g_string_chunk_new(16 << 10),
        .default_event = NONE,
        .elapsed = ABSENT,
        .start_time = ABSENT,
        .part_count = 1,
    };
    Builder *builder = g_new0(Builder, 1);
    builder->profile = profile;
    builder->interned = g_ptr_array_new();
    builder->ranges = ARRAY_OF(PendingRange);
    builder->stand_in_thread = NONE;
    return builder;
}

void builder_free(Builder *builder)
{
    if (!builder)
        return;
    profile_free(builder->profile);
    Index *indexes[] = {&builder->modules, &builder->functions, &builder->sites, &builder->frames,
                        &builder->threads, &builder->nodes,     &builder->texts};
    for (size_t i = 0; i < G_N_ELEMENTS(indexes); i++)
        index_clear(indexes[i]);
    g_ptr_array_unref(builder->interned);
    g_array_unref(builder->ranges);
    g_free(builder->scratch.position_of_item);
    g_free(builder);
}

Profile *builder_profile(Builder *builder)
{
    return builder->profile;
}

static guint32 append_indexed(GArray *array, Index *index, guint32 hash, const void *element)
{
    index_add(index, hash, array->len);
    return g_array_append_vals(array, element, 1)->len - 1;
}

static bool is_text(const void *key, guint32 position, const void *interned)
{
    return g_str_equal(key, ((const GPtrArray *)interned)->pdata[position]);
}

static const char *intern_text(Builder *builder, const char *text, bool is_scrubbed)
{
    guint32 hash = hash_text(0, text);
    guint32 found = index_find(&builder->texts, hash, is_text, text, builder->interned);
    if (found != NONE)
        return builder->interned->pdata[found];
    g_autofree char *scrubbed = is_scrubbed ? nullptr : scrub_text(text);
    if (scrubbed)
        return intern_text(builder, scrubbed, true);
    char *copy = g_string_chunk_insert(builder->profile->strings, text);
    index_add(&builder->texts, hash, builder->interned->len);
    g_ptr_array_add(builder->interned, copy);
    return copy;
}

const char *builder_text(Builder *builder, const char *text)
{
    return text ? intern_text(builder, text, false) : nullptr;
}

guint32 builder_event(Builder *builder, EventKind kind)
{
    kind.name = builder_text(builder, kind.name);
    guint32 found = profile_find_event(builder->profile, kind.name);
    if (found != NONE)
        return found;
    kind.unit = kind.unit ? builder_text(builder, kind.unit) : kind.name;
    kind.scale = kind.scale > 0 ? kind.scale : 1;
    Event event = {
        .kind = kind, .threads = ARRAY_OF(ThreadCosts), .calls = ARRAY_OF(Call), .profiled_time = ABSENT};
    return g_array_append_val(builder->profile->events, event)->len - 1;
}

static bool is_module(const void *path, guint32 position, const void *profile)
{
    return profile_module((const Profile *)profile, position)->path == path;
}

guint32 builder_module(Builder *builder, const char *path)
{
    path = builder_text(builder, path ? path : "");
    guint32 hash = hash_text(0, path);
    guint32 found = index_find(&builder->modules, hash, is_module, path, builder->profile);
    if (found != NONE)
        return found;
    Module module = {.name = path, .path = path};
    for (const char *at = path; *at && *path != '['; at++) {
        if ((*at == '/' || *at == '\\') && at[1])
            module.name = at + 1;
    }
    return append_indexed(builder->profile->modules, &builder->modules, hash, &module);
}

static bool is_function(const void *key, guint32 position, const void *profile)
{
    const Function *a = key, *b = profile_function((const Profile *)profile, position);
    return a->module == b->module && g_str_equal(a->name, b->name) && g_strcmp0(a->id, b->id) == 0;
}

guint32 builder_intern_function(Builder *builder, guint32 module, const char *name, const char *id)
{
    Function function = {.name = name, .id = id, .module = module};
    guint32 hash = hash_text(hash_text(module, name), id);
    guint32 found = index_find(&builder->functions, hash, is_function, &function, builder->profile);
    if (found != NONE)
        return found;
    function.name = g_string_chunk_insert(builder->profile->strings, name);
    function.id = id ? g_string_chunk_insert(builder->profile->strings, id) : nullptr;
    return append_indexed(builder->profile->functions, &builder->functions, hash, &function);
}

guint32 builder_function(Builder *builder, guint32 module, const char *name, const char *id)
{
    if (!name || !*name)
        return builder_intern_function(builder, module, UNKNOWN_FUNCTION, nullptr);
    if (id && !*id)
        id = nullptr;
    g_autofree char *scrubbed_name = scrub_text(name);
    g_autofree char *scrubbed_id = id ? scrub_text(id) : nullptr;
    return builder_intern_function(builder, module, scrubbed_name ? scrubbed_name : name,
                                   scrubbed_id ? scrubbed_id : id);
}

void builder_locate(Builder *builder, guint32 function, const char *file, guint32 line)
{
    Function *located = profile_function(builder->profile, function);
    if (located->file || !file || !*file)
        return;
    located->file = builder_text(builder, file);
    located->line = line;
}

void builder_add_range(Builder *builder, guint32 function, const char *file, guint32 first, guint32 last)
{
    if (!file || !*file || !first)
        return;
    PendingRange pending = {function, {builder_text(builder, file), first, MAX(first, last)}};
    g_array_append_val(builder->ranges, pending);
    /* Thousands of ranks repeat the same ranges. */
    if (builder->ranges->len > 2 * builder->joined_range_count + 4096)
        builder_join_ranges(builder);
}

static bool is_node(const void *key, guint32 position, const void *keys)
{
    return *(const guint32 *)key == g_array_index((const GArray *)keys, guint32, position);
}

guint32 builder_node(Builder *builder, guint32 key)
{
    GArray *keys = builder->profile->node_keys;
    guint32 found = index_find(&builder->nodes, key, is_node, &key, keys);
    return found != NONE ? found : append_indexed(keys, &builder->nodes, key, &key);
}

static bool is_thread(const void *key, guint32 position, const void *profile)
{
    const Thread *a = key, *b = profile_thread((const Profile *)profile, position);
    return a->node == b->node && a->part == b->part && a->process == b->process && a->id == b->id;
}

guint32 builder_intern_thread(Builder *builder, Thread thread)
{
    guint32 hash = hash_number(
        hash_number(thread.node ^ hash_number(0, thread.part), (guint64)thread.process), (guint64)thread.id);
    guint32 found = index_find(&builder->threads, hash, is_thread, &thread, builder->profile);
    return found != NONE ? found
                         : append_indexed(builder->profile->threads, &builder->threads, hash, &thread);
}

guint32 builder_thread(Builder *builder, const char *host, gint64 process, gint64 id)
{
    builder->profile->has_threads = true;
    guint32 node = host ? builder_node(builder, hash_text(0, host)) : NONE;
    return builder_intern_thread(builder, (Thread){.node = node, .process = process, .id = id});
}

static bool is_site(const void *key, guint32 position, const void *profile)
{
    const Site *a = key, *b = profile_site((const Profile *)profile, position);
    return a->line == b->line && a->function == b->function && a->caller == b->caller && a->file == b->file;
}

guint32 builder_site(Builder *builder, Site site)
{
    guint32 hash =
        hash_number(hash_number(site.caller, (guint64)site.function << 32 | site.line), (guintptr)site.file);
    guint32 found = index_find(&builder->sites, hash, is_site, &site, builder->profile);
    return found != NONE ? found : append_indexed(builder->profile->sites, &builder->sites, hash, &site);
}

static bool is_frame(const void *key, guint32 position, const void *profile)
{
    const Frame *a = key, *b = profile_frame((const Profile *)profile, position);
    return a->parent == b->parent && a->function == b->function;
}

guint32 builder_frame(Builder *builder, guint32 parent, guint32 function)
{
    Frame frame = {parent, function};
    guint32 hash = hash_number(0, (guint64)parent << 32 | function);
    guint32 found = index_find(&builder->frames, hash, is_frame, &frame, builder->profile);
    return found != NONE ? found : append_indexed(builder->profile->frames, &builder->frames, hash, &frame);
}

ThreadCosts *builder_costs(Builder *builder, guint32 event, guint32 thread)
{
    if (thread == NONE) {
        if (builder->stand_in_thread == NONE)
            builder->stand_in_thread = builder_intern_thread(builder, (Thread){.node = NONE});
        thread = builder->stand_in_thread;
    }
    Event *costed = profile_event(builder->profile, event);
    if (thread >= costed->threads->len)
        g_array_set_size(costed->threads, thread + 1);
    return event_costs(costed, thread);
}

void builder_add_cost(Builder *builder, guint32 event, guint32 thread, guint32 function, double cost)
{
    cells_add(&builder_costs(builder, event, thread)->functions, &builder->scratch, function, cost);
}

void builder_add_stack(Builder *builder, guint32 event, guint32 thread, guint32 frame, double cost)
{
    ThreadCosts *costs = builder_costs(builder, event, thread);
    cells_add(&costs->functions, &builder->scratch, profile_frame(builder->profile, frame)->function, cost);
    cells_add(&costs->frames, &builder->scratch, frame, cost);
}

void builder_add_line(Builder *builder, guint32 event, guint32 thread, guint32 site, double cost)
{
    cells_add(&builder_costs(builder, event, thread)->sites, &builder->scratch, site, cost);
}

void builder_add_samples(Builder *builder, guint32 event, guint32 function, double count)
{
    cells_add(&profile_event(builder->profile, event)->samples, &builder->scratch, function, count);
}

void builder_add_wall(Builder *builder, guint32 event, guint32 function, double seconds)
{
    cells_add(&profile_event(builder->profile, event)->wall, &builder->scratch, function, seconds);
}

void builder_add_call(Builder *builder, guint32 event, Call call)
{
    g_array_append_val(profile_event(builder->profile, event)->calls, call);
}

void builder_store(Builder *builder, guint32 event, guint32 function, Measure measure, double value)
{
    if (!is_absent(value))
        cells_add(&profile_event(builder->profile, event)->stored[measure], &builder->scratch, function,
                  value);
}

void builder_add_fact(Builder *builder, const char *key, const char *value)
{
    if (!value || !*value || profile_fact(builder->profile, key))
        return;
    Fact fact = {builder_text(builder, key), builder_text(builder, value)};
    g_array_append_val(builder->profile->facts, fact);
}

void builder_add_notice(Builder *builder, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    const char *notice = builder_text(builder, text);
    if (!g_ptr_array_find(builder->profile->notices, notice, nullptr))
        g_ptr_array_add(builder->profile->notices, (char *)notice);
}
