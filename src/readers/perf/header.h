/* What a perf.data says about itself: its events, machine and binaries. A file keeps this around its records,
 * and a pipe sends it as records. linux/perf_event.h defines the kernel's half of the format. */
#pragma once

#include "base/cursor.h"
#include "base/index.h"
#include "base/input.h"

#include <linux/perf_event.h>

/* The records that perf adds to the kernel's. */
constexpr int FIRST_OWN_RECORD = 64;
constexpr int RECORD_ATTRIBUTE = 64;
constexpr int RECORD_TRACING_DATA = 66;
constexpr int RECORD_BUILD_ID = 67;
constexpr int RECORD_END_OF_ROUND = 68;
constexpr int RECORD_AUXILIARY_TRACE = 71;
constexpr int RECORD_EVENT_UPDATE = 78;
constexpr int RECORD_FEATURE = 80;
constexpr int RECORD_PACKED = 81;
constexpr int RECORD_END_OF_SETUP = 82;
constexpr int RECORD_PACKED_WITH_SIZE = 83;
constexpr int LAST_PLAUSIBLE_RECORD = 255;

/* One event as it was recorded. */
typedef struct {
    guint32 type;
    guint64 config;
    guint64 period, frequency; /* one of them is 0 */
    guint64 sample_type, read_format, branch_sample_type, user_registers;
    guint32 deepest_chain; /* 0 for the kernel's default */
    bool is_inherited, starts_at_exec, stamps_all_records, has_own_clock;
    char *name; /* nullptr where the file gives none */
} Attribute;

typedef struct {
    bool is_big_endian, is_pipe;
    bool is_folder;                 /* more records are in data.0, data.1, ... beside it */
    bool is_cut;                    /* the file ends early, or perf did not live to finish it */
    guint64 data_offset, data_size; /* in a pipe or an unfinished file, records run to the end */

    GArray *attributes;
    GArray *streams; /* which attribute each id in the records means */
    Index stream_index;

    /* nullptr or 0 where the file does not say. */
    char *host, *release, *perf_version, *architecture, *processor;
    guint32 processor_count;
    guint64 memory_kilobytes, last_sample_time;
    GHashTable *build_ids; /* by path */
} Header;

bool header_has_signature(const char *head, size_t size);
/* Whether the input is in pipe mode, and so can be read without seeking. */
bool header_is_for_pipe(Input *input);

/* Leaves the input at the first record. Clear the header also after a failure. */
bool header_read(Header *header, Input *input, GError **error);
void header_clear(Header *header);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Header, header_clear)

/* Takes in one of perf's own records, if it is part of the header. false if it is damaged. */
bool header_add_record(Header *header, guint32 type, guint16 misc, Cursor body);

#define header_attribute(header, at) (&g_array_index((header)->attributes, Attribute, at))
/* The position of the attribute that an id in a record means, or NONE. */
guint32 header_find_attribute(const Header *header, guint64 id);
/* perf's name for what the attribute counts, such as "cycles"; nullptr if it is no common event. */
const char *attribute_common_name(const Attribute *attribute);
