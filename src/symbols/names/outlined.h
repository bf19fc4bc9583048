/* The names that compilers give to the bodies of OpenMP constructs. */
#pragma once

#include <glib.h>

typedef struct {
    /* The function that holds it, perhaps still mangled. Empty where the name has none. */
    const char *parent;
    size_t parent_length;
    guint scheme;  /* from 1; one for each way of naming */
    guint line;    /* 0 where the name has none */
    guint counter; /* the compiler's own, which means nothing in another build */
    bool is_inner; /* clang's "_debug__" half of a body, which the other half calls */
} Outlined;

/* false if it is no body's name. `body` points into `name`. */
bool outlined_parse(const char *name, Outlined *body);
bool outlined_is_body(const char *name);
