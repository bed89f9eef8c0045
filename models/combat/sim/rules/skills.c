/* Skills, and the projectiles and damage types that they name. */
#include "models/combat/sim/rules/fields.h"

#include <string.h>

static const PfParameterField projectile_fields[] = {
    PF_REAL(PfCombatProjectile, speed, 0.01, 10000, 10, "Cells a second"),
    PF_LENGTH(PfCombatProjectile, forward, 0, 64, 0, "Launch point, towards the target"),
    PF_LENGTH(PfCombatProjectile, up, 0, 64, 0, "Launch point, above the feet"),
    PF_LENGTH(PfCombatProjectile, hits_within, 0, 64, 0, "Distance at which it hits"),
    {0},
};

static const PfParameterField skill_fields[] = {
    PF_TIME(PfCombatSkill, cooldown, 0, PF_COMBAT_MAX_SECONDS, 0, "Time between uses"),
    PF_REAL(PfCombatSkill, swing, 0.01, PF_MAX_FACTOR, 1, "Times the user's attack speed"),
    PF_REAL(PfCombatSkill, dash, 0, PF_MAX_FACTOR, 0, "Times the user's walking speed"),
    PF_WHOLE(PfCombatSkill, repeat, 1, PF_COMBAT_MAX_REPEATS, 1, "Blows in one use"),
    PF_REAL(PfCombatSkill, priority, -PF_MAX_POINTS, PF_MAX_POINTS, 0, "The highest goes first"),
    {0},
};

static const PfParameterField cast_fields[] = {
    PF_TIME(PfCombatSkill, windup, 0, PF_COMBAT_MAX_ACTION, 0, "Time until it lands"),
    PF_TIME(PfCombatSkill, period, 0, PF_COMBAT_MAX_ACTION, 0, "Time until the user is free"),
    {0},
};

const char *const pf_skill_keys[] = {
    "target",   "range",    "cast",       "instant",      "projectile", "effects",   "mana",
    "cost",     "requires", "needs_room", "never_misses", "retarget",   "tags",      "formulas",
    "cooldown", "swing",    "dash",       "repeat",       "priority",   "on_scored", NULL};

bool pf_find_skill(PfCombatLoader *loader, const PfNode *name, int32_t *skill)
{
    return pf_read_word(loader, name, "skill", loader->tables->skill_names, skill);
}

bool pf_find_projectile(PfCombatLoader *loader, const PfNode *name, int32_t *projectile)
{
    int32_t index = -1;
    if (name != NULL && pf_find_entry(loader, "projectiles", "projectile", name, &index) == NULL)
        return false;
    *projectile = index + 1;
    return true;
}

bool pf_find_damage_type(PfCombatLoader *loader, const char *name, PfPlace place,
                         PfCombatWord *type)
{
    const char *const *names = pf_stat_rule(loader, PF_STAT_DAMAGE_TYPE)->choices + 1;
    if (name == NULL)
        return pf_refuse(loader->error, place, "expected the name of a damage type");
    if (names[0] == NULL)
        return pf_refuse(loader->error, place,
                         "unknown damage type '%s'; list it, as in 'damage_types: [%s]'", name,
                         name);
    *type = pf_find_name(name, names) + 1;
    return *type > 0 || pf_refuse_unknown(loader->error, place, "damage type", name, names);
}

