/* For formats that give each function's place in the source, and hold a whole execution in one file. */
#pragma once

#include "model/builder.h"

/* The function of this name at this place. A namesake at another place is another function, whose id is the
 * place. `file` may be nullptr. */
guint32 namesakes_function_at(Builder *builder, guint32 module, const char *name, const char *file,
                              guint32 line);
