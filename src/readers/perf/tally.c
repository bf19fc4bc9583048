#include "readers/perf/tally.h"

#include "readers/perf/chains.h"
#include "readers/perf/event_names.h"
#include "readers/perf/wall.h"
#include "symbols/names/category.h"

constexpr guint64 SECOND = 1'000'000'000;

typedef enum {
    TIMING_NONE,
    TIMING_CLOCK,  /* a sample's cost is its nanoseconds */
    TIMING_COUNT,  /* there are no periods, so each sample stands for one tick of the frequency */
    TIMING_CYCLES, /* the kernel keeps adjusting the period to hold the frequency */
} Timing;

typedef struct {
    Timing timing;
    guint64 frequency, tick; /* a tick is the nanoseconds between samples */
    GArray *last_times;      /* of each thread's last sample */
    GArray *counts;          /* of each function's samples */
    double cost, nanoseconds;
    guint64 longest;
    Wall *wall;
    CellList cut_frames;
} EventTally;

typedef enum { WAITING_UNKNOWN, WAITING_NO, WAITING_YES } Waiting;

struct Tally {
    Builder *builder;
    bool with_wall;
    GArray *events;
    GArray *waiting; /* a Waiting byte for each function */
    CellScratch scratch;
    guint64 first_time, last_time;
};

static void event_tally_clear(void *data)
{
    EventTally *event = data;
    g_array_unref(event->last_times);
    g_array_unref(event->counts);
    wall_free(event->wall);
    g_free(event->cut_frames.cells);
}

Tally *tally_new(Builder *builder, bool with_wall)
{
    Tally *tally = g_new(Tally, 1);
    *tally = (Tally){builder, with_wall, g_array_new(false, false, sizeof(EventTally)),
                     g_array_new(false, true, 1), .first_time = G_MAXUINT64};
    g_array_set_clear_func(tally->events, event_tally_clear);
    return tally;
}

void tally_free(Tally *tally)
{
    g_array_unref(tally->events);
    g_array_unref(tally->waiting);
    g_free(tally->scratch.position_of_item);
    g_free(tally);
}

guint32 tally_event(Tally *tally, SampledEvent sampled)
{
    g_autofree char *name = event_name_for_all_cores(sampled.name);
    g_autofree char *counted = event_name_counted(sampled.counted ? sampled.counted : sampled.name);
    bool is_clock = g_str_equal(counted, "cpu-clock") || g_str_equal(counted, "task-clock");
    bool is_cycles = g_str_equal(counted, "cycles") || g_str_equal(counted, "ref-cycles");
    EventKind kind = {.name = name, .unit = sampled.has_periods ? counted : "samples"};
    EventTally event = {.frequency = sampled.frequency,
                        .tick = sampled.frequency ? SECOND / sampled.frequency : 0};
    if (is_clock && sampled.has_periods) {
        kind = (EventKind){.name = name, .unit = "s", .scale = 1e-9};
        event.timing = TIMING_CLOCK;
    } else if ((is_clock || is_cycles) && event.tick) {
        event.timing = sampled.has_periods ? TIMING_CYCLES : TIMING_COUNT;
    }
    guint32 position = builder_event(tally->builder, kind);
    if (position == tally->events->len) {
        event.last_times = g_array_new(false, true, sizeof(guint64));
        event.counts = g_array_new(false, true, sizeof(guint64));
        event.wall =
            tally->with_wall && event.timing != TIMING_NONE ? wall_new(tally->builder, position) : nullptr;
        g_array_append_val(tally->events, event);
    }
    return position;
}

void tally_note_time(Tally *tally, guint64 time)
{
    if (!time)
        return;
    tally->first_time = MIN(tally->first_time, time);
    tally->last_time = MAX(tally->last_time, time);
}

void tally_note_cut(Tally *tally)
{
    builder_profile(tally->builder)->is_cut = true;
    builder_add_notice(tally->builder,
                       "The recording is cut short: perf was stopped, or the file was not copied "
                       "whole. The figures cover only the samples that are left.");
}

static bool is_waiting(Tally *tally, guint32 position)
{
    const Profile *profile = builder_profile(tally->builder);
    if (position >= tally->waiting->len)
        g_array_set_size(tally->waiting, profile->functions->len);
    char *waiting = &tally->waiting->data[position];
    if (*waiting == WAITING_UNKNOWN) {
        const Function *function = profile_function(profile, position);
        Category category = category_of(profile_module(profile, function->module), function);
        *waiting = category_is_waiting(category, function) ? WAITING_YES : WAITING_NO;
    }
    return *waiting == WAITING_YES;
}

