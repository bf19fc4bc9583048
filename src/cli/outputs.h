/* Files that belong together, so that none is written before all have been made. */
#pragma once

#include "cli/cli.h"

GPtrArray *outputs_new(void);
/* Takes over `content`. */
void outputs_add(GPtrArray *outputs, const char *path, GBytes *content);
/* Writes them, and prints each path. */
bool outputs_write(const Invocation *invocation, const GPtrArray *outputs, GError **error);
