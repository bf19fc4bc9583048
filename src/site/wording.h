/* The phrases that the site and the gate share. The caller frees each. */
#pragma once

#include "analysis/history/gate.h"

/* "1.02 s". */
char *word_amount(double amount, const char *unit);
/* "15 % slower", "over 2.3 times slower", "new", "gone"; "higher" and "lower" for what is no time. */
char *word_change(Move move, const char *unit);
/* "1.02 s to 1.17 s", or the one that is known. */
char *word_span(Move move, const char *unit);
/* "2026-03-14 (9f3a2c1)". */
char *word_night(const Night *night);
/* A label as it is shown: a commit's full hash is cut to its first digits. */
char *word_label(const char *label);
