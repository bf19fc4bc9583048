#include "readers/time_units.h"

#include <glib.h>

static const struct {
    double seconds;
    const char *names[8];
} units[] = {
    {1, {"s", "sec", "secs", "second", "seconds"}},
    {1e-3, {"ms", "msec", "msecs", "millis", "millisecond", "milliseconds"}},
    {1e-6, {"us", "µs", "μs", "usec", "usecs", "microsecond", "microseconds"}},
    {1e-9, {"ns", "nsec", "nsecs", "nanosecond", "nanoseconds"}},
    {60, {"min", "mins", "minute", "minutes"}},
    {3600, {"h", "hr", "hour", "hours"}},
};

double time_unit_seconds(const char *unit)
{
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        for (const char *const *name = units[i].names; *name; name++) {
            if (g_ascii_strcasecmp(unit, *name) == 0)
                return units[i].seconds;
        }
    }
    return 0;
}
