#include "models/explore/sim/record/bounds.h"

#include "models/explore/sim/action/health.h"

typedef struct {
    const PfExploreLayout *layout;
    const PfExploreWorld *world;
    const PfExploreSettings *settings;
    bool is_party, has_lurkers;
    PfBounds *bounds;
} Cell;

static void set_scalar(const Cell *cell, PfExploreScalarMeasure measure, double most)
{
    cell->bounds[cell->layout->scalars + measure] = (PfBounds){0, (float)most};
}

static void set_entity(const Cell *cell, PfExploreEntityMeasure measure, uint32_t entity,
                       double most)
{
    cell->bounds[cell->layout->entities + measure * cell->world->n_entities + entity] =
        (PfBounds){0, (float)most};
}

static const PfExploreTraits *traits_of(const Cell *cell, uint32_t entity)
{
    return &cell->settings->traits[cell->world->entities[entity].traits];
}

/** Returns the most health that a run can regain. */
static double bound_healing(const Cell *cell)
{
    double used = 0, offered = 0;
    for (uint32_t i = 0; i < cell->world->n_entities; i++) {
        const bool heals = cell->world->level->entities[i].role == PF_ROLE_HEALTH;
        const double most = heals ? traits_of(cell, i)->effect.high : 0;
        const double most_used = cell->is_party ? PF_FULL_HEALTH : fmin(most, PF_FULL_HEALTH);
        const double times = cell->world->entities[i].lurks ? PF_MOST_RANDOM_ENCOUNTERS : 1;
        set_entity(cell, PF_ENTITY_HEALING, i, times * most_used);
        set_entity(cell, PF_ENTITY_HEALING_WASTED, i, times * fmax(most, most_used));
        offered += most;
        used += heals || pf_is_enemy(cell->world->entities[i].base) ? most_used : 0;
    }
    used += cell->is_party && cell->has_lurkers ? PF_MOST_RANDOM_ENCOUNTERS * PF_FULL_HEALTH : 0;
    set_scalar(cell, PF_HEALING, used);
    set_scalar(cell, PF_HEALING_WASTED, cell->is_party ? fmax(offered, used) : offered);
    return used;
}

/** An enemy hurts once. A hazard hurts as often as she enters it, while she has @health to lose. */
static void bound_damage(const Cell *cell, double health)
{
    const PfExploreSettings *settings = cell->settings;
    double total = 0, by_hazards = 0, dangers = 0;
    for (uint32_t i = 0; i < cell->world->n_entities; i++) {
        const PfExploreBaseType base = cell->world->entities[i].base;
        const double blow = traits_of(cell, i)->effect.high * settings->damage_scale *
                            fmax(settings->unarmed_damage, 1);
        double most = 0;
        if (pf_is_enemy(base))
            most = cell->is_party ? PF_FULL_HEALTH : fmin(blow, PF_FULL_HEALTH);
        if (cell->world->entities[i].lurks)
            most = health;
        if (base == PF_TYPE_HAZARD && settings->damage_scale > 0)
            most = by_hazards = health;
        set_entity(cell, PF_ENTITY_DAMAGE, i, most);
        total += most;
        dangers += pf_is_danger(base);
    }
    set_scalar(cell, PF_DAMAGE, fmin(total, health));
    set_scalar(cell, PF_HAZARD_DAMAGE, by_hazards);
    set_scalar(cell, PF_DANGER_VISITS, dangers);
}

static void bound_resource(const Cell *cell, guint index)
{
    const PfExploreResource *resource = &cell->settings->resources[index];
    double gifts = 0;
    for (uint32_t i = 0; i < cell->world->n_entities; i++)
        gifts += traits_of(cell, i)->numbers[PF_TRAIT_GIVES + index];
    PfBounds *bounds = &cell->bounds[cell->layout->resources + index * PF_N_RESOURCE_MEASURES];
    bounds[PF_LEFT] = (PfBounds){0, (float)fmin(resource->start + gifts, resource->max)};
    bounds[PF_GAINED] = (PfBounds){0, (float)gifts};
    bounds[PF_SPENT] = (PfBounds){0, (float)(resource->start + gifts)};
}

void pf_explore_bounds(const PfExploreLayout *layout, const PfExploreRules *rules,
                       const PfExploreWorld *world, const PfExploreSettings *settings,
                       bool is_party, PfBounds *bounds)
{
    const Cell cell = {layout, world, settings, is_party, rules->lurkers->len > 0, bounds};
    const PfLevel *level = world->level;
    const double time = pf_seconds(settings->ticks), distance = time * settings->speed;
    const double block = layout->blocks.size, entries = 3 + 2 * distance / block;
    set_scalar(&cell, PF_TIME, time);
    set_scalar(&cell, PF_FINISH_TIME, time);
    set_scalar(&cell, PF_DISTANCE, distance);
    set_scalar(&cell, PF_VISITS, world->n_entities);
    set_scalar(&cell, PF_LEG, MAX(level->width, level->height) * level->tile_size * M_SQRT2);
    set_scalar(&cell, PF_AREA, fmin(layout->n_floor_blocks, entries) * block * block);
    set_scalar(&cell, PF_REENTRIES, entries);
    for (uint32_t i = 0; i < world->n_entities; i++) {
        set_entity(&cell, PF_ENTITY_FIRST_SEEN, i, time);
        set_entity(&cell, PF_ENTITY_FIRST_VISIT, i, time);
    }
    for (uint32_t i = 0; i < PF_N_SECTORS; i++)
        bounds[layout->sectors + i] = (PfBounds){0, (float)time};
    bound_damage(&cell, PF_FULL_HEALTH + bound_healing(&cell));
    for (guint i = 0; i < rules->resources.names->len; i++)
        bound_resource(&cell, i);
}
