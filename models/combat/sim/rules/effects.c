/* Effects. Each is a map whose leading key, such as `damage` or `stun`, says what it is. */
#include "models/combat/sim/rules/loader.h"

/* In the order of PfCombatEffectType. */
static const char *const type_names[] = {"damage", "heal",       "shield",   "mana", "stun",
                                         "sleep",  "slow",       "buff",     "aura", "taunt",
                                         "vanish", "knock_back", "teleport", NULL};

#define TYPE(name) (1U << PF_EFFECT_##name)
#define ANY_TYPE UINT32_MAX
#define MODIFIER(member) #member, offsetof(PfCombatEffect, modifiers.member), PF_AS_REAL

enum { OVER_TIME = TYPE(DAMAGE) | TYPE(HEAL), MODIFYING = TYPE(SLOW) | TYPE(BUFF) };

static const struct {
    uint32_t types;
    PfCombatField field;
} numbers[] = {
    {ANY_TYPE,
     {PF_MEMBER(PfCombatEffect, radius), PF_AS_LENGTH, 0, PF_MAX_CELLS, PF_MAX_CELLS, "Radius"}},
    {ANY_TYPE,
     {PF_MEMBER(PfCombatEffect, after), PF_AS_TIME, 0, PF_COMBAT_MAX_SECONDS, 0, "Delay"}},
    {ANY_TYPE,
     {PF_MEMBER(PfCombatEffect, chance), PF_AS_REAL, 0, 1, 1, "Chance, for each receiver"}},
    {OVER_TIME | TYPE(SHIELD),
     {PF_MEMBER(PfCombatEffect, lasts), PF_AS_TIME, 0, PF_COMBAT_MAX_SECONDS, PF_COMBAT_MAX_SECONDS,
      "Duration"}},
    {OVER_TIME | TYPE(AURA),
     {PF_MEMBER(PfCombatEffect, every), PF_AS_TIME, 0.001, PF_COMBAT_MAX_SECONDS, 1,
      "Time between pulses"}},
    {TYPE(SLEEP),
     {PF_MEMBER(PfCombatEffect, waking), PF_AS_TIME, 0, PF_COMBAT_MAX_ACTION, 0,
      "From waking to a swing"}},
    {TYPE(TELEPORT),
     {"offset", offsetof(PfCombatEffect, length), PF_AS_LENGTH, -0.5, 0.49, 0,
      "From the cell's centre"}},
    {TYPE(BUFF), {MODIFIER(attack_speed), 0.01, PF_MAX_FACTOR, 1, "Factor on attack speed"}},
    {TYPE(BUFF), {MODIFIER(walk_speed), 0, PF_MAX_FACTOR, 1, "Factor on walking speed"}},
    {TYPE(SLOW), {MODIFIER(attack_speed), 0.01, PF_MAX_FACTOR, 0.5, "Factor on attack speed"}},
    {TYPE(SLOW), {MODIFIER(walk_speed), 0, PF_MAX_FACTOR, 0.5, "Factor on walking speed"}},
    {MODIFYING, {MODIFIER(damage_dealt), 0, PF_MAX_FACTOR, 1, "Factor on damage dealt"}},
    {MODIFYING, {MODIFIER(damage_taken), 0, PF_MAX_FACTOR, 1, "Factor on damage taken"}},
    {MODIFYING, {MODIFIER(armour), -PF_MAX_POINTS, PF_MAX_POINTS, 0, "Armour added"}},
};

static const struct {
    uint32_t types;
    const char *key;
} other_keys[] = {
    {ANY_TYPE, "to"},      {ANY_TYPE, "around"},    {TYPE(DAMAGE), "type"},
    {TYPE(TAUNT), "onto"}, {TYPE(AURA), "effects"},
};

static const char *const whom[] = {"target", "self", NULL};

static bool read_list(PfCombatLoader *loader, const PfNode *list, int32_t skill, bool in_aura,
                      PfCombatSpan *effects);

static const PfNode *find_lead(PfCombatLoader *loader, const PfNode *node, PfCombatEffectType *type)
{
    if (node->kind != PF_NODE_MAP || node->n_children == 0) {
        pf_error_set(loader->error, PF_ERROR_INPUT, node->place,
                     "expected an effect, such as {damage: 12} or {stun: 1}");
        return NULL;
    }
    for (size_t i = 0; i < node->n_children; i++) {
        const int index = pf_name_index(node->children[i]->key, type_names);
        if (index >= 0) {
            *type = (PfCombatEffectType)index;
            return node->children[i];
        }
    }
    pf_refuse_unknown(loader->error, node->place, "effect", node->children[0]->key, type_names);
    return NULL;
}

static bool read_numbers(PfCombatLoader *loader, const PfNode *node, PfCombatEffect *effect)
{
    PfCombatField fields[G_N_ELEMENTS(numbers) + 1] = {0};
    const char *keys[G_N_ELEMENTS(other_keys) + 2] = {type_names[effect->type]};
    for (size_t i = 0, count = 0; i < G_N_ELEMENTS(numbers); i++)
        if (numbers[i].types >> effect->type & 1)
            fields[count++] = numbers[i].field;
    for (size_t i = 0, count = 1; i < G_N_ELEMENTS(other_keys); i++)
        if (other_keys[i].types >> effect->type & 1)
            keys[count++] = other_keys[i].key;
    effect->modifiers = (PfCombatModifiers){1, 1, 1, 1, 0};
    if (!pf_read_fields(loader, node, fields, keys, effect))
        return false;

    if (effect->type > PF_EFFECT_HEAL || pf_node_get(node, "lasts") != NULL)
        return true;
    effect->every = 0;
    return pf_node_get(node, "every") == NULL ||
           pf_refuse(loader->error, node->place, "'every' needs 'lasts', to say for how long");
}

