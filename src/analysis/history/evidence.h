/* What either kind of gate has seen of a run, and the rules that turn it into a decision. */
#pragma once

#include "analysis/history/gate.h"

typedef struct {
    Finding finding; /* its ruling and reason are what the test against noise says */
    double time;     /* what a limit's `most` applies to */
    bool has_few_samples;
} Observation;

typedef struct {
    Gate *gate;
    const GArray *limits;
    bool *limit_is_used;
} Judge;

Judge judge_start(const GArray *limits);
/* A copy that the gate owns. */
const char *judge_printf(Judge *judge, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds the decision on one run. The first observation is of the whole; with none, the run is undecided.
 * `untested` says why there was no test against noise, or is nullptr if there was. */
void judge_run(Judge *judge, Decision decision, GArray *observations, const char *untested);
Gate *judge_finish(Judge *judge);
