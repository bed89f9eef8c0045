/* A narrow passage that is the only way between two large parts of a level, and forces harm. */
#include "models/explore/tools/findings/families/families.h"

#include "models/explore/tools/findings/experiment.h"
#include "models/explore/tools/findings/passage.h"
#include "models/explore/tools/findings/thresholds.h"

static const double WIDENING = 4; /* Metres to each side. */
static const double LEAST_HEALTH_SAVED = 10;

static const PfTile AXES[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

typedef struct {
    PfExplorePassage passage;
    double beyond; /* The share of the floor that lies behind it. */
} Neck;

static PfExplorePassage narrowest_through(const PfExploreFloor *walkable, PfTile tile)
{
    PfExplorePassage best = pf_passage_through(walkable, tile, AXES[0]);
    for (size_t i = 1; i < G_N_ELEMENTS(AXES); i++) {
        const PfExplorePassage passage = pf_passage_through(walkable, tile, AXES[i]);
        if (pf_passage_width(walkable, passage) < pf_passage_width(walkable, best))
            best = passage;
    }
    return best;
}

static PfTile towards_start(const PfExploreFloor *walkable, PfTile tile)
{
    PfTile best = tile;
    for (int y = tile.y - 1; y <= tile.y + 1; y++)
        for (int x = tile.x - 1; x <= tile.x + 1; x++)
            if (pf_floor_is_floor(walkable, (PfTile){x, y}) && (x == tile.x || y == tile.y) &&
                walkable->from_start[pf_floor_index(walkable, (PfTile){x, y})] <
                    walkable->from_start[pf_floor_index(walkable, best)])
                best = (PfTile){x, y};
    const PfTerrain *terrain = &walkable->world->terrain;
    for (const PfWay *way = terrain->ways; way < terrain->ways + terrain->n_ways; way++)
        if (pf_floor_index_at(walkable, way->to) == pf_floor_index(walkable, tile) &&
            walkable->from_start[pf_floor_index_at(walkable, way->from)] <
                walkable->from_start[pf_floor_index(walkable, best)])
            best = pf_tile_at(terrain->solid, way->from);
    return best;
}

/** The narrowest cut of each narrow stretch on the way to the goal, or to the farthest spot. */
static GArray *narrows_on_the_way(const PfExploreVariant *variant)
{
    const PfExploreFloor *walkable = variant->walkable;
    size_t end = pf_floor_index_at(walkable, walkable->world->start);
    for (size_t i = 0; i < walkable->n_tiles; i++)
        end =
            isfinite(walkable->from_start[i]) && walkable->from_start[i] > walkable->from_start[end]
                ? i
                : end;
    if (walkable->final_goals->len > 0)
        end = pf_floor_stand(walkable, g_array_index(walkable->final_goals, uint32_t, 0));

    GArray *narrows = g_array_new(FALSE, FALSE, sizeof(PfExplorePassage));
    double narrowest = INFINITY; /* Of the present stretch. */
    PfTile tile = pf_floor_tile(walkable, end);
    for (size_t left = walkable->n_floor;
         left > 0 && walkable->from_start[pf_floor_index(walkable, tile)] > 0;
         left--, tile = towards_start(walkable, tile)) {
        const PfExplorePassage passage = narrowest_through(walkable, tile);
        const double width = pf_passage_width(walkable, passage);
        if (width > pf_variant_threshold(variant, PF_THRESHOLD_NARROW)) {
            narrowest = INFINITY;
        } else if (width < narrowest) {
            g_array_set_size(narrows, narrows->len + (isinf(narrowest) != 0));
            g_array_index(narrows, PfExplorePassage, narrows->len - 1) = passage;
            narrowest = width;
        }
    }
    return narrows;
}

static double share_beyond(const PfExploreFloor *walkable, PfExplorePassage passage)
{
    g_autofree bool *taken = pf_floor_walls(walkable);
    for (int n = 0; n < passage.length; n++)
        taken[pf_passage_tile(walkable, passage, n)] = true;
    g_autofree bool *is_shut = g_memdup2(taken, walkable->n_tiles);
    const PfTerrain *terrain = &walkable->world->terrain;
    double before = 0;
    for (size_t seed = pf_floor_index_at(walkable, walkable->world->start); seed != SIZE_MAX;) {
        g_autoptr(GArray) tiles =
            pf_flood_tiles(walkable->level->width, walkable->level->height, seed, taken);
        before += tiles->len;
        seed = SIZE_MAX;
        for (const PfWay *way = terrain->ways; way < terrain->ways + terrain->n_ways; way++) {
            const size_t from = pf_floor_index_at(walkable, way->from),
                         to = pf_floor_index_at(walkable, way->to);
            seed = taken[from] && !is_shut[from] && !taken[to] ? to : seed;
        }
    }
    return 1 - (before + passage.length) / (double)walkable->n_floor;
}

static double damage_part(const PfExploreVariant *variant, const float *damage,
                          PfFindingPlace place)
{
    const PfVector centre = {(float)place.x, (float)place.y};
    double near = 0, all = 0;
    for (size_t i = 0; i < variant->walkable->n_tiles; i++) {
        all += damage[i];
        if (pf_is_within(pf_floor_centre(variant->walkable, i), centre,
                         (float)(place.radius + variant->speed)))
            near += damage[i];
    }
    return all > 0 ? near / all : 0;
}

/** A door is meant to be the only way. */
static bool is_by_door(const PfExploreVariant *variant, PfFindingPlace place)
{
    const PfExploreWorld *world = variant->walkable->world;
    for (uint32_t i = 0; i < world->n_doors; i++)
        if (pf_is_within(world->entities[world->doors[i]].at,
                         (PfVector){(float)place.x, (float)place.y},
                         (float)(place.radius + WIDENING)))
            return true;
    return false;
}

void pf_find_bottleneck(const PfExploreVariant *variant)
{
    const PfExploreFloor *walkable = variant->walkable;
    g_autoptr(GArray) narrows = narrows_on_the_way(variant);
    g_autofree float *damage = pf_variant_grid(variant, "damage_map");
    Neck best = {.beyond = 0};
    double harm = pf_variant_threshold(variant, PF_THRESHOLD_MOST);
    for (size_t i = 0; i < narrows->len; i++) {
        const PfExplorePassage passage = g_array_index(narrows, PfExplorePassage, i);
        const PfFindingPlace place = pf_passage_place(walkable, passage);
        const double part = damage_part(variant, damage, place);
        if (part > harm && !is_by_door(variant, place)) {
            harm = part;
            best = (Neck){passage, share_beyond(walkable, passage)};
        }
    }
    const double smaller = fmin(best.beyond, 1 - best.beyond);
    if (smaller <= pf_variant_threshold(variant, PF_THRESHOLD_LARGE_AREA))
        return;
    const PfFindingPlace place = pf_passage_place(walkable, best.passage);
    const PfExploreExperiment wider =
        pf_try_clearing(variant, NULL, (PfFindingPlace){place.x, place.y, place.radius + WIDENING});
    if (!isnan(wider.damage.before) && !pf_surely_above(wider.damage.fall, LEAST_HEALTH_SAVED))
        return;
    const double width = pf_passage_width(walkable, best.passage);
    g_autofree float *passed = pf_variant_grid(variant, "passed_map");
    PfFinding *finding = pf_finding_raise(
        variant->context, "bottleneck",
        pf_surely_above(wider.died.fall, 0.02) ? PF_SEVERITY_MEDIUM : PF_SEVERITY_LOW, smaller,
        "A passage %.2g m wide is the only way to %s of the floor, and players take %s of their "
        "damage there.",
        width, pf_share_text(best.beyond).text, pf_share_text(harm).text);
    if (!pf_finding_tell_deaths(finding, "With room to go round", &wider))
        pf_finding_tell_damage(finding, "With room to go round", &wider);
    pf_finding_figure(finding, "width", pf_exactly(width), "m");
    pf_finding_figure(finding, "floor_beyond", pf_exactly(best.beyond), "share");
    pf_finding_figure(finding, "pass_it",
                      pf_variant_share(variant, pf_passage_traffic(variant, best.passage, passed)),
                      "share");
    finding->place = place;
    pf_variant_name_everyone(variant, finding, "damage", 0);
    finding->example =
        (PfExampleRun){"damage", 0, pf_variant_mean(variant, NULL, "damage", 0).value};
}
