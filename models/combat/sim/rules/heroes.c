/* Heroes: their stats, how they grow, who is in the party, and the players that steer them. */
#include "models/combat/sim/rules/loader.h"

#include "common/base/number.h"

#include <math.h>

enum { MAX_LEVEL = 1000, MAX_UPGRADES = 100000 };

const char *const pf_hero_keys[] = {"role", "upgrade", "growth", NULL};

static const PfCombatField gain_fields[] = {
    {PF_MEMBER(PfCombatGain, armour), PF_AS_REAL, 0, PF_MAX_POINTS, 0, "Armour gained"},
    {PF_MEMBER(PfCombatGain, mana), PF_AS_REAL, 0, PF_MAX_POINTS, 0, "Mana gained"},
    {PF_MEMBER(PfCombatGain, hp), PF_AS_REAL, 0, PF_MAX_POINTS, 0, "HP gained"},
    {PF_MEMBER(PfCombatGain, attack), PF_AS_REAL, 0, PF_MAX_POINTS, 0, "Attack gained"},
    {0},
};
static const PfCombatField *const upgrade_fields = gain_fields + 2;

static const PfCombatField condition = {
    PF_MEMBER(PfCombatHeroState, condition),      PF_AS_REAL, 0, 1, 1,
    "Share of its full HP left by earlier wounds"};
static const PfCombatField hp_upgrades = {PF_MEMBER(PfCombatHeroState, hp_upgrades),
                                          PF_AS_COUNT,
                                          0,
                                          MAX_UPGRADES,
                                          0,
                                          "HP upgrades taken"};
static const PfCombatField attack_upgrades = {PF_MEMBER(PfCombatHeroState, attack_upgrades),
                                              PF_AS_COUNT,
                                              0,
                                              MAX_UPGRADES,
                                              0,
                                              "Attack upgrades taken"};

static bool read_growth(PfCombatLoader *loader, const PfNode *growth, PfCombatHero *hero,
                        PfCombatHeroState *state)
{
    PfCombatTables *tables = loader->tables;
    if (!pf_node_expect(growth, PF_NODE_MAP, loader->error) ||
        !pf_reserve(loader, &tables->n_levels, growth->n_children, PF_COMBAT_MAX_PARTS,
                    "rows of growth", growth->place, &state->levels))
        return false;
    for (int32_t i = 0; i < state->levels.count; i++) {
        const PfNode *row = growth->children[i];
        PfCombatGain *gain = &tables->levels[state->levels.first + i];
        double level = 0;
        if (!pf_number_parse(row->key, &level) || level != floor(level) || level < 1 ||
            level > MAX_LEVEL)
            return pf_refuse(loader->error, row->place,
                             "a level is a whole number from 1 to %d, not '%s'", MAX_LEVEL,
                             row->key);
        if (!pf_read_fields(loader, row, gain_fields, NULL, gain))
            return false;
        gain->level = (int32_t)level;
        hero->max_level = MAX(hero->max_level, gain->level);
        tables->rich_damage |= pf_node_get(row, "armour") != NULL;
    }
    return true;
}

static bool read_progress(PfCombatLoader *loader, const PfNode *node, PfCombatHero *hero,
                          PfCombatHeroState *state)
{
    const char *path = pf_path_of(loader, node);
    const PfNode *upgrade = pf_node_get(node, "upgrade"), *growth = pf_node_get(node, "growth");
    hero->condition = pf_offer_field(loader, path, &condition, state);
    if (upgrade != NULL) {
        if (!pf_read_fields(loader, upgrade, upgrade_fields, NULL, &state->upgrade))
            return false;
        hero->hp_upgrades = pf_offer_field(loader, path, &hp_upgrades, state);
        hero->attack_upgrades = pf_offer_field(loader, path, &attack_upgrades, state);
    }
    if (growth != NULL) {
        if (!read_growth(loader, growth, hero, state))
            return false;
        const PfCombatField level = {
            PF_MEMBER(PfCombatHeroState, level), PF_AS_COUNT, 1, hero->max_level, 1, "Level"};
        hero->level = pf_offer_field(loader, path, &level, state);
    }
    return true;
}

/** One behaviour for each player, who may replace the hero's own `target` and `ai`. */
static bool read_behaviours(PfCombatLoader *loader, const PfCombatLayers *layers,
                            PfCombatKind *kind)
{
    const PfNode *players = pf_node_get(loader->root, "players");
    kind->behaviour = loader->tables->n_behaviours;
    for (size_t i = 0; i < MAX(pf_entry_count(players), 1); i++) {
        PfCombatLayers played = *layers;
        if (pf_entry_count(players) > 0)
            played.variant = pf_node_get(players->children[i], layers->unit->key);
        if (!pf_read_behaviour(loader, pf_layers_get(&played, "target"),
                               pf_layers_get(&played, "ai"), layers->unit->place))
            return false;
    }
    return true;
}

static uint32_t number_parameter(const PfCombatLoader *loader, const PfNode *hero, const char *key)
{
    g_autofree char *path = g_strconcat(pf_path_of(loader, hero), ".", key, NULL);
    const int index = pf_setup_find(loader->setup, path);
    if (index < 0 || pf_parameter_is_text(pf_setup_description(loader->setup)->parameters[index]))
        return PF_NO_PARAMETER;
    return (uint32_t)index;
}

