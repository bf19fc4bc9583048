#include "readers/reader.h"

const Reader gprof_reader = {.name = "PLACEHOLDER"};
