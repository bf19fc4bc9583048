/* The matrices of a page as data for its script; script/data.js is the reader.
 *
 * It is JSON: {"matrices": [...], "strings": [...]}. All text is in the clear, so that it can be searched
 * before a page is published. Each matrix has its rows in "cells", as the base64 of a zlib stream:
 *
 *     stream = layers of "other", layers of the total, row...
 *     row    = label, name, group, count, detail..., a byte by run (1 if it has the item), layers
 *     detail = title, byte (1 for code), count, (line, note)...
 *     layers = for each metric, "layerCount" times (none, one, or one by baseline): a cell by run
 *     cell   = tag, [number or text], [margin], [strength from 0 to 255], [link]
 *     number = 0 and a little-endian double; or 1 + 2 * (decimals + 22) + (1 if negative), and its digits
 *
 * Counts and digits are LEB128, and so is a text: its place in "strings", where 0 is null. */
#pragma once

#include "render/html/matrix_view.h"

/* `views` are MatrixView. Rows past their first are left out, lightest first, to stay near `budget` bytes. */
void matrix_data_append(GString *json, const GPtrArray *views, size_t budget);
