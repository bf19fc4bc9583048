#include "readers/perf/samples.h"

#include "readers/perf/callers.h"

constexpr int RECENT_THREADS = 256;

/* A level of a stack. */
typedef struct {
    guint32 function, frame;
} Level;

typedef struct {
    guint32 process, id;
    guint32 thread; /* the profile's */
    AddressSpace *space;
    guint64 *program_samples; /* the count for `program` */
    Code *program;
    Level *levels; /* its last stack, from the outermost; the next mostly begins the same */
    guint32 depth, room;
} SampledThread;

/* The last count that was read from one counter. */
typedef struct {
    guint64 id, count;
    guint32 thread;
} Reading;

struct Samples {
    Recording *recording;
    GArray *events; /* the profile's event for each attribute; NONE for one that only carries mappings */
    GArray *threads, *readings;
    Index thread_index, reading_index;
    guint32 recent_threads[RECENT_THREADS]; /* positions, by the low bits of the id */
    GHashTable *program_samples;            /* counts by Code */
    Code *main_program;
    guint64 main_samples;
    Stack stack;
};

Samples *samples_new(Recording *recording)
{
    Samples *samples = g_new0(Samples, 1);
    samples->recording = recording;
    samples->events = g_array_new(false, false, sizeof(guint32));
    samples->threads = g_array_new(false, false, sizeof(SampledThread));
    samples->readings = g_array_new(false, false, sizeof(Reading));
    samples->program_samples = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    return samples;
}

void samples_free(Samples *samples)
{
    for (guint i = 0; i < samples->threads->len; i++)
        g_free(g_array_index(samples->threads, SampledThread, i).levels);
    g_array_unref(samples->events);
    g_array_unref(samples->threads);
    g_array_unref(samples->readings);
    index_clear(&samples->thread_index);
    index_clear(&samples->reading_index);
    g_hash_table_unref(samples->program_samples);
    g_free(samples);
}

/* An event that was recorded twice gets a number, or its costs would be added up. */
static char *name_of_event(const Header *header, guint32 position)
{
    const Attribute *attribute = header_attribute(header, position);
    guint number = 1;
    for (guint32 i = 0; i < position; i++) {
        const Attribute *other = header_attribute(header, i);
        number += other->type == attribute->type && other->config == attribute->config &&
                  g_strcmp0(other->name, attribute->name) == 0;
    }
    const char *known =
        attribute->name && *attribute->name ? attribute->name : attribute_common_name(attribute);
    g_autofree char *name =
        known ? g_strdup(known)
              : g_strdup_printf("event-%u-%" G_GINT64_MODIFIER "x", attribute->type, attribute->config);
    return number > 1 ? g_strdup_printf("%s#%u", name, number) : g_steal_pointer(&name);
}

/* A pipe names its events only after it has declared them, so this waits for a sample. */
static void add_events(Samples *samples)
{
    const Header *header = &samples->recording->header;
    backlog_finish(samples->recording->backlog);
    for (guint32 position = samples->events->len; position < header->attributes->len; position++) {
        const Attribute *attribute = header_attribute(header, position);
        g_autofree char *name = name_of_event(header, position);
        SampledEvent sampled = {name, attribute_common_name(attribute),
                                !attribute->frequency ||
                                    attribute->sample_type & (PERF_SAMPLE_PERIOD | PERF_SAMPLE_READ),
                                attribute->frequency};
        guint32 event =
            g_strcmp0(sampled.counted, "dummy") == 0 ? NONE : tally_event(samples->recording->tally, sampled);
        g_array_append_val(samples->events, event);
    }
}

static bool is_thread(const void *key, guint32 position, const void *threads)
{
    const Sample *sample = key;
    const SampledThread *thread = &g_array_index((const GArray *)threads, SampledThread, position);
    return thread->id == sample->thread && thread->process == sample->process;
}

static SampledThread *thread_of(Samples *samples, const Sample *sample)
{
    guint32 *recent = &samples->recent_threads[sample->thread % RECENT_THREADS];
    if (samples->threads->len && is_thread(sample, *recent, samples->threads))
        return &g_array_index(samples->threads, SampledThread, *recent);
    guint32 hash = hash_number(sample->process, sample->thread);
    guint32 found = index_find(&samples->thread_index, hash, is_thread, sample, samples->threads);
    if (found == NONE) {
        Recording *recording = samples->recording;
        backlog_finish(recording->backlog);
        SampledThread thread = {sample->process, sample->thread, NONE,
                                .space = processes_space(recording->processes, sample->process)};
        if (header_attribute(&recording->header, sample->attribute)->sample_type & PERF_SAMPLE_TID)
            thread.thread = builder_thread(recording->builder, recording->header.host,
                                           (gint32)sample->process, (gint32)sample->thread);
        found = samples->threads->len;
        index_add(&samples->thread_index, hash, found);
        g_array_append_val(samples->threads, thread);
    }
    *recent = found;
    return &g_array_index(samples->threads, SampledThread, found);
}

