/* The gate's decision as text for a terminal, a pull request, a CI server or a program. */
#pragma once

#include "analysis/history/gate.h"

typedef enum { GATE_TEXT, GATE_MARKDOWN, GATE_JUNIT, GATE_JSON, GATE_FORMAT_COUNT } GateFormat;

/* By GateFormat. Ends with nullptr. */
extern const char *const gate_format_names[GATE_FORMAT_COUNT + 1];

GBytes *gate_render(const Gate *gate, GateFormat format);
