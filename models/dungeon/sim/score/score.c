#include "models/dungeon/sim/score/score.h"

#include "models/dungeon/sim/score/likeness.h"

#include <math.h>

const char *const pf_flaw_names[] = {"no_door", "unreachable", "no_enemy", "no_treasure", NULL};
const char *const pf_region_names[] = {"chamber",      "corridor", "turn",
                                       "intersection", "filler",   NULL};
const char *const pf_meso_names[] = {"treasure_room", "guard_room",  "ambush", "guarded_treasure",
                                     "dead_end",      "choke_point", NULL};

static void name_count(GString *text, int count, const char *one, const char *many)
{
    if (count > 0)
        g_string_append_printf(text, "%s%d %s", text->len > 0 ? ", " : " (with ", count,
                               count == 1 ? one : many);
}

PfDungeonFlaw pf_flaw_unreachable(const PfRoom *room, const PfRoomTileSet *tiles,
                                  const char *origin)
{
    PfDungeonFlaw flaw = {.kind = PF_FLAW_UNREACHABLE};
    int counts[PF_ROOM_TILE_KINDS] = {0}, total = 0;
    PfRoomSpot first = {0};
    for (int i = pf_room_area(room) - 1; i >= 0; i--) {
        if (pf_tile_set_has(tiles, i)) {
            pf_tile_set_add(&flaw.tiles, i);
            counts[room->tiles[i]]++;
            total++;
            first = pf_room_spot(room, i);
        }
    }
    g_autoptr(GString) held = g_string_new(NULL);
    name_count(held, counts[PF_ROOM_TILE_DOOR], "door", "doors");
    name_count(held, counts[PF_ROOM_TILE_ENEMY], "enemy", "enemies");
    name_count(held, counts[PF_ROOM_TILE_BOSS] / 9, "boss", "bosses");
    name_count(held, counts[PF_ROOM_TILE_TREASURE], "treasure", "treasures");
    g_snprintf(flaw.reason, sizeof flaw.reason, "%d %s%s%s cannot be reached from %s, %s %d, %d",
               total, total == 1 ? "tile" : "tiles", held->str, held->len > 0 ? ")" : "", origin,
               total == 1 ? "at" : "the first at", first.x, first.y);
    return flaw;
}

static void find_flaws(PfDungeonScore *score)
{
    const PfDungeonStructure *structure = &score->scorer.structure;
    PfDungeonFlaw *flaw = score->flaws;
    if (score->scorer.frame.n_doors == 0)
        *flaw++ = (PfDungeonFlaw){.kind = PF_FLAW_NO_DOOR, .reason = "there is no door"};
    else if (structure->lost_tiles > 0)
        *flaw++ = pf_flaw_unreachable(&score->room, &structure->lost, "the entrance");
    if (structure->enemies == 0)
        *flaw++ = (PfDungeonFlaw){.kind = PF_FLAW_NO_ENEMY, .reason = "there is no enemy"};
    if (structure->treasures == 0)
        *flaw++ = (PfDungeonFlaw){.kind = PF_FLAW_NO_TREASURE, .reason = "there is no treasure"};
    score->n_flaws = (int)(flaw - score->flaws);
}

static PfRoomTargets derive_targets(const PfDungeonStructure *structure, PfRoomTargets targets)
{
    int tiles[PF_REGION_KINDS] = {0}, counts[PF_REGION_KINDS] = {0};
    for (int i = 0; i < structure->n_regions; i++) {
        tiles[structure->regions[i].kind] += structure->regions[i].area;
        counts[structure->regions[i].kind]++;
    }
    const double passable = MAX(structure->passable, 1);
    targets.chamber_share = tiles[PF_REGION_CHAMBER] / passable;
    targets.corridor_share = 1 - targets.chamber_share;
    if (counts[PF_REGION_CHAMBER] > 0)
        targets.chamber_area = ceil((double)tiles[PF_REGION_CHAMBER] / counts[PF_REGION_CHAMBER]);
    targets.corridor_length =
        MAX(3, ceil((double)tiles[PF_REGION_CORRIDOR] / MAX(1, counts[PF_REGION_CORRIDOR])));
    targets.enemies_low = targets.enemies_high = structure->enemies / passable;
    targets.treasures_low = targets.treasures_high = structure->treasures / passable;
    return targets;
}

