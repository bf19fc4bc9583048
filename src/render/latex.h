/* A matrix as a table for a paper. It needs the booktabs package and nothing else. */
#pragma once

#include "doc/matrix.h"

#include <stdio.h>

/* One tabular, or several that repeat the names where one would be wider than a page. */
void latex_write_table(FILE *out, const Matrix *matrix);
