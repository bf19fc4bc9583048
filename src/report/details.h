/* What an opened row of a table shows beside its figures. */
#pragma once

#include "doc/matrix.h"
#include "report/view.h"

/* Detail, which the caller unrefs. */
GArray *details_of(View *view, Level level, guint32 item);
