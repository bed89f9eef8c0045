/* Rooms to offer a designer. Each is feasible, and keeps the doors, bosses and locks it was given.
 */
#pragma once

#include "models/dungeon/sim/evolve/elites.h"

enum { PF_USUAL_SUGGESTIONS = 6, PF_MAX_SUGGESTIONS = 1000 };

typedef struct {
    PfRoomOverrides overrides;
    PfDungeonPreset preset; /* The room's own, for the targets that cannot be derived from it. */
    bool is_fresh;          /* Start from the presets, and keep only what is fixed of the room. */
    int count;
    uint64_t seed;
    const gint *cancelled; /* May be NULL. Setting it atomically makes the call fail soon. */
} PfDungeonSuggestRequest;

typedef struct {
    PfRoom room;
    const char *origin;        /* A preset's name, "preserving", "loose" or "elite". */
    PfRoomObjective objective; /* What it was bred for. */
    double fitness;
    PfRoomSpot bin; /* Of an elite. */
} PfDungeonSuggestion;

/** Whether the designer has yet to paint anything that could be varied. */
bool pf_room_is_blank(const PfRoom *room);

/** Returns PfDungeonSuggestion. The first of many are those that a smaller count would give. */
GArray *pf_suggest_rooms(const PfRoom *room, const PfDungeonSuggestRequest *request,
                         GError **error);

/** Returns a PfDungeonSuggestion for each bin that MAP-Elites fills, row by row. The count is not
 * used. */
GArray *pf_suggest_elites(const PfRoom *room, const PfDungeonSuggestRequest *request,
                          PfDungeonElitesGrid grid, GError **error);

/** The objective for variations of @room: the targets that it meets itself, under the overrides. */
PfRoomObjective pf_derive_objective(const PfRoom *room, const PfRoomOverrides *overrides,
                                    PfDungeonPreset preset);
