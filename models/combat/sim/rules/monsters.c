/* Types of monster with their variants, and the waves in which they come. */
#include "models/combat/sim/rules/fields.h"

const char *const pf_monster_keys[] = {"role", "rank", "variants", NULL};

static bool read_variants(PfCombatLoader *loader, PfCombatLayers layers, uint32_t type)
{
    PfCombatTables *tables = loader->tables;
    const PfNode *variants = pf_node_get(layers.unit, "variants");
    PfCombatSpan *span = &tables->types[type];
    if (!PF_RESERVE(loader, kinds, MAX(pf_entry_count(variants), 1),
                    "heroes, monsters and variants", layers.unit->place, span))
        return false;
    for (int32_t i = 0; i < span->count; i++) {
        PfCombatKind *kind = &tables->kinds[span->first + i];
        layers.variant = pf_entry_count(variants) > 0 ? variants->children[i] : NULL;
        kind->type = (int32_t)type;
        kind->behaviour = tables->n_behaviours;
        if (!pf_read_kind(loader, &layers, span->first + i) ||
            !pf_read_behaviour(loader, pf_layers_get(&layers, "target"),
                               pf_layers_get(&layers, "ai"), false, layers.unit->place))
            return false;
    }
    return true;
}

static PfParameterField count_field(const PfCombatGame *game, uint32_t type, const char *help)
{
    return (PfParameterField){
        offsetof(PfCombatWave, counts) + type * sizeof(int32_t),
        pf_store_int,
        {game->types[type].name, PF_KIND__INTEGER, help, .max = PF_COMBAT_MAX_UNITS}};
}

static bool read_type(PfCombatLoader *loader, const PfNode *node, uint32_t index)
{
    PfCombatGame *game = loader->game;
    const char *const *ranks = (const char *const *)game->ranks->pdata;
    PfCombatLayers layers;
    int32_t rank = -1;
    int64_t at_most = 0;
    if (!pf_find_layers(loader, node, &layers) ||
        !pf_read_word(loader, pf_node_get(node, "rank"), "rank", ranks, &rank) ||
        !pf_node_integer(pf_node_get(layers.role, "at_most"), 1, 16, &at_most, loader->error))
        return false;
    game->types[index] = (PfCombatMonsterType){
        .name = pf_keep_text(loader, node->key),
        .role = layers.role != NULL ? pf_keep_text(loader, layers.role->key) : NULL,
        .rank = rank >= 0 ? ranks[rank] : NULL,
        .at_most = (int32_t)at_most,
        .is_summoned = game->types[index].is_summoned,
    };
    return read_variants(loader, layers, index);
}

bool pf_read_monsters(PfCombatLoader *loader)
{
    PfCombatGame *game = loader->game;
    const PfNode *monsters = pf_node_get(loader->root, "monsters");
    PfCombatSpan span;
    if (!pf_reserve(loader, &loader->tables->n_types, monsters->n_children, PF_COMBAT_MAX_KINDS,
                    "types of monster", monsters->place, &span))
        return false;
    game->n_types = (uint32_t)span.count;
    for (uint32_t i = 0; i < game->n_types; i++)
        if (!read_type(loader, monsters->children[i], i))
            return false;
    for (uint32_t i = 0; i < game->n_types; i++) {
        const PfParameterField count = count_field(game, i, "How many the party meets");
        game->types[i].count = pf_offer_field(loader, "enemies", &count, &loader->tables->waves[0]);
    }
    return true;
}

static bool read_wave(PfCombatLoader *loader, const PfNode *node, PfCombatWave *wave)
{
    static const char *const keys[] = {"start", "enemies", NULL};
    static const PfParameterField fields[] = {
        PF_TIME(PfCombatWave, after, 0, PF_COMBAT_MAX_SECONDS, PF_COMBAT_MAX_SECONDS,
                "When it comes, unless the field is cleared sooner"),
        {0},
    };
    const PfCombatGame *game = loader->game;
    const PfNode *start = pf_node_get(node, "start"), *enemies = pf_node_get(node, "enemies");
    wave->zone = -1;
    if (!pf_read_fields(loader, node, fields, keys, wave) ||
        (start != NULL && !pf_read_zone(loader, start, start->place, 0, &wave->zone)))
        return false;

    g_autofree const char **names = g_new0(const char *, game->n_types + 1);
    for (uint32_t i = 0; i < game->n_types; i++)
        names[i] = game->types[i].name;
    if (enemies != NULL && !pf_node_check_keys(enemies, names, loader->error))
        return false;
    g_autofree char *prefix = g_strconcat(pf_path_of(loader, node), ".enemies", NULL);
    for (uint32_t i = 0; i < game->n_types; i++) {
        const PfParameterField count = count_field(game, i, "How many come in this wave");
        const PfNode *written = pf_node_get(enemies, names[i]);
        if (written == NULL)
            pf_offer_field(loader, prefix, &count, wave);
        else if (!pf_read_field(loader, written, &count, NULL, wave))
            return false;
    }
    return true;
}

bool pf_read_waves(PfCombatLoader *loader)
{
    const PfNode *waves = pf_node_get(loader->root, "waves");
    if (pf_entry_count(waves) > PF_COMBAT_MAX_WAVES)
        return pf_refuse(loader->error, waves->place, "a game has at most %d waves",
                         PF_COMBAT_MAX_WAVES);
    loader->tables->n_waves = 1 + (int32_t)pf_entry_count(waves);
    for (size_t i = 0; i < pf_entry_count(waves); i++)
        if (!read_wave(loader, waves->children[i], &loader->tables->waves[i + 1]))
            return false;
    return true;
}
