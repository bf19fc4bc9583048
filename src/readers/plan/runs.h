/* The last step of plan_load. */
#pragma once

#include "readers/plan/plan.h"

/* Names the loaded executions, and moves them into the study as the repeats of its runs. */
void plan_make_runs(Plan *plan);
