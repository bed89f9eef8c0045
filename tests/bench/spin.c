/* A task for GNU parallel: keeps a CPU busy for the given number of seconds. */
#include <stdlib.h>
#include <time.h>

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    const double end = cpu_seconds() + strtod(argv[1], NULL);
    while (cpu_seconds() < end)
        continue;
    return 0;
}
