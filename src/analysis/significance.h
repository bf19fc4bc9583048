/* Tests which items' own figure moved between two runs. docs/statistics.md has the method. */
#pragma once

#include "analysis/analysis_private.h"
#include "analysis/compare.h"

/* The chance of any false alarm that each family of tests allows itself. */
constexpr double FALSE_ALARM_CHANCE = 0.005;

typedef struct {
    const Breakdown *breakdown;
    Measure measure;
    guint baseline, run;
    Noise noise;
    double chance; /* of any false alarm among these items */
} Question;

typedef struct {
    Verdict *verdicts; /* by item: same, slower, faster or unsure; none unless both runs have the figure */
    double drift, detectable; /* as in Comparison */
    Verdict drift_verdict;
} Answer;

Answer significance_test(const Analysis *analysis, const Question *question);
/* For one figure of the whole run, from each side's repeats. */
Verdict significance_of_whole(const double *before, size_t before_count, const double *after,
                              size_t after_count, Noise noise);
/* Whether the item is too rarely sampled in both runs to say anything about. */
bool has_few_samples(const Breakdown *breakdown, guint32 item, guint baseline, guint run);
