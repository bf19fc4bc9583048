#include "readers/perf/backlog.h"

constexpr int BATCH_SIZE = 2048;
constexpr int BATCH_COUNT = 8;

typedef struct {
    guint count;
    struct {
        Place place;
        TalliedSample sample;
    } entries[BATCH_SIZE];
} Batch;

struct Backlog {
    Tally *tally;
    bool with_lines;
    GThread *worker;             /* may be nullptr */
    GAsyncQueue *full, *emptied; /* batches. The backlog itself in `full` stops the worker */
    guint filling, away_count;
    Batch batches[BATCH_COUNT]; /* a ring */
};

static void tally_batch(const Backlog *backlog, Batch *batch)
{
    Tally *tally = backlog->tally;
    bool with_lines = backlog->with_lines;
    for (guint i = 0; i < batch->count; i++) {
        Place place = batch->entries[i].place;
        TalliedSample sample = batch->entries[i].sample;
        sample.function = code_function(place.code, place.offset);
        sample.site = with_lines ? code_site(place.code, place.offset, sample.function) : NONE;
        tally_add(tally, &sample);
    }
    batch->count = 0;
}

static void *work(void *data)
{
    const Backlog *backlog = data;
    for (void *batch; (batch = g_async_queue_pop(backlog->full)) != backlog;) {
        tally_batch(backlog, batch);
        g_async_queue_push(backlog->emptied, batch);
    }
    return nullptr;
}

Backlog *backlog_new(Tally *tally, bool with_lines, bool with_thread)
{
    Backlog *backlog = g_new0(Backlog, 1);
    backlog->tally = tally;
    backlog->with_lines = with_lines;
    backlog->full = g_async_queue_new();
    backlog->emptied = g_async_queue_new();
    backlog->worker = with_thread ? g_thread_try_new("tally", work, backlog, nullptr) : nullptr;
    return backlog;
}

void backlog_free(Backlog *backlog)
{
    if (backlog->worker) {
        g_async_queue_push(backlog->full, backlog);
        g_thread_join(backlog->worker);
    }
    g_async_queue_unref(backlog->full);
    g_async_queue_unref(backlog->emptied);
    g_free(backlog);
}

static void wait_until(Backlog *backlog, guint most_away)
{
    for (; backlog->away_count > most_away; backlog->away_count--)
        g_async_queue_pop(backlog->emptied);
}

void backlog_finish(Backlog *backlog)
{
    wait_until(backlog, 0);
    tally_batch(backlog, &backlog->batches[backlog->filling]);
}

void backlog_add(Backlog *backlog, Place place, const TalliedSample *sample)
{
    Batch *batch = &backlog->batches[backlog->filling];
    batch->entries[batch->count].place = place;
    batch->entries[batch->count].sample = *sample;
    if (++batch->count < BATCH_SIZE)
        return;
    if (!backlog->worker) {
        backlog_finish(backlog);
        return;
    }
    g_async_queue_push(backlog->full, batch);
    backlog->away_count++;
    backlog->filling = (backlog->filling + 1) % BATCH_COUNT;
    wait_until(backlog, BATCH_COUNT - 1);
}
