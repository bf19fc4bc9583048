/* What the elements of a layout share while they are turned into a document's blocks. */
#pragma once

#include "base/xml.h"
#include "report/columns.h"
#include "report/prose.h"

/* In percent: what is less in every run is not shown unasked. */
constexpr double LEAST_SHOWN_COVERAGE = 0.05;

typedef struct {
    View *view;
    Document *document;
    GPtrArray *blocks; /* to add to */
    Medium medium;     /* of the section and the element */
    bool is_numbered;
    bool has_told_colours;
    guint figure_count, table_count;
    GHashTable *printed; /* "LEVEL COLUMN" of what the tables so far print */
    GHashTable *ids;     /* of the sections and blocks so far */
} Filling;

/* An element's function adds nothing where the input has nothing for it. */
typedef void (*ElementFill)(Filling *filling, const xmlNode *element);

void fill_chart(Filling *filling, const xmlNode *element);
void fill_table(Filling *filling, const xmlNode *element);
void fill_runs(Filling *filling, const xmlNode *element);
void fill_inlining(Filling *filling, const xmlNode *element);
void fill_serial_phases(Filling *filling, const xmlNode *element);
void fill_scaling(Filling *filling, const xmlNode *element);
void fill_notices(Filling *filling, const xmlNode *element);
void fill_method(Filling *filling, const xmlNode *element);
/* These two list what the document holds before them. */
void fill_glossary(Filling *filling, const xmlNode *element);
void fill_names(Filling *filling, const xmlNode *element);

/* A line for each run, with the element's columns and no caption yet. nullptr where they have no values. */
Block *add_run_table(Filling *filling, const xmlNode *element);

/* Whether a report should show the level: one module or category that is the whole run tells nothing. */
bool filling_has_level(const Filling *filling, Level level);
/* The first block that asks for an id gets it. `id` may be nullptr. */
Block *filling_add(Filling *filling, BlockKind kind, const char *id);
/* Adds a block of text, to say something in. */
Prose filling_prose(Filling *filling, BlockKind kind);
/* Gives a chart or table the element's text, else `usual`, after its number if the layout is numbered. */
void filling_caption(Filling *filling, Block *block, const xmlNode *element, const char *usual);

/* Attributes of a layout that has been checked. */
bool attribute_is(const xmlNode *element, const char *name, const char *value);
int attribute_count(const xmlNode *element, const char *name, int usual);
