/* The text of a layout: ${values}, with <b>, <code>, <muted> and <a href> within an element. */
#pragma once

#include "base/xml.h"
#include "report/prose.h"

/* The message names no file. */
bool layout_string_check(const char *text, GError **error);
/* With its values put in and its blanks tidied. nullptr for nullptr, and where the study lacks one of the
 * values.
 */
const char *layout_string(View *view, const char *text);

/* Appends an element's content as Span. false, with nothing appended, if it has none or lacks a value. */
bool layout_text_append(View *view, const xmlNode *element, GArray *spans);
