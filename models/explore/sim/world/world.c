#include "models/explore/sim/world/world.h"

#include "common/base/number.h"
#include "models/explore/sim/world/zones.h"

static const double MAX_TOUCHABLE = 64e6;
static const uint64_t MAX_SIGHT_RAYS = 100000000, MAX_RAYS_ON_MESH = 20000000;

bool pf_world_check(const PfExploreRules *rules, GError **error)
{
    const PfLevel *level = rules->level;
    const double side = MAX(level->width, level->height) * level->tile_size;
    if (side > PF_WORLD_MAX_METRES)
        return pf_refuse(error, level->place,
                         "the level is %s m across, and explore plays up to %d m; is "
                         "level.tile_size right?",
                         pf_number_text(side).text, PF_WORLD_MAX_METRES);
    double touchable = 0;
    for (size_t i = 0; i < level->n_entities; i++) {
        const PfLevelEntity *entity = &level->entities[i];
        const PfLevelBox box = pf_covered_tiles(level, entity);
        const double margin = 2 * (rules->radii[i] + PF_PATCH_SIZE);
        touchable += MIN((box.right - box.left) * level->tile_size + margin, side) *
                     MIN((box.bottom - box.top) * level->tile_size + margin, side) /
                     (PF_PATCH_SIZE * PF_PATCH_SIZE);
        if (touchable > MAX_TOUCHABLE)
            return pf_refuse(error, entity->place,
                             "the areas and radii of the entities add up to more than 256 km2");
        if (entity->role == PF_ROLE_DOOR && level->start.x >= box.left &&
            level->start.x < box.right && level->start.y >= box.top && level->start.y < box.bottom)
            return pf_refuse(error, entity->place, "the start is inside the door '%s'; move one",
                             entity->name);
    }
    return true;
}

/** What is set into a wall shows on the wall's near side. What is deep in one never shows. */
static PfVector face_of(const PfExploreEntity *entity, const PfExploreWorld *world)
{
    const bool is_inset =
        pf_is_blocked(world->terrain.opaque, pf_tile_at(world->terrain.opaque, entity->at));
    return is_inset && entity->is_reachable ? entity->stand : entity->at;
}

static void place_entities(PfExploreWorld *world, const PfExploreRules *rules)
{
    world->n_entities = (uint32_t)world->level->n_entities;
    world->entities = g_new(PfExploreEntity, world->n_entities);
    world->wide = g_new(uint32_t, world->n_entities);
    world->doors = g_new(uint32_t, world->n_entities);
    for (uint32_t i = 0; i < world->n_entities; i++) {
        const PfLevelEntity *source = &world->level->entities[i];
        PfExploreEntity *entity = &world->entities[i];
        const PfApproach approach = pf_approach(&world->terrain, source, (float)rules->radii[i]);
        *entity = (PfExploreEntity){.zone = approach.zone,
                                    .reach = approach.reach,
                                    .stand = approach.stand,
                                    .is_reachable = approach.is_reachable,
                                    .is_wide = source->role == PF_ROLE_DOOR ||
                                               (source->role == PF_ROLE_HAZARD && source->has_area),
                                    .at = pf_metres(world->level, source->at),
                                    .radius = (float)rules->radii[i],
                                    .always_known = source->always_known,
                                    .base = (uint8_t)rules->types.types[source->type_index].base,
                                    .type = (uint8_t)source->type_index,
                                    .traits = rules->trait_rows[i],
                                    .name = source->name};
        entity->floor = (uint16_t)pf_floor_of(world->level, entity->at);
        entity->face = face_of(entity, world);
        world->n_mandatory += entity->base == PF_TYPE_MANDATORY_GOAL;
        if (entity->base == PF_TYPE_FINAL_GOAL)
            world->last_final_goal = i;
        if (entity->is_wide)
            world->wide[world->n_wide++] = i;
        if (entity->base == PF_TYPE_DOOR)
            world->doors[world->n_doors++] = i;
    }
}

static void hide_lurkers(PfExploreWorld *world, const GArray *lurkers)
{
    for (guint i = 0; i < lurkers->len; i++) {
        PfExploreEntity *entity =
            &world->entities[g_array_index(lurkers, PfExploreLurker, i).entity];
        entity->lurks = entity->is_reachable = true;
        entity->always_known = false;
        entity->face = (PfVector){-2 * PF_WORLD_MAX_METRES, -2 * PF_WORLD_MAX_METRES};
    }
}

