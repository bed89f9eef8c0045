/* Heroes: their stats, how they grow, and who is in the party. */
#include "models/combat/sim/rules/fields.h"

#include "common/base/number.h"

#include <math.h>

enum { MAX_LEVEL = 1000, MAX_UPGRADES = 100000 };

const char *const pf_hero_keys[] = {"role", "upgrade", "growth", NULL};

static bool read_growth(PfCombatLoader *loader, const PfNode *growth, PfCombatHero *hero,
                        PfCombatKind *kind)
{
    if (!pf_node_expect(growth, PF_NODE_MAP, loader->error))
        return false;
    kind->growth = (PfCombatSpan){loader->tables->n_features, (int32_t)growth->n_children};
    hero->max_level = 1;
    for (size_t i = 0; i < growth->n_children; i++) {
        const PfNode *row = growth->children[i];
        double level = 0;
        if (!pf_number_parse(row->key, &level) || level != floor(level) || level < 1 ||
            level > MAX_LEVEL)
            return pf_refuse(loader->error, row->place,
                             "a level is a whole number from 1 to %d, not '%s'", MAX_LEVEL,
                             row->key);
        PfCombatFeature *gain = pf_add_feature(loader, hero->name, row->place);
        if (gain == NULL || !pf_read_changes(loader, row, gain))
            return false;
        gain->level = (int32_t)level;
        hero->max_level = MAX(hero->max_level, gain->level);
    }
    return true;
}

static bool read_progress(PfCombatLoader *loader, const PfNode *node, uint32_t index)
{
    static const PfParameterField gains[] = {
        PF_ROW("hp", PfCombatHeroState, upgrade.hp, pf_store_double, NUMBER, NULL, 0, PF_MAX_POINTS,
               0, "HP gained"),
        PF_ROW("attack", PfCombatHeroState, upgrade.attack, pf_store_double, NUMBER, NULL, 0,
               PF_MAX_POINTS, 0, "Attack gained"),
        {0},
    };
    static const PfParameterField condition = PF_REAL(
        PfCombatHeroState, condition, 0, 1, 1, "Share of its full HP left by earlier wounds");
    static const PfParameterField hp_upgrades =
        PF_WHOLE(PfCombatHeroState, hp_upgrades, 0, MAX_UPGRADES, 0, "HP upgrades taken");
    static const PfParameterField attack_upgrades =
        PF_WHOLE(PfCombatHeroState, attack_upgrades, 0, MAX_UPGRADES, 0, "Attack upgrades taken");
    PfCombatHero *hero = &loader->game->heroes[index];
    PfCombatHeroState *state = &loader->tables->heroes[index];
    const char *path = pf_path_of(loader, node);
    const PfNode *upgrade = pf_node_get(node, "upgrade"), *growth = pf_node_get(node, "growth");
    pf_offer_field(loader, path, &condition, state);
    if (upgrade != NULL) {
        if (!pf_read_fields(loader, upgrade, gains, NULL, state))
            return false;
        hero->hp_upgrades = pf_offer_field(loader, path, &hp_upgrades, state);
        pf_offer_field(loader, path, &attack_upgrades, state);
    }
    return growth == NULL || read_growth(loader, growth, hero, &loader->tables->kinds[index]);
}

/** A hero has a level if it has growth, or if anything else in the game goes by levels. */
bool pf_offer_levels(PfCombatLoader *loader)
{
    static const PfParameterSpec of_all = {
        "level",  PF_KIND__INTEGER, "Of all heroes; if not set, each has its own",
        .min = 1, .max = MAX_LEVEL, .number = NAN};
    for (uint32_t i = 0; i < loader->game->n_heroes; i++) {
        const PfCombatLayers *layers = &g_array_index(loader->layers, PfCombatLayers, i);
        PfCombatHero *hero = &loader->game->heroes[i];
        PfCombatHeroState *state = &loader->tables->heroes[i];
        state->level = 1;
        if (hero->max_level == 0)
            hero->max_level = loader->uses_levels ? MAX_LEVEL : 1;
        if (!loader->uses_levels && pf_node_get(layers->unit, "growth") == NULL)
            continue;
        const PfParameterField level =
            PF_WHOLE(PfCombatHeroState, level, 1, hero->max_level, 1, "Level");
        const PfNode *node =
            pf_layers_get(layers, "level") ?: pf_stat_rule(loader, PF_STAT_LEVEL)->usual;
        g_autofree char *path = g_strconcat(pf_path_of(loader, layers->unit), ".level", NULL);
        if (node == NULL)
            pf_offer_field(loader, pf_path_of(loader, layers->unit), &level, state);
        else if (!pf_read_field(loader, node, &level,
                                pf_node_get(layers->unit, "level") == NULL ? path : NULL, state))
            return false;
        hero->level = (uint32_t)pf_setup_find(loader->setup, path);
        if (loader->game->troops->len > 0)
            pf_binder_add(loader->game->binder, pf_declare_parameter(loader->setup, &of_all),
                          (size_t)((char *)&state->level - (char *)loader->tables), pf_store_int);
    }
    return true;
}

/** One behaviour for each player, who may replace the hero's own `target` and `ai`. */
static bool read_behaviours(PfCombatLoader *loader, const PfCombatLayers *layers,
                            PfCombatKind *kind)
{
    const PfNode *players = pf_node_get(loader->root, "players");
    kind->behaviour = loader->tables->n_behaviours;
    for (int32_t i = 0; i < loader->tables->n_scripts; i++) {
        PfCombatLayers played = *layers;
        if (pf_entry_count(players) > 0)
            played.variant = pf_node_get(players->children[i], layers->unit->key)
                                 ?: pf_node_get(players->children[i], "all");
        if (!pf_read_behaviour(loader, pf_layers_get(&played, "target"),
                               pf_layers_get(&played, "ai"), false, layers->unit->place))
            return false;
    }
    return true;
}

static bool read_hero(PfCombatLoader *loader, const PfNode *node, uint32_t index)
{
    PfCombatKind *kind = &loader->tables->kinds[index];
    loader->game->heroes[index] = (PfCombatHero){.name = pf_keep_text(loader, node->key),
                                                 .hp_upgrades = PF_NO_PARAMETER,
                                                 .level = PF_NO_PARAMETER,
                                                 .in_party = PF_NO_PARAMETER};
    kind->type = -1;
    PfCombatLayers layers;
    if (!pf_find_layers(loader, node, &layers) || !pf_read_kind(loader, &layers, (int32_t)index))
        return false;
    loader->game->has_downs |= kind->down != 0;
    return read_behaviours(loader, &layers, kind) && read_progress(loader, node, index);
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
        const PfParameterField in_party = PF_FLAG(
            PfCombatHeroState, in_party, party == NULL || chosen[i], "Whether this hero fights");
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
        !pf_read_players(loader))
        return false;
    loader->game->n_heroes = (uint32_t)span.count;
    loader->tables->n_kinds = span.count;
    for (uint32_t i = 0; i < loader->game->n_heroes; i++)
        if (!read_hero(loader, heroes->children[i], i))
            return false;
    return read_party(loader, heroes) && read_strategies(loader);
}
