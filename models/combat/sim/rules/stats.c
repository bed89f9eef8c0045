/* Which stats a game has, and each unit's: from its variant, itself, its role or the defaults. */
#include "models/combat/sim/rules/fields.h"

#include <string.h>

enum {
    REQUIRED = 1,
    PLAIN = 2,   /* Leaves blows on the plain path. */
    MINOR = 4,   /* Is no parameter for a unit that neither has nor inherits it. */
    OF_TYPE = 8, /* Is the same for all variants. */
    LABEL = 16,  /* Describes a unit, and plays no part in its blows. */
};

#define STAT(name, kind, unit, least, most, usual, help)                  \
    {                                                                     \
        name, PF_KIND__##kind, help, unit, least, most, .number = (usual) \
    }
#define NUMBER(name, ...) STAT(name, NUMBER, NULL, __VA_ARGS__)
#define TIME(name, ...) STAT(name, NUMBER, PF_TIME_UNIT, __VA_ARGS__)

/* In the order of PfCombatStat. */
static const struct {
    uint32_t traits;
    PfParameterSpec spec;
} built_in[PF_N_BUILT_IN_STATS] = {
    {REQUIRED | PLAIN, NUMBER("hp", 1, PF_MAX_POINTS, 0, "Hit points")},
    {REQUIRED | PLAIN, NUMBER("attack", 0, PF_MAX_POINTS, 0, "Damage of a basic attack")},
    {PLAIN, STAT("range", NUMBER, "cells", 0, PF_MAX_TILES, 1,
                 "The widest gap between bodies for an attack")},
    {PLAIN, NUMBER("speed", 0, 1000, 5, "Cells walked in a second, or in a turn")},
    {PLAIN, TIME("windup", 0, PF_COMBAT_MAX_ACTION, -1, "From the start of an attack to its blow")},
    {PLAIN,
     TIME("period", 0.001, PF_COMBAT_MAX_ACTION, 1, "From the start of an attack to its end")},
    {PLAIN, NUMBER("initiative", -PF_MAX_POINTS, PF_MAX_POINTS, 0, "The highest acts first")},
    {0, NUMBER("armour", 0, PF_MAX_POINTS, 0, "Taken off each blow")},
    {0, NUMBER("hit_chance", 0, 1, 1, "Chance that a blow is well aimed")},
    {0, NUMBER("dodge_chance", 0, 1, 0, "Chance to dodge a well-aimed blow")},
    {0, NUMBER("crit_chance", 0, 1, 0, "Chance of a critical hit")},
    {0, NUMBER("crit_multiplier", 0, PF_MAX_FACTOR, 2, "Factor on a critical hit")},
    {0, STAT("attacks", INTEGER, NULL, 0, PF_COMBAT_MAX_REPEATS, 1, "Blows in a basic attack")},
    {0, STAT("actions", INTEGER, NULL, 0, PF_COMBAT_MAX_REPEATS, 1, "Actions in a turn")},
    {PLAIN | MINOR, NUMBER("attack_speed", 0.01, PF_MAX_FACTOR, 1, "Factor on attack speed")},
    {PLAIN | MINOR, NUMBER("walk_speed", 0, PF_MAX_FACTOR, 1, "Factor on walking speed")},
    {PLAIN | MINOR, NUMBER("damage_dealt", 0, PF_MAX_FACTOR, 1, "Factor on damage dealt")},
    {PLAIN | MINOR, NUMBER("damage_taken", 0, PF_MAX_FACTOR, 1, "Factor on damage taken")},
    {PLAIN | MINOR, NUMBER("healing_taken", 0, PF_MAX_FACTOR, 1, "Factor on healing received")},
    {PLAIN | MINOR,
     STAT("health_layers", INTEGER, NULL, 1, 2, 1, "With 2, damage past 0 HP comes off max HP")},
    {PLAIN | MINOR, NUMBER("self_healing", 0, PF_MAX_FACTOR, 1, "Factor on healing itself")},
    {PLAIN | MINOR,
     TIME("corpse_time", 0, PF_COMBAT_MAX_SECONDS, 0, "Its aura outlasts it by this")},
    {PLAIN | MINOR | LABEL, NUMBER("danger", 0, PF_MAX_POINTS, 0, "How urgent a target it is")},
    {PLAIN | MINOR | LABEL, NUMBER("rating", 0, PF_MAX_POINTS, 0, "Its part of the enemy rating")},
    {PLAIN | MINOR | LABEL | OF_TYPE,
     STAT("cost", INTEGER, NULL, 1, PF_MAX_POINTS, 1, "Its price in a budget")},
    {PLAIN | MINOR | LABEL | OF_TYPE,
     STAT("pack", INTEGER, NULL, 1, PF_COMBAT_MAX_UNITS, 1, "How many that price buys")},
    {PLAIN | MINOR, STAT("level", INTEGER, NULL, 1, 1000, 1, "Level")},
    {PLAIN | MINOR, STAT("damage_type", CHOICE, NULL, 0, 0, 0, "Of its attacks")},
};

