/* Rooms, dungeons, scores and suggestions as JSON. Positions are [x, y], and undefined is null. */
#pragma once

#include "models/dungeon/sim/evolve/suggest.h"
#include "models/dungeon/sim/traversal.h"

#include <jansson.h>

json_t *pf_spot_json(PfRoomSpot spot);
json_t *pf_tile_set_json(const PfRoom *room, const PfRoomTileSet *tiles);

/** {tiles, locks, entrance}, as in a dungeon's file: rows of letters, and the last two if set. */
json_t *pf_room_json(const PfRoom *room);

/** The same tree as our file format, so pf_dungeon_parse reads it back. */
json_t *pf_dungeon_json(const PfDungeon *dungeon);

/** The inverses. Errors name @source. */
PfDungeon *pf_dungeon_from_json(const json_t *root, const char *source, GError **error);
bool pf_room_from_json(const json_t *root, const char *source, PfRoom *room, GError **error);

/** Eddy's figures under their usual names, then `dimensions`, `problems` and `patterns`. */
json_t *pf_score_json(const PfDungeonScore *score);

/** {kind, reason, tiles} */
json_t *pf_flaw_json(const PfRoom *room, const PfDungeonFlaw *flaw);

/** {feasible, problems, start, longest_walk, rooms}; each enabled room has a name, steps and a
 * score. */
json_t *pf_traversal_json(const PfDungeonTraversal *traversal, const PfDungeon *dungeon,
                          const PfRoomOverrides *overrides);

/** {origin, fitness, room, score}, and an elite's bin. @original is what similarity is measured
 * against. */
json_t *pf_suggestion_json(const PfDungeonSuggestion *suggestion, const PfRoom *original);
