/* A document laid out for paper. */
#pragma once

#include "doc/document.h"

GBytes *render_pdf(const Document *document, Theme *theme, GError **error);
