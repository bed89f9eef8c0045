#include "models/explore/world/world.h"

#include "common/base/number.h"

static const double MAX_TOUCHABLE = 64e6;
static const uint64_t MAX_SIGHT_RAYS = 100000000;

/** The cells of the level that an entity covers: its area, or else the one that it is in. */
static PfLevelBox covered_cells(const PfLevelEntity *entity)
{
    const PfLevelPoint at = entity->at;
    const PfLevelBox box = entity->has_area ? entity->area : (PfLevelBox){at.x, at.y, at.x, at.y};
    const double left = floor(box.left + 0.05), top = floor(box.top + 0.05);
    if (!entity->has_area)
        return (PfLevelBox){floor(at.x), floor(at.y), floor(at.x) + 1, floor(at.y) + 1};
    return (PfLevelBox){left, top, MAX(ceil(box.right - 0.05), left + 1),
                        MAX(ceil(box.bottom - 0.05), top + 1)};
}

bool pf_world_check(const PfRules *rules, GError **error)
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
        const PfLevelBox box = covered_cells(entity);
        const double margin = 2 * (rules->radii[i] + PF_CELL_SIZE);
        touchable += MIN((box.right - box.left) * level->tile_size + margin, side) *
                     MIN((box.bottom - box.top) * level->tile_size + margin, side) /
                     (PF_CELL_SIZE * PF_CELL_SIZE);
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

static PfBox box_in_metres(const PfLevel *level, PfLevelBox box)
{
    return (PfBox){pf_metres(level, (PfLevelPoint){box.left, box.top}),
                   pf_metres(level, (PfLevelPoint){box.right, box.bottom})};
}

static PfBox widened(PfBox box, float by)
{
    return (PfBox){{box.low.x - by, box.low.y - by}, {box.high.x + by, box.high.y + by}};
}

/** A hazard ends where its area does. Anything else is at least as easy to touch as a point. */
static void shape_zone(PfEntity *entity, const PfLevel *level, const PfLevelEntity *source)
{
    entity->zone = (PfBox){entity->at, entity->at};
    entity->reach = entity->radius;
    entity->is_wide =
        entity->base == PF_TYPE_DOOR || (entity->base == PF_TYPE_HAZARD && source->has_area);
    if (entity->base == PF_TYPE_DOOR) {
        entity->zone = box_in_metres(level, covered_cells(source));
        entity->reach = pf_greater(entity->radius, (float)level->tile_size / 4);
    } else if (source->has_area) {
        entity->zone = box_in_metres(level, source->area);
        const PfVector size = pf_between(entity->zone.low, entity->zone.high);
        const float lacking = entity->radius - pf_lesser(size.x, size.y) / 2;
        entity->reach = pf_greater(entity->base == PF_TYPE_HAZARD ? 0 : lacking, 0.01F);
    }
}

/** What is set into a wall or stands on a table is visited from the floor beside it. */
static void find_stand(PfEntity *entity, const PfWorld *world)
{
    const PfObstacles *solid = world->solid;
    entity->stand = pf_nearest_open(world->regions, entity->at);
    entity->is_reachable =
        pf_region_of(world->regions, pf_tile_at(solid, entity->at)) == world->start_region;
    if (entity->is_reachable)
        return;
    const bool is_walled = pf_is_blocked(solid, pf_tile_at(solid, entity->at));
    const float reach = pf_greater(entity->reach, is_walled ? 1.2F * solid->tile_size : 0);
    PfTile first, last;
    pf_box_tiles(solid, widened(entity->zone, reach), &first, &last);
    float best = reach;
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            const PfVector point = pf_tile_nearest(solid, (PfTile){x, y}, entity->at);
            const float gap = pf_distance(point, pf_box_nearest(entity->zone, point));
            if (gap < best && pf_region_of(world->regions, (PfTile){x, y}) == world->start_region) {
                best = gap;
                entity->stand = point;
                entity->is_reachable = true;
            }
        }
    }
    if (entity->is_reachable)
        entity->reach = pf_greater(entity->reach, best + 0.05F);
}

/** What is set into a wall shows on the wall's near side. What is deep in one never shows. */
static PfVector face_of(const PfEntity *entity, const PfWorld *world)
{
    const bool is_inset = pf_is_blocked(world->opaque, pf_tile_at(world->opaque, entity->at));
    return is_inset && entity->is_reachable ? entity->stand : entity->at;
}

