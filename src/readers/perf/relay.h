/* Hands records to a second thread, in order, so that reading them and using them go on side by side. */
#pragma once

#include "readers/perf/order.h"

typedef struct Relay Relay;

/* `output` is called on the new thread. NULL if no thread can be started. */
Relay *relay_start(OrderOutput output, void *data);
/* Copies the record, which is under 64 KiB. Waits while the other thread is far behind. */
void relay_add(Relay *relay, const guint8 *record, size_t size, guint64 time);
/* Waits until all records are used, and frees the relay. */
void relay_finish(Relay *relay);
