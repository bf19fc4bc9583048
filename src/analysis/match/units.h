/* A family that may hold several source functions: its units, and their pairing across builds. */
#pragma once

#include "analysis/match/private.h"

/* One source function in one build, with its clones and its repeats. */
typedef struct {
    Member leader;
    const Symbol *symbol; /* the leader's */
    const char *variant, *file;
    guint32 line;
    guint64 build;
    guint32 row;
} Unit;

typedef struct {
    const Member *members; /* in the order of their profiles */
    guint32 member_count;
    guint32 *unit_of_member;
    GArray *units;  /* Unit */
    bool needs_ids; /* some build has two units of one spelling */
} Family;

#define family_unit(family, at) (&g_array_index((family)->units, Unit, at))

static inline int order_of(guint64 a, guint64 b)
{
    return (a > b) - (a < b);
}

/* Fills in all but the units' rows. */
void family_gather_units(Matching *matching, Family *family);
/* Gives each unit a row, which it adds to the matching. */
void family_pair_units(Matching *matching, Family *family);
