#include "analysis/json.h"
#include "models/dungeon/tools/room/json.h"

#include <math.h>

static void put(json_t *object, const char *key, double value)
{
    json_object_set_new(object, key, pf_json_number(value));
}

/** [x, y, count, value], without the count if that is 0. */
static json_t *entry_json(const PfDungeonScore *score, int tile, int count, double value)
{
    json_t *entry = pf_spot_json(pf_room_spot(&score->room, tile));
    if (count > 0)
        json_array_append_new(entry, json_integer(count));
    json_array_append_new(entry, pf_json_number(value));
    return entry;
}

static void put_layout(json_t *root, const PfDungeonScore *score)
{
    const PfRoom *room = &score->room;
    const int entrance = score->scorer.frame.entrance;
    json_t *grid = json_array(), *exits = json_array();
    for (int y = 0; y < room->height; y++)
        json_array_append_new(grid, json_string(pf_room_row(room, y).text));
    for (int i = 0; i < pf_room_area(room); i++)
        if (room->tiles[i] == PF_ROOM_TILE_DOOR && i != entrance)
            json_array_append_new(exits, pf_spot_json(pf_room_spot(room, i)));
    json_object_update_new(
        root, json_pack("{s:i,s:i,s:o,s:o?,s:o}", "width", room->width, "height", room->height,
                        "tiles", grid, "entrance",
                        entrance != PF_NO_TILE ? pf_spot_json(pf_room_spot(room, entrance)) : NULL,
                        "exits", exits));
}

static void put_statistics(json_t *root, const PfDungeonScore *score)
{
    const PfDungeonStructure *structure = &score->scorer.structure;
    const int walls = pf_room_area(&score->room) - structure->passable;
    put(root, "passable", structure->passable);
    put(root, "walls", walls);
    put(root, "enemies", structure->enemies);
    put(root, "treasures", structure->treasures);
    put(root, "bosses", score->scorer.frame.n_bosses);
    put(root, "wall_share", (double)walls / pf_room_area(&score->room));
    put(root, "enemy_density", score->derived.enemies_low);
    put(root, "treasure_density", score->derived.treasures_low);
    put(root, "entrance_safety", score->entrance.safety);
    put(root, "entrance_greed", score->entrance.greed);
    json_t *safeties = json_array();
    for (int i = 0; i < structure->treasures && structure->enemies > 0; i++) {
        const int tile = structure->treasure_tiles[i];
        json_array_append_new(
            safeties, entry_json(score, tile, 0, pf_scorer_treasure_safety(&score->scorer, tile)));
    }
    json_object_set_new(root, "treasure_safety", safeties);
    put(root, "treasure_safety_mean", score->entrance.treasure_mean);
    put(root, "treasure_safety_variance", score->entrance.treasure_variance);
    put(root, "entrance_error", score->entrance.error);
}