int32_t pf_stat_named(const PfCombatLoader *loader, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(loader->stat_ids, name)) - 1;
}

bool pf_find_stat(PfCombatLoader *loader, const char *name, PfPlace place, int32_t *stat)
{
    *stat = pf_stat_named(loader, name);
    if (*stat >= 0)
        return true;
    g_autofree const char **names = g_new0(const char *, loader->stats->len + 1);
    for (guint i = 0; i < loader->stats->len; i++)
        names[i] = pf_stat_rule(loader, (int32_t)i)->spec.path;
    return pf_refuse_unknown(loader->error, place, "stat", name, names);
}

void pf_use_stat(PfCombatLoader *loader, int32_t stat)
{
    PfCombatStatRule *rule = pf_stat_rule(loader, stat);
    const int32_t part = stat - PF_N_BUILT_IN_STATS;
    rule->is_in_use = true;
    loader->tables->rich_damage |= !(rule->traits & PLAIN);
    loader->tables->has_regen |= part >= 0 && stat < loader->first_resistance &&
                                 part % PF_N_RESOURCE_STATS == PF_RESOURCE_REGEN;
    loader->uses_levels |= stat == PF_STAT_LEVEL;
}

static bool add_stat(PfCombatLoader *loader, PfCombatStatRule rule, PfPlace place)
{
    if (loader->stats->len == PF_COMBAT_MAX_STATS)
        return pf_refuse(loader->error, place,
                         "a game has at most %d stats, with three for each resource and one for "
                         "each damage type",
                         PF_COMBAT_MAX_STATS);
    rule.spec.path = pf_keep_text(loader, rule.spec.path);
    if (pf_stat_named(loader, rule.spec.path) >= 0 || pf_formula_reserves(rule.spec.path) ||
        pf_name_index(rule.spec.path, pf_name_list(loader->unit_keys)) >= 0 ||
        pf_name_index(rule.spec.path, pf_hero_keys) >= 0 ||
        pf_name_index(rule.spec.path, pf_monster_keys) >= 0)
        return pf_refuse(loader->error, place,
                         "'%s' already means something for a unit; choose another name",
                         rule.spec.path);
    g_array_append_val(loader->stats, rule);
    g_hash_table_insert(loader->stat_ids, (char *)rule.spec.path,
                        GUINT_TO_POINTER(loader->stats->len));
    if (strchr(rule.spec.path, '.') == NULL)
        g_ptr_array_add(loader->unit_keys, (char *)rule.spec.path);
    return true;
}

