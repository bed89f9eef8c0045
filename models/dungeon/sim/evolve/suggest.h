/* Rooms to offer a designer. Each is feasible, and keeps the doors, bosses and locks it was given.
 */
#pragma once

#include "models/dungeon/sim/evolve/elites.h"

enum { PF_USUAL_SUGGESTIONS = 6, PF_MAX_SUGGESTIONS = 1000 };

typedef struct {
    PfWishes wishes;
    PfPreset preset; /* The room's own, for the targets that cannot be derived from it. */
    bool is_fresh;   /* Start from the presets, and keep only what is fixed of the room. */
    int count;
    uint64_t seed;
    const gint *cancelled; /* May be NULL. Setting it atomically makes the call fail soon. */
} PfSuggestRequest;

typedef struct {
    PfRoom room;
    const char *origin; /* A preset's name, "preserving", "loose" or "elite". */
    PfBrief brief;      /* What it was bred for. */
    double fitness;
    PfSpot bin; /* Of an elite. */
} PfSuggestion;

/** Whether the designer has yet to paint anything that could be varied. */
bool pf_room_is_blank(const PfRoom *room);

/** Returns PfSuggestion. The first of many are those that a smaller count would give. */
GArray *pf_suggest_rooms(const PfRoom *room, const PfSuggestRequest *request, GError **error);

/** Returns a PfSuggestion for each bin that MAP-Elites fills, row by row. The count is not used. */
GArray *pf_suggest_elites(const PfRoom *room, const PfSuggestRequest *request, PfElitesGrid grid,
                          GError **error);

/** The brief for variations of @room: the targets that it meets itself, under the wishes. */
PfBrief pf_derive_brief(const PfRoom *room, const PfWishes *wishes, PfPreset preset);
