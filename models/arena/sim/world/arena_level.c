#include "models/arena/sim/world/arena_level.h"

#include "common/base/suggest.h"

/** The first entity types are the supplies, and each weapon is a type after these. */
enum { TYPE_SPAWN = PF_N_SUPPLIES, TYPE_KEY_PLACE, TYPE_LINK, N_FIXED_TYPES };

static const PfLevelType TYPES[N_FIXED_TYPES] = {
    {"health", "medkit medikit healthpack", PF_ROLE_HEALTH},
    {"armour", "armor shield", PF_ROLE_ITEM},
    {"ammo", "ammunition", PF_ROLE_ITEM},
    {"weapon", "gun", PF_ROLE_ITEM},
    {"spawn", PF_SPAWN_ALIASES, PF_ROLE_LANDMARK},
    {"key_place", "poi landmark", PF_ROLE_OTHER},
    {"link", PF_LINK_ALIASES, PF_ROLE_LINK},
};

typedef struct {
    PfArenaLevel *arena;
    const PfArenaRules *rules;
    int n_dealt; /* Pick-ups of no particular weapon so far. */
    GError **error;
} Reader;

/** Leaves @value as it is if @entity lacks the property. */
static bool read_property(const PfLevelEntity *entity, PfParameterSpec spec, float *value,
                          GError **error)
{
    const char *text = pf_level_property(entity->properties, entity->n_properties, spec.path);
    if (text == NULL)
        return true;
    if (!pf_spec_take_default(&spec, text, entity->place, error))
        return false;
    *value = (float)spec.number;
    return true;
}

static bool has_room(const PfLevelEntity *entity, int count, int most, const char *what,
                     GError **error)
{
    return count < most ||
           pf_refuse(error, entity->place, "a level can have at most %d %s", most, what);
}

static bool add_spawn(PfArenaLevel *arena, const PfLevelEntity *entity, GError **error)
{
    const PfVector at = pf_metres(arena->level, entity->at);
    const PfParameterSpec spec = {"team", PF_KIND__INTEGER, .max = PF_ARENA_MAX_PLAYERS};
    float team = 0;
    if (!has_room(entity, arena->n_spawns, PF_ARENA_MAX_SPAWNS, "spawns", error) ||
        !read_property(entity, spec, &team, error))
        return false;
    const uint32_t region =
        pf_region_of(arena->terrain.regions, pf_tile_at(arena->terrain.solid, at));
    if (region == 0)
        return pf_refuse(error, entity->place, "spawn '%s' (%s) is inside a wall", entity->name,
                         pf_position_text(arena->level, entity->at).text);
    if (arena->n_spawns == 0)
        pf_terrain_settle(&arena->terrain, region, true);
    if (!arena->terrain.is_reached[region])
        return pf_refuse(error, entity->place, "no walk leads from spawn '%s' to spawn '%s'%s",
                         entity->name, arena->spawns[0].name,
                         arena->terrain.n_ways > 0 ? " and back" : "");
    arena->spawns[arena->n_spawns++] = (PfArenaSpawnPoint){entity->name, at, (int)team};
    return true;
}

/** A pick-up that names no weapon gets the next of those that players do not start with. */
static bool find_weapon(Reader *reader, const PfLevelEntity *entity, int *weapon)
{
    const char *const *names = pf_name_list(reader->rules->weapons);
    const char *name = pf_level_property(entity->properties, entity->n_properties, "weapon");
    const int count = (int)reader->rules->weapons->len;
    if (entity->type_index >= N_FIXED_TYPES)
        *weapon = (int)entity->type_index - N_FIXED_TYPES;
    else if (name != NULL)
        *weapon = pf_name_index(name, names);
    else
        *weapon = (reader->rules->start_weapon + 1 + reader->n_dealt++ % MAX(count - 1, 1)) % count;
    return *weapon >= 0 || pf_refuse_unknown(reader->error, entity->place, "weapon", name, names);
}

