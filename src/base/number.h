/* Numbers to and from text, the same in every locale. */
#pragma once

#include <glib.h>
#include <math.h>

/* A figure that is not known is ABSENT, never 0. */
#define ABSENT ((double)NAN)

static inline bool is_absent(double value)
{
    return isnan(value);
}

/* Reads a finite decimal number at *text and moves past it. */
bool number_scan(const char **text, double *value);
/* The whole of `text` as a finite decimal number, with blanks allowed around it. */
bool number_parse(const char *text, double *value);

/* The shortest digits that read back as the same double. */
void number_append_exact(GString *text, double value);
/* Rounded, and never "-0.00". */
void number_append_fixed(GString *text, double value, int decimals);
/* For people: the same, with commas between thousands. */
void number_append_grouped(GString *text, double value, int decimals);
