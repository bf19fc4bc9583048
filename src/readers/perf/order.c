#include "readers/perf/order.h"

#include "readers/perf/time_heap.h"

#include <string.h>

/* Stands before each waiting record. */
typedef struct {
    guint64 time, size;
} Label;

/* Waiting records whose times do not fall. */
typedef struct {
    size_t start, end;
} Run;

struct Order {
    OrderOutput output;
    void *data;
    guint8 *bytes;
    size_t size, capacity, most_bytes;
    GArray *runs;
    TimeHeap heads;
    guint64 last_time, latest_time, latest_at_round;
};

Order *order_new(size_t most_bytes, OrderOutput output, void *data)
{
    Order *order = g_new(Order, 1);
    *order = (Order){.output = output, .data = data, .most_bytes = most_bytes};
    order->runs = g_array_new(false, false, sizeof(Run));
    return order;
}

void order_free(Order *order)
{
    g_free(order->bytes);
    g_array_unref(order->runs);
    g_free(order->heads.entries);
    g_free(order);
}

static Label label_at(const Order *order, size_t position)
{
    Label label;
    memcpy(&label, order->bytes + position, sizeof label);
    return label;
}

static void close_gaps(Order *order)
{
    guint kept = 0;
    order->size = 0;
    for (guint i = 0; i < order->runs->len; i++) {
        Run run = g_array_index(order->runs, Run, i);
        size_t size = run.end - run.start;
        if (!size)
            continue;
        if (order->size != run.start)
            memmove(order->bytes + order->size, order->bytes + run.start, size);
        g_array_index(order->runs, Run, kept++) = (Run){order->size, order->size + size};
        order->size += size;
    }
    g_array_set_size(order->runs, kept);
    order->last_time = G_MAXUINT64; /* the next record begins a run */
}

/* Lets records go up to the time, but no more than about `most_bytes` of them. */
static void release(Order *order, guint64 until, size_t most_bytes)
{
    TimeHeap *heads = &order->heads;
    heads->count = 0;
    for (guint i = 0; i < order->runs->len; i++)
        time_heap_push(heads, (Timed){label_at(order, g_array_index(order->runs, Run, i).start).time, i});
    for (size_t released = 0; heads->count && heads->entries[0].time <= until && released < most_bytes;) {
        guint64 first = heads->entries[0].item;
        Run *run = &g_array_index(order->runs, Run, first);
        Label label = label_at(order, run->start);
        order->output(order->bytes + run->start + sizeof label, label.size, label.time, order->data);
        run->start += sizeof label + label.size;
        released += sizeof label + label.size;
        if (run->start < run->end)
            time_heap_replace_first(heads, (Timed){label_at(order, run->start).time, first});
        else
            time_heap_remove_first(heads);
    }
    close_gaps(order);
}

void order_add(Order *order, const guint8 *record, size_t size, guint64 time)
{
    if (order->size > order->most_bytes)
        release(order, G_MAXUINT64, order->most_bytes / 2);
    Label label = {time, size};
    size_t end = order->size + sizeof label + size;
    if (end > order->capacity) {
        order->capacity = end + end / 4;
        order->bytes = g_realloc(order->bytes, order->capacity);
    }
    memcpy(order->bytes + order->size, &label, sizeof label);
    memcpy(order->bytes + order->size + sizeof label, record, size);
    if (time < order->last_time || !order->runs->len)
        g_array_append_vals(order->runs, &(Run){order->size, end}, 1);
    g_array_index(order->runs, Run, order->runs->len - 1).end = order->size = end;
    order->last_time = time;
    order->latest_time = MAX(order->latest_time, time);
}

void order_end_round(Order *order)
{
    release(order, order->latest_at_round, G_MAXSIZE);
    order->latest_at_round = order->latest_time;
}

void order_finish(Order *order)
{
    release(order, G_MAXUINT64, G_MAXSIZE);
}