static bool add_pickup(Reader *reader, const PfLevelEntity *entity, PfVector at)
{
    const PfParameterSpec amount = {"amount", PF_KIND__NUMBER, .max = 1e6};
    const PfParameterSpec respawn = {"respawn", PF_KIND__NUMBER, .min = 0.1, .max = 1e6};
    PfArenaLevel *arena = reader->arena;
    PfArenaPickup pickup = {
        entity->name, at, MIN(entity->type_index, PF_SUPPLY_WEAPON), 0, {NAN, NAN}};
    if (!has_room(entity, arena->n_pickups, PF_ARENA_MAX_PICKUPS, "pick-ups", reader->error) ||
        !read_property(entity, amount, &pickup.own.amount, reader->error) ||
        !read_property(entity, respawn, &pickup.own.respawn, reader->error) ||
        (pickup.supply == PF_SUPPLY_WEAPON && !find_weapon(reader, entity, &pickup.weapon)))
        return false;
    arena->pickups[arena->n_pickups++] = pickup;
    return true;
}

static bool add_entity(Reader *reader, const PfLevelEntity *entity)
{
    PfArenaLevel *arena = reader->arena;
    PfLevelEntity point = *entity;
    point.has_area = false;
    const PfVector at = pf_approach(&arena->terrain, &point, 0).stand;
    if (entity->type_index != TYPE_KEY_PLACE)
        return add_pickup(reader, entity, at);
    if (!has_room(entity, arena->n_key_places, PF_ARENA_MAX_KEY_PLACES, "key places",
                  reader->error))
        return false;
    arena->key_places[arena->n_key_places++] = at;
    return true;
}

static PfLevel *read_level(const PfArenaRules *rules, PfSetup *setup, GError **error)
{
    PfLevelType types[N_FIXED_TYPES + PF_ARENA_MAX_WEAPONS];
    size_t count = 0;
    for (; count < N_FIXED_TYPES; count++)
        types[count] = TYPES[count];
    for (guint i = 0; i < rules->weapons->len; i++)
        types[count++] = (PfLevelType){rules->weapons->pdata[i], NULL, PF_ROLE_ITEM};
    return pf_level_read(
        setup, &(PfLevelRequest){types, count, false, "team amount respawn weapon"}, error);
}

bool pf_arena_level_read(PfArenaLevel *arena, const PfArenaRules *rules, PfSetup *setup,
                         GError **error)
{
    const PfLevel *level = arena->level = read_level(rules, setup, error);
    if (level == NULL)
        return false;
    pf_terrain_init(&arena->terrain, level);
    if (arena->terrain.regions == NULL)
        return pf_refuse(error, level->place, "the level has no floor");
    Reader reader = {arena, rules, 0, error};
    for (size_t i = 0; i < level->n_entities; i++)
        if (level->entities[i].type_index == TYPE_SPAWN &&
            !add_spawn(arena, &level->entities[i], error))
            return false;
    for (size_t i = 0; i < level->n_entities; i++)
        if (level->entities[i].type_index != TYPE_SPAWN &&
            level->entities[i].type_index != TYPE_LINK && !add_entity(&reader, &level->entities[i]))
            return false;
    return arena->n_spawns >= 2 ||
           pf_refuse(error, level->place,
                     "a match needs at least 2 spawns, and the level has %d; add rows of type "
                     "spawn to level.entities, or map objects with level.types.TYPE: spawn",
                     arena->n_spawns);
}

void pf_arena_level_clear(PfArenaLevel *arena)
{
    pf_terrain_clear(&arena->terrain);
    g_clear_pointer(&arena->level, pf_level_free);
}

bool pf_arena_level_check(const PfArenaLevel *arena, const PfArenaSettings *settings,
                          GError **error)
{
    for (int i = 0; i < settings->n_players; i++) {
        bool has_spawn = false;
        for (int spawn = 0; spawn < arena->n_spawns; spawn++)
            has_spawn |=
                pf_spawn_serves(&arena->spawns[spawn], settings, settings->players[i].team);
        if (!has_spawn)
            return pf_refuse(error, PF_NOWHERE, "the level has no spawn for team %d",
                             settings->players[i].team);
    }
    return true;
}
