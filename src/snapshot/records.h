/* The records of a snapshot, described once for the writer and the reader. Stored files depend on these
 * tables: add records, and fields at a record's end, but never move, remove or rename one. */
#pragma once

#include "snapshot/snapshot.h"

/* Rises only for a change that an earlier release must not ignore. */
constexpr int SNAPSHOT_VERSION = 1;
#define SNAPSHOT_SIGNATURE "psheet\t"

typedef enum {
    RECORD_FUNCTION,
    RECORD_RANGE,
    RECORD_SITE,
    RECORD_FRAME,
    RECORD_CALL,
    RECORD_TEXT,
    RECORD_COSTS,
    RECORD_SITE_COSTS,
    RECORD_FRAME_COSTS,
    RECORD_FIGURES,
    RECORD_THREAD,
    RECORD_MODULE,
    RECORD_EVENT,
    RECORD_FACT,
    RECORD_NOTICE,
    RECORD_PROFILE,
    /* From here on they describe the study, and need no profile before them. */
    RECORD_RUN,
    RECORD_META,
    RECORD_STUDY,
    RECORD_RULE,
    RECORD_SELECT,
    RECORD_LIMIT,
    RECORD_FLOPS,
    RECORD_PARAGRAPH,
    RECORD_REMARK,
    RECORD_ENTRY,
    RECORD_END,
    RECORD_COUNT
} RecordKind;

/* What an empty field means is given second. */
typedef enum {
    FIELD_END,
    FIELD_TEXT,      /* const char *; nullptr */
    FIELD_NAME,      /* const char *; "" */
    FIELD_SHARED,    /* const char *, as the number of a text record; nullptr */
    FIELD_COUNT,     /* guint32; 0 */
    FIELD_INDEX,     /* guint32; NONE, which is -1 as an int */
    FIELD_REFERENCE, /* guint32, the number of an earlier record of kind `target`; refused */
    FIELD_LINK,      /* the same; NONE */
    FIELD_INTEGER,   /* gint64; 0 */
    FIELD_NUMBER,    /* double; ABSENT */
    FIELD_AMOUNT,    /* double; 0 */
    FIELD_FLAG,      /* bool; false */
    FIELD_WORD,      /* an enumeration, as one of `words`; the first */
} FieldType;

typedef struct {
    const char *name;
    FieldType type;
    size_t offset; /* in the record's structure */
    RecordKind target;
    const char *const *words;
} Field;

typedef struct {
    const char *name;
    const Field *fields;
} Record;

extern const Record snapshot_records[RECORD_COUNT];

/* The structures of the records that have none in the model. */

/* Pairs of an item and its value follow these fields. */
typedef struct {
    guint32 event, thread;
    guint figure; /* a FigureList, or FIGURES_STORED plus a Measure */
} ListHead;

typedef enum { FIGURES_SAMPLES, FIGURES_WALL, FIGURES_STORED } FigureList;

typedef struct {
    guint32 event;
    Call call;
} EventCall;

typedef enum { RULE_REGION, RULE_CATEGORY, RULE_SAME, RULE_KIND_COUNT } RuleKind;

typedef struct {
    RuleKind kind;
    const char *name;
} RuleHead;

GArray *study_rules(const Study *study, RuleKind kind);
/* The list that a costs, site_costs, frame_costs or figures record belongs to. */
CellList *event_list(Event *event, RecordKind kind, ListHead head);
