/* Skills, and the projectiles and damage types that they name. */
#include "models/combat/sim/rules/loader.h"

#include <string.h>

static const PfCombatField projectile_fields[] = {
    {PF_MEMBER(PfCombatProjectile, speed), PF_AS_REAL, 0.01, 10000, 10, "Cells a second"},
    {PF_MEMBER(PfCombatProjectile, forward), PF_AS_LENGTH, 0, 64, 0,
     "Launch point, towards the target"},
    {PF_MEMBER(PfCombatProjectile, up), PF_AS_LENGTH, 0, 64, 0, "Launch point, above the feet"},
    {PF_MEMBER(PfCombatProjectile, hits_within), PF_AS_LENGTH, 0, 64, 0,
     "Distance at which it hits"},
    {0},
};

static const PfCombatField skill_fields[] = {
    {PF_MEMBER(PfCombatSkill, cooldown), PF_AS_TIME, 0, PF_COMBAT_MAX_SECONDS, 0,
     "Time between uses"},
    {PF_MEMBER(PfCombatSkill, swing), PF_AS_REAL, 0.01, PF_MAX_FACTOR, 1,
     "Times the user's attack speed"},
    {PF_MEMBER(PfCombatSkill, dash), PF_AS_REAL, 0, PF_MAX_FACTOR, 0,
     "Times the user's walking speed"},
    {PF_MEMBER(PfCombatSkill, mana), PF_AS_REAL, 0, PF_MAX_POINTS, 0, "Mana that a use costs"},
    {PF_MEMBER(PfCombatSkill, repeat), PF_AS_COUNT, 1, 100, 1, "Blows in one use"},
    {0},
};

static const PfCombatField cast_fields[] = {
    {PF_MEMBER(PfCombatSkill, windup), PF_AS_TIME, 0, PF_COMBAT_MAX_ACTION, 0,
     "Time until it lands"},
    {PF_MEMBER(PfCombatSkill, period), PF_AS_TIME, 0, PF_COMBAT_MAX_ACTION, 0,
     "Time until the user is free"},
    {0},
};

bool pf_find_skill(PfCombatLoader *loader, const PfNode *name, int32_t *skill)
{
    return pf_read_word(loader, name, "skill", loader->game->names.skills, skill);
}

bool pf_find_projectile(PfCombatLoader *loader, const PfNode *name, int32_t *projectile)
{
    int32_t index = -1;
    if (name != NULL && pf_find_entry(loader, "projectiles", "projectile", name, &index) == NULL)
        return false;
    *projectile = index + 1;
    return true;
}

bool pf_find_damage_type(PfCombatLoader *loader, const char *name, PfPlace place, int32_t *type)
{
    const char *const *names = (const char *const *)loader->damage_types->pdata;
    if (name == NULL)
        return pf_refuse(loader->error, place, "expected the name of a damage type");
    if (names[0] == NULL)
        return pf_refuse(loader->error, place,
                         "unknown damage type '%s'; list it, as in 'damage_types: [%s]'", name,
                         name);
    *type = pf_name_index(name, names) + 1;
    return *type > 0 || pf_refuse_unknown(loader->error, place, "damage type", name, names);
}

static bool read_range(PfCombatLoader *loader, const PfNode *node, PfCombatSkill *skill)
{
    static const PfCombatField range = {
        PF_MEMBER(PfCombatSkill, range), PF_AS_LENGTH, 0, PF_MAX_CELLS, -1,
        "The widest gap between bodies"};
    const bool any = node != NULL ? node->text != NULL && g_ascii_strcasecmp(node->text, "any") == 0
                                  : skill->aim != PF_SCOPE_ENEMIES;
    skill->range = PF_ANY_LENGTH;
    return any || pf_read_field(loader, node, &range, NULL, skill);
}

static bool read_timing(PfCombatLoader *loader, const PfNode *node, PfCombatSkill *skill)
{
    const PfNode *cast = pf_node_get(node, "cast");
    if (!pf_node_flag(pf_node_get(node, "instant"), &skill->instant, loader->error))
        return false;
    if (skill->instant + (cast != NULL) + (pf_node_get(node, "swing") != NULL) > 1)
        return pf_refuse(loader->error, node->place,
                         "skill '%s' can have only one of 'swing', 'cast' and 'instant'",
                         node->key);
    if (skill->instant && (skill->projectile != 0 || pf_node_get(node, "dash") != NULL ||
                           pf_node_get(node, "repeat") != NULL))
        return pf_refuse(loader->error, node->place,
                         "instant skill '%s' can have no 'projectile', 'dash' or 'repeat'",
                         node->key);
    if (cast != NULL)
        skill->swing = 0;
    return pf_read_fields(loader, cast, cast_fields, NULL, skill);
}

