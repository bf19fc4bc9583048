#include "analysis/statistics.h"

#include "base/number.h"

#include <stdlib.h>

double sample_mean(const double *values, size_t count)
{
    /* Summing differences keeps the mean of equal values exact. */
    double sum = 0;
    for (size_t i = 1; i < count; i++)
        sum += values[i] - values[0];
    return count ? values[0] + sum / (double)count : ABSENT;
}

double sample_variance(const double *values, size_t count)
{
    double mean = sample_mean(values, count), squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return count > 1 ? squares / (double)(count - 1) : 0;
}

double sample_margin(const double *values, size_t count)
{
    if (count < 2)
        return ABSENT;
    return student_critical(0.05, (double)(count - 1)) * sqrt(sample_variance(values, count) / (double)count);
}

static int compare_values(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double sample_median(double *values, size_t count)
{
    if (!count)
        return ABSENT;
    qsort(values, count, sizeof *values, compare_values);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* The regularised incomplete beta function, by its continued fraction (DLMF 8.17.22) and Lentz's method. */
static double incomplete_beta(double a, double b, double x)
{
    if (x <= 0 || x >= 1)
        return x > 0;
    if (x > (a + 1) / (a + b + 2))
        return 1 - incomplete_beta(b, a, 1 - x);
    double fraction = 1, upper = 1, lower = 0;
    for (int term = 1; term < 1000; term++) {
        double m = floor(term / 2.0);
        double numerator =
            (term % 2 ? -(a + m) * (a + b + m) : m * (b - m)) * x / ((a + term - 1) * (a + term));
        lower = 1 / (1 + numerator * lower);
        upper = 1 + numerator / upper;
        fraction *= upper * lower;
        if (fabs(upper * lower - 1) < 1e-14)
            break;
    }
    int sign = 0;
    double log_beta = lgamma_r(a, &sign) + lgamma_r(b, &sign) - lgamma_r(a + b, &sign);
    return exp(a * log(x) + b * log1p(-x) - log_beta) / (a * fraction);
}

double student_tail(double t, double freedom)
{
    if (isinf(freedom))
        return erfc(fabs(t) / G_SQRT2);
    return incomplete_beta(freedom / 2, 0.5, freedom / (freedom + t * t));
}

static double find_critical(double chance, double freedom)
{
    double low = 0, high = 1;
    while (student_tail(high, freedom) > chance && high < 1e100)
        high *= 2;
    while (high - low > 1e-12 * high) {
        double middle = (low + high) / 2;
        *(student_tail(middle, freedom) > chance ? &low : &high) = middle;
    }
    return high;
}

double student_critical(double chance, double freedom)
{
    /* A table asks for the same few values in every cell, and each takes forty steps to find. */
    static thread_local struct {
        double chance, freedom, t;
    } known[32];
    size_t slot = isfinite(freedom) ? (size_t)fmod(fabs(freedom), 32) : 0;
    if (known[slot].chance != chance || known[slot].freedom != freedom) {
        known[slot].chance = chance;
        known[slot].freedom = freedom;
        known[slot].t = find_critical(chance, freedom);
    }
    return known[slot].t;
}

static int compare_pointed_values(const void *a, const void *b)
{
    return compare_values(*(double *const *)a, *(double *const *)b);
}

void holm_adjust(double *p_values, size_t count)
{
    g_autofree double **order = g_new(double *, count + 1);
    size_t below_one = 0;
    for (size_t i = 0; i < count; i++) {
        if (p_values[i] < 1)
            order[below_one++] = &p_values[i];
    }
    qsort(order, below_one, sizeof *order, compare_pointed_values);
    double largest = 0;
    for (size_t rank = 0; rank < below_one; rank++) {
        largest = fmax(largest, *order[rank] * (double)(count - rank));
        *order[rank] = fmin(largest, 1);
    }
}
