/* Inclusive cost from caller-callee pairs. */
#pragma once

#include "model/inclusive.h"

/* By item, in counts. ABSENT where recursion leaves it undetermined. */
double *call_graph_inclusive(const Event *event, FunctionMap map);
