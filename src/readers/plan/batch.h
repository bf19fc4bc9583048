/* The steps of plan_load. A batch is files that may be parts of one execution. Its files are listed, then
 * read in parallel, and sorted into executions as they arrive. */
#pragma once

#include "readers/plan/plan.h"

/* The profiles so far of one execution. */
typedef struct Group Group;

typedef struct {
    Request *request;
    const Entry *entry;
    GPtrArray *paths;
    const char *label;  /* for Loaded.label, if the batch is one execution */
    const char *folder; /* the plain folder or pattern that the user named; nullptr if they named the files */
    bool is_parts;      /* the user says so */
    GPtrArray *groups;  /* Group */
    GHashTable *alike;  /* from a key to the groups that a profile with that key may join */
    GPtrArray *unknown; /* the paths in a folder that are no profile */
} Batch;

Batch *batch_new(void);
void batch_free(Batch *batch);

/* Adds the batches of one entry. */
bool batches_list(GPtrArray *batches, Study *study, Request *request, const Entry *entry, GError **error);
/* Reads the files of all batches into them. */
bool batches_read(GPtrArray *batches, Plan *plan, const LoadOptions *options, GError **error);
/* Takes the profiles of one file. */
bool batch_add(Batch *batch, const char *path, GPtrArray *profiles, GError **error);
/* Adds the batch's executions to its request. Refuses one that has no data. */
bool batch_finish(Batch *batch, Study *study, GError **error);
