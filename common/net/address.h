/* Addresses as users type them: tcp://HOST:PORT, HOST:PORT or ipc://PATH. */
#pragma once

#include "common/base/error.h"

typedef struct {
    char endpoint[320]; /* For ZeroMQ. */
    bool is_local;      /* No other machine can be at the far end. */
    bool is_ipv6;
} PfAddress;

/** A host or port of "*" is accepted when @listening. */
bool pf_address_parse(const char *text, bool listening, PfAddress *address, GError **error);

/** Looks up the host of a TCP address, and notes whether IPv6 is the only way to it. */
void pf_address_resolve(PfAddress *address);
