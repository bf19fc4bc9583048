/* An attribute's name tells how it was made: "max#inclusive#sum#time.duration" is the largest, over the
 * ranks, of each one's summed time with that of nested regions. */
#include "readers/caliper/dataset.h"

#include "readers/units.h"

constexpr int MOST_METRICS = 256;

static const char *const summing_steps[] = {"sum", "scale", nullptr};
static const char *const inclusive_steps[] = {"inclusive", "iscale", "inclusive_scale", nullptr};
static const char *const inclusive_times[] = {"time.inclusive.duration", "time.inclusive.duration.ns",
                                              "time (inc)", nullptr};
static const char *const exclusive_times[] = {"time.duration", "time.duration.ns", "time", nullptr};

typedef struct {
    Metric metric;
    const char *name, *unit;
    bool is_time;
    int merit; /* of two for one event, the higher wins */
} Candidate;

static bool describe(const Attribute *attribute, Candidate *candidate)
{
    g_auto(GStrv) steps = g_strsplit(attribute->name, "#", 8);
    guint count = g_strv_length(steps);
    if (!count || attribute->role != ROLE_NONE)
        return false;
    const char *base = attribute->name + strlen(attribute->name) - strlen(steps[count - 1]);
    Metric *metric = &candidate->metric;
    bool is_scaled = false;
    for (guint i = 0; i + 1 < count; i++) {
        is_scaled |= strstr(steps[i], "scale") != nullptr;
        if (g_strv_contains(inclusive_steps, steps[i]))
            metric->is_inclusive = true;
        else if (i == 0 && count > 2 && g_str_equal(steps[i], "avg"))
            metric->is_mean = true;
        else if (!g_strv_contains(summing_steps, steps[i]))
            return false;
    }
    metric->is_inclusive |= g_strv_contains(inclusive_times, base) || g_str_has_suffix(base, "(inc)");
    candidate->unit = attribute->unit                               ? attribute->unit
                      : g_str_has_suffix(base, ".ns") && !is_scaled ? "ns"
                                                                    : nullptr;
    /* A sampler's time is its count, scaled. */
    candidate->is_time = g_strv_contains(inclusive_times, base) || g_strv_contains(exclusive_times, base) ||
                         (g_str_has_suffix(base, "count") && unit_seconds(candidate->unit) > 0);
    candidate->name = candidate->is_time ? "time" : base;
    candidate->merit = 4 * !metric->is_mean + 2 * !metric->is_inclusive + (candidate->unit != nullptr);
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
static const char *assume_time_unit(Builder *builder, bool has_fractions)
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
    g_autofree bool *is_used = g_new0(bool, count), *has_fractions = g_new0(bool, count);
    for (guint i = 0; i < dataset->readings->len; i++) {
        const Reading *reading = &g_array_index(dataset->readings, Reading, i);
        is_used[reading->attribute] = true;
        has_fractions[reading->attribute] |= reading->number != floor(reading->number);
    }
    g_autoptr(GArray) chosen = g_array_new(false, false, sizeof(Candidate));
    for (guint i = 0; i < count && chosen->len < MOST_METRICS; i++) {
        Candidate candidate = {.metric.attribute = i};
        if (is_used[i] && describe(dataset_attribute(dataset, i), &candidate))
            keep_better(chosen, candidate);
    }
    GArray *metrics = g_array_new(false, false, sizeof(Metric));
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
