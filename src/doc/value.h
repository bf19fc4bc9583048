/* The typed value of a table's cell, and how it is shown. */
#pragma once

#include "base/number.h"

typedef enum { TONE_PLAIN, TONE_MUTED, TONE_FASTER, TONE_SLOWER, TONE_MARKED } Tone;

typedef struct {
    double number;    /* ABSENT for text, and for no value */
    const char *text; /* nullptr for a number, and for no value */
    double margin;    /* half the number's interval, or ABSENT */
    Tone tone;
    float strength; /* of TONE_FASTER and TONE_SLOWER, from 0 to 1 */
    bool is_strong; /* the best of its row */
    const char *link;
} Value;

static inline Value value_of_number(double number)
{
    return (Value){.number = number, .margin = ABSENT};
}

static inline Value value_of_text(const char *text)
{
    return (Value){.number = ABSENT, .text = text, .margin = ABSENT};
}

typedef struct {
    int decimals;
    bool is_signed;     /* with "+" too */
    const char *suffix; /* "×", or nullptr */
    int shift;          /* people see the number times ten to this power: 3 for seconds shown as ms */
} NumberStyle;

/* A column, of a plain table or of a matrix. */
typedef struct {
    const char *key;     /* its name in CSV and JSON */
    const char *heading; /* without the unit */
    const char *unit, *help;
    NumberStyle style;
    bool is_text, is_code;
} Column;

/* As people read it, without its margin: grouped thousands, a true minus sign, a dash for no value. */
void value_append(GString *text, Value value, NumberStyle style);
