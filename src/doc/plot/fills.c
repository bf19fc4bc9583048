/* The colours of a chart, or in print its greys and hatchings. */
#include "doc/colour.h"
#include "doc/plot/parts.h"

#include <string.h>

constexpr int LEAST_SHADED_SERIES = 6;
constexpr int FAMILY_LIMIT = 4;
constexpr int SHADE_LIMIT = 4;

constexpr double PALEST_SHADE = 0.35;

/* Neighbours differ in both darkness and pattern. */
static const struct {
    guint32 grey;
    Hatch hatch;
} print_fills[DISTINCT_FILLS] = {
    {0x555555, 0},
    {0xffffff, HATCH_RISING},
    {0xb4b4b4, 0},
    {0xffffff, HATCH_DOTS},
    {0x555555, HATCH_FALLING},
    {0xffffff, 0},
    {0xb4b4b4, HATCH_UPRIGHT},
    {0xffffff, HATCH_RISING | HATCH_FALLING},
    {0x000000, 0},
    {0xd8d8d8, HATCH_FALLING},
    {0x555555, HATCH_DOTS},
};

static Colour colour_of(const Plot *plot, Paint paint)
{
    return (Colour){theme_colour(plot->theme, paint, false), theme_colour(plot->theme, paint, true)};
}

Colour plot_ink(const Plot *plot, Ink ink)
{
    if (!plot->options.for_print)
        return colour_of(plot, (Paint){ink, 0});
    guint32 grey = ink == INK_PAPER ? COLOUR_WHITE : ink == INK_RULE ? 0xd8d8d8 : COLOUR_BLACK;
    return (Colour){grey, grey};
}

Fill plot_fill(const Plot *plot, Paint paint, guint index)
{
    if (!plot->options.for_print)
        return (Fill){.colour = colour_of(plot, paint)};
    guint32 grey = print_fills[index % DISTINCT_FILLS].grey;
    return (Fill){{grey, grey}, .hatch = print_fills[index % DISTINCT_FILLS].hatch};
}

Fill plot_tint(const Plot *plot, Paint paint, double strength)
{
    Colour paper = plot_ink(plot, INK_PAPER), ink = colour_of(plot, paint);
    return (Fill){
        .colour = {colour_mix(paper.light, ink.light, strength), colour_mix(paper.dark, ink.dark, strength)}};
}

/* How many series from `first` on have labels that begin with the same word. */
static guint family_size(const Chart *chart, guint first)
{
    const char *label = chart->series[first].label;
    size_t length = label ? strcspn(label, " _-/") : 0;
    guint end = first + 1;
    for (; length > 0 && end < chart->series_count; end++) {
        const char *other = chart->series[end].label;
        if (!other || strncmp(other, label, length) != 0 || strcspn(other, " _-/") != length)
            break;
    }
    return end - first;
}

/* Many runs that fall into a few families ("gcc neon", "gcc sve", "llvm neon") read best with a hue for each.
 */
static bool has_families(const Plot *plot)
{
    const Chart *chart = plot->chart;
    if (chart->kind != CHART_GROUPED || chart->series_count < LEAST_SHADED_SERIES || plot->options.for_print)
        return false;
    for (guint first = 0, families = 0; first < chart->series_count; first += family_size(chart, first)) {
        if (family_size(chart, first) > SHADE_LIMIT || ++families > FAMILY_LIMIT)
            return false;
    }
    return true;
}

Fill *plot_choose_fills(const Plot *plot)
{
    const Chart *chart = plot->chart;
    Fill *fills = g_new0(Fill, chart->series_count);
    if (!has_families(plot)) {
        for (guint series = 0; series < chart->series_count; series++)
            fills[series] = plot_fill(plot, chart->series[series].paint, series);
        return fills;
    }
    for (guint first = 0, family = 0, size; first < chart->series_count; first += size, family++) {
        size = family_size(chart, first);
        for (guint i = 0; i < size; i++)
            fills[first + i] =
                plot_tint(plot, (Paint){INK_SERIES, family}, 1 - (1 - PALEST_SHADE) * i / MAX(size - 1, 2));
        fills[first].starts_family = true;
    }
    return fills;
}
