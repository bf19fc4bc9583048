#include "readers/reader.h"

const Reader psheet_reader = {.name = "PLACEHOLDER"};
