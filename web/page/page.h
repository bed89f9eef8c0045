/*
 * An application as one HTML page that needs no other file. It holds the modules that its entry
 * points import, and the stylesheets in their folders. A module under web/assets/ goes by its path
 * from there, as in import {h} from "shared/dom.js"; a model's goes by its whole path.
 */
#pragma once

#include <glib.h>
#include <jansson.h>

#define PF_PAGE_TYPE "text/html; charset=utf-8"

/**
 * Starts the NULL-terminated @modules, in order. @data is what pageData() in shared/server.js
 * returns. It is borrowed, and may be NULL.
 */
GBytes *pf_page_new(const char *const *modules, const char *title, const json_t *data);
