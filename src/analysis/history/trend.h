/* One run name through the nights: a series for the whole and for each subject, with its noise.
 * docs/nightly.md has the method. */
#pragma once

#include "analysis/history/history.h"
#include "analysis/history/steps.h"

/* Arrays are by point. */
typedef struct {
    const Subject *subject;   /* as the latest night spells it; nullptr for the whole run */
    const Reading **readings; /* nullptr where the night has none */
    /* The peaks, or the run's headline. A function without a reading has the night's cut-off; anything else
     * is ABSENT there. */
    double *values;
    double *logs;          /* of the values, none below the floor; nullptr for a series that is not tested */
    double *own_logs;      /* the same without the shift that the night gives all functions */
    double noise, freedom; /* of `own_logs` */
} Series;

/* Its points are the nights that have the run, whole and in the latest one's unit. */
typedef struct {
    const History *history;
    const char *name, *unit;
    guint count;
    guint left_out; /* nights that have the run, but are no point */
    guint *nights;  /* by point: positions in the history */
    const NightRun **runs;
    bool is_elapsed; /* since every point has an elapsed time; else the headline is the profiled time */
    bool is_exact;
    double floor;                          /* times below it are not told apart */
    double typical_noise, typical_freedom; /* of the functions, and how many nights' worth of weight it has */
    Series whole;
    GArray *series; /* the largest on the latest night first */
} Trend;

#define trend_series(trend, at) (&g_array_index((trend)->series, Series, at))
#define trend_night(trend, point) history_night((trend)->history, (trend)->nights[point])

/* Of the latest `most_points` nights at most. It may have no point. The history must outlive it, unchanged.
 */
Trend *trend_new(const History *history, const char *name, guint most_points);
void trend_free(Trend *trend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trend, trend_free)

/* "The machine changed from A to B.", the same for the compiler and the thread count, or nullptr if two
 * points do not differ in any. The caller frees it. */
char *trend_describe_setting(const Trend *trend, guint before, guint after);

/* Fills in the logs and the noise. */
void trend_estimate_noise(Trend *trend);
/* The smallest change of a series that counts: as a logarithm, and as a time when the run takes `whole`. */
double trend_least_change(const Trend *trend, const Series *series);
double trend_least_difference(const Trend *trend, const Series *series, double whole);
/* `noise`, drawn towards the other functions' and no less than sampling gives at this level. */
double trend_temper_noise(const Trend *trend, const Series *series, double noise, double freedom,
                          double level);
/* The steps in a tested series' points from `first` up to `end`, counted from `first`. */
GArray *trend_steps(const Trend *trend, const Series *series, guint first, guint end);
/* The median of a series' known values over those points, or ABSENT. */
double series_median(const Series *series, guint first, guint end);
/* Whether that median is mostly of cut-offs. */
bool series_is_bound(const Series *series, guint first, guint end);
