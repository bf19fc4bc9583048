/* What the kinds of findings share. */
#pragma once

#include "report/prose.h"

typedef struct {
    View *view;
    Analysis *analysis;
    const Outcome *outcome;
    bool has_told_unseen;  /* of time that was not profiled */
    guint32 told_function; /* whose loss a sentence has told, or NONE */
    GArray *found;         /* Finding */
} Findings;

/* Ranks that put a sentence before or after all that are ranked by their stake. */
constexpr double RANK_ANSWER = 4e9;
constexpr double RANK_WARNING = 3e9;
constexpr double RANK_EXPLANATION = 2e9;
constexpr double RANK_FILLER = 0.0;
constexpr double RANK_CAVEAT = -1.0;

/* Starts a sentence. Its rank is the share of the run's time that is at stake, or one of the above. */
Prose findings_add(Findings *findings, double rank, const char *link);

/* Which run is fastest. Returns whether it told where the time goes too. */
bool find_answer(Findings *findings);
void find_hot_functions(Findings *findings, double rank);
void find_explanations(Findings *findings);
void find_scaling(Findings *findings);
void find_parallel_losses(Findings *findings);

/* The part of a run's headline time that was profiled, from 0 to 1. */
double profiled_share(const Findings *findings, guint run);
/* "the time", or "the profiled time" where that is clearly less; else "all cycles" and the like. */
const char *name_of_whole(const Findings *findings, guint run);
/* Where time that was not profiled may have gone. */
const char *unseen_causes(const Findings *findings);

/* " from MODULE", for a function outside the application. */
void say_origin(const Prose *prose, guint32 function);
