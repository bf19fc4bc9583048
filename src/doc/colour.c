#include "doc/colour.h"

#include <math.h>

constexpr double WCAG_AA_CONTRAST = 4.5;

guint32 colour_mix(guint32 from, guint32 to, double share)
{
    guint32 mixed = 0;
    for (int i = 0; i < 3; i++) {
        double level = colour_channel(from, i) * (1 - share) + colour_channel(to, i) * share;
        mixed = mixed << 8 | (guint32)lround(level * 255);
    }
    return mixed;
}

static double luminance(guint32 colour)
{
    static const double weights[] = {0.2126, 0.7152, 0.0722};
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        double level = colour_channel(colour, i);
        sum += weights[i] * (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
    }
    return sum;
}

double colour_contrast(guint32 a, guint32 b)
{
    double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return MAX(ratio, 1 / ratio);
}

guint32 colour_legible_on(guint32 fill, guint32 first, guint32 second)
{
    guint32 best = colour_contrast(fill, first) >= colour_contrast(fill, second) ? first : second;
    if (colour_contrast(fill, best) >= WCAG_AA_CONTRAST)
        return best;
    return colour_contrast(fill, COLOUR_BLACK) >= WCAG_AA_CONTRAST ? COLOUR_BLACK : COLOUR_WHITE;
}
