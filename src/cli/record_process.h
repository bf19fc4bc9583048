/* Runs a command while perf records it. */
#pragma once

#include <glib.h>

typedef struct {
    int status;     /* as a shell gives it: the exit status, or 128 and the signal's number */
    double elapsed; /* wall-clock seconds of the command alone */
} Outcome;

/* `perf_options` follow "perf record". The command has this process's streams and environment. Fails if perf
 * cannot record or the command cannot start; a command that fails is an outcome. */
bool record_process(char *const *command, const GPtrArray *perf_options, Outcome *outcome, GError **error);