/** @node is its entry under `resources`, or NULL for the mana of a game that does not list that. */
static bool add_resource(PfCombatLoader *loader, const char *name, const PfNode *node)
{
    static const char *const keys[] = {"max", "start", "regen", "shared", NULL};
    static const struct {
        const char *suffix;
        PfParameterSpec spec;
    } parts[PF_N_RESOURCE_STATS] = {
        {"", NUMBER("", 0, PF_MAX_POINTS, 0, "The most that it holds")},
        {"_start", NUMBER("", 0, PF_MAX_POINTS, -1, "What it starts with")},
        {"_regen", NUMBER("", -PF_MAX_POINTS, PF_MAX_POINTS, 0, "Regained in a second, or a turn")},
    };
    const PfPlace place = node != NULL ? node->place : PF_NOWHERE;
    const bool is_map = node != NULL && node->kind != PF_NODE_SCALAR;
    if (is_map && !pf_node_check_keys(node, keys, loader->error))
        return false;
    if (loader->resources->len == PF_COMBAT_MAX_RESOURCES)
        return pf_refuse(loader->error, place, "a game has at most %d resources",
                         PF_COMBAT_MAX_RESOURCES);
    g_ptr_array_add(loader->resources, (char *)pf_keep_text(loader, name));
    for (size_t i = 0; i < PF_N_RESOURCE_STATS; i++) {
        g_autofree char *path = g_strconcat(name, parts[i].suffix, NULL);
        PfCombatStatRule rule = {parts[i].spec,
                                 .usual = is_map || i > 0 ? pf_node_get(node, keys[i]) : node};
        rule.spec.path = path;
        rule.traits = loader->resources->len > 1 ? MINOR : 0;
        if (!add_stat(loader, rule, place))
            return false;
    }
    return true;
}

static bool add_resources(PfCombatLoader *loader)
{
    const PfNode *map = pf_node_get(loader->root, "resources"), *mana = pf_node_get(map, "mana");
    if (!add_resource(loader, "mana", mana))
        return false;
    for (size_t i = 0; i < pf_entry_count(map); i++)
        if (map->children[i] != mana &&
            !add_resource(loader, map->children[i]->key, map->children[i]))
            return false;
    return true;
}

static bool add_damage_types(PfCombatLoader *loader)
{
    const PfNode *list = pf_node_get(loader->root, "damage_types");
    if (list != NULL && !pf_node_expect(list, PF_NODE_LIST, loader->error))
        return false;
    if (pf_entry_count(list) > PF_COMBAT_MAX_DAMAGE_TYPES)
        return pf_refuse(loader->error, list->place, "'damage_types' takes at most %d names",
                         PF_COMBAT_MAX_DAMAGE_TYPES);
    loader->first_resistance = (int32_t)loader->stats->len;
    for (size_t i = 0; i < pf_entry_count(list); i++) {
        const PfNode *name = list->children[i];
        if (!pf_node_expect(name, PF_NODE_SCALAR, loader->error))
            return false;
        if (pf_intern_word(loader, name->text) <= loader->n_damage_types)
            continue;
        loader->n_damage_types++;
        g_autofree char *path = g_strconcat("resist.", name->text, NULL);
        const PfCombatStatRule rule = {
            NUMBER(path, -4, 1, 0, "Share of such damage that is ignored"), .traits = MINOR,
            .is_share = true};
        if (!add_stat(loader, rule, name->place))
            return false;
    }
    return true;
}

/** A stat that is a word lists its choices, or says `damage_types`. */
static bool add_own_stat(PfCombatLoader *loader, const PfNode *node)
{
    const int32_t known = pf_stat_named(loader, node->key);
    const bool is_word = node->kind == PF_NODE_LIST || g_strcmp0(node->text, "damage_types") == 0;
    if (known >= 0 && !is_word && pf_stat_rule(loader, known)->usual == NULL) {
        pf_stat_rule(loader, known)->usual = node;
        return true;
    }
    PfCombatStatRule rule = {NUMBER(node->key, -1e15, 1e15, 0, "One of the game's own stats"),
                             .usual = is_word ? NULL : node, .traits = is_word ? MINOR : 0,
                             .is_word = is_word,
                             .is_share = node->text != NULL && g_str_has_suffix(node->text, "%")};
    rule.spec.kind = is_word ? PF_KIND__CHOICE : PF_KIND__NUMBER;
    return add_stat(loader, rule, node->place);
}