static void shut_doors(PfExploreWorld *world)
{
    g_autofree PfLevelRect *gates = g_new(PfLevelRect, world->n_doors);
    for (uint32_t i = 0; i < world->n_doors; i++)
        gates[i] = world->entities[world->doors[i]].zone;
    world->solid_shut =
        pf_obstacles_new(world->level, PF_TILE_BLOCKS_WALKING, gates, world->n_doors);
    world->opaque_shut =
        pf_obstacles_new(world->level, PF_TILE_BLOCKS_SIGHT, gates, world->n_doors);
    world->regions_shut = pf_regions_new(world->solid_shut);
}

static void tabulate_sight(PfExploreWorld *world, float range)
{
    g_autofree PfVector *points = g_new(PfVector, world->n_entities);
    for (uint32_t i = 0; i < world->n_entities; i++)
        points[i] = world->entities[i].face;
    world->sight = pf_sight_table_new(
        world->terrain.opaque, world->terrain.solid, points, world->n_entities, range,
        world->level->heights != NULL ? MAX_RAYS_ON_MESH : MAX_SIGHT_RAYS);

    g_autofree uint32_t *seen = g_new(uint32_t, world->n_entities);
    g_autoptr(PfSightQuery) query = pf_sight_query_new(world->sight);
    world->neighbours = g_new0(PfExploreTypeSet, world->n_entities);
    for (uint32_t i = 0; i < world->n_entities; i++) {
        const PfView all_round = {world->entities[i].stand, {1, 0}, range / 2, -1.1F};
        pf_sight_query_look(query, &all_round);
        for (size_t n = pf_sight_query_list(query, seen); n-- > 0;)
            if (seen[n] != i)
                pf_type_set_add(&world->neighbours[i], world->entities[seen[n]].type);
    }
}

/** Counts each patch's entities, or once there is a list, fills it from the back. */
static void scatter_entities(PfExploreWorld *world)
{
    const PfExplorePatches *patches = world->patches;
    for (uint32_t i = world->n_entities; i-- > 0;) {
        const PfExploreEntity *entity = &world->entities[i];
        const PfLevelRect box =
            pf_rect_widened(entity->zone, pf_greater(entity->radius, entity->reach));
        const PfTile first = pf_patch_place(patches, box.low),
                     last = pf_patch_place(patches, box.high);
        for (int y = first.y; !entity->lurks && y <= last.y; y++) {
            for (int x = first.x; x <= last.x; x++) {
                uint32_t *mark =
                    &world->first_touchable[pf_patch_numbered(patches, (PfTile){x, y})];
                if (world->touchable == NULL)
                    ++*mark;
                else
                    world->touchable[--*mark] = i;
            }
        }
    }
}

static void list_touchable(PfExploreWorld *world)
{
    world->first_touchable = g_new0(uint32_t, world->patches->count + 1);
    scatter_entities(world);
    for (uint32_t patch = 1; patch <= world->patches->count; patch++)
        world->first_touchable[patch] += world->first_touchable[patch - 1];
    world->touchable = g_new(uint32_t, world->first_touchable[world->patches->count] + 1);
    scatter_entities(world);
}

PfExploreWorld *pf_world_new(const PfExploreRules *rules)
{
    const PfLevel *level = rules->level;
    PfExploreWorld *world = g_new0(PfExploreWorld, 1);
    world->level = level;
    for (size_t i = 0; i < (size_t)level->width * level->height; i++)
        world->has_dark = world->has_dark || level->tiles[i] & PF_TILE_DARK;
    pf_terrain_init(&world->terrain, level);
    world->start =
        pf_tile_nearest(world->terrain.solid, (PfTile){(int)level->start.x, (int)level->start.y},
                        pf_metres(level, level->start));

    place_entities(world, rules);
    hide_lurkers(world, rules->lurkers);
    if (world->n_doors > 0)
        shut_doors(world);
    if (world->n_doors > 0 || world->terrain.n_ways > 0)
        pf_zones_lay(world);
    tabulate_sight(world, (float)rules->sight_range);
    for (int i = 0; i < PF_N_LATTICES; i++)
        pf_patches_init(&world->patches[i], i, &world->terrain);
    list_touchable(world);
    return world;
}

void pf_world_free(PfExploreWorld *world)
{
    if (world == NULL)
        return;
    pf_zones_clear(world);
    g_free(world->entities);
    g_free(world->neighbours);
    g_free(world->doors);
    g_free(world->wide);
    g_free(world->first_touchable);
    g_free(world->touchable);
    for (int i = 0; i < PF_N_LATTICES; i++)
        pf_patches_clear(&world->patches[i]);
    pf_sight_table_free(world->sight);
    pf_terrain_clear(&world->terrain);
    pf_regions_free(world->regions_shut);
    pf_obstacles_free(world->solid_shut);
    pf_obstacles_free(world->opaque_shut);
    g_free(world);
}
