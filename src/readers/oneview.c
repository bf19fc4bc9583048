#include "readers/reader.h"

const Reader oneview_reader = {.name = "PLACEHOLDER"};
