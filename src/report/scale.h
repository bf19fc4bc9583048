/* The unit in which people see a kind of amount: ms for short runs, "G cycles" for large counts. */
#pragma once

#include "doc/value.h"

typedef struct {
    char unit[64];     /* with its prefix; empty where the runs have different units, or none */
    NumberStyle style; /* for a table's cells */
    double factor;     /* from the base unit to this one */
    bool is_time;
    bool is_whole; /* a count that is shown in full */
} Scale;

/* For runs whose totals lie between `least` and `most`, in `unit`, which may be nullptr. */
Scale scale_choose(const char *unit, double least, double most);
/* Three significant digits, for a sentence or a label, without the unit. */
void scale_append(GString *text, const Scale *scale, double amount);
