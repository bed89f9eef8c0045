/* What the kernel knows of the other end of a connection. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#define PF_UNKNOWN_USER ((uid_t)-1)

/** Who owns the other end of a Unix or a loopback TCP @socket; unknown once that has closed. */
uid_t pf_socket_peer_user(int socket);

bool pf_socket_peer_is_us(int socket);

/** Seconds since bytes last arrived, even of an unfinished message. Infinite unless it is TCP. */
double pf_socket_silence(int socket);
