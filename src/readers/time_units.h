/* The units of time that headings, cells and the manifest may state. */
#pragma once

/* The seconds in one "ms", "µs", "minutes" and so on, in any letter case; 0 for what is no unit of time. */
double time_unit_seconds(const char *unit);
