/* The lasting changes of a trend: when each began, its size, and the functions behind it. */
#pragma once

#include "analysis/history/trend.h"

/* A series' typical value on each side of a change. */
typedef struct {
    const Series *series;
    Move move;
} Shift;

typedef struct {
    const Trend *trend;
    guint point;   /* the first at the new level */
    bool is_whole; /* the run stepped, and not only some of its functions */
    Shift whole;
    GArray *functions; /* Shift, largest first; at least one unless the run stepped */
    char *setting;     /* what else changed then, as trend_describe_setting gives it */
} LastingChange;

/* LastingChange, oldest first. */
GArray *trend_changes(const Trend *trend);
/* The run's if it stepped, else its largest function's. */
const Shift *change_main_shift(const LastingChange *change);