static json_t *pattern_map_json(const PfDungeonScore *score)
{
    static const char chambers[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    const PfDungeonStructure *structure = &score->scorer.structure;
    json_t *rows = json_array();
    for (int y = 0; y < score->room.height; y++) {
        PfRoomRow row = pf_room_row(&score->room, y);
        for (int x = 0; x < score->room.width; x++) {
            const int region =
                structure->region_of[pf_room_index(&score->room, (PfRoomSpot){x, y})];
            if (row.text[x] == '#')
                continue;
            const PfDungeonRegionKind kind = structure->regions[region].kind;
            row.text[x] = *(kind == PF_REGION_CHAMBER ? &chambers[region % 52] : &" -/+."[kind]);
        }
        json_array_append_new(rows, json_string(row.text));
    }
    return rows;
}

static json_t *regions_json(const PfDungeonScore *score, PfDungeonRegionKind kind)
{
    json_t *list = json_array();
    for (int i = 0; i < score->scorer.structure.n_regions; i++) {
        const PfDungeonRegion *region = &score->scorer.structure.regions[i];
        if (region->kind == kind)
            json_array_append_new(list,
                                  entry_json(score, region->first, region->area,
                                             pf_scorer_region_quality(&score->scorer, region)));
    }
    return list;
}

/** In the order of their regions' first tiles. */
static json_t *meso_json(const PfDungeonScore *score, PfDungeonMesoKind kind)
{
    const PfDungeonMeso *meso = &score->scorer.meso;
    const PfDungeonMesoPattern *by_tile[PF_ROOM_MAX_TILES] = {0};
    for (int i = 0; i < meso->n_patterns; i++)
        if (meso->patterns[i].kind == kind)
            by_tile[score->scorer.structure.regions[meso->patterns[i].region].first] =
                &meso->patterns[i];
    json_t *list = json_array();
    for (int tile = 0; tile < PF_ROOM_MAX_TILES; tile++)
        if (by_tile[tile] != NULL)
            json_array_append_new(
                list, entry_json(score, tile, by_tile[tile]->n_regions, by_tile[tile]->quality));
    return list;
}

static void put_patterns(json_t *root, const PfDungeonScore *score)
{
    json_object_set_new(root, "pattern_map", pattern_map_json(score));
    json_object_set_new(root, "chambers", regions_json(score, PF_REGION_CHAMBER));
    json_object_set_new(root, "corridors", regions_json(score, PF_REGION_CORRIDOR));
    put(root, "graph_nodes", score->scorer.structure.n_nodes);
    put(root, "graph_edges", score->scorer.structure.n_links / 2.0);
    put(root, "choke_points", pf_score_count(score, PF_MESO_CHOKE_POINT));
    json_object_set_new(root, "dead_ends", meso_json(score, PF_MESO_DEAD_END));
    json_object_set_new(root, "treasure_rooms", meso_json(score, PF_MESO_TREASURE_ROOM));
    json_object_set_new(root, "guard_rooms", meso_json(score, PF_MESO_GUARD_ROOM));
    json_object_set_new(root, "ambushes", meso_json(score, PF_MESO_AMBUSH));
    json_object_set_new(root, "guarded_treasures", meso_json(score, PF_MESO_GUARDED_TREASURE));
}

static void put_fitness(json_t *root, const PfDungeonScore *score)
{
    const PfDungeonFitness *rating = &score->rating;
    put(root, "symmetry", score->symmetry);
    put(root, "similarity_score", score->similarity_score);
    put(root, "inventory_fitness", rating->is_feasible ? rating->inventory : NAN);
    put(root, "chamber_fitness", rating->is_feasible ? rating->chamber : NAN);
    put(root, "corridor_fitness", rating->is_feasible ? rating->corridor : NAN);
    put(root, "dead_end_penalty", rating->is_feasible ? rating->dead_end_penalty : NAN);
    put(root, "fitness", rating->is_feasible ? rating->fitness : NAN);
    put(root, "fitness_sym_sim", score->full_fitness);
    put(root, "infeasible_fitness", rating->is_feasible ? NAN : rating->fitness);

    json_t *derived = json_object(), *dimensions = json_object();
    put(derived, "chamber_share", score->derived.chamber_share);
    put(derived, "chamber_area", score->derived.chamber_area);
    put(derived, "corridor_length", score->derived.corridor_length);
    json_object_set_new(root, "derived", derived);
    for (PfRoomDimension i = 0; i < PF_ROOM_DIMENSIONS; i++)
        put(dimensions, pf_room_dimension_names[i], score->dimensions[i]);
    json_object_set_new(root, "dimensions", dimensions);
    put(root, "door_safety", score->door_safety);
    json_object_set_new(root, "every_part_has_door", json_boolean(score->every_part_has_door));
}

static json_t *pattern_json(const PfDungeonScore *score, const char *kind, double quality,
                            PfRoomTileSet tiles)
{
    return json_pack("{s:s,s:o,s:o}", "kind", kind, "quality", pf_json_number(quality), "tiles",
                     pf_tile_set_json(&score->room, &tiles));
}

static json_t *patterns_json(const PfDungeonScore *score)
{
    const PfDungeonScorer *scorer = &score->scorer;
    json_t *list = json_array();
    for (int i = 0; i < scorer->structure.n_regions; i++) {
        const PfDungeonRegion *region = &scorer->structure.regions[i];
        json_array_append_new(list, pattern_json(score, pf_region_names[region->kind],
                                                 pf_scorer_region_quality(scorer, region),
                                                 pf_score_region_tiles(score, i)));
    }
    for (int i = 0; i < scorer->meso.n_patterns; i++) {
        const PfDungeonMesoPattern *pattern = &scorer->meso.patterns[i];
        json_array_append_new(list,
                              pattern_json(score, pf_meso_names[pattern->kind], pattern->quality,
                                           pf_score_pattern_tiles(score, pattern)));
    }
    return list;
}

json_t *pf_score_json(const PfDungeonScore *score)
{
    json_t *problems = json_array();
    for (int i = 0; i < score->n_flaws; i++)
        json_array_append_new(problems, pf_flaw_json(&score->room, &score->flaws[i]));
    json_t *root =
        json_pack("{s:s,s:b,s:o}", "scoring", pf_scoring_names[score->scorer.objective.scoring],
                  "feasible", score->rating.is_feasible, "problems", problems);
    put_layout(root, score);
    put_statistics(root, score);
    put_patterns(root, score);
    put_fitness(root, score);
    json_object_set_new(root, "patterns", patterns_json(score));
    return root;
}
