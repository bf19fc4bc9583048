#include "readers/perf/relay.h"

#include <string.h>

/* Enough blocks to read on while the other thread opens a large binary. */
enum { BLOCK_SIZE = 256 << 10, BLOCK_COUNT = 32 };

/* Records, each after its RecordLabel. An empty block marks the end. */
typedef struct {
    size_t size;
    guint8 bytes[BLOCK_SIZE];
} Block;

struct Relay {
    OrderOutput output;
    void *data;
    GThread *thread;
    GAsyncQueue *full, *spare;
    Block *blocks, *filling;
};

static void *use_blocks(void *data)
{
    Relay *relay = data;
    for (Block *block; (block = g_async_queue_pop(relay->full))->size;) {
        RecordLabel label;
        for (size_t at = 0; at < block->size; at += sizeof label + label.size) {
            memcpy(&label, block->bytes + at, sizeof label);
            relay->output(block->bytes + at + sizeof label, label.size, label.time, relay->data);
        }
        block->size = 0;
        g_async_queue_push(relay->spare, block);
    }
    return NULL;
}

static void relay_free(Relay *relay)
{
    g_async_queue_unref(relay->full);
    g_async_queue_unref(relay->spare);
    g_free(relay->blocks);
    g_free(relay);
}

Relay *relay_start(OrderOutput output, void *data)
{
    Relay *relay = g_new(Relay, 1);
    *relay = (Relay){output, data, .full = g_async_queue_new(), .spare = g_async_queue_new(),
                     .blocks = g_new0(Block, BLOCK_COUNT)};
    relay->filling = relay->blocks;
    for (guint i = 1; i < BLOCK_COUNT; i++)
        g_async_queue_push(relay->spare, &relay->blocks[i]);
    relay->thread = g_thread_try_new("samples", use_blocks, relay, NULL);
    if (!relay->thread)
        g_clear_pointer(&relay, relay_free);
    return relay;
}

static void send_block(Relay *relay)
{
    g_async_queue_push(relay->full, relay->filling);
    relay->filling = g_async_queue_pop(relay->spare);
}

void relay_add(Relay *relay, const guint8 *record, size_t size, guint64 time)
{
    if (relay->filling->size + sizeof(RecordLabel) + size > BLOCK_SIZE)
        send_block(relay);
    Block *block = relay->filling;
    block->size += record_store(block->bytes + block->size, record, size, time);
}

void relay_finish(Relay *relay)
{
    if (relay->filling->size)
        send_block(relay);
    g_async_queue_push(relay->full, relay->filling);
    g_thread_join(relay->thread);
    relay_free(relay);
}
