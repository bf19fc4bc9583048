/* Sentences that hold names and links. */
#pragma once

#include "doc/document.h"
#include "report/view.h"

typedef struct {
    View *view;
    GArray *spans; /* Span, to append to */
    SpanStyle style;
    const char *link; /* to the evidence, or nullptr */
    Level level;      /* of the items that it names */
} Prose;

/* Appends `format`, in which
 *   %s is a string, and %c one that is set as code;
 *   %r is the label of a run, and %f that of an item, which links to the evidence;
 *   words between [ and ] link to the evidence too. */
void say(const Prose *prose, const char *format, ...);

/* "four", or "42". */
const char *number_in_words(View *view, guint number);
/* What stands before the thing at `position` of a list of `count`: "", ", " or " and ". */
const char *list_separator(guint position, guint count);
