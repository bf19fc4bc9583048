/* What both of Caliper's formats hold: attributes, a tree of nodes that each give one attribute a text, and
 * records that refer to nodes and carry numbers. cali.c and json.c fill a dataset, and costs.c makes the
 * profile. */
#pragma once

#include "readers/reader.h"

/* What an attribute says about a record. */
typedef enum {
    ROLE_REGION,
    ROLE_CALL_PATH,
    ROLE_FUNCTION, /* this and the next two are of the sampled address */
    ROLE_MODULE,
    ROLE_LINE,
    ROLE_RANK,
    ROLE_THREAD,
    ROLE_CHANNEL,
    ROLE_COUNT,
    ROLE_NONE = ROLE_COUNT
} Role;

typedef struct {
    const char *name, *unit; /* the unit may be nullptr */
    Role role;
    bool is_summable; /* the file says so */
} Attribute;

typedef struct {
    guint32 attribute, parent;
    const char *text;
    guint32 nearest[ROLE_COUNT]; /* this node or its closest ancestor in each role, or NONE */
} Node;

typedef struct {
    guint32 attribute;
    double number;
} Reading;

typedef struct {
    guint32 nodes[ROLE_COUNT];
    guint32 first_reading, reading_count;
} Record;

typedef struct {
    GArray *attributes, *nodes, *records, *readings;
    GHashTable *globals; /* texts by attribute name */
    GStringChunk *strings;
} Dataset;

#define dataset_attribute(dataset, at) (&g_array_index((dataset)->attributes, Attribute, at))
#define dataset_node(dataset, at) (&g_array_index((dataset)->nodes, Node, at))

Dataset *dataset_new(void);
void dataset_free(Dataset *dataset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dataset, dataset_free)

/* Each copies its texts, and returns the new position. */
guint32 dataset_add_attribute(Dataset *dataset, const char *name, const char *unit, bool is_nested,
                              bool is_summable);
guint32 dataset_add_node(Dataset *dataset, guint32 attribute, guint32 parent, const char *text);
void dataset_set_global(Dataset *dataset, const char *name, const char *text);

/* The calls after this one fill the new record. */
void dataset_begin_record(Dataset *dataset);
void dataset_refer(Dataset *dataset, guint32 node);
/* A value that the record itself holds: a number, or the text of a role. */
void dataset_add_value(Dataset *dataset, guint32 attribute, const char *text);
/* Drops the record if it belongs to a time series, which repeats the time of the regions. */
void dataset_end_record(Dataset *dataset);

bool cali_probe(const char *head);
bool cali_read(Dataset *dataset, Input *input, GError **error);
bool json_split_probe(const char *head);
bool json_split_read(Dataset *dataset, Input *input, GError **error);

/* Which attribute gives an event its costs, and how. */
typedef struct {
    guint32 attribute, event;
    guint32 maximum; /* the attribute with its largest value on any rank, where ranks were reduced; or NONE */
    bool is_inclusive, is_mean;
} Metric;

/* Adds the events to the builder. Returns a Metric for each. */
GArray *metrics_choose(const Dataset *dataset, Builder *builder, const LoadOptions *options);
