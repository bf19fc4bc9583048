/* A small molecular dynamics program: Lennard-Jones particles in a periodic box.
 * It has a flaw of each common kind, for a profile to find:
 * - compute_forces splits a triangular loop evenly by rows, so its first thread has most of the work;
 * - damp calls the math library for each pair of a particle and a wall;
 * - record_speeds is serial.
 * Usage: md [PARTICLES [STEPS]] */
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PHASE static __attribute__((noinline))

enum { AXES = 3, WALLS = 24, DIRECTIONS = 3 };
static const double time_step = 0.002, spacing = 1.2, cutoff = 2.5;

typedef struct {
    int count;
    double box;
    double *position[AXES], *velocity[AXES];
    double *forces; /* for each thread and axis */
    double *speeds;
} System;

static double *force_of(const System *system, int thread, int axis)
{
    return system->forces + (size_t)(thread * AXES + axis) * system->count;
}

static double nearest_image(double distance, double box)
{
    return distance - (distance > box / 2 ? box : 0) + (distance < -box / 2 ? box : 0);
}

PHASE void compute_forces(System *system)
{
    const double *x = system->position[0], *y = system->position[1], *z = system->position[2];
    const double box = system->box;
    const int count = system->count;
#pragma omp parallel for schedule(static)
    for (int i = 0; i < count; i++) {
        int thread = omp_get_thread_num();
        double *fx = force_of(system, thread, 0), *fy = force_of(system, thread, 1);
        double *fz = force_of(system, thread, 2);
        for (int j = i + 1; j < count; j++) {
            double dx = nearest_image(x[i] - x[j], box), dy = nearest_image(y[i] - y[j], box);
            double dz = nearest_image(z[i] - z[j], box);
            double square = dx * dx + dy * dy + dz * dz;
            if (square > cutoff * cutoff)
                continue;
            double sixth = 1 / (square * square * square);
            double push = 24 * sixth * (2 * sixth - 1) / square;
            fx[i] += push * dx, fy[i] += push * dy, fz[i] += push * dz;
            fx[j] -= push * dx, fy[j] -= push * dy, fz[j] -= push * dz;
        }
    }
}

PHASE void damp(System *system)
{
#pragma omp parallel for schedule(static)
    for (int i = 0; i < system->count; i++) {
        for (int axis = 0; axis < AXES; axis++) {
            double drag = 0;
            for (int wall = 0; wall < WALLS; wall++)
                drag += exp(-pow(fabs(system->position[axis][i] - wall * system->box / WALLS), 1.5));
            system->velocity[axis][i] *= 1 - 0.01 * time_step * drag;
        }
    }
}

PHASE void advance(System *system, int threads)
{
#pragma omp parallel for schedule(static)
    for (int i = 0; i < system->count; i++) {
        for (int axis = 0; axis < AXES; axis++) {
            for (int thread = 0; thread < threads; thread++)
                system->velocity[axis][i] += time_step * force_of(system, thread, axis)[i];
            double moved = system->position[axis][i] + time_step * system->velocity[axis][i];
            system->position[axis][i] = moved - system->box * floor(moved / system->box);
        }
    }
}

static int compare_speeds(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median speed, along a few directions in the plane. */
PHASE double record_speeds(System *system)
{
    double median = 0;
    for (int turn = 0; turn < DIRECTIONS; turn++) {
        for (int i = 0; i < system->count; i++)
            system->speeds[i] = fabs(system->velocity[0][i] * turn + system->velocity[1][i]);
        qsort(system->speeds, system->count, sizeof(double), compare_speeds);
        median += system->speeds[system->count / 2];
    }
    return median;
}

static double *allocate(size_t count)
{
    double *values = calloc(count, sizeof(double));
    if (!values)
        abort();
    return values;
}

static System make_lattice(int count, int threads)
{
    int side = (int)ceil(cbrt(count));
    System system = {.count = count, .box = side * spacing};
    for (int axis = 0, stride = 1; axis < AXES; axis++, stride *= side) {
        system.position[axis] = allocate(count);
        system.velocity[axis] = allocate(count);
        for (int i = 0; i < count; i++) {
            system.position[axis][i] = spacing * (i / stride % side);
            system.velocity[axis][i] = sin(i * (axis + 1.7));
        }
    }
    system.forces = allocate((size_t)threads * AXES * count);
    system.speeds = allocate(count);
    return system;
}

int main(int argc, char **argv)
{
    int count = argc > 1 ? atoi(argv[1]) : 2197, steps = argc > 2 ? atoi(argv[2]) : 100; // NOLINT(bugprone-*)
    int threads = omp_get_max_threads();
    System system = make_lattice(count, threads);
    double median = 0;
    for (int step = 0; step < steps; step++) {
        memset(system.forces, 0, sizeof(double) * threads * AXES * count);
        compute_forces(&system);
        damp(&system);
        advance(&system, threads);
        median = record_speeds(&system);
    }
    printf("median speed %.4f\n", median);
    return 0;
}
