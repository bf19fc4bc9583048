#include "readers/reader.h"

const Reader maqao_reader = {.name = "PLACEHOLDER"};
