#include "readers/reader.h"

const Reader hpctoolkit_reader = {.name = "PLACEHOLDER"};
