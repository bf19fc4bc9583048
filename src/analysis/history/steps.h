/* Finds lasting steps in a noisy series. It works on logarithms, so every size here is a ratio's. */
#pragma once

#include <glib.h>

typedef struct {
    double noise;   /* the standard deviation of one value; 0 for exact counts, whose every move lasts */
    double freedom; /* of that estimate */
    double least;   /* the smallest step that counts */
} StepRules;

typedef struct {
    guint at;        /* the first value at the new level */
    double size;     /* the new level less the old */
    double strength; /* in standard errors */
} Step;

/* Step, in order. */
GArray *steps_find(const double *values, guint count, StepRules rules);

/* A level that a few stray values do not move. */
double robust_mean(const double *values, guint count, double noise);
/* The standard deviation around 0, without up to a tenth of the values if they lie far out. `typical` is what
 * similar series show, or 0. Reorders the values. */
double robust_spread(double *residuals, guint count, double typical);
