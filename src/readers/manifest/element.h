/* What the readers of the manifest's elements share. */
#pragma once

#include "base/xml.h"
#include "readers/plan/plan.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, nullptr})
#define NO_NAMES ((const char *const[]){nullptr})

/* After the first fault, which `error` keeps, the calls below do nothing harmful, so readers need not check
 * each. */
typedef struct {
    Plan *plan;
    Study *study;
    const char *folder; /* of the manifest; nullptr for the working folder */
    GError *error;
} Manifest;

/* The first element from this node on, among its siblings; or nullptr. */
const xmlNode *element_from(const xmlNode *node);

void element_fail(Manifest *manifest, const xmlNode *element, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Refuses other attributes and children than these, and loose text. */
void element_check(Manifest *manifest, const xmlNode *element, const char *const *attributes,
                   const char *const *children);
/* "FILE:LINE". */
const char *element_origin(const Manifest *manifest, const xmlNode *element);

/* Attributes. An empty one is a fault. Text is nullptr where there is none, and the study owns it. */
const char *element_string(Manifest *manifest, const xmlNode *element, const char *name);
const char *element_required(Manifest *manifest, const xmlNode *element, const char *name);
/* Scrubbed, for what will be shown. */
const char *element_text(Manifest *manifest, const xmlNode *element, const char *name);
/* Resolved against the manifest's folder. */
const char *element_path(Manifest *manifest, const xmlNode *element, const char *name);
/* The position of the value among the choices, or -1. */
int element_choice(Manifest *manifest, const xmlNode *element, const char *name, const char *const *choices);
bool element_flag(Manifest *manifest, const xmlNode *element, const char *name);
/* A whole number from `least` up, or `otherwise`. */
int element_count(Manifest *manifest, const xmlNode *element, const char *name, int least, int otherwise);

/* These three are ABSENT where there is none. A plain number, which may be negative: */
double element_number(Manifest *manifest, const xmlNode *element, const char *name);
/* Seconds, or a time with its unit, such as "250 ms": */
double element_seconds(Manifest *manifest, const xmlNode *element, const char *name);
/* "5%" as 0.05: */
double element_fraction(Manifest *manifest, const xmlNode *element, const char *name);