bool pf_declare_stats(PfCombatLoader *loader)
{
    pf_list_layer_keys(loader->unit_keys);
    for (size_t i = 0; i < PF_N_BUILT_IN_STATS; i++)
        add_stat(loader,
                 (PfCombatStatRule){built_in[i].spec, .traits = built_in[i].traits,
                                    .is_word = built_in[i].spec.kind == PF_KIND__CHOICE,
                                    .is_share = built_in[i].spec.max == 1},
                 PF_NOWHERE);
    if (!add_resources(loader) || !add_damage_types(loader))
        return false;
    const PfNode *own = pf_node_get(loader->root, "stats");
    for (size_t i = 0; i < pf_entry_count(own); i++)
        if (!add_own_stat(loader, own->children[i]))
            return false;
    return true;
}

/** A word's choices are `none` and then its own. */
static bool list_choices(PfCombatLoader *loader, int32_t stat)
{
    PfCombatStatRule *rule = pf_stat_rule(loader, stat);
    const PfNode *node = pf_node_get(pf_node_get(loader->root, "stats"), rule->spec.path);
    const bool is_listed = node != NULL && node->kind == PF_NODE_LIST;
    const size_t count = is_listed ? node->n_children : (size_t)loader->n_damage_types;
    rule->choices = g_new0(const char *, count + 2);
    rule->choices[0] = "none";
    rule->spec.choices = rule->choices;
    for (size_t i = 0; i < count; i++) {
        if (is_listed && !pf_node_expect(node->children[i], PF_NODE_SCALAR, loader->error))
            return false;
        const PfCombatWord word =
            is_listed ? pf_intern_word(loader, node->children[i]->text) : (PfCombatWord)i + 1;
        rule->choices[i + 1] = loader->words->pdata[word - 1];
        if (!pf_append_to_list(loader, &loader->tables->stat_words[stat], word,
                               loader->root->place))
            return false;
    }
    return true;
}

static void intern_names(PfCombatLoader *loader, const char *section)
{
    const PfNode *map = pf_node_get(loader->root, section);
    for (size_t i = 0; i < pf_entry_count(map); i++) {
        const PfNode *tags = pf_node_get(map->children[i], "tags");
        pf_intern_word(loader, map->children[i]->key);
        for (size_t j = 0; j < pf_node_count(tags); j++)
            pf_intern_word(loader, pf_node_item(tags, j)->text ?: "");
    }
}

static bool note_resources(PfCombatLoader *loader)
{
    PfCombatTables *tables = loader->tables;
    tables->n_resources = (int32_t)loader->resources->len;
    for (int32_t i = 0; i < tables->n_resources; i++) {
        tables->resource_names[i] = loader->resources->pdata[i];
        const PfNode *node =
            pf_node_get(pf_node_get(loader->root, "resources"), tables->resource_names[i]);
        if (!pf_node_flag(pf_node_get(node, "shared"), &tables->is_shared[i], loader->error))
            return false;
    }
    return true;
}

bool pf_read_words(PfCombatLoader *loader)
{
    static const char *const usual[] = {"attack", "stun", "slow",   "buff",
                                        "shield", "aura", "damage", "heal"};
    PfCombatTables *tables = loader->tables;
    tables->n_damage_types = loader->n_damage_types;
    tables->first_resistance = loader->first_resistance;
    tables->sleep = pf_intern_word(loader, "sleep");
    tables->all = pf_intern_word(loader, "all");
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        pf_intern_word(loader, usual[i]);
    intern_names(loader, "statuses");
    intern_names(loader, "skills");
    intern_names(loader, "equipment");
    for (int32_t stat = 0; stat < tables->n_stats; stat++) {
        if (pf_stat_rule(loader, stat)->usual != NULL)
            pf_use_stat(loader, stat);
        if (pf_stat_rule(loader, stat)->is_word && !list_choices(loader, stat))
            return false;
    }
    return note_resources(loader);
}

