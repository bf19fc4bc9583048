/* The figures that an item (a function, module, region, ...) can have in one run. docs/numbers.md defines
 * them. */
#pragma once

typedef enum {
    MEASURE_COVERAGE, /* percent */
    MEASURE_TIME,     /* in the time unit: seconds where they are known, else the event's count */
    MEASURE_COST,     /* in the event's unit */
    MEASURE_INCLUSIVE,
    MEASURE_MAX, /* in the time unit */
    MEASURE_THREADS,
    MEASURE_DEV_COVERAGE,
    MEASURE_DEV_TIME,
    MEASURE_GFLOPS,
    MEASURE_WALL, /* seconds */
    MEASURE_IMBALANCE,
    MEASURE_SAMPLES,
    MEASURE_COUNT
} Measure;

/* "coverage", "time", ...: the keys of tables and snapshots, by Measure. Ends with nullptr. */
extern const char *const measure_keys[MEASURE_COUNT + 1];
