/* Turns the samples of a perf.data into costs of threads, functions, stacks and sites. */
#pragma once

#include "readers/perf/backlog.h"
#include "readers/perf/sample.h"

/* What the parts of the reader share. */
typedef struct {
    Builder *builder;
    Needs needs;
    Header header;
    CodeSet *codes;
    Processes *processes;
    Tally *tally;
    Backlog *backlog;
} Recording;

typedef struct Samples Samples;

Samples *samples_new(Recording *recording);
void samples_free(Samples *samples);
/* false if the record is damaged. */
bool samples_add(Samples *samples, const Record *record, guint64 time);
/* The executable whose processes have the most samples, or nullptr. Launchers and shells have few. */
Code *samples_main_program(const Samples *samples);
