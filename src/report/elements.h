/* The elements that a layout's section can hold. A new one is one function and one line in elements.c. */
#pragma once

#include "report/filling.h"

typedef struct {
    const char *name;
    ElementFill fill;
    /* It shows data. A section or heading whose elements of this kind all have none is left out. */
    bool is_data;
    bool has_text;
    const char *attributes; /* beside `if`, `unless` and `medium`, with a blank after each */
} Element;

/* Ends with a nullptr name. */
extern const Element elements[];

/* nullptr if the node is none of them. */
const Element *element_of(const xmlNode *node);