static bool read_hero(PfCombatLoader *loader, const PfNode *node, uint32_t index)
{
    PfCombatGame *game = loader->game;
    PfCombatHero *hero = &game->heroes[index];
    PfCombatKind *kind = &loader->tables->kinds[index];
    PfCombatLayers layers;
    if (!pf_find_layers(loader, node, &layers) || !pf_read_kind(loader, &layers, true, kind) ||
        !read_behaviours(loader, &layers, kind))
        return false;
    *hero = (PfCombatHero){.name = pf_keep_text(loader, node->key),
                           .hp = number_parameter(loader, node, "hp"),
                           .attack = number_parameter(loader, node, "attack"),
                           .hp_upgrades = PF_NO_PARAMETER,
                           .attack_upgrades = PF_NO_PARAMETER,
                           .level = PF_NO_PARAMETER,
                           .in_party = PF_NO_PARAMETER,
                           .max_level = 1};
    loader->roles[index] = layers.role != NULL ? layers.role->key : NULL;
    game->names.kinds[game->n_heroes + index] = hero->name;

    return read_progress(loader, node, hero, &loader->tables->heroes[index]);
}

static bool check_player(PfCombatLoader *loader, const PfNode *player)
{
    static const char *const keys[] = {"target", "ai", NULL};
    const char *names[PF_COMBAT_MAX_HEROES + 1] = {0};
    const PfNode *heroes = pf_node_get(loader->root, "heroes");
    for (size_t i = 0; i < heroes->n_children; i++)
        names[i] = heroes->children[i]->key;
    if (!pf_node_check_keys(player, names, loader->error))
        return false;
    for (size_t i = 0; i < player->n_children; i++)
        if (!pf_node_check_keys(player->children[i], keys, loader->error))
            return false;
    return true;
}

static bool read_players(PfCombatLoader *loader)
{
    const PfNode *players = pf_node_get(loader->root, "players");
    const char *names[PF_COMBAT_MAX_PLAYERS + 1] = {0};
    if (pf_entry_count(players) == 0)
        return true;
    if (players->n_children > PF_COMBAT_MAX_PLAYERS)
        return pf_refuse(loader->error, players->place, "a game has at most %d players",
                         PF_COMBAT_MAX_PLAYERS);
    for (size_t i = 0; i < players->n_children; i++) {
        names[i] = players->children[i]->key;
        if (!check_player(loader, players->children[i]))
            return false;
    }
    const PfParameterSpec spec = {"player", PF_KIND__CHOICE, "How the heroes are played",
                                  .choices = names};
    pf_links_add(&loader->game->links,
                 (PfCombatLink){.parameter = pf_declare_parameter(loader->setup, &spec),
                                .fallback = PF_NO_PARAMETER,
                                .offset = offsetof(PfCombatTables, player),
                                .storage = PF_AS_COUNT});
    return true;
}

static bool read_party(PfCombatLoader *loader, const PfNode *heroes)
{
    PfCombatGame *game = loader->game;
    const PfNode *party = pf_node_get(loader->root, "party");
    bool chosen[PF_COMBAT_MAX_HEROES] = {0};
    game->fixed_party =
        party != NULL && party->text != NULL && g_ascii_strcasecmp(party->text, "fixed") == 0;
    if (party != NULL && !game->fixed_party && !pf_node_expect(party, PF_NODE_LIST, loader->error))
        return false;
    for (size_t i = 0; i < pf_entry_count(party); i++) {
        int32_t hero = 0;
        if (pf_find_entry(loader, "heroes", "hero", party->children[i], &hero) == NULL)
            return false;
        chosen[hero] = true;
    }
    for (uint32_t i = 0; i < game->n_heroes; i++) {
        const PfCombatField in_party = {PF_MEMBER(PfCombatHeroState, in_party),
                                        PF_AS_FLAG,
                                        0,
                                        0,
                                        party == NULL || chosen[i],
                                        "Whether this hero fights"};
        PfCombatHeroState *state = &loader->tables->heroes[i];
        state->in_party = true;
        if (!game->fixed_party)
            game->heroes[i].in_party =
                pf_offer_field(loader, pf_path_of(loader, heroes->children[i]), &in_party, state);
    }
    return true;
}

static bool read_strategies(PfCombatLoader *loader)
{
    static const char *const keys[] = {"hp", "attack", NULL};
    const PfNode *map = pf_node_get(loader->root, "strategies");
    for (size_t i = 0; i < pf_entry_count(map); i++) {
        const PfNode *node = map->children[i];
        int32_t heroes[2] = {0};
        if (!pf_node_check_keys(node, keys, loader->error))
            return false;
        for (size_t j = 0; j < G_N_ELEMENTS(heroes); j++) {
            const PfNode *name = pf_node_require(node, keys[j], loader->error);
            if (name == NULL || pf_find_entry(loader, "heroes", "hero", name, &heroes[j]) == NULL)
                return false;
        }
        const PfCombatStrategy strategy = {pf_keep_text(loader, node->key), (uint32_t)heroes[0],
                                           (uint32_t)heroes[1]};
        g_array_append_val(loader->game->strategies, strategy);
    }
    return true;
}

bool pf_read_heroes(PfCombatLoader *loader)
{
    const PfNode *heroes = pf_node_get(loader->root, "heroes");
    PfCombatSpan span;
    if (!pf_reserve(loader, &loader->tables->n_heroes, heroes->n_children, PF_COMBAT_MAX_HEROES,
                    "heroes", heroes->place, &span) ||
        !read_players(loader))
        return false;
    loader->game->n_heroes = (uint32_t)span.count;
    loader->tables->n_kinds = 2 * span.count;
    for (uint32_t i = 0; i < loader->game->n_heroes; i++)
        if (!read_hero(loader, heroes->children[i], i))
            return false;
    return read_party(loader, heroes) && read_strategies(loader);
}
