/* Items are the rows of a comparison: the same thing across all runs. */
#pragma once

#include "model/profile.h"

typedef enum {
    LEVEL_FUNCTION,
    LEVEL_MODULE,
    LEVEL_REGION,
    LEVEL_CATEGORY,
    LEVEL_THREAD,
    LEVEL_LINE,
    LEVEL_RUN, /* one item: the whole run */
    LEVEL_COUNT
} Level;

typedef struct {
    const char *name;
    const char *file; /* where a function or region begins, or a line is; nullptr where unknown */
    guint32 line;
    guint32 module;    /* of a function or line: its item at LEVEL_MODULE. Else NONE */
    guint32 function;  /* of a line: its item at LEVEL_FUNCTION. Else NONE */
    Category category; /* for its colour; CATEGORY_UNSTATED for one that the manifest defines */
    bool is_waiting;   /* in MPI or OpenMP */
    bool is_unknown;   /* nameless code, or the region of code with no source position */
    /* Another run has a namesake that may or may not be this code, so it is neither new nor gone. */
    bool is_unpaired;
    /* It has the cost of its inlined copies too. The stacks lack those, so it has no inclusive cost. */
    bool is_inlined;
    const char *joined; /* why differently named members are one item, for people; nullptr if none are */
} Item;

/* Which item each function of each profile belongs to. */
typedef struct {
    GArray *items;              /* Item */
    guint32 **item_of_function; /* [profile][function]; profiles count through each run's repeats in turn */
} Grouping;