static bool read_lead(PfCombatLoader *loader, const PfNode *lead, PfCombatEffect *effect)
{
    static const PfCombatField points = {
        PF_MEMBER(PfCombatEffect, amount), PF_AS_REAL, 0, PF_MAX_POINTS, 0, "Points"};
    static const PfCombatField mana = {PF_MEMBER(PfCombatEffect, amount),
                                       PF_AS_REAL,
                                       -PF_MAX_POINTS,
                                       PF_MAX_POINTS,
                                       0,
                                       "Mana given"};
    static const PfCombatField lasts = {
        PF_MEMBER(PfCombatEffect, lasts), PF_AS_TIME, 0, PF_COMBAT_MAX_SECONDS, 0, "Duration"};
    static const PfCombatField length = {
        PF_MEMBER(PfCombatEffect, length), PF_AS_LENGTH, 0, 64, 0, "Distance"};
    static const char *const places[] = {"beside_target", NULL};
    int32_t place = 0;
    if (effect->type == PF_EFFECT_MANA)
        return pf_read_amount(loader, lead, &mana, true, NULL, effect);
    if (effect->type <= PF_EFFECT_SHIELD)
        return pf_read_amount(loader, lead, &points, false, NULL, effect);
    if (effect->type == PF_EFFECT_TELEPORT)
        return pf_read_word(loader, lead, "place", places, &place);
    return pf_read_field(loader, lead, effect->type == PF_EFFECT_KNOCK_BACK ? &length : &lasts,
                         NULL, effect);
}

static bool read_reach(PfCombatLoader *loader, const PfNode *node, PfCombatEffect *effect)
{
    static const char *const scopes[] = {"target", "self",         "enemies",
                                         "allies", "other_allies", NULL};
    const bool on_user = effect->type == PF_EFFECT_VANISH || effect->type == PF_EFFECT_TELEPORT;
    int32_t to = on_user ? PF_SCOPE_SELF : PF_SCOPE_TARGET, around = 0, onto = 1;
    if (!pf_read_word(loader, pf_node_get(node, "to"), "receiver", scopes, &to) ||
        !pf_read_word(loader, pf_node_get(node, "around"), "centre", whom, &around) ||
        !pf_read_word(loader, pf_node_get(node, "onto"), "unit", whom, &onto))
        return false;
    effect->to = (PfCombatScope)to;
    effect->around_self = around == 1;
    effect->onto_target = onto == 0;
    if (to <= PF_SCOPE_SELF &&
        (pf_node_get(node, "radius") != NULL || pf_node_get(node, "around") != NULL))
        return pf_refuse(loader->error, node->place,
                         "an area needs to say whom it reaches; add 'to: enemies' or 'to: allies'");
    return true;
}

static bool read_effect(PfCombatLoader *loader, const PfNode *node, bool in_aura,
                        PfCombatEffect *effect)
{
    const PfNode *lead = find_lead(loader, node, &effect->type);
    if (lead == NULL || !read_numbers(loader, node, effect) || !read_lead(loader, lead, effect) ||
        !read_reach(loader, node, effect))
        return false;
    PfCombatTables *tables = loader->tables;
    tables->rich_damage |= effect->type == PF_EFFECT_SHIELD || pf_node_get(node, "armour") != NULL;
    tables->has_healing |= effect->type == PF_EFFECT_HEAL;
    tables->has_reserves |= effect->type == PF_EFFECT_MANA;

    const PfNode *type = pf_node_get(node, "type");
    if (type != NULL)
        return pf_find_damage_type(loader, type->text, type->place, &effect->damage_type);
    if (effect->type != PF_EFFECT_AURA)
        return true;
    if (in_aura)
        return pf_refuse(loader->error, node->place, "an aura cannot start another aura");
    const PfNode *pulse = pf_node_require(node, "effects", loader->error);
    return pulse != NULL && read_list(loader, pulse, effect->skill, true, &effect->pulse);
}

static bool read_list(PfCombatLoader *loader, const PfNode *list, int32_t skill, bool in_aura,
                      PfCombatSpan *effects)
{
    const bool lone = list->kind != PF_NODE_LIST;
    if (!pf_reserve(loader, &loader->tables->n_effects, lone ? 1 : list->n_children,
                    PF_COMBAT_MAX_PARTS, "effects", list->place, effects))
        return false;
    for (int32_t i = 0; i < effects->count; i++) {
        PfCombatEffect *effect = &loader->tables->effects[effects->first + i];
        effect->skill = skill;
        if (!read_effect(loader, lone ? list : list->children[i], in_aura, effect))
            return false;
    }
    return true;
}

bool pf_read_effects(PfCombatLoader *loader, const PfNode *list, int32_t skill,
                     PfCombatSpan *effects)
{
    return read_list(loader, list, skill, false, effects);
}
