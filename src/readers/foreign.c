#include "readers/reader.h"

const Reader foreign_reader = {.name = "PLACEHOLDER"};
