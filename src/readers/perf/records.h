/* Streams a recording's records in the order of their times: from a file, a pipe or a folder, packed or not.
 */
#pragma once

#include "readers/perf/sample.h"
#include "readers/reader.h"

/* Is given each of the kernel's records, and those of perf's that are about to change the header. `time` is
 * as record_time gives it. false if the record is damaged. */
typedef bool (*RecordHandler)(const Record *record, guint64 time, void *data);

/* `input` is at its first record. Adds to `header` what comes as records,
 * and marks it if they end early. */
bool records_read(Load *load, Input *input, Header *header, RecordHandler handle, void *data, GError **error);
