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

PfFlaw pf_flaw_unreachable(const PfRoom *room, const PfTileSet *tiles, const char *origin)
{
    PfFlaw flaw = {.kind = PF_FLAW_UNREACHABLE};
    int counts[PF_TILE_KINDS] = {0}, total = 0;
    PfSpot first = {0};
    for (int i = pf_room_area(room) - 1; i >= 0; i--) {
        if (pf_tile_set_has(tiles, i)) {
            pf_tile_set_add(&flaw.tiles, i);
            counts[room->tiles[i]]++;
            total++;
            first = pf_room_spot(room, i);
        }
    }
    g_autoptr(GString) held = g_string_new(NULL);
    name_count(held, counts[PF_TILE_DOOR], "door", "doors");
    name_count(held, counts[PF_TILE_ENEMY], "enemy", "enemies");
    name_count(held, counts[PF_TILE_BOSS] / 9, "boss", "bosses");
    name_count(held, counts[PF_TILE_TREASURE], "treasure", "treasures");
    g_snprintf(flaw.reason, sizeof flaw.reason, "%d %s%s%s cannot be reached from %s, %s %d, %d",
               total, total == 1 ? "tile" : "tiles", held->str, held->len > 0 ? ")" : "", origin,
               total == 1 ? "at" : "the first at", first.x, first.y);
    return flaw;
}

static void find_flaws(PfScore *score)
{
    const PfAnatomy *anatomy = &score->judge.anatomy;
    PfFlaw *flaw = score->flaws;
    if (score->judge.frame.n_doors == 0)
        *flaw++ = (PfFlaw){.kind = PF_FLAW_NO_DOOR, .reason = "there is no door"};
    else if (anatomy->lost_tiles > 0)
        *flaw++ = pf_flaw_unreachable(&score->room, &anatomy->lost, "the entrance");
    if (anatomy->enemies == 0)
        *flaw++ = (PfFlaw){.kind = PF_FLAW_NO_ENEMY, .reason = "there is no enemy"};
    if (anatomy->treasures == 0)
        *flaw++ = (PfFlaw){.kind = PF_FLAW_NO_TREASURE, .reason = "there is no treasure"};
    score->n_flaws = (int)(flaw - score->flaws);
}

static PfTargets derive_targets(const PfAnatomy *anatomy, PfTargets targets)
{
    int tiles[PF_REGION_KINDS] = {0}, counts[PF_REGION_KINDS] = {0};
    for (int i = 0; i < anatomy->n_regions; i++) {
        tiles[anatomy->regions[i].kind] += anatomy->regions[i].area;
        counts[anatomy->regions[i].kind]++;
    }
    const double passable = MAX(anatomy->passable, 1);
    targets.chamber_share = tiles[PF_REGION_CHAMBER] / passable;
    targets.corridor_share = 1 - targets.chamber_share;
    if (counts[PF_REGION_CHAMBER] > 0)
        targets.chamber_area = ceil((double)tiles[PF_REGION_CHAMBER] / counts[PF_REGION_CHAMBER]);
    targets.corridor_length =
        MAX(3, ceil((double)tiles[PF_REGION_CORRIDOR] / MAX(1, counts[PF_REGION_CORRIDOR])));
    targets.enemies_low = targets.enemies_high = anatomy->enemies / passable;
    targets.treasures_low = targets.treasures_high = anatomy->treasures / passable;
    return targets;
}

static void find_dimensions(PfScore *score)
{
    PfJudge *judge = &score->judge;
    for (PfRoomDimension i = 0; i < PF_ROOM_DIMENSIONS; i++)
        score->dimensions[i] = pf_judge_dimension(judge, i);
    score->door_safety = pf_judge_door_safety(judge);
    pf_frame_arrange(&judge->later_frame, judge->tiles, judge->later_tiles);
    pf_dissect(&judge->later_frame, judge->later_tiles, 0, &judge->later);
    judge->has_later = false;
    score->every_part_has_door = judge->later.lost_tiles == 0;
}

PfScore *pf_score_room(const PfRoom *room, const PfBrief *brief, const PfRoom *reference,
                       const PfTileSet *open_doors)
{
    PfScore *score = g_new0(PfScore, 1);
    PfJudge *judge = &score->judge;
    score->room = *room;
    PfBrief own = *brief;
    own.similarity &= reference != NULL;
    pf_judge_init(judge, room, &own, ~0U, open_doors);
    judge->wanted |= PF_FIND_DISTANCES;
    if (reference != NULL)
        memcpy(judge->reference, reference->tiles, sizeof judge->reference);

    score->verdict = pf_judge(judge, score->room.tiles);
    if (!score->verdict.is_feasible)
        pf_find_meso(&judge->frame, &judge->anatomy, brief, &judge->meso);
    find_flaws(score);
    find_dimensions(score);
    score->entrance = pf_judge_entrance(judge);
    score->derived = derive_targets(&judge->anatomy, brief->targets);
    score->symmetry = pf_judge_symmetry(judge);
    score->similarity_score =
        reference == NULL ? NAN
                          : pf_similarity_score(room->tiles, reference->tiles, pf_room_area(room));
    score->full_fitness = NAN;
    if (score->verdict.is_feasible) {
        score->full_fitness = pf_combine_fitness(&brief->targets, &score->verdict, score->symmetry,
                                                 score->similarity_score);
    }
    return score;
}

static void add_region(const PfScore *score, int region, PfTileSet *tiles)
{
    for (int i = score->judge.anatomy.regions[region].first; i < pf_room_area(&score->room); i++)
        if (score->room.tiles[i] != PF_TILE_WALL && score->judge.anatomy.region_of[i] == region)
            pf_tile_set_add(tiles, i);
}

PfTileSet pf_score_region_tiles(const PfScore *score, int region)
{
    PfTileSet tiles = {0};
    add_region(score, region, &tiles);
    return tiles;
}

PfTileSet pf_score_pattern_tiles(const PfScore *score, const PfMesoPattern *pattern)
{
    const PfMeso *meso = &score->judge.meso;
    PfTileSet tiles = {0};
    if (pattern->kind == PF_MESO_CHOKE_POINT)
        pf_tile_set_add(&tiles, score->judge.anatomy.links[pattern->link].tile);
    else
        for (int i = 0; i < MAX(pattern->n_regions, 1); i++)
            add_region(score, meso->order[meso->regions[pattern->region].position + i], &tiles);
    return tiles;
}

int pf_score_count(const PfScore *score, PfMesoKind kind)
{
    int count = 0;
    for (int i = 0; i < score->judge.meso.n_patterns; i++)
        count += score->judge.meso.patterns[i].kind == kind;
    return count;
}
