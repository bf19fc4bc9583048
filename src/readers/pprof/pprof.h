/* pprof's profile.proto. tables.c reads what samples refer to, and samples.c the samples. */
#pragma once

#include "readers/pprof/protobuf.h"
#include "readers/reader.h"

/* The fields of each message that are read. */
constexpr int PROFILE_SAMPLE_TYPE = 1;
constexpr int PROFILE_SAMPLE = 2;
constexpr int PROFILE_MAPPING = 3;
constexpr int PROFILE_LOCATION = 4;
constexpr int PROFILE_FUNCTION = 5;
constexpr int PROFILE_STRING = 6;
constexpr int PROFILE_DURATION = 10;
constexpr int PROFILE_PERIOD_TYPE = 11;
constexpr int PROFILE_PERIOD = 12;
constexpr int PROFILE_COMMENT = 13;
constexpr int PROFILE_DEFAULT_TYPE = 14;
constexpr int PROFILE_FIELD_COUNT = 16;
constexpr int TYPE_NAME = 1;
constexpr int TYPE_UNIT = 2;
constexpr int SAMPLE_LOCATION = 1;
constexpr int SAMPLE_VALUE = 2;
constexpr int SAMPLE_LABEL = 3;
constexpr int LABEL_KEY = 1;
constexpr int LABEL_TEXT = 2;
constexpr int LABEL_NUMBER = 3;
constexpr int MAPPING_ID = 1;
constexpr int MAPPING_START = 2;
constexpr int MAPPING_OFFSET = 4;
constexpr int MAPPING_PATH = 5;
constexpr int MAPPING_BUILD_ID = 6;
constexpr int LOCATION_ID = 1;
constexpr int LOCATION_MAPPING = 2;
constexpr int LOCATION_ADDRESS = 3;
constexpr int LOCATION_LINE = 4;
constexpr int LINE_FUNCTION = 1;
constexpr int LINE_NUMBER = 2;
constexpr int FUNCTION_ID = 1;
constexpr int FUNCTION_NAME = 2;
constexpr int FUNCTION_SYMBOL = 3;
constexpr int FUNCTION_FILE = 4;
constexpr int FUNCTION_LINE = 5;

constexpr int PPROF_MOST_TYPES = 256;

/* The messages of one kind, by the id in their first field. */
typedef struct {
    GArray *messages; /* Cursor */
    GArray *ids;      /* guint64 */
    Index index;
} PprofTable;

/* An address: one function, or several where they are inlined into each other. */
typedef struct {
    guint32 first, count; /* in Pprof.functions_of_locations, innermost first */
    guint32 site;         /* NONE where the line is unknown or not wanted */
} PprofLocation;

typedef struct {
    Builder *builder;
    const LoadOptions *options;
    Cursor file;
    const guint8 *damage; /* where the first message that makes no sense begins, or nullptr */

    GPtrArray *strings;
    PprofTable mappings, locations, functions;
    PprofLocation *resolved; /* as `locations` */
    GArray *functions_of_locations;

    guint32 events[PPROF_MOST_TYPES]; /* by sample type */
    guint type_count;
    guint32 count_type; /* the one that counts samples, or NONE */
} Pprof;

/* Notes that this message is damaged. Returns false. */
bool pprof_note_damage(Pprof *pprof, Cursor message);
/* "" for an index past the table, which is damage in `message`. */
const char *pprof_string(Pprof *pprof, guint64 index, Cursor message);
/* The position of this id, or NONE. */
guint32 pprof_find(const PprofTable *table, guint64 id);

void pprof_tables_init(Pprof *pprof);
void pprof_tables_clear(Pprof *pprof);
/* Keeps a field of the profile if it belongs in a table. */
void pprof_tables_add(Pprof *pprof, const ProtobufField *field);
/* Once all are added: makes the functions of each location. */
void pprof_tables_resolve(Pprof *pprof);
