/* Decides whether runs have regressed, against a baseline or against their history. docs/nightly.md has the
 * rules. */
#pragma once

#include "analysis/history/history.h"

/* The worst comes last. */
typedef enum { RULING_PASS, RULING_WARNING, RULING_UNDECIDED, RULING_REGRESSION } Ruling;

/* "pass", "warning", "undecided" or "regression". */
const char *ruling_name(Ruling ruling);

/* The whole run, or a part of it, that rose. With RULING_PASS it only helps to explain the whole's rise. */
typedef struct {
    Level level;
    const char *name, *module; /* "" where there is none */
    Move move;                 /* `before` is ABSENT with nothing to compare with, and 0 for what is new */
    Ruling ruling;
    const char *reason; /* a phrase */
} Finding;

typedef struct {
    const char *name, *unit;
    Ruling ruling;
    const char *reference; /* what it was compared with, as a phrase; nullptr if nothing */
    const char *note;      /* sentences: why it is undecided, or what else to know. May be nullptr */
    Move whole;            /* either side may be ABSENT */
    bool awaits_history;   /* undecided only because it is new, which does not hold up the other runs */
    GArray *findings;      /* the worst and largest first */
} Decision;

typedef struct {
    Ruling ruling;
    GArray *decisions;
    GPtrArray *notes; /* sentences about the whole */
    GStringChunk *strings;
} Gate;

#define gate_decision(gate, at) (&g_array_index((gate)->decisions, Decision, at))

/* How many of a run's earlier nights it is compared with. */
constexpr int GATE_NIGHTS = 30;

/* Every other run against the baseline, under the study's limits. */
Gate *gate_against_baseline(Analysis *analysis);
/* The runs of the history's last night against the nights before it. */
Gate *gate_against_history(const History *history, const GArray *limits);
void gate_free(Gate *gate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gate, gate_free)
