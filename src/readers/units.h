/* Units as profilers and people spell them. */
#pragma once

#include "model/profile.h"

/* The seconds in one "ms", "usec", "Nanoseconds", "10ns", ...; 0 if `unit` is nullptr or no unit of time. */
double unit_seconds(const char *unit);

/* An event that is counted in `unit`. A unit of time makes a clock, and nullptr or a word such as "count"
 * makes the event its own unit. The result points into the arguments. */
EventKind unit_event(const char *name, const char *unit);
/* The same for a heading that may end in its unit: "CPUTIME (sec)", "Time_(10ns)". Where it does, `heading`
 * is cut to the name; else `otherwise`, which may be nullptr, is the unit. */
EventKind unit_event_of_heading(char *heading, const char *otherwise);
