#include "readers/reader.h"

const Reader caliper_reader = {.name = "PLACEHOLDER"};
