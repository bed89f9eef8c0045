/*
 * A library to preload, which imitates the machines of a cluster. Build it with `cc -x c -shared`.
 *
 *   While the file "slow-disk" exists, each sync takes two seconds.
 *   With NO_LOCKS set, locks fail as on NFS without its daemon.
 *   With CGROUPS set, that folder stands in for the root in the paths of control groups.
 *   The host "v6only" has the address ::1, and no other.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

/* As in fcntl.h, whose own declarations would clash. */
enum { GET_LOCK = 5, WAIT_FOR_LOCK = 7 };

int fsync(int descriptor)
{
    return access("slow-disk", F_OK) == 0 ? (int)sleep(2) : 0;
}

int fdatasync(int descriptor)
{
    return fsync(descriptor);
}

int flock(int descriptor, int operation)
{
    return getenv("NO_LOCKS") ? (errno = ENOLCK, -1) : REAL(flock)(descriptor, operation);
}

int fcntl64(int descriptor, int command, void *argument)
{
    return getenv("NO_LOCKS") && command >= GET_LOCK && command <= WAIT_FOR_LOCK
               ? (errno = ENOLCK, -1)
               : REAL(fcntl64)(descriptor, command, argument);
}

int open64(const char *path, int flags, int mode)
{
    char moved[4096];
    const int is_moved = getenv("CGROUPS") && path[0] == '/' && strstr(path, "/cgroup");
    snprintf(moved, sizeof moved, "%s%s", is_moved ? getenv("CGROUPS") : "", path);
    return REAL(open64)(moved, flags, mode);
}

int getaddrinfo(const char *host, const char *service, const struct addrinfo *hints,
                struct addrinfo **found)
{
    return REAL(getaddrinfo)(host && strcmp(host, "v6only") == 0 ? "::1" : host, service, hints,
                             found);
}