static bool read_aim(PfCombatLoader *loader, const PfNode *node, PfCombatSkill *skill)
{
    static const char *const targets[] = {"enemy",       "ally",       "fallen_ally",       "self",
                                          "all_enemies", "all_allies", "all_fallen_allies", NULL};
    static const PfCombatScope aims[] = {PF_SCOPE_ENEMIES, PF_SCOPE_ALLIES, PF_SCOPE_FALLEN_ALLIES,
                                         PF_SCOPE_SELF};
    static const char *const retargets[] = {"never", "if_fallen", "each", NULL};
    static const PfParameterField range =
        PF_LENGTH(PfCombatSkill, range, 0, PF_MAX_TILES, -1, "The widest gap between bodies");
    int32_t target = 0, retarget = skill->index == PF_SKILL_ATTACK;
    if (!pf_read_word(loader, pf_node_get(node, "target"), "target", targets, &target) ||
        !pf_read_word(loader, pf_node_get(node, "retarget"), "way to retarget", retargets,
                      &retarget))
        return false;
    skill->aim = aims[target % (int32_t)G_N_ELEMENTS(aims)];
    skill->hits_all = target >= (int32_t)G_N_ELEMENTS(aims);
    skill->retarget = (PfCombatRetarget)retarget;
    if (retarget != PF_RETARGET_NEVER && skill->index != PF_SKILL_ATTACK &&
        !loader->tables->takes_turns)
        return pf_refuse(
            loader->error, node->place,
            "'retarget' needs 'time: turns'; in real time, write {use: SKILL, times: 3}");

    const PfNode *given = pf_node_get(node, "range");
    const bool any = given != NULL ? g_ascii_strcasecmp(given->text ?: "", "any") == 0
                                   : skill->aim != PF_SCOPE_ENEMIES;
    skill->range = PF_ANY_LENGTH;
    return any || pf_read_field(loader, given, &range, NULL, skill);
}

static bool read_timing(PfCombatLoader *loader, const PfNode *node, PfCombatSkill *skill)
{
    const PfNode *cast = pf_node_get(node, "cast"), *priority = pf_node_get(node, "priority");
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
    if (priority != NULL && loader->tables->order != PF_ORDER_DECLARED)
        return pf_refuse(loader->error, priority->place,
                         "'priority' needs everyone to choose first; add 'order: declared'") ||
               pf_blame(loader, priority);
    if (cast != NULL)
        skill->swing = 0;
    skill->has_cooldown = pf_node_get(node, "cooldown") != NULL;
    loader->tables->n_cooldowns +=
        skill->has_cooldown && loader->tables->n_cooldowns <= PF_COMBAT_MAX_KNOWN;
    return pf_read_fields(loader, cast, cast_fields, NULL, skill);
}

static bool read_costs(PfCombatLoader *loader, const PfNode *node, PfCombatSkill *skill)
{
    static const PfParameterField field =
        PF_REAL(PfCombatCost, amount, 0, PF_MAX_POINTS, 0, "What a use costs");
    const PfNode *mana = pf_node_get(node, "mana"), *costs = pf_node_get(node, "cost");
    const char *const *resources = pf_name_list(loader->resources);
    if ((costs != NULL && !pf_node_check_keys(costs, resources, loader->error)) ||
        !PF_RESERVE(loader, costs, pf_entry_count(costs) + (mana != NULL), "costs",
                    loader->root->place, &skill->costs))
        return false;
    for (int32_t i = 0; i < skill->costs.count; i++) {
        const PfNode *price = (size_t)i < pf_entry_count(costs) ? costs->children[i] : mana;
        PfCombatCost *cost = &loader->tables->costs[skill->costs.first + i];
        cost->resource = price == mana ? PF_RESOURCE_MANA : pf_name_index(price->key, resources);
        if (!pf_read_field(loader, price, &field, NULL, cost))
            return false;
    }
    const PfNode *requirement = pf_node_get(node, "requires");
    skill->has_conditions = skill->costs.count > 0 || requirement != NULL;
    loader->tables->rich_damage |= skill->has_conditions;
    return pf_read_formula(loader, requirement, "Whether it can be used", PF_FORM_ACTION,
                           &skill->requirement);
}

static bool read_own_stats(PfCombatLoader *loader, const PfNode *node, PfCombatSkill *skill)
{
    static const PfParameterField field = {
        0,
        pf_store_double,
        {.help = "One of the game's stats for skills", .min = -1e15, .max = 1e15}};
    const PfNode *stats = pf_node_get(loader->root, "skill_stats");
    PfCombatSpan span;
    if (!PF_RESERVE(loader, numbers, pf_entry_count(stats), "stats of skills, with the tables",
                    loader->root->place, &span))
        return false;
    skill->first_stat = span.first;
    for (int32_t i = 0; i < span.count; i++) {
        const PfNode *usual = stats->children[i], *own = pf_node_get(node, usual->key);
        g_autofree char *own_path =
            own == NULL ? g_strconcat("skills.", loader->tables->skill_names[skill->index], ".",
                                      usual->key, NULL)
                        : NULL;
        if (!pf_read_field(loader, own ?: usual, &field, own_path,
                           &loader->tables->numbers[span.first + i]))
            return false;
    }
    return true;
}

