/* Computes for a tenth of a second, or with -DWITH_MPI for one more tenth on each further rank. */
#include <stdio.h>
#include <time.h>
#ifdef WITH_MPI
#include <mpi.h>
#endif

__attribute__((noinline)) static void spin(int tenths)
{
    for (clock_t end = clock() + tenths * CLOCKS_PER_SEC / 10; clock() < end;) {
        for (volatile int i = 0; i < 1000000; i++)
            continue;
    }
}

int main(void)
{
    int rank = 0;
#ifdef WITH_MPI
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#endif
    spin(rank + 1);
    printf("spun %d\n", rank);
#ifdef WITH_MPI
    MPI_Finalize();
#endif
    return 0;
}
