/*
 * A server's port and token. They are remembered, for this user alone, so that a page which is
 * still open finds a server that was started again.
 */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

enum { PF_WEB_TOKEN_LETTERS = 32 };

typedef struct {
    uint16_t port; /* 0 for any. */
    char token[PF_WEB_TOKEN_LETTERS + 1];
} PfWebAddress;

/** What @purpose had last in this folder, as the @rank-th of several at once; or else a new one. */
bool pf_web_address_recall(const char *purpose, int rank, PfWebAddress *address, GError **error);

/** A server works without it, so a failure is passed over. */
void pf_web_address_keep(const char *purpose, int rank, const PfWebAddress *address);
