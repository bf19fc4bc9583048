/* A matrix as tidy data: a record for each run and item, with every metric at full precision. */
#pragma once

#include "doc/matrix.h"

#include <stdio.h>

void tidy_write_csv(FILE *out, const Matrix *matrix);
/* An array of objects, with the keys that are the CSV's columns. */
void tidy_write_json(FILE *out, const Matrix *matrix);
