/* Takes the fields of a snapshot's line apart. */
#pragma once

#include "model/builder.h"
#include "snapshot/records.h"

typedef struct {
    Input *input;
    char *rest; /* of the line: the tab before the next field, or its end */
    GStringChunk *strings;
    GPtrArray *texts;             /* of the present profile's text records */
    guint32 counts[RECORD_COUNT]; /* of the records so far, in that profile */
} Fields;

/* Fills in the structure's members. Fields past those that this release knows are left in `rest`. */
bool fields_read(Fields *fields, RecordKind kind, void *structure, GError **error);
/* Appends the pairs that follow a list's own fields. Their items are records of kind `target`. */
bool fields_read_pairs(Fields *fields, RecordKind target, CellList *list, GError **error);

/* Ends a message about a line that profsheet cannot have written. */
#define DAMAGED "; the snapshot is damaged, so copy or make it again"
