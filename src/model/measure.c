#include "model/measure.h"

const char *const measure_keys[MEASURE_COUNT + 1] = {
    [MEASURE_COVERAGE] = "coverage",
    [MEASURE_TIME] = "time",
    [MEASURE_COST] = "cost",
    [MEASURE_INCLUSIVE] = "inclusive",
    [MEASURE_MAX] = "max",
    [MEASURE_THREADS] = "threads",
    [MEASURE_DEV_COVERAGE] = "dev_coverage",
    [MEASURE_DEV_TIME] = "dev_time",
    [MEASURE_GFLOPS] = "gflops",
    [MEASURE_WALL] = "wall",
    [MEASURE_IMBALANCE] = "imbalance",
    [MEASURE_SAMPLES] = "samples",
};