/* `gap` is the time since the thread's last sample, or G_MAXUINT64. */
static guint64 duration_of(const EventTally *event, const TalliedSample *sample, guint64 gap)
{
    constexpr int SLOWEST_NANOSECONDS_A_CYCLE = 3;
    if (event->timing != TIMING_CYCLES)
        return event->timing == TIMING_CLOCK ? sample->cost : event->tick;
    if (gap < 2 * event->tick)
        return gap;
    /* The thread has slept, or is new: then its first periods are only a few cycles. */
    return MIN(event->tick, MIN(sample->cost, event->tick) * SLOWEST_NANOSECONDS_A_CYCLE);
}

static guint64 *number_at(GArray *numbers, guint32 position)
{
    if (position >= numbers->len)
        g_array_set_size(numbers, position + 1);
    return &g_array_index(numbers, guint64, position);
}

static void add_time(Tally *tally, EventTally *event, const TalliedSample *sample)
{
    guint32 slot = sample->thread + 1; /* NONE becomes 0 */
    guint64 *last_time = number_at(event->last_times, slot);
    guint64 gap = slot && *last_time && sample->time >= *last_time ? sample->time - *last_time : G_MAXUINT64;
    guint64 duration = duration_of(event, sample, gap);
    *last_time = sample->time;
    event->cost += (double)sample->cost;
    event->nanoseconds += (double)duration;
    if (!sample->time)
        return;
    guint64 start = sample->time - MIN(MIN(duration, gap), sample->time - 1);
    tally_note_time(tally, start);
    event->longest = MAX(event->longest, MAX(duration, 2 * event->tick));
    if (event->wall)
        wall_add(event->wall,
                 (Interval){start, sample->time, sample->function, is_waiting(tally, sample->function)},
                 event->longest);
}

void tally_add(Tally *tally, const TalliedSample *sample)
{
    Builder *builder = tally->builder;
    EventTally *event = &g_array_index(tally->events, EventTally, sample->event);
    double cost = (double)sample->cost;
    if (sample->frame == NONE)
        builder_add_cost(builder, sample->event, sample->thread, sample->function, cost);
    else
        builder_add_stack(builder, sample->event, sample->thread, sample->frame, cost);
    if (sample->stack_is_cut)
        cells_add(&event->cut_frames, &tally->scratch, sample->frame, cost);
    if (sample->site != NONE)
        builder_add_line(builder, sample->event, sample->thread, sample->site, cost);
    ++*number_at(event->counts, sample->function);
    tally_note_time(tally, sample->time);
    if (event->timing != TIMING_NONE)
        add_time(tally, event, sample);
}

static guint32 first_event_with_costs(const Profile *profile)
{
    for (guint32 event = 0; event < profile->events->len; event++) {
        if (profile_event(profile, event)->samples.count)
            return event;
    }
    return NONE;
}

double *tally_function_shares(const Profile *profile)
{
    double *shares = g_new0(double, profile->functions->len), total = 0;
    guint32 first = first_event_with_costs(profile);
    const Event *event = first == NONE ? nullptr : profile_event(profile, first);
    for (guint thread = 0; event && thread < event->threads->len; thread++) {
        const CellList *costs = &event_costs(event, thread)->functions;
        for (guint32 i = 0; i < costs->count; i++)
            shares[costs->cells[i].item] += costs->cells[i].cost;
        total += cells_total(costs);
    }
    for (guint32 i = 0; total > 0 && i < profile->functions->len; i++)
        shares[i] /= total;
    return shares;
}

static void finish_event(Tally *tally, guint32 position)
{
    EventTally *tallied = &g_array_index(tally->events, EventTally, position);
    Event *event = profile_event(builder_profile(tally->builder), position);
    for (guint32 function = 0; function < tallied->counts->len; function++) {
        if (*number_at(tallied->counts, function))
            builder_add_samples(tally->builder, position, function,
                                (double)*number_at(tallied->counts, function));
    }
    if (tallied->wall && tally->last_time) {
        double busy = wall_finish(tallied->wall);
        event->idle_wall = MAX(0, builder_profile(tally->builder)->elapsed - busy);
    }
    if (tallied->timing == TIMING_CLOCK || tallied->cost <= 0)
        return;
    event->kind.seconds = tallied->nanoseconds / 1e9 / tallied->cost;
    builder_add_notice(tally->builder,
                       "Seconds are estimated: %s was counted in %s, at %" G_GUINT64_FORMAT
                       " samples a second.",
                       event->kind.name, event->kind.unit, tallied->frequency);
}

void tally_finish(Tally *tally)
{
    Profile *profile = builder_profile(tally->builder);
    if (tally->last_time > tally->first_time) {
        profile->start_time = (double)tally->first_time / 1e9;
        profile->elapsed = (double)(tally->last_time - tally->first_time) / 1e9;
    }
    for (guint i = 0; i < tally->events->len; i++)
        finish_event(tally, i);
    guint32 first = first_event_with_costs(profile);
    if (first != NONE)
        chains_judge(tally->builder, first, &g_array_index(tally->events, EventTally, first).cut_frames);
}
