#include "readers/reader.h"

const Reader pprof_reader = {.name = "PLACEHOLDER"};
