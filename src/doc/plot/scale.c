/* Value axes, and the numbers on them. */
#include "doc/plot/parts.h"
#include "doc/value.h"

constexpr double SLACK = 1e-9;

Scale scale_new(double low, double high, double intervals)
{
    if (!(high - low > 1e-300) || !isfinite(high - low))
        high = (low = 0) + 1;
    double least = (high - low) / MAX(intervals, 1.5), power = pow(10, floor(log10(least)));
    double step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    /* A further tick that the data hardly passes would waste most of a step. */
    double lowest = floor(low / step + SLACK) * step, highest = ceil(high / step - SLACK) * step;
    return (Scale){low - lowest > step / 2 ? low : lowest, highest - high > step / 2 ? high : highest,
                   .step = step};
}

Scale scale_new_logarithmic(double low, double high, double intervals)
{
    double doublings = ceil(log2(high / low) / MAX(intervals, 1.5));
    double lowest = exp2(doublings * floor(log2(low) / doublings + SLACK));
    return (Scale){lowest, high, exp2(doublings), .is_logarithmic = true};
}

double scale_place(const Scale *scale, double value)
{
    value = CLAMP(value, scale->low, scale->high);
    double share = scale->is_logarithmic ? log(value / scale->low) / log(scale->high / scale->low)
                                         : (value - scale->low) / (scale->high - scale->low);
    return scale->from + share * (scale->to - scale->from);
}

/* Absent past the last. */
static double scale_tick(const Scale *scale, int index)
{
    double value = scale->is_logarithmic ? scale->low * pow(scale->step, index)
                                         : (ceil(scale->low / scale->step - SLACK) + index) * scale->step;
    return value <= scale->high + SLACK * scale->step ? value : ABSENT;
}

/* Counts of cycles or bytes are too long to write out. */
static int thousands_of(double largest)
{
    return fabs(largest) < 1e5 ? 0 : MIN((int)(log10(fabs(largest)) / 3), 6);
}

static const char *number_text(Plot *plot, double value, int thousands, int decimals, bool is_signed)
{
    static const char *const prefixes[] = {nullptr, "k", "M", "G", "T", "P", "E"};
    g_autoptr(GString) text = g_string_new(nullptr);
    NumberStyle style = {CLAMP(decimals, 0, 12), is_signed,
                         .suffix = value != 0 ? prefixes[thousands] : nullptr};
    value_append(text, value_of_number(value / pow(1000, thousands)), style);
    return g_string_chunk_insert(plot->drawing->strings, text->str);
}

static int decade_of(double value)
{
    return value != 0 && isfinite(value) ? (int)floor(log10(fabs(value)) + SLACK) : 0;
}

const char *plot_number(Plot *plot, double value, double largest, int digits, bool is_signed)
{
    /* A small value gets up to two more decimals, so as not to read as zero. */
    int last_decade = decade_of(largest) - digits + 1;
    int first_decade = decade_of(value / 0.95); /* 0.096 rounds to 0.1 */
    if (value != 0 && first_decade >= last_decade - 2)
        last_decade = MIN(last_decade, first_decade);
    if (!plot->has_fractions && value == round(value))
        last_decade = MAX(last_decade, 0);
    int thousands = thousands_of(largest);
    return number_text(plot, value, thousands, 3 * thousands - last_decade, is_signed);
}

const char *plot_unit(Plot *plot)
{
    const char *unit = plot->chart->unit;
    if (!unit || !*unit || g_str_equal(unit, "×"))
        return unit ? unit : "";
    g_autofree char *spaced = g_strconcat(" ", unit, nullptr);
    return g_string_chunk_insert_const(plot->drawing->strings, spaced);
}

static const char *tick_text(Plot *plot, const Scale *scale, double value)
{
    if (scale->is_logarithmic)
        return plot_number(plot, value, value, value < 1 || value >= 1e5 ? 2 : 1, false);
    int thousands = thousands_of(MAX(scale->high, -scale->low));
    return number_text(plot, value, thousands, value == 0 ? 0 : 3 * thousands - decade_of(scale->step),
                       false);
}

void plot_level_axis(Plot *plot, const Scale *scale, Box area, bool has_grid)
{
    Mark *grid = plot_stroke(plot, MARK_GRID, has_grid ? INK_RULE : INK_MUTED);
    double bottom = area.y + area.height, free_from = 0, value;
    if (!has_grid)
        mark_add_segment(grid, (Point){scale->from, bottom}, (Point){scale->to, bottom});
    for (int i = 0; !is_absent(value = scale_tick(scale, i)); i++) {
        const char *text = tick_text(plot, scale, value);
        double x = scale_place(scale, value), half = plot_note_width(plot, text) / 2;
        double middle = CLAMP(x, half, plot->options.width - half);
        mark_add_segment(grid, (Point){x, has_grid ? area.y : bottom}, (Point){x, bottom + 0.25 * plot->em});
        if (middle - half >= free_from) {
            plot_note(plot, text, (Point){middle, bottom + 0.35 * plot->em + plot->line / 2}, ALIGN_MIDDLE);
            free_from = middle + half + 0.5 * plot->em;
        }
    }
    plot->y = bottom + 0.45 * plot->em + plot->line;
    plot_caption(plot, plot->chart->value_axis, (scale->from + scale->to) / 2);
}

double plot_upright_axis_width(Plot *plot, const Scale *scale)
{
    double widest = 0, value;
    for (int i = 0; !is_absent(value = scale_tick(scale, i)); i++)
        widest = fmax(widest, plot_note_width(plot, tick_text(plot, scale, value)));
    return widest + 0.5 * plot->em;
}

double plot_area_height(const Plot *plot)
{
    double usual = CLAMP(0.3 * plot->options.width, 12 * plot->em, 18 * plot->em);
    return MAX(usual * plot->stretch, 5 * plot->em);
}

Box plot_upright_axis(Plot *plot, Scale *scale, double height, double inset)
{
    double left = plot_upright_axis_width(plot, scale), value;
    Box area = {left, plot->y + 0.8 * plot->em, plot->options.width - inset - left, height};
    scale->from = area.y + height;
    scale->to = area.y;
    Mark *grid = plot_stroke(plot, MARK_GRID, INK_RULE);
    double last_y = INFINITY;
    for (int i = 0; !is_absent(value = scale_tick(scale, i)); i++) {
        double y = scale_place(scale, value);
        mark_add_segment(grid, (Point){left, y}, (Point){left + area.width, y});
        if (last_y - y >= plot->line) {
            plot_note(plot, tick_text(plot, scale, value), (Point){left - 0.5 * plot->em, y}, ALIGN_END);
            last_y = y;
        }
    }
    plot->y = scale->from;
    return area;
}
