/* A worker's or a client's connection to a coordinator. It says why when it does not work. */
#pragma once

#include "common/base/error.h"
#include "common/net/envelope.h"

typedef struct {
    const char *address;         /* Or "@FILE", which is read at each attempt. */
    const char *key;             /* The path of its own secret key; NULL for no CURVE. */
    const char *coordinator_key; /* The path of the coordinator's public key. */
    gboolean insecure;           /* Allows another machine or user without keys. */
} PfLinkOptions;

typedef struct PfLink PfLink;

/** Reads the keys, but does not connect. @options must outlive the link. */
PfLink *pf_link_new(void *zmq_context, const PfLinkOptions *options, GError **error);
void pf_link_free(PfLink *link);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLink, pf_link_free)

/** Starts one connection, which is never remade behind the caller's back. */
bool pf_link_open(PfLink *link, GError **error);

/** Gives unsent messages up to @linger seconds. Does nothing to a closed link. */
void pf_link_close(PfLink *link, double linger);

void pf_link_send(PfLink *link, const PfEnvelope *envelope);

/** Waits for a message, for trouble, or for one of up to two @descriptors to be readable. */
void pf_link_wait(PfLink *link, const int *descriptors, size_t n_descriptors, double seconds);

/** Returns the next message, or NULL; with @error set if the connection is over. */
PfEnvelope *pf_link_receive(PfLink *link, GError **error);

/** Seconds since any byte arrived; infinite unless the connection is over TCP. */
double pf_link_silence(const PfLink *link);

/** Whether the last error will come back until the user changes something. */
bool pf_link_is_hopeless(const PfLink *link);

const char *pf_link_address(const PfLink *link);
char *pf_link_describe_silence(const PfLink *link);
