/*
 * An application as one HTML page that needs no other file. It holds every stylesheet and module
 * under web/assets/shared/ and web/assets/APPLICATION/, and starts APPLICATION/main.js. Modules
 * import each other by those paths: import {h} from "shared/dom.js".
 */
#pragma once

#include <glib.h>
#include <jansson.h>

#define PF_PAGE_TYPE "text/html; charset=utf-8"

/** @data is what pageData() in shared/server.js returns. It is borrowed, and may be NULL. */
GBytes *pf_page_new(const char *application, const char *title, const json_t *data);
