#include "report/scale.h"

/* A table shows a run's total with this many digits. */
constexpr int TOTAL_DIGITS = 4;
constexpr int PROSE_DIGITS = 3;
constexpr int MOST_DECIMALS = 6;

/* Smaller counts are easy to read in full. */
static const double largest_plain_count = 1e6;

static int digits_before_point(double amount)
{
    return amount > 0 ? (int)floor(log10(amount)) + 1 : 1;
}

static void choose_prefix(Scale *scale, const char *unit, double most)
{
    static const char *const small[] = {"s", "ms", "µs", "ns"};
    static const char *const large[] = {"", "k", "M", "G", "T", "P", "E"};
    guint step = 0;
    if (scale->is_time) {
        for (; most > 0 && most < 0.5 && step + 1 < G_N_ELEMENTS(small); step++)
            most *= 1000;
        scale->style.shift = 3 * (int)step;
        g_strlcpy(scale->unit, small[step], sizeof scale->unit);
        return;
    }
    for (bool is_large = most >= largest_plain_count;
         is_large && most >= 1000 && step + 1 < G_N_ELEMENTS(large); step++)
        most /= 1000;
    scale->style.shift = -3 * (int)step;
    bool is_bytes = step && g_str_equal(unit, "bytes");
    g_snprintf(scale->unit, sizeof scale->unit, "%s%s%s", large[step], step && !is_bytes ? " " : "",
               is_bytes ? "B" : unit);
    const char *end = nullptr;
    g_utf8_validate(scale->unit, -1, &end); /* a long unit may have been cut within a character */
    scale->unit[end - scale->unit] = '\0';
}

Scale scale_choose(const char *unit, double least, double most)
{
    Scale scale = {.style.decimals = 2, .factor = 1, .is_time = g_strcmp0(unit, "s") == 0};
    if (!unit || is_absent(most))
        return scale;
    choose_prefix(&scale, unit, most);
    scale.factor = pow(10, scale.style.shift);
    scale.is_whole = !scale.is_time && !scale.style.shift && least == rint(least) && most == rint(most);
    int digits = digits_before_point(least * scale.factor);
    int decimals = (digits > 0 ? TOTAL_DIGITS : PROSE_DIGITS) - digits;
    scale.style.decimals = scale.is_whole ? 0 : CLAMP(decimals, 0, MOST_DECIMALS);
    return scale;
}

void scale_append(GString *text, const Scale *scale, double amount)
{
    NumberStyle style = scale->style;
    int decimals = PROSE_DIGITS - digits_before_point(fabs(amount) * scale->factor);
    style.decimals = CLAMP(decimals, 0, scale->is_whole ? 0 : style.decimals + 1);

    value_append(text, value_of_number(amount), style);
}
