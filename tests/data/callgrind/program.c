/* Threads, and direct and mutual recursion, for fresh callgrind and gprof profiles. An argument multiplies
 * the work. */
#include <pthread.h>
#include <stdlib.h>

static volatile long sink;
static long scale = 1;
static pthread_barrier_t all_started; /* valgrind reuses the number of a thread that has ended */

static void spin(long count)
{
    for (long i = 0; i < count * scale; i++)
        sink = sink + i;
}

static long fibonacci(long n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static void odd(long n);

static void even(long n)
{
    spin(1000);
    if (n)
        odd(n - 1);
    sink = n;
}

static void odd(long n)
{
    even(n - 1);
    sink = n;
}

static void *work(void *count)
{
    pthread_barrier_wait(&all_started);
    spin((long)count);
    return NULL;
}

int main(int argc, char **argv)
{
    scale = argc > 1 ? strtol(argv[1], NULL, 10) : 1;
    pthread_t threads[2];
    pthread_barrier_init(&all_started, NULL, 3);
    for (long i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, work, (void *)(20000 * (i + 1)));
    work((void *)50000);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    even(10);
    sink = fibonacci(argc > 1 ? 32 : 20);
    return 0;
}
