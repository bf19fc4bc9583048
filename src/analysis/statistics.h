/* The few distributions and estimators that the comparisons need. */
#pragma once

#include <glib.h>

double sample_mean(const double *values, size_t count);
/* With count - 1 degrees of freedom; 0 for one value. */
double sample_variance(const double *values, size_t count);
/* Half the 95 % interval of the mean; ABSENT for fewer than two values. */
double sample_margin(const double *values, size_t count);
/* Reorders the values. */
double sample_median(double *values, size_t count);

/* The chance of a Student t at least this far from 0, on either side. Infinite `freedom` is the normal. */
double student_tail(double t, double freedom);
/* The t for which student_tail gives `chance`. */
double student_critical(double chance, double freedom);

/* Replaces p-values by Holm's adjusted ones, which hold for all tests together. */
void holm_adjust(double *p_values, size_t count);
