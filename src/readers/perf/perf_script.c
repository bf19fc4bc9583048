#include "readers/reader.h"

const Reader perf_script_reader = {.name = "PLACEHOLDER"};
