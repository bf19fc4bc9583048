#include "readers/reader.h"

const Reader perf_data_reader = {.name = "PLACEHOLDER"};
