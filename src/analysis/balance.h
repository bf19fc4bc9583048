/* How a run's work is spread over its threads. Idle helper threads take no part. */
#pragma once

#include "analysis/analysis.h"

typedef struct {
    double useful, mpi, openmp; /* work, and waiting in each runtime, in the time unit */
} ThreadTime;

typedef struct {
    guint32 function; /* its item */
    double time;      /* on the one thread that runs it */
} SerialPhase;

/* Figures that cannot be derived are ABSENT. Input without per-thread costs has only the waiting shares and
 * the serial phases. */
typedef struct {
    GArray *threads;                /* ThreadTime of each working thread, in order, of the typical repeat */
    guint32 helper_count;           /* threads that were left out */
    double mpi_share, openmp_share; /* of all cost, in percent */
    double mean_useful, max_useful;
    double load_balance;             /* mean / max of useful time */
    double communication_efficiency; /* max useful / elapsed */
    double parallel_efficiency;      /* their product */
    double balanced_speedup;         /* what perfect balance would give */
    GArray *serial_phases;           /* SerialPhase, longest first */
} Balance;

const Balance *analysis_balance(Analysis *analysis, guint run);