/** `resist.fire` stands in the map `resist`. */
static const PfNode *node_in(const PfNode *layer, const char *name)
{
    return g_str_has_prefix(name, "resist.")
               ? pf_node_get(pf_node_get(layer, "resist"), name + strlen("resist."))
               : pf_node_get(layer, name);
}

static bool read_choice(PfCombatLoader *loader, const PfNode *node, const PfCombatStatRule *rule,
                        const char *own_path, PfCombatAmount *amount)
{
    int32_t choice = 0;
    if (rule->choices[1] == NULL)
        return pf_find_damage_type(loader, node->text, node->place, &choice) ||
               pf_blame(loader, node);
    return pf_read_word(loader, node, rule->spec.path, rule->choices, &choice) &&
           pf_declare_field(
               loader, (PfAssignment){pf_path_of(loader, node), rule->choices[choice], node->place},
               &(PfParameterField){offsetof(PfCombatAmount, flat), pf_store_double, rule->spec},
               own_path, amount);
}

static bool read_stat(PfCombatLoader *loader, const PfCombatLayers *layers, int32_t stat,
                      PfCombatAmount *amount)
{
    const PfCombatStatRule *rule = pf_stat_rule(loader, stat);
    const char *name = rule->spec.path;
    *amount = (PfCombatAmount){.flat = rule->spec.number, .scale = 1};
    const PfNode *in_variant = rule->is_in_use ? node_in(layers->variant, name) : NULL;
    const PfNode *own = rule->is_in_use ? in_variant ?: node_in(layers->unit, name) : NULL;
    const PfNode *node = rule->is_in_use ? own ?: node_in(layers->role, name) ?: node_in(layers->defaults, name) ?: rule->usual : NULL;
    const PfNode *owner = layers->variant ?: layers->unit;
    const bool is_required =
        (rule->traits & REQUIRED) &&
        !(stat == PF_STAT_ATTACK &&
          pf_node_get(pf_node_get(pf_node_get(loader->root, "skills"), "attack"), "effects") !=
              NULL);
    if (node == NULL && is_required)
        return pf_refuse(loader->error, owner->place,
                         "'%s' has no '%s'; give it one, here or in 'defaults'", owner->key, name);
    if (in_variant != NULL && (rule->traits & OF_TYPE))
        return pf_refuse(loader->error, in_variant->place,
                         "'%s' belongs to '%s', not to one of its variants", name,
                         layers->unit->key);

    const char *unit_path = pf_path_of(loader, layers->unit);
    if (node == NULL) {
        if (rule->is_in_use && !(rule->traits & MINOR) && rule->spec.number >= rule->spec.min)
            pf_offer_field(
                loader, unit_path,
                &(PfParameterField){offsetof(PfCombatAmount, flat), pf_store_double, rule->spec},
                amount);
        return true;
    }
    g_autofree char *own_path = own == NULL ? g_strconcat(unit_path, ".", name, NULL) : NULL;
    amount->flat = 0;
    if (rule->is_word)
        return read_choice(loader, node, rule, own_path, amount);
    return pf_read_amount(loader, node, &rule->spec,
                          rule->traits & LABEL ? PF_FORM_DESCRIPTOR : PF_FORM_STAT, own_path,
                          amount);
}

bool pf_read_stats(PfCombatLoader *loader, const PfCombatLayers *layers, int32_t kind)
{
    PfCombatTables *tables = loader->tables;
    PfCombatAmount *amounts = &tables->stat_amounts[(size_t)kind * (size_t)tables->n_stats];
    for (int32_t stat = 0; stat < tables->n_stats; stat++)
        if (!(stat == PF_STAT_LEVEL && kind < tables->n_heroes) &&
            !read_stat(loader, layers, stat, &amounts[stat]))
            return false;
    return true;
}
