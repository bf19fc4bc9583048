#include "readers/reader.h"

const Reader cubex_reader = {.name = "PLACEHOLDER"};
