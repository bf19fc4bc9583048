/* Arithmetic on sRGB colours, written 0xRRGGBB. */
#pragma once

#include <glib.h>

constexpr int COLOUR_BLACK = 0x000000;
constexpr int COLOUR_WHITE = 0xffffff;

/* `share` of the way from one to the other. */
guint32 colour_mix(guint32 from, guint32 to, double share);
/* WCAG's ratio, from 1 to 21. */
double colour_contrast(guint32 a, guint32 b);
/* For text on `fill`: `first` or `second` if it meets WCAG AA, else black or white, of which one always does.
 */
guint32 colour_legible_on(guint32 fill, guint32 first, guint32 second);

/* 0 is red, 1 green and 2 blue; the result is from 0 to 1. */
static inline double colour_channel(guint32 colour, int channel)
{
    return ((colour >> (16 - 8 * channel)) & 0xff) / 255.0;
}
