/* Puts records in the order of their times. perf writes each processor's buffer in turn, so the file is a
 * series of sorted runs, and merging those is much cheaper than sorting. */
#pragma once

#include <glib.h>

typedef struct Order Order;
typedef void (*OrderOutput)(const guint8 *record, size_t size, guint64 time, void *data);

/* Past `most_bytes` of waiting records, the older half is let go early. */
Order *order_new(size_t most_bytes, OrderOutput output, void *data);
void order_free(Order *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Order, order_free)

/* Copies the record. Those with equal times keep their order. */
void order_add(Order *order, const guint8 *record, size_t size, guint64 time);
/* Every buffer has been written once more, so nothing can now come from before the previous round's end. */
void order_end_round(Order *order);
void order_finish(Order *order);
