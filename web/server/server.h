/*
 * A small HTTP server for one person's browser. It listens on a free port of 127.0.0.1, and every
 * address starts with a random token: http://127.0.0.1:PORT/TOKEN/ROUTE. A request without the
 * token, with a foreign Host or Origin, or from a user other than this one or root (as which WSL
 * forwards), is refused before any route sees it.
 */
#pragma once

#include "common/base/error.h"

#include <jansson.h>

typedef struct PfWebServer PfWebServer;

/** One request, and the reply that its route gives. */
typedef struct PfWebCall PfWebCall;

typedef struct {
    const char *method; /* "GET", "POST" ... */
    const char *path;   /* What follows the token and its slash; "" is the page. */

    /** A refusal is sent as status 400 and a failure as 500, with the message as plain text. */
    bool (*answer)(void *context, PfWebCall *call, GError **error);

    size_t max_body;    /* In bytes; a longer body gets status 413. */
    bool is_concurrent; /* Runs beside other routes. Otherwise they take turns. */
} PfWebRoute;

/**
 * Serves on threads of its own, where the last server of this @purpose did if that port is free.
 * @routes end with one whose path is NULL, and are borrowed.
 */
PfWebServer *pf_web_server_start(const char *purpose, const PfWebRoute *routes, void *context,
                                 GError **error);

/** Prints the page's address as a line of @out. */
void pf_web_server_announce(const PfWebServer *server, FILE *out);

/** Does that, and waits until the process is asked to stop. */
void pf_web_server_attend(const PfWebServer *server, FILE *out);

/** Waits for the routes that are running. */
void pf_web_server_free(PfWebServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfWebServer, pf_web_server_free)

/** The path of the call's route. */
const char *pf_web_path(const PfWebCall *call);

/** The value of ?@name=, or NULL. */
const char *pf_web_argument(const PfWebCall *call, const char *name);

/** Reads ?@name= as a whole number below @limit. */
bool pf_web_index(const PfWebCall *call, const char *name, uint64_t limit, uint64_t *index,
                  GError **error);

/** Parses the body; the caller frees the value. */
json_t *pf_web_body_json(const PfWebCall *call, GError **error);

/* Replies take over what they are given, and yield true. A route that gives none sends 204. */
bool pf_web_reply(PfWebCall *call, const char *type, GBytes *content);
bool pf_web_reply_json(PfWebCall *call, json_t *value);

/** For a status other than 200, such as 409. */
void pf_web_set_status(PfWebCall *call, unsigned status);
