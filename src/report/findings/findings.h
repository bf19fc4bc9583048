/* The summary's sentences. A wrong explanation is worse than none, so each is only said where the verdicts
 * back it. */
#pragma once

#include "report/prose.h"

/* Appends up to `most` sentences as Span: the answer, then what has most time at stake, then a caveat. Their
 * links are "#chart-NAME" and "#table-LEVEL". */
void findings_append(View *view, guint most, GArray *spans);
