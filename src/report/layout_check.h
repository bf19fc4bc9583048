/* Finds every mistake in a layout before any input is read, so that filling it cannot fail. */
#pragma once

#include "base/xml.h"

bool layout_check(const xmlNode *root, GError **error);
