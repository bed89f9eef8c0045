/* One unit's numbers, each from the nearest of its variant, itself, its role and the defaults. */
#include "models/combat/sim/rules/loader.h"

enum {
    REQUIRED = 1,
    AMOUNT = 2,  /* May have dice. */
    RICH = 4,    /* Takes blows off the plain path. */
    MINOR = 8,   /* Is no parameter for a unit that neither has nor inherits it. */
    OF_TYPE = 16 /* Is the same for all variants. */
};

#define STAT(member) PF_MEMBER(PfCombatKind, member)

static const struct {
    uint32_t traits;
    PfCombatField field;
} stats[] = {
    {REQUIRED, {STAT(hp), PF_AS_POINTS, 1, PF_MAX_POINTS, 0, "Hit points"}},
    {REQUIRED | AMOUNT,
     {STAT(attack), PF_AS_REAL, 0, PF_MAX_POINTS, 0, "Damage of a basic attack"}},
    {0,
     {STAT(range), PF_AS_LENGTH, 0, PF_MAX_CELLS, 1,
      "The widest gap between bodies for an attack"}},
    {0, {STAT(speed), PF_AS_REAL, 0, 1000, 5, "Cells walked in a second, or in a turn"}},
    {0,
     {STAT(windup), PF_AS_TIME, 0, PF_COMBAT_MAX_ACTION, -1,
      "From the start of an attack to its blow"}},
    {0,
     {STAT(period), PF_AS_TIME, 0.001, PF_COMBAT_MAX_ACTION, 1,
      "From the start of an attack to its end"}},
    {AMOUNT,
     {STAT(initiative), PF_AS_REAL, -PF_MAX_POINTS, PF_MAX_POINTS, 0, "The highest acts first"}},
    {RICH, {STAT(armour), PF_AS_REAL, 0, PF_MAX_POINTS, 0, "Taken off each blow"}},
    {RICH, {STAT(hit_chance), PF_AS_REAL, 0, 1, 1, "Chance that a blow is well aimed"}},
    {RICH, {STAT(dodge_chance), PF_AS_REAL, 0, 1, 0, "Chance to dodge a well-aimed blow"}},
    {RICH, {STAT(crit_chance), PF_AS_REAL, 0, 1, 0, "Chance of a critical hit"}},
    {0, {STAT(crit_multiplier), PF_AS_REAL, 0, PF_MAX_FACTOR, 2, "Factor on a critical hit"}},
    {0, {STAT(mana), PF_AS_REAL, 0, PF_MAX_POINTS, 0, "Mana at the start, and at most"}},
    {0,
     {STAT(mana_regen), PF_AS_REAL, 0, PF_MAX_POINTS, 0, "Mana regained in a second, or a round"}},
    {MINOR,
     {STAT(health_layers), PF_AS_COUNT, 1, 2, 1, "With 2, damage past 0 HP comes off max HP"}},
    {MINOR, {STAT(self_healing), PF_AS_REAL, 0, PF_MAX_FACTOR, 1, "Factor on healing itself"}},
    {MINOR,
     {STAT(corpse_time), PF_AS_TIME, 0, PF_COMBAT_MAX_SECONDS, 0, "Its aura outlasts it by this"}},
    {MINOR, {STAT(danger), PF_AS_REAL, 0, PF_MAX_POINTS, 0, "How urgent a target it is"}},
    {MINOR, {STAT(rating), PF_AS_REAL, 0, PF_MAX_POINTS, 0, "Its part of the enemy rating"}},
    {MINOR | OF_TYPE, {STAT(cost), PF_AS_COUNT, 1, PF_MAX_POINTS, 1, "Its price in a budget"}},
    {MINOR | OF_TYPE,
     {STAT(pack), PF_AS_COUNT, 1, PF_COMBAT_MAX_UNITS, 1, "How many that price buys"}},
};

static const char *const words[] = {"body",  "projectile", "damage_type", "resist",
                                    "start", "target",     "ai"};

const PfNode *pf_layers_get(const PfCombatLayers *layers, const char *key)
{
    const PfNode *const order[] = {layers->variant, layers->unit, layers->role, layers->defaults};
    const PfNode *node = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(order) && node == NULL; i++)
        node = pf_node_get(order[i], key);
    return node;
}

bool pf_find_layers(PfCombatLoader *loader, const PfNode *unit, PfCombatLayers *layers)
{
    *layers = (PfCombatLayers){.unit = unit, .defaults = pf_node_get(loader->root, "defaults")};
    const PfNode *role = pf_node_get(unit, "role");
    int32_t index = 0;
    if (role != NULL)
        layers->role = pf_find_entry(loader, "roles", "role", role, &index);
    return role == NULL || layers->role != NULL;
}

GPtrArray *pf_unit_keys(const char *const *more)
{
    GPtrArray *keys = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(stats); i++)
        g_ptr_array_add(keys, (void *)stats[i].field.key);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        g_ptr_array_add(keys, (void *)words[i]);
    for (; more != NULL && *more != NULL; more++)
        g_ptr_array_add(keys, (void *)*more);
    g_ptr_array_add(keys, NULL);
    return keys;
}