/** What some effects do to the skill's own target. */
typedef struct {
    bool touches, touches_without_save, depends_on_target, adds_stacks;
    const PfCombatEffect *first_damage;
} Survey;

static void survey(const PfCombatLoader *loader, PfCombatSpan effects, bool on_target,
                   bool is_saved, Survey *found)
{
    for (int32_t i = 0; i < effects.count; i++) {
        const PfCombatEffect *effect = &loader->tables->effects[effects.first + i];
        const bool reaches = on_target && effect->to == PF_SCOPE_TARGET;
        const bool has_save = is_saved || effect->save != 0;
        const bool acts = reaches && effect->type != PF_EFFECT_USE &&
                          effect->type != PF_EFFECT_ROLL && effect->type != PF_EFFECT_GROUP;
        found->touches |= acts;
        found->depends_on_target |= reaches || effect->radius < PF_ANY_LENGTH ||
                                    effect->onto_target || effect->type == PF_EFFECT_TELEPORT;
        found->touches_without_save |= acts && !has_save;
        if (effect->type == PF_EFFECT_DAMAGE && found->first_damage == NULL)
            found->first_damage = effect;
        const int32_t status = effect->subject - loader->first_status;
        const PfNode *statuses = pf_node_get(loader->root, "statuses");
        found->adds_stacks |= effect->type == PF_EFFECT_APPLY &&
                              (size_t)status < pf_entry_count(statuses) &&
                              pf_node_get(statuses->children[status], "stacks") != NULL;
        survey(loader, effect->then, reaches, has_save, found);
        survey(loader, effect->otherwise, reaches, has_save, found);
    }
}

static bool add_plain_blow(PfCombatLoader *loader, PfCombatSkill *skill)
{
    if (!PF_RESERVE(loader, effects, 1, "effects", loader->root->place, &skill->effects))
        return false;
    loader->tables->effects[skill->effects.first] =
        (PfCombatEffect){.type = PF_EFFECT_DAMAGE,
                         .is_direct = true,
                         .is_certain = true,
                         .amount = {.times_attack = 1, .scale = 1}};
    return true;
}

/** One that only calls for saving throws needs no attack roll, unless it has a formula to hit. */
static bool read_deeds(PfCombatLoader *loader, const PfNode *node, PfCombatSkill *skill)
{
    const char *name = loader->tables->skill_names[skill->index];
    const PfNode *effects = pf_node_get(node, "effects"), *formulas = pf_node_get(node, "formulas");
    if (effects == NULL && skill->index != PF_SKILL_ATTACK)
        return pf_node_require(node, "effects", loader->error) != NULL;
    memcpy(skill->formulas, loader->tables->formulas, sizeof skill->formulas);
    if (!pf_read_formula_roles(loader, formulas, skill->formulas) ||
        !(effects != NULL
              ? pf_read_effects(loader, effects, (PfCombatEffectOwner){name, .is_direct = true},
                                &skill->effects)
              : add_plain_blow(loader, skill)))
        return false;
    if (!pf_read_effects(loader, pf_node_get(node, "on_scored"),
                         (PfCombatEffectOwner){.name = name}, &skill->on_scored))
        return false;
    Survey found = {0};
    survey(loader, skill->effects, true, false, &found);
    skill->is_blow = skill->aim == PF_SCOPE_ENEMIES && found.touches;
    skill->never_misses =
        !(skill->is_blow && found.touches_without_save) && pf_node_get(formulas, "hit") == NULL;
    skill->ignores_target = skill->hits_all || !found.depends_on_target;
    skill->adds_stacks = found.adds_stacks;
    skill->type = found.first_damage != NULL ? found.first_damage->subject : 0;
    bool never_misses = false;
    const bool is_read =
        pf_node_flag(pf_node_get(node, "never_misses"), &never_misses, loader->error);
    skill->never_misses |= never_misses;
    return is_read;
}