static void find_dimensions(PfDungeonScore *score)
{
    PfDungeonScorer *scorer = &score->scorer;
    for (PfRoomDimension i = 0; i < PF_ROOM_DIMENSIONS; i++)
        score->dimensions[i] = pf_scorer_dimension(scorer, i);
    score->door_safety = pf_scorer_door_safety(scorer);
    pf_frame_arrange(&scorer->later_frame, scorer->tiles, scorer->later_tiles);
    pf_dissect(&scorer->later_frame, scorer->later_tiles, 0, &scorer->later);
    scorer->has_later = false;
    score->every_part_has_door = scorer->later.lost_tiles == 0;
}

PfDungeonScore *pf_score_room(const PfRoom *room, const PfRoomObjective *objective,
                              const PfRoom *reference, const PfRoomTileSet *open_doors)
{
    PfDungeonScore *score = g_new0(PfDungeonScore, 1);
    PfDungeonScorer *scorer = &score->scorer;
    score->room = *room;
    PfRoomObjective own = *objective;
    own.similarity &= reference != NULL;
    pf_scorer_init(scorer, room, &own, ~0U, open_doors);
    scorer->wanted |= PF_FIND_DISTANCES;
    if (reference != NULL)
        memcpy(scorer->reference, reference->tiles, sizeof scorer->reference);

    score->rating = pf_scorer_rate(scorer, score->room.tiles);
    if (!score->rating.is_feasible)
        pf_find_meso(&scorer->frame, &scorer->structure, objective, &scorer->meso);
    find_flaws(score);
    find_dimensions(score);
    score->entrance = pf_scorer_entrance(scorer);
    score->derived = derive_targets(&scorer->structure, objective->targets);
    score->symmetry = pf_scorer_symmetry(scorer);
    score->similarity_score =
        reference == NULL ? NAN
                          : pf_similarity_score(room->tiles, reference->tiles, pf_room_area(room));
    score->full_fitness = NAN;
    if (score->rating.is_feasible) {
        score->full_fitness = pf_combine_fitness(&objective->targets, &score->rating,
                                                 score->symmetry, score->similarity_score);
    }
    return score;
}

static void add_region(const PfDungeonScore *score, int region, PfRoomTileSet *tiles)
{
    for (int i = score->scorer.structure.regions[region].first; i < pf_room_area(&score->room); i++)
        if (score->room.tiles[i] != PF_ROOM_TILE_WALL &&
            score->scorer.structure.region_of[i] == region)
            pf_tile_set_add(tiles, i);
}

PfRoomTileSet pf_score_region_tiles(const PfDungeonScore *score, int region)
{
    PfRoomTileSet tiles = {0};
    add_region(score, region, &tiles);
    return tiles;
}

PfRoomTileSet pf_score_pattern_tiles(const PfDungeonScore *score,
                                     const PfDungeonMesoPattern *pattern)
{
    const PfDungeonMeso *meso = &score->scorer.meso;
    PfRoomTileSet tiles = {0};
    if (pattern->kind == PF_MESO_CHOKE_POINT)
        pf_tile_set_add(&tiles, score->scorer.structure.links[pattern->link].tile);
    else
        for (int i = 0; i < MAX(pattern->n_regions, 1); i++)
            add_region(score, meso->order[meso->regions[pattern->region].position + i], &tiles);
    return tiles;
}

int pf_score_count(const PfDungeonScore *score, PfDungeonMesoKind kind)
{
    int count = 0;
    for (int i = 0; i < score->scorer.meso.n_patterns; i++)
        count += score->scorer.meso.patterns[i].kind == kind;
    return count;
}
