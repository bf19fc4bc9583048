#include "readers/perf/event_names.h"

#include <glib.h>
#include <string.h>

#define MODIFIERS "ukhIGHpPSDWebR"

char *event_name_for_all_cores(const char *name)
{
    static const char *const cores[] = {"cpu_core/", "cpu_atom/", "cpu_lowpower/",
                                        "armv8_",    "armv9_",    "apple_"};
    const char *open = strchr(name, '/'), *close = strrchr(name, '/');
    for (size_t i = 0; i < G_N_ELEMENTS(cores) && close > open; i++) {
        if (!g_str_has_prefix(name, cores[i]))
            continue;
        const char *modifiers = close + 1 + (close[1] == ':');
        return g_strdup_printf("%.*s%s%s", (int)(close - open - 1), open + 1, *modifiers ? ":" : "",
                               modifiers);
    }
    return g_strdup(name);
}

char *event_name_counted(const char *name)
{
    char *counted = event_name_for_all_cores(name + (g_str_has_prefix(name, "cpu/") ? strlen("cpu/") : 0));
    counted[strcspn(counted, "/,")] = '\0';
    char *colon = strrchr(counted, ':');
    if (colon && !colon[1 + strspn(colon + 1, MODIFIERS)])
        *colon = '\0';
    if (g_str_equal(counted, "cpu-cycles") || g_str_equal(counted, "cpu_cycles"))
        g_strlcpy(counted, "cycles", sizeof "cycles");
    return counted;
}