/** @node is NULL for a basic attack that the rules leave as it is. */
static bool read_skill(PfCombatLoader *loader, const PfNode *node, PfCombatSkill *skill)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    const PfNode *stats = pf_node_get(loader->root, "skill_stats");
    for (const char *const *key = pf_skill_keys; *key != NULL; key++)
        g_ptr_array_add(keys, (char *)*key);
    for (size_t i = 0; i < pf_entry_count(stats); i++) {
        if (pf_name_index(stats->children[i]->key, pf_skill_keys) >= 0)
            return pf_refuse(loader->error, stats->children[i]->place,
                             "'%s' already means something for a skill; choose another name",
                             stats->children[i]->key);
        g_ptr_array_add(keys, stats->children[i]->key);
    }
    if (!pf_read_fields(loader, node, skill_fields, pf_name_list(keys), skill) ||
        !read_aim(loader, node, skill) ||
        !pf_find_projectile(loader, pf_node_get(node, "projectile"), &skill->projectile) ||
        !read_timing(loader, node, skill) || !read_costs(loader, node, skill) ||
        !read_own_stats(loader, node, skill) ||
        !pf_node_flag(pf_node_get(node, "needs_room"), &skill->needs_room, loader->error))
        return false;
    skill->needs_room &= loader->tables->arena.width > 0;
    return pf_list_own_words(loader, loader->tables->skill_names[skill->index], node,
                             &skill->words) &&
           pf_add_natural_rule(loader, skill, loader->root->place) &&
           read_deeds(loader, node, skill);
}

static bool read_attack(PfCombatLoader *loader, const PfNode *node)
{
    static const char *const of_unit[] = {"target",   "range",      "cast",
                                          "instant",  "projectile", "needs_room",
                                          "cooldown", "swing",      "dash"};
    for (size_t i = 0; i < G_N_ELEMENTS(of_unit); i++)
        if (pf_node_get(node, of_unit[i]) != NULL)
            return pf_refuse(loader->error, node->place,
                             "'attack' is every unit's basic attack, so it can have no '%s'",
                             of_unit[i]);
    loader->tables->rich_damage |= node != NULL;
    return read_skill(loader, node, &loader->tables->skills[PF_SKILL_ATTACK]);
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

bool pf_name_skills(PfCombatLoader *loader)
{
    PfCombatTables *tables = loader->tables;
    const PfNode *map = pf_node_get(loader->root, "skills"), *attack = pf_node_get(map, "attack");
    tables->skill_names[tables->n_skills++] = "attack";
    for (size_t i = 0; i < pf_entry_count(map); i++) {
        PfCombatSpan span; /* The last name stays NULL, which ends the list. */
        if (map->children[i] == attack)
            continue;
        if (!pf_reserve(loader, &tables->n_skills, 1, PF_COMBAT_MAX_SKILLS - 1,
                        "skills, with the plain attack", map->place, &span))
            return false;
        tables->skill_names[span.first] = pf_keep_text(loader, map->children[i]->key);
        tables->skills[span.first].index = span.first;
    }
    return true;
}

/** Looks into groups, and into the skills that @skill itself uses. */
static void find_main_effect(const PfCombatTables *tables, PfCombatSkill *skill, int32_t owner,
                             PfCombatSpan effects)
{
    for (int32_t i = effects.first; i < effects.first + effects.count && skill->main_effect < 0;
         i++) {
        const PfCombatEffect *effect = &tables->effects[i];
        if (effect->type <= PF_EFFECT_HEAL && effect->is_direct) {
            skill->main_effect = i;
            skill->main_skill = owner;
        } else if (effect->type == PF_EFFECT_USE && owner == skill->index &&
                   effect->subject != owner) {
            find_main_effect(tables, skill, effect->subject,
                             tables->skills[effect->subject].effects);
        } else {
            find_main_effect(tables, skill, owner, effect->then);
        }
    }
}

bool pf_read_skills(PfCombatLoader *loader)
{
    const PfNode *map = pf_node_get(loader->root, "skills"), *attack = pf_node_get(map, "attack");
    if (!read_projectiles(loader) || !read_attack(loader, attack))
        return false;
    PfCombatSkill *skill = loader->tables->skills;
    for (size_t i = 0; i < pf_entry_count(map); i++)
        if (map->children[i] != attack && !read_skill(loader, map->children[i], ++skill))
            return false;
    for (; skill >= loader->tables->skills; skill--) {
        skill->main_effect = -1;
        skill->main_skill = skill->index;
        find_main_effect(loader->tables, skill, skill->index, skill->effects);
    }
    return true;
}
