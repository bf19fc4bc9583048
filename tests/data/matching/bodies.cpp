// Six OpenMP bodies: two in one function, two instances of a template, and a template with two lambdas.
// Of each pair, the second does four times the work, so that a wrong match shows in the figures.
#include <cstdio>

static const long unit = 8000000;

#define WORK(sum, i) sum = sum * 0.999 + static_cast<double>(i)

// INSERTED HERE

__attribute__((noinline)) double step(double sum)
{
#pragma omp parallel for reduction(+ : sum)
    for (long i = 0; i < 1 * unit; i++)
        WORK(sum, i);
#pragma omp parallel for reduction(+ : sum)
    for (long i = 0; i < 4 * unit; i++)
        WORK(sum, i);
    return sum;
}

template <int Units> __attribute__((noinline)) double relax(double sum)
{
#pragma omp parallel for reduction(+ : sum)
    for (long i = 0; i < Units * unit; i++)
        WORK(sum, i);
    return sum;
}

template <class Body> __attribute__((noinline)) double for_each(long count, Body body)
{
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (long i = 0; i < count; i++)
        body(sum, i);
    return sum;
}

int main()
{
    double sum = relax<4>(relax<1>(step(0)));
    // CALLED HERE
    sum += for_each(1 * unit, [](double &part, long i) { WORK(part, i); });
    sum += for_each(4 * unit, [](double &part, long i) { WORK(part, -i); });
    std::printf("%g\n", sum);
}
