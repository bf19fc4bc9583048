/* An attribute's name tells how it was made: "max#inclusive#sum#time.duration" is the largest, over the
 * ranks, of each one's summed time with that of nested regions. */
#include "readers/caliper/dataset.h"

#include "readers/units.h"

enum { MOST_METRICS = 256 };

static const char *const summing_steps[] = {"sum", "scale", NULL};
static const char *const inclusive_steps[] = {"inclusive", "iscale", "inclusive_scale", NULL};
static const char *const inclusive_times[] = {"time.inclusive.duration", "time.inclusive.duration.ns",
                                              "time (inc)", NULL};
static const char *const exclusive_times[] = {"time.duration", "time.duration.ns", "time", NULL};

typedef struct {
    Metric metric;
    const char *name, *unit;
    gboolean is_time;
    int merit; /* of two for one event, the higher wins */
} Candidate;

static gboolean describe(const Attribute *attribute, Candidate *candidate)
{
    g_auto(GStrv) steps = g_strsplit(attribute->name, "#", 8);
    guint count = g_strv_length(steps);
    if (!count || attribute->role != ROLE_NONE)
        return FALSE;
    const char *base = attribute->name + strlen(attribute->name) - strlen(steps[count - 1]);
    Metric *metric = &candidate->metric;
    gboolean is_scaled = FALSE;
    for (guint i = 0; i + 1 < count; i++) {
        is_scaled |= strstr(steps[i], "scale") != NULL;
        if (g_strv_contains(inclusive_steps, steps[i]))
            metric->is_inclusive = TRUE;
        else if (i == 0 && count > 2 && g_str_equal(steps[i], "avg"))
            metric->is_mean = TRUE;
        else if (!g_strv_contains(summing_steps, steps[i]))
            return FALSE;
    }
    metric->is_inclusive |= g_strv_contains(inclusive_times, base) || g_str_has_suffix(base, "(inc)");
    candidate->unit = attribute->unit                               ? attribute->unit
                      : g_str_has_suffix(base, ".ns") && !is_scaled ? "ns"
                                                                    : NULL;
    /* A sampler's time is its count, scaled. */
    candidate->is_time = g_strv_contains(inclusive_times, base) || g_strv_contains(exclusive_times, base) ||
                         (g_str_has_suffix(base, "count") && unit_seconds(candidate->unit) > 0);
    candidate->name = candidate->is_time ? "time" : base;
    candidate->merit = 4 * !metric->is_mean + 2 * !metric->is_inclusive + (candidate->unit != NULL);
    return candidate->is_time || count > 1 || attribute->is_summable || g_str_equal(base, "count");
}

/* Two steps show a reduction over ranks; after one, "max#" is the longest single visit. */
static guint32 find_maximum(const Dataset *dataset, const char *name)
{
    const char *reduced = strchr(name, '#');
    for (guint i = 0; reduced && strchr(reduced + 1, '#') && i < dataset->attributes->len; i++) {
        const char *other = dataset_attribute(dataset, i)->name;
        if (g_str_has_prefix(other, "max#") && g_str_equal(other + 3, reduced))
            return i;
    }
    return NONE;
}

/* Caliper has counted whole microseconds or fractions of seconds, by version and setting. */
static const char *assume_time_unit(Builder *builder, gboolean has_fractions)
{
    builder_add_notice(
        builder,
        "The file states no unit of time, and %s were assumed. If that is wrong, set unit=\"...\" "
        "on the run in a manifest.",
        has_fractions ? "seconds" : "microseconds");
    return has_fractions ? "s" : "us";
}

static void keep_better(GArray *chosen, Candidate candidate)
{
    for (guint i = 0; i < chosen->len; i++) {
        Candidate *rival = &g_array_index(chosen, Candidate, i);
        if (g_str_equal(rival->name, candidate.name)) {
            *rival = candidate.merit > rival->merit ? candidate : *rival;
            return;
        }
    }
    g_array_append_val(chosen, candidate);
}

GArray *metrics_choose(const Dataset *dataset, Builder *builder, const LoadOptions *options)
{
    guint count = dataset->attributes->len;
    g_autofree gboolean *is_used = g_new0(gboolean, count), *has_fractions = g_new0(gboolean, count);
    for (guint i = 0; i < dataset->readings->len; i++) {
        const Reading *reading = &g_array_index(dataset->readings, Reading, i);
        is_used[reading->attribute] = TRUE;
        has_fractions[reading->attribute] |= reading->number != floor(reading->number);
    }
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < count && chosen->len < MOST_METRICS; i++) {
        Candidate candidate = {.metric.attribute = i};
        if (is_used[i] && describe(dataset_attribute(dataset, i), &candidate))
            keep_better(chosen, candidate);
    }
    GArray *metrics = g_array_new(FALSE, FALSE, sizeof(Metric));
    for (guint i = 0; i < chosen->len; i++) {
        Candidate *candidate = &g_array_index(chosen, Candidate, i);
        Metric metric = candidate->metric;
        if (candidate->is_time && !candidate->unit)
            candidate->unit =
                options->unit ? options->unit : assume_time_unit(builder, has_fractions[metric.attribute]);
        metric.event = builder_event(builder, unit_event(candidate->name, candidate->unit));
        metric.maximum = find_maximum(dataset, dataset_attribute(dataset, metric.attribute)->name);
        if (candidate->is_time)
            builder_profile(builder)->default_event = metric.event;
        g_array_append_val(metrics, metric);
    }
    return metrics;
}
