#include "readers/units.h"

static const struct {
    const char *spellings[8]; /* each may also take a plural s */
    double seconds;
} time_units[] = {
    {{"s", "sec", "second"}, 1},
    {{"ms", "msec", "millisecond"}, 1e-3},
    {{"us", "usec", "microsecond", "\u00b5s", "\u03bcs"}, 1e-6},
    {{"ns", "nsec", "nanosecond"}, 1e-9},
    {{"min", "minute"}, 60},
    {{"h", "hr", "hour"}, 3600},
};
static const char *const byte_units[] = {"b", "byte", nullptr};
static const char *const bare_counts[] = {"", "#", "count", "occ", nullptr};

static bool is_one_of(const char *unit, const char *const *spellings)
{
    for (; *spellings; spellings++) {
        size_t length = strlen(*spellings);
        if (g_ascii_strncasecmp(unit, *spellings, length) == 0 &&
            (!unit[length] || (length > 1 && g_ascii_strcasecmp(unit + length, "s") == 0)))
            return true;
    }
    return false;
}

double unit_seconds(const char *unit)
{
    double multiple = 1;
    if (!unit || (g_ascii_isdigit(*unit) && !number_scan(&unit, &multiple)))
        return 0;
    for (size_t i = 0; i < G_N_ELEMENTS(time_units); i++) {
        if (is_one_of(unit, time_units[i].spellings))
            return multiple * time_units[i].seconds;
    }
    return 0;
}

EventKind unit_event(const char *name, const char *unit)
{
    double seconds = unit_seconds(unit);
    if (seconds > 0)
        return (EventKind){.name = name, .unit = "s", .scale = seconds};
    if (!unit || is_one_of(unit, bare_counts))
        unit = name;
    return (EventKind){.name = name, .unit = is_one_of(unit, byte_units) ? "bytes" : unit, .scale = 1};
}

EventKind unit_event_of_heading(char *heading, const char *otherwise)
{
    char *open = strrchr(heading, '(');
    if (!open || open == heading || !g_str_has_suffix(open, ")"))
        return unit_event(heading, otherwise);
    g_autofree char *unit = g_strndup(open + 1, strlen(open) - 2);
    if (unit_seconds(unit) <= 0 && !is_one_of(unit, byte_units))
        return unit_event(heading, otherwise);
    while (open > heading + 1 && (open[-1] == ' ' || open[-1] == '_'))
        open--;
    *open = '\0';
    /* Both kinds of unit become constants, so nothing points into `unit`. */
    return unit_event(heading, unit);
}
