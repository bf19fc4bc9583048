#include "readers/reader.h"

const Reader tidy_csv_reader = {.name = "PLACEHOLDER"};