static void count_for_program(Samples *samples, SampledThread *thread)
{
    Code *program = space_program(thread->space);
    if (!program)
        return;
    if (program != thread->program) {
        if (!g_hash_table_contains(samples->program_samples, program))
            g_hash_table_insert(samples->program_samples, program, g_new0(guint64, 1));
        thread->program = program;
        thread->program_samples = g_hash_table_lookup(samples->program_samples, program);
    }
    if (++*thread->program_samples > samples->main_samples) {
        samples->main_samples = *thread->program_samples;
        samples->main_program = program;
    }
}

Code *samples_main_program(const Samples *samples)
{
    return samples->main_program;
}

static guint32 frame_of(Builder *builder, SampledThread *thread, const Stack *stack)
{
    if (stack->depth > thread->room) {
        thread->room = stack->depth;
        thread->levels = g_renew(Level, thread->levels, thread->room);
    }
    const guint32 *outermost = stack->functions + stack->depth - 1;
    guint32 depth = 0;
    while (depth < MIN(thread->depth, stack->depth) && thread->levels[depth].function == *(outermost - depth))
        depth++;
    guint32 frame = depth ? thread->levels[depth - 1].frame : NONE;
    for (; depth < stack->depth; depth++) {
        frame = builder_frame(builder, frame, *(outermost - depth));
        thread->levels[depth] = (Level){*(outermost - depth), frame};
    }
    thread->depth = depth;
    return frame;
}

static Place place_of(const Samples *samples, const Sample *sample, const SampledThread *thread)
{
    Processes *processes = samples->recording->processes;
    const AddressSpace *space = sample->mode == PERF_RECORD_MISC_KERNEL ? processes_kernel_space(processes)
                                : sample->mode == PERF_RECORD_MISC_USER ? thread->space
                                                                        : nullptr;
    return processes_place(processes, space, sample->address);
}

static guint32 add_stack(Samples *samples, const Sample *sample, SampledThread *thread, Place place)
{
    Recording *recording = samples->recording;
    Stack *stack = &samples->stack;
    backlog_finish(recording->backlog);
    stack->functions[0] = code_function(place.code, place.offset);
    stack->depth = 1;
    stack->is_cut = false;
    callers_add(stack, &recording->header, sample, recording->processes, thread->space);
    return frame_of(recording->builder, thread, stack);
}

static bool is_reading(const void *key, guint32 position, const void *readings)
{
    const Reading *a = key, *b = &g_array_index((const GArray *)readings, Reading, position);
    return a->id == b->id && a->thread == b->thread;
}

static guint64 growth_since_last(Samples *samples, Reading reading)
{
    guint32 hash = hash_number(reading.thread, reading.id);
    guint32 found = index_find(&samples->reading_index, hash, is_reading, &reading, samples->readings);
    if (found == NONE) {
        index_add(&samples->reading_index, hash, samples->readings->len);
        g_array_append_val(samples->readings, reading);
        return reading.count;
    }
    Reading *last = &g_array_index(samples->readings, Reading, found);
    guint64 growth = reading.count - MIN(last->count, reading.count);
    *last = reading;
    return growth;
}

static void add_cost(Samples *samples, Place place, TalliedSample tallied, guint32 attribute, guint64 cost)
{
    if (G_UNLIKELY(attribute >= samples->events->len))
        add_events(samples);
    tallied.event = g_array_index(samples->events, guint32, attribute);
    tallied.cost = cost;
    if (tallied.event != NONE && cost)
        backlog_add(samples->recording->backlog, place, &tallied);
}

bool samples_add(Samples *samples, const Record *record, guint64 time)
{
    const Header *header = &samples->recording->header;
    Sample sample;
    if (!sample_decode(header, record, &sample))
        return false;
    SampledThread *thread = thread_of(samples, &sample);
    count_for_program(samples, thread);
    Place place = place_of(samples, &sample, thread);
    TalliedSample tallied = {.thread = thread->thread, .frame = NONE, .site = NONE, .time = time};
    if (samples->recording->needs & NEED_STACKS &&
        callers_are_recorded(header_attribute(header, sample.attribute))) {
        tallied.frame = add_stack(samples, &sample, thread, place);
        tallied.stack_is_cut = samples->stack.is_cut;
    }

    const Attribute *attribute = header_attribute(header, sample.attribute);
    if (!cursor_left(&sample.counters) || !(attribute->read_format & PERF_FORMAT_ID)) {
        add_cost(samples, place, tallied, sample.attribute, sample.period);
        return true;
    }
    /* In a group such as {cycles,instructions}:S only the leader is sampled, and brings every member's count.
     */
    Reading reading = {.thread = attribute->is_inherited ? sample.thread : 0};
    while (sample_next_counter(attribute, &sample, &reading.id, &reading.count)) {
        guint32 member = header_find_attribute(header, reading.id);
        if (member == NONE)
            return false;
        add_cost(samples, place, tallied, member, growth_since_last(samples, reading));
    }
    return true;
}