static bool can_miss(const PfCombatTables *tables, const PfCombatSkill *skill)
{
    for (int32_t i = 0; i < skill->effects.count; i++)
        if (tables->effects[skill->effects.first + i].to == PF_SCOPE_TARGET)
            return skill->aim == PF_SCOPE_ENEMIES;
    return false;
}

static bool read_skill(PfCombatLoader *loader, const PfNode *node, int32_t index)
{
    static const char *const keys[] = {"target",     "range",        "cast",
                                       "instant",    "projectile",   "effects",
                                       "needs_room", "never_misses", NULL};
    static const char *const targets[] = {"enemy", "ally", "self", NULL};
    static const PfCombatScope aims[] = {PF_SCOPE_ENEMIES, PF_SCOPE_ALLIES, PF_SCOPE_SELF};
    PfCombatSkill *skill = &loader->tables->skills[index];
    int32_t target = 0;
    if (!pf_read_fields(loader, node, skill_fields, keys, skill) ||
        !pf_read_word(loader, pf_node_get(node, "target"), "target", targets, &target))
        return false;
    skill->aim = aims[target];
    loader->tables->has_reserves |=
        !loader->tables->options.shared_cooldown || pf_node_get(node, "mana") != NULL;

    const PfNode *effects = pf_node_require(node, "effects", loader->error);
    if (effects == NULL || !read_range(loader, pf_node_get(node, "range"), skill) ||
        !pf_find_projectile(loader, pf_node_get(node, "projectile"), &skill->projectile) ||
        !read_timing(loader, node, skill) ||
        !pf_node_flag(pf_node_get(node, "needs_room"), &skill->needs_room, loader->error) ||
        !pf_node_flag(pf_node_get(node, "never_misses"), &skill->never_misses, loader->error))
        return false;

    skill->needs_room &= loader->tables->arena.width > 0;
    if (!pf_read_effects(loader, effects, index, &skill->effects))
        return false;
    skill->never_misses |= !can_miss(loader->tables, skill);
    return true;
}

static bool read_projectiles(PfCombatLoader *loader)
{
    const PfNode *map = pf_node_get(loader->root, "projectiles");
    if (pf_entry_count(map) > PF_COMBAT_MAX_PROJECTILES)
        return pf_refuse(loader->error, map->place, "a game has at most %d projectiles",
                         PF_COMBAT_MAX_PROJECTILES);
    for (size_t i = 0; i < pf_entry_count(map); i++)
        if (!pf_read_fields(loader, map->children[i], projectile_fields, NULL,
                            &loader->tables->projectiles[i + 1]))
            return false;
    return true;
}

bool pf_read_skills(PfCombatLoader *loader)
{
    PfCombatTables *tables = loader->tables;
    const PfNode *map = pf_node_get(loader->root, "skills");
    tables->skills[PF_SKILL_ATTACK] =
        (PfCombatSkill){.aim = PF_SCOPE_ENEMIES, .range = -1, .repeat = 1};
    loader->game->names.skills[PF_SKILL_ATTACK] = "attack";
    tables->n_skills = 1;
    if (!read_projectiles(loader))
        return false;
    if (map == NULL)
        return true;

    PfCombatSpan span; /* The last name stays NULL, which ends the list. */
    if (!pf_reserve(loader, &tables->n_skills, map->n_children, PF_COMBAT_MAX_SKILLS - 1,
                    "skills, with the plain attack", map->place, &span))
        return false;
    for (int32_t i = 0; i < span.count; i++) {
        const PfNode *node = map->children[i];
        if (g_ascii_strcasecmp(node->key, "attack") == 0)
            return pf_refuse(loader->error, node->place,
                             "'attack' is every unit's basic attack; give this skill another name");
        loader->game->names.skills[span.first + i] = pf_keep_text(loader, node->key);
        if (!read_skill(loader, node, span.first + i))
            return false;
    }
    return true;
}
