#include "readers/reader.h"

const Reader tau_reader = {.name = "PLACEHOLDER"};
