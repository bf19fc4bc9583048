/* Feeds bytes to one of our parsers, and what it accepts to the analysis. libFuzzer (harness.c) and the
 * replay of saved inputs (replay.c) share this. */
#pragma once

#include <glib.h>

/* `target` is a folder's name in tests/fuzz/inputs. Returns whether the input was accepted, and aborts if it
 * breaks a promise. Input that begins with "--- " is a folder: each such line begins the file that it names.
 */
bool fuzz_target(const char *target, const char *data, size_t size);
