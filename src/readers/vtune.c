#include "readers/reader.h"

const Reader vtune_reader = {.name = "PLACEHOLDER"};
