// Overloads, inlining, a lambda and two OpenMP loops. The tests find lines by the comments that end them.
#include <cstdio>
#include <vector>

#define KEPT __attribute__((noinline))
#define INLINED inline __attribute__((always_inline))

namespace grid
{
static INLINED double smooth(const std::vector<double> &cells, unsigned long at) // smooth
{
    double value = cells[at];
    for (int pass = 0; pass < 30; pass++) // passes
        value = 1 / (value + 1.5); // division
    return value;
}

KEPT double relax(const std::vector<double> &cells) // relax
{
    double sum = 0;
    for (unsigned long at = 0; at < cells.size(); at++)
        sum += smooth(cells, at);
    return sum;
}

KEPT double relax(double value, int rounds)
{
    for (int round = 0; round < rounds; round++)
        value = 1 / (value + 2.5);
    return value;
}

KEPT void sweep(double *cells, long count)
{
#pragma omp parallel for // first loop
    for (long at = 0; at < count; at++)
        for (int pass = 0; pass < 40; pass++)
            cells[at] = 1 / (cells[at] + 3.5);
#pragma omp parallel for // second loop
    for (long at = 0; at < count; at++)
        for (int pass = 0; pass < 80; pass++)
            cells[at] = 1 / (cells[at] + 4.5);
}
} // namespace grid

int main(int argc, char **)
{
    std::vector<double> cells(500000, argc);
    auto settle = [&](int rounds) KEPT { // lambda
        for (int round = 0; round < rounds; round++)
            cells[0] = 1 / (cells[0] + 5.5);
    };
    settle(argc * 8000000);
    grid::sweep(cells.data(), static_cast<long>(cells.size()));
    std::printf("%g\n", grid::relax(cells) + grid::relax(cells[0], argc * 8000000));
}
