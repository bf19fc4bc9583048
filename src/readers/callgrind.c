#include "readers/reader.h"

const Reader callgrind_reader = {.name = "PLACEHOLDER"};
