/*
 * The server behind `playfarm design`. The page, in web/assets/design, holds the drawing and its
 * history; all scoring, searching and playing happens here.
 *
 *   designer.c   the routes
 *   subject.c    opening and saving; entities.c for maps, folder.c for what may be reached
 *   edits.c      adding, joining and resizing rooms
 *   inspect.c    statistics, patterns and feasibility
 *   suggestions.c  searches; saved_rooms.c keeps templates and pins
 *   playtest/    simulated players
 *   latest_request.c  cancels work for an outdated drawing
 */
#pragma once

#include "common/net/link.h"
#include "models/dungeon/tools/designer/document.h"
#include "models/tools.h"

/** Serves until asked to stop. Playtests run on the coordinator of @link, if it names one. */
bool pf_design(const PfDesignDocumentChoice *choice, const PfLinkOptions *link,
               const PfToolCall *call, GError **error);
