/* Shares out elapsed time. Each instant goes in equal parts to the threads that work then, and to those that
 * wait only when none works. It streams, and keeps only the samples of about one period. */
#pragma once

#include "model/builder.h"

typedef struct Wall Wall;

/* A sample covers the nanoseconds from `start` to `end`. */
typedef struct {
    guint64 start, end;
    guint32 function;
    bool is_waiting;
} Interval;

Wall *wall_new(Builder *builder, guint32 event);
void wall_free(Wall *wall);
/* In the order of their ends. No later interval should start more than `longest` before this one's end; what
 * it has before that is dropped. */
void wall_add(Wall *wall, Interval interval, guint64 longest);
/* Returns the seconds in which some thread ran. */
double wall_finish(Wall *wall);
