#include "readers/perf/wall.h"

#include "readers/perf/time_heap.h"

typedef struct {
    Interval interval;
    double credit_at_start;
} Pending;

/* A sweep through time. Its credit is what a thread would have earned that had worked, or waited, all along;
 * an interval earns the growth of that. */
struct Wall {
    Builder *builder;
    guint32 event;
    Pending *ring; /* the intervals numbered from `first` up to `next` have not ended */
    guint64 first, next, capacity;
    TimeHeap starts; /* of those that have not begun */
    guint64 now, busy;
    guint32 running[2]; /* these are by Interval.is_waiting */
    double credit[2];
};

Wall *wall_new(Builder *builder, guint32 event)
{
    Wall *wall = g_new(Wall, 1);
    *wall = (Wall){builder, event, g_new(Pending, 1), .capacity = 1};
    return wall;
}

void wall_free(Wall *wall)
{
    if (!wall)
        return;
    g_free(wall->ring);
    g_free(wall->starts.entries);
    g_free(wall);
}

static Pending *pending_at(const Wall *wall, guint64 number)
{
    return &wall->ring[number & (wall->capacity - 1)];
}

static void move_to(Wall *wall, guint64 time)
{
    bool is_waiting = !wall->running[false];
    if (wall->running[is_waiting]) {
        wall->credit[is_waiting] += (double)(time - wall->now) / wall->running[is_waiting];
        wall->busy += time - wall->now;
    } else {
        wall->credit[false] = wall->credit[true] = 0; /* keeps the differences precise */
    }
    wall->now = time;
}

static void sweep(Wall *wall, guint64 until)
{
    while (wall->first < wall->next) {
        Pending *ending = pending_at(wall, wall->first);
        bool is_start = wall->starts.count && wall->starts.entries[0].time < ending->interval.end;
        guint64 time = is_start ? wall->starts.entries[0].time : ending->interval.end;
        if (time > until)
            return;
        move_to(wall, time);
        Pending *pending = is_start ? pending_at(wall, wall->starts.entries[0].item) : ending;
        bool is_waiting = pending->interval.is_waiting;
        if (is_start) {
            pending->credit_at_start = wall->credit[is_waiting];
            wall->running[is_waiting]++;
            time_heap_remove_first(&wall->starts);
        } else {
            builder_add_wall(wall->builder, wall->event, pending->interval.function,
                             (wall->credit[is_waiting] - pending->credit_at_start) / 1e9);
            wall->running[is_waiting]--;
            wall->first++;
        }
    }
}

static void grow_ring(Wall *wall)
{
    wall->ring = g_renew(Pending, wall->ring, 2 * wall->capacity);
    memcpy(wall->ring + wall->capacity, wall->ring, wall->capacity * sizeof(Pending));
    wall->capacity *= 2;
}

void wall_add(Wall *wall, Interval interval, guint64 longest)
{
    if (wall->first < wall->next)
        interval.end = MAX(interval.end, pending_at(wall, wall->next - 1)->interval.end);
    interval.start = MAX(interval.start, wall->now);
    if (interval.start >= interval.end)
        return;
    if (wall->next - wall->first == wall->capacity)
        grow_ring(wall);
    *pending_at(wall, wall->next) = (Pending){interval, 0};
    time_heap_push(&wall->starts, (Timed){interval.start, wall->next++});
    sweep(wall, interval.end - MIN(longest, interval.end));
}

double wall_finish(Wall *wall)
{
    sweep(wall, G_MAXUINT64);
    return (double)wall->busy / 1e9;
}
