/* pprof's profile.proto. tables.c reads what samples refer to, and samples.c the samples. */
#pragma once

#include "readers/pprof/protobuf.h"
#include "readers/reader.h"

/* The fields of each message that are read. */
enum {
    PROFILE_SAMPLE_TYPE = 1,
    PROFILE_SAMPLE = 2,
    PROFILE_MAPPING = 3,
    PROFILE_LOCATION = 4,
    PROFILE_FUNCTION = 5,
    PROFILE_STRING = 6,
    PROFILE_DURATION = 10,
    PROFILE_PERIOD_TYPE = 11,
    PROFILE_PERIOD = 12,
    PROFILE_COMMENT = 13,
    PROFILE_DEFAULT_TYPE = 14,
    PROFILE_FIELD_COUNT = 16
};
enum { TYPE_NAME = 1, TYPE_UNIT = 2 };
enum { SAMPLE_LOCATION = 1, SAMPLE_VALUE = 2, SAMPLE_LABEL = 3 };
enum { LABEL_KEY = 1, LABEL_TEXT = 2, LABEL_NUMBER = 3 };
enum { MAPPING_ID = 1, MAPPING_START = 2, MAPPING_OFFSET = 4, MAPPING_PATH = 5, MAPPING_BUILD_ID = 6 };
enum { LOCATION_ID = 1, LOCATION_MAPPING = 2, LOCATION_ADDRESS = 3, LOCATION_LINE = 4 };
enum { LINE_FUNCTION = 1, LINE_NUMBER = 2 };
enum { FUNCTION_ID = 1, FUNCTION_NAME = 2, FUNCTION_SYMBOL = 3, FUNCTION_FILE = 4, FUNCTION_LINE = 5 };

enum { PPROF_MOST_TYPES = 256 };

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
    const guint8 *damage; /* where the first message that makes no sense begins, or NULL */

    GPtrArray *strings;
    PprofTable mappings, locations, functions;
    PprofLocation *resolved; /* as `locations` */
    GArray *functions_of_locations;

    guint32 events[PPROF_MOST_TYPES]; /* by sample type */
    guint type_count;
    guint32 count_type; /* the one that counts samples, or NONE */
} Pprof;

/* Notes that this message is damaged. Returns FALSE. */
gboolean pprof_note_damage(Pprof *pprof, Cursor message);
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
