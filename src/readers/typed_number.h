/* Numbers as people and spreadsheets write them: 1234.5, 1,234.5, 1.234,5, 1 234,5 or 12 %. */
#pragma once

#include "base/number.h"

typedef enum { MARK_NONE = 0, MARK_POINT = 1 << 0, MARK_COMMA = 1 << 1 } DecimalMark;

typedef struct {
    double value;      /* ABSENT for an empty cell, NA or a dash */
    DecimalMark mark;  /* the one that the text has, or that its groups of thousands imply */
    bool is_ambiguous; /* as "1,234" is: `value` takes the mark for decimal, but it may set off thousands */
} TypedNumber;

/* false if the text is no number. */
bool typed_number_read(const char *text, TypedNumber *number);

/* The other reading of an ambiguous number. */
static inline double typed_number_as_thousands(const TypedNumber *number)
{
    return round(number->value * 1000);
}

/* Cuts blanks, no-break spaces among them, from both ends, in place. Returns the new start. */
char *typed_text_trim(char *text);