bool pf_check_unit_keys(PfCombatLoader *loader, const PfNode *map, const char *const *more)
{
    g_autoptr(GPtrArray) keys = pf_unit_keys(more);
    if (!pf_node_check_keys(map, (const char *const *)keys->pdata, loader->error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(stats); i++)
        if (pf_node_get(map, stats[i].field.key) != NULL) {
            loader->stats_in_use |= (uint64_t)1 << i;
            loader->tables->rich_damage |= (stats[i].traits & RICH) != 0;
        }
    return true;
}

bool pf_is_number_stat(const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(stats); i++)
        if (g_ascii_strcasecmp(key, stats[i].field.key) == 0)
            return true;
    return false;
}

static bool read_stat(PfCombatLoader *loader, const PfCombatLayers *layers, size_t index,
                      PfCombatKind *kind)
{
    const uint32_t traits = stats[index].traits;
    const PfCombatField *field = &stats[index].field;
    const PfNode *node = pf_layers_get(layers, field->key);
    const PfNode *owner = layers->variant != NULL ? layers->variant : layers->unit;
    const bool in_variant = node != NULL && node == pf_node_get(layers->variant, field->key);
    if (node == NULL && (traits & REQUIRED))
        return pf_refuse(loader->error, owner->place,
                         "'%s' has no '%s'; give it one, here or in 'defaults'", owner->key,
                         field->key);
    if (in_variant && (traits & OF_TYPE))
        return pf_refuse(loader->error, node->place,
                         "'%s' belongs to '%s', not to one of its variants", field->key,
                         layers->unit->key);

    const char *unit_path = pf_path_of(loader, layers->unit);
    if (node == NULL && !(traits & MINOR) && field->fallback >= field->min &&
        (loader->stats_in_use >> index & 1)) {
        pf_offer_field(loader, unit_path, field, kind);
        return true;
    }
    const bool inherited = !in_variant && pf_node_get(layers->unit, field->key) == NULL;
    g_autofree char *own_path = inherited ? g_strconcat(unit_path, ".", field->key, NULL) : NULL;
    if (node != NULL && (traits & AMOUNT))
        return pf_read_amount(loader, node, field, true, own_path, kind);
    return pf_read_field(loader, node, field, own_path, kind);
}

static bool read_body(PfCombatLoader *loader, const PfNode *name, PfCombatCapsule *body)
{
    static const PfCombatField fields[] = {
        {PF_MEMBER(PfCombatCapsule, radius), PF_AS_LENGTH, 0, 64, 0.25, "Radius"},
        {PF_MEMBER(PfCombatCapsule, centre), PF_AS_LENGTH, 0, 64, 0,
         "Height of its centre above the feet"},
        {PF_MEMBER(PfCombatCapsule, stretch), PF_AS_LENGTH, 0, 64, 0,
         "Half of its straight, upright part"},
        {0},
    };
    int32_t index = 0;
    const PfNode *node =
        name != NULL ? pf_find_entry(loader, "bodies", "body", name, &index) : NULL;
    return (name == NULL || node != NULL) && pf_read_fields(loader, node, fields, NULL, body);
}

/** Resistances merge across the layers, type by type. */
static bool read_resistances(PfCombatLoader *loader, const PfCombatLayers *layers,
                             PfCombatKind *kind)
{
    static const PfCombatField field = {
        NULL, 0, PF_AS_REAL, -4, 1, 0, "Share of such damage that is ignored"};
    const PfNode *const order[] = {layers->variant, layers->unit, layers->role, layers->defaults};
    uint32_t seen = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        const PfNode *map = pf_node_get(order[i], "resist");
        if (map != NULL && !pf_node_expect(map, PF_NODE_MAP, loader->error))
            return false;
        for (size_t j = 0; j < pf_entry_count(map); j++) {
            const PfNode *node = map->children[j];
            int32_t type = 0;
            if (!pf_find_damage_type(loader, node->key, node->place, &type))
                return pf_blame(loader, node);
            const bool inherited = order[i] != layers->variant && order[i] != layers->unit;
            g_autofree char *own_path = inherited ? g_strconcat(pf_path_of(loader, layers->unit),
                                                                ".resist.", node->key, NULL)
                                                  : NULL;
            if (!(seen >> type & 1) &&
                !pf_read_field(loader, node, &field, own_path, &kind->resist[type]))
                return false;
            seen |= 1U << type;
            loader->tables->rich_damage = true;
        }
    }
    return true;
}

bool pf_read_kind(PfCombatLoader *loader, const PfCombatLayers *layers, bool is_hero,
                  PfCombatKind *kind)
{
    kind->initiative.scale = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(stats); i++)
        if (!read_stat(loader, layers, i, kind))
            return false;
    const PfNode *type = pf_layers_get(layers, "damage_type");
    if (type != NULL && !pf_find_damage_type(loader, type->text, type->place, &kind->damage_type))
        return pf_blame(loader, type);
    const PfNode *own_start = pf_node_get(layers->variant, "start");
    if (own_start != NULL)
        return pf_refuse(loader->error, own_start->place,
                         "'start' belongs to '%s', not to one of its variants", layers->unit->key);
    return read_body(loader, pf_layers_get(layers, "body"), &kind->body) &&
           read_resistances(loader, layers, kind) &&
           pf_find_projectile(loader, pf_layers_get(layers, "projectile"), &kind->projectile) &&
           pf_read_zone(loader, pf_layers_get(layers, "start"), layers->unit->place,
                        is_hero ? 'h' : 'm', &kind->zone);
}