static void place_entities(PfWorld *world, const PfRules *rules)
{
    world->n_entities = (uint32_t)world->level->n_entities;
    world->entities = g_new(PfEntity, world->n_entities);
    world->wide = g_new(uint32_t, world->n_entities);
    world->doors = g_new(uint32_t, world->n_entities);
    for (uint32_t i = 0; i < world->n_entities; i++) {
        const PfLevelEntity *source = &world->level->entities[i];
        PfEntity *entity = &world->entities[i];
        *entity = (PfEntity){.at = pf_metres(world->level, source->at),
                             .radius = (float)rules->radii[i],
                             .always_known = source->always_known,
                             .base = (uint8_t)rules->types.types[source->type_index].base,
                             .type = (uint8_t)source->type_index,
                             .traits = rules->trait_rows[i],
                             .name = source->name};
        shape_zone(entity, world->level, source);
        find_stand(entity, world);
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

static void shut_doors(PfWorld *world)
{
    g_autofree PfBox *gates = g_new(PfBox, world->n_doors);
    for (uint32_t i = 0; i < world->n_doors; i++)
        gates[i] = world->entities[world->doors[i]].zone;
    world->solid_shut =
        pf_obstacles_new(world->level, PF_CELL_BLOCKS_WALKING, gates, world->n_doors);
    world->opaque_shut =
        pf_obstacles_new(world->level, PF_CELL_BLOCKS_SIGHT, gates, world->n_doors);
    world->regions_shut = pf_regions_new(world->solid_shut);
}

static void tabulate_sight(PfWorld *world, float range)
{
    g_autofree PfVector *points = g_new(PfVector, world->n_entities);
    for (uint32_t i = 0; i < world->n_entities; i++)
        points[i] = world->entities[i].face;
    world->sight = pf_sight_table_new(world->opaque, world->solid, points, world->n_entities, range,
                                      MAX_SIGHT_RAYS);

    g_autofree uint32_t *seen = g_new(uint32_t, world->n_entities);
    g_autoptr(PfGlance) glance = pf_glance_new(world->sight);
    world->neighbours = g_new0(PfTypeSet, world->n_entities);
    for (uint32_t i = 0; i < world->n_entities; i++) {
        const PfView all_round = {world->entities[i].stand, {1, 0}, range / 2, -1.1F};
        pf_glance_look(glance, &all_round);
        for (size_t n = pf_glance_list(glance, seen); n-- > 0;)
            if (seen[n] != i)
                pf_type_set_add(&world->neighbours[i], world->entities[seen[n]].type);
    }
}

/** Counts each cell's entities, or once there is a list, fills it from the back. */
static void scatter_entities(PfWorld *world)
{
    const PfCells *cells = world->cells;
    for (uint32_t i = world->n_entities; i-- > 0;) {
        const PfEntity *entity = &world->entities[i];
        const PfBox box = widened(entity->zone, pf_greater(entity->radius, entity->reach));
        const PfTile first = pf_cell_place(cells, box.low), last = pf_cell_place(cells, box.high);
        for (int y = first.y; y <= last.y; y++) {
            for (int x = first.x; x <= last.x; x++) {
                uint32_t *mark = &world->first_touchable[pf_cell_numbered(cells, (PfTile){x, y})];
                if (world->touchable == NULL)
                    ++*mark;
                else
                    world->touchable[--*mark] = i;
            }
        }
    }
}

static void list_touchable(PfWorld *world)
{
    world->first_touchable = g_new0(uint32_t, world->cells->count + 1);
    scatter_entities(world);
    for (uint32_t cell = 1; cell <= world->cells->count; cell++)
        world->first_touchable[cell] += world->first_touchable[cell - 1];
    world->touchable = g_new(uint32_t, world->first_touchable[world->cells->count] + 1);
    scatter_entities(world);
}

PfWorld *pf_world_new(const PfRules *rules)
{
    const PfLevel *level = rules->level;
    PfWorld *world = g_new0(PfWorld, 1);
    world->level = level;
    for (size_t i = 0; i < (size_t)level->width * level->height; i++)
        world->has_dark = world->has_dark || level->cells[i] & PF_CELL_DARK;
    world->solid = pf_obstacles_new(level, PF_CELL_BLOCKS_WALKING, NULL, 0);
    world->opaque = pf_obstacles_new(level, PF_CELL_BLOCKS_SIGHT, NULL, 0);
    world->regions = pf_regions_new(world->solid);
    world->start = pf_tile_nearest(world->solid, (PfTile){(int)level->start.x, (int)level->start.y},
                                   pf_metres(level, level->start));
    world->start_region = pf_region_of(world->regions, pf_tile_at(world->solid, world->start));

    place_entities(world, rules);
    if (world->n_doors > 0)
        shut_doors(world);
    tabulate_sight(world, (float)rules->sight_range);
    for (int i = 0; i < PF_N_LATTICES; i++)
        pf_cells_init(&world->cells[i], i, level, world->regions, world->start_region);
    list_touchable(world);
    return world;
}

void pf_world_free(PfWorld *world)
{
    if (world == NULL)
        return;
    g_free(world->entities);
    g_free(world->neighbours);
    g_free(world->doors);
    g_free(world->wide);
    g_free(world->first_touchable);
    g_free(world->touchable);
    for (int i = 0; i < PF_N_LATTICES; i++)
        pf_cells_clear(&world->cells[i]);
    pf_sight_table_free(world->sight);
    pf_regions_free(world->regions);
    pf_regions_free(world->regions_shut);
    pf_obstacles_free(world->solid);
    pf_obstacles_free(world->opaque);
    pf_obstacles_free(world->solid_shut);
    pf_obstacles_free(world->opaque_shut);
    g_free(world);
}
