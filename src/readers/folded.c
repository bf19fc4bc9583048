#include "readers/reader.h"

const Reader folded_reader = {.name = "PLACEHOLDER"};
