/* Threads, a forked child, an exec and a plugin, each with a function of its own.
 * usage: family PLUGIN [PROGRAM_TO_EXEC] */
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define KEPT __attribute__((noinline))
#define SPIN(rounds) for (volatile long i = 0; i < (rounds); i++)

static KEPT void *in_thread(void *unused)
{
    SPIN(30000000);
    return unused;
}

static KEPT void in_child(void)
{
    SPIN(20000000);
}

static KEPT void in_libraries(void)
{
    static volatile char text[] = "text";
    static volatile size_t length;
    struct timespec now;
    SPIN(5000000) length = strlen((char *)text);
    SPIN(1000000) clock_gettime(CLOCK_MONOTONIC, &now);
}

/* The plugin has a namesake in each of its two files. */
int main(int argc, char **argv)
{
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, in_thread, NULL);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    if (fork() == 0) {
        in_child();
        if (argc > 2)
            execv(argv[2], argv + 2);
        _exit(0);
    }
    wait(NULL);
    in_libraries();
    ((void (*)(void))dlsym(dlopen(argv[1], RTLD_NOW), "first"))();
    return 0;
}
