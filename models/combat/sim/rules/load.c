/* A rules document from top to bottom. */
#include "models/combat/sim/rules/fields.h"

#include <string.h>

enum { FORMAT = 1 };

/* Maps from a name to something. The first are read before any sheet. */
#define EARLY_SECTIONS "stats", "skill_stats", "resources", "tables"
#define SECTIONS                                                                              \
    "heroes", "monsters", "roles", "skills", "statuses", "equipment", "slots", "projectiles", \
        "bodies", "players", "strategies", "waves", "formulas", "constants", "rests", "days", \
        "troops"

static const char *const early_sections[] = {EARLY_SECTIONS, NULL};
static const char *const sections[] = {SECTIONS, NULL};
static const char *const top_keys[] = {
    EARLY_SECTIONS, SECTIONS,         "format",       "name",     "extends", "time",  "order",
    "time_limit",   "arena",          "options",      "defaults", "ranks",   "party", "growth",
    "damage_types", "party_strength", "enemy_rating", "notes",    NULL};

static const PfParameterField option_fields[] = {
    PF_TIME(PfCombatOptions, pause, 0, 10, 0, "Time between one action and the next"),
    PF_TIME(PfCombatOptions, stuck_after, 0, PF_COMBAT_MAX_SECONDS, PF_COMBAT_MAX_SECONDS,
            "A unit blocked for this long is stuck, and loses its buffs"),
    PF_FLAG(PfCombatOptions, statuses_stack, 0, "A status adds to its like"),
    PF_FLAG(PfCombatOptions, walk_outlasts_action, 0,
            "A walk goes on to its end, whatever happens"),
    PF_FLAG(PfCombatOptions, taunt_interrupts, 0,
            "A taunt drops an action that is still approaching"),
    PF_FLAG(PfCombatOptions, stun_ends_buffs, 0, "A stun ends the victim's own buffs"),
    PF_FLAG(PfCombatOptions, buff_end_restarts_swing, 0,
            "A swing starts again when a buff runs out"),
    PF_FLAG(PfCombatOptions, drop_extra_monsters, 0, "Monsters with no start cell are left out"),
    PF_FLAG(PfCombatOptions, heroes_first, 0,
            "In real time, heroes act first when both sides are due"),
    {0},
};

static bool check_sections(PfCombatLoader *loader, const char *const *keys)
{
    for (; *keys != NULL; keys++)
        if (pf_node_get(loader->root, *keys) != NULL &&
            !pf_check_names(loader, pf_node_get(loader->root, *keys)))
            return false;
    return true;
}

static bool check_layers(PfCombatLoader *loader, const PfNode *map, const char *const *more)
{
    for (size_t i = 0; i < pf_entry_count(map); i++) {
        if (!pf_check_unit_keys(loader, map->children[i], more))
            return false;
        const PfNode *variants = pf_node_get(map->children[i], "variants");
        if (variants != NULL &&
            !(pf_check_names(loader, variants) && check_layers(loader, variants, NULL)))
            return false;
    }
    return true;
}

static bool check_units(PfCombatLoader *loader)
{
    static const char *const role_keys[] = {"at_most", NULL};
    const PfNode *root = loader->root, *defaults = pf_node_get(root, "defaults");
    return (defaults == NULL || pf_check_unit_keys(loader, defaults, NULL)) &&
           check_layers(loader, pf_node_get(root, "roles"), role_keys) &&
           check_layers(loader, pf_node_get(root, "heroes"), pf_hero_keys) &&
           check_layers(loader, pf_node_get(root, "monsters"), pf_monster_keys);
}

/** The first entries of some tables stand for "none", or for what a unit has unless it says more.
 */
static bool make_tables(PfCombatLoader *loader)
{
    size_t n_kinds = 0;
    for (const char *const *key = sections; key < sections + 2; key++) {
        const PfNode *units = pf_node_get(loader->root, *key);
        if (pf_entry_count(units) == 0)
            return pf_refuse(
                loader->error, (units ?: loader->root)->place,
                "the rules have no %s; add some, as in '%s: {someone: {hp: 20, attack: 5}}'", *key,
                *key);
        for (size_t i = 0; i < units->n_children; i++)
            n_kinds += MAX(pf_entry_count(pf_node_get(units->children[i], "variants")), 1);
        if (n_kinds > PF_COMBAT_MAX_KINDS)
            return pf_refuse(loader->error, units->place,
                             "a game has at most %d heroes, monsters and variants",
                             PF_COMBAT_MAX_KINDS);
    }
    PfCombatTables *tables = loader->tables = loader->game->tables =
        pf_tables_new(n_kinds * loader->stats->len);
    tables->n_stats = (int32_t)loader->stats->len;
    tables->n_amounts = tables->n_features = tables->n_selectors = 1;
    tables->n_rules = PF_N_FIXED_RULES;
    tables->n_behaviours = tables->n_cooldowns = 1;
    tables->rules[PF_RULE_OF_NO_AI].type = PF_RULE_KNOWN;
    tables->rules[PF_RULE_OF_PLAYER] = (PfCombatRule){PF_RULE_ASK, .selector = PF_AT_SELF};
    tables->selectors[0] = (PfCombatSelector){
        PF_SCOPE_ENEMIES,
        .pick = pf_node_get(loader->root, "arena") != NULL ? PF_PICK_NEAREST : PF_PICK_RANDOM};
    return true;
}

static bool read_ranks(PfCombatLoader *loader)
{
    const PfNode *list = pf_node_get(loader->root, "ranks");
    if (list != NULL && !pf_node_expect(list, PF_NODE_LIST, loader->error))
        return false;
    if (pf_entry_count(list) > PF_COMBAT_MAX_KINDS)
        return pf_refuse(loader->error, list->place, "'ranks' takes at most %d names",
                         PF_COMBAT_MAX_KINDS);
    for (size_t i = 0; i < pf_entry_count(list); i++) {
        if (!pf_node_expect(list->children[i], PF_NODE_SCALAR, loader->error))
            return false;
        g_ptr_array_add(loader->game->ranks, (void *)pf_keep_text(loader, list->children[i]->text));
    }
    g_ptr_array_add(loader->game->ranks, NULL);
    return true;
}

static bool read_time(PfCombatLoader *loader)
{
    static const char *const clocks[] = {"real", "turns", NULL};
    static const char *const orders[] = {"once", "each_round", "declared", NULL};
    static const char *const other_options[] = {"shared_cooldown", NULL};
    static const PfParameterField limit =
        PF_TIME(PfCombatTables, time_limit, 0.001, PF_COMBAT_MAX_SECONDS, 300,
                "A fight still going by then times out");
    PfCombatTables *tables = loader->tables;
    const PfNode *options = pf_node_get(loader->root, "options"),
                 *order = pf_node_get(loader->root, "order");
    const PfNode *written = pf_node_get(loader->root, limit.spec.path);
    int32_t clock = 0, chosen = 0;
    if (!pf_read_word(loader, pf_node_get(loader->root, "time"), "kind of time", clocks, &clock) ||
        !pf_read_word(loader, order, "order", orders, &chosen))
        return false;
    tables->takes_turns = clock == 1;
    tables->order = (PfCombatOrder)chosen;
    if (order != NULL && !tables->takes_turns)
        return pf_refuse(loader->error, order->place, "'order' needs 'time: turns'");
    const PfAssignment given = {loader->game->time_limit_path,
                                written != NULL ? written->text : NULL,
                                written != NULL ? written->place : PF_NOWHERE};
    return (written == NULL || pf_node_expect(written, PF_NODE_SCALAR, loader->error)) &&
           pf_declare_field(loader, given, &limit, NULL, tables) &&
           pf_read_fields(loader, options, option_fields, other_options, &tables->options) &&
           pf_node_flag(pf_node_get(options, "shared_cooldown"), &tables->options.shared_cooldown,
                        loader->error);
}

static void find_inputs(PfCombatTables *tables)
{
    for (int32_t i = 0; i < tables->n_kinds * tables->n_stats; i++)
        tables->inputs[i % tables->n_stats & 63] |= tables->stat_amounts[i].reads;
    for (const PfCombatChange *change = tables->changes;
         change < tables->changes + tables->n_changes; change++)
        tables->inputs[change->stat & 63] |= tables->amounts[change->by.formula].reads;
    for (int through = 0; through < 64; through++)
        for (int stat = 0; stat < 64; stat++)
            tables->inputs[stat] |=
                tables->inputs[stat] >> through & 1 ? tables->inputs[through] : 0;
}

/** A bit for each moment of a turn at which something happens to a status. */
static uint8_t moments_of(const PfCombatFeature *feature)
{
    if (feature->counts == PF_BY_CLOCK)
        return 0;
    return (uint8_t)(1U << feature->counts | 1U << feature->ends |
                     (feature->each.count > 0 ? 1U << PF_AT_TURN_START : 0) |
                     (feature->until != 0 ? 1U << PF_AT_TURN_END : 0));
}

/** See PF_HAS_FACTORS. */
static uint64_t inputs_of_factors(const PfCombatTables *tables)
{
    uint64_t stats = 1 << PF_STAT_HIT_CHANCE | 1 << PF_STAT_DODGE_CHANCE | 1 << PF_STAT_ARMOUR |
                     1 << PF_STAT_DAMAGE_DEALT | 1 << PF_STAT_DAMAGE_TAKEN;
    for (int32_t type = 0; type < tables->n_damage_types; type++)
        stats |= (uint64_t)1 << ((tables->first_resistance + type) & 63);
    return pf_inputs_of(tables, stats);
}

/** Notes what the game has at all, so that a fight need not look for the rest. */
static void sum_up(PfCombatTables *tables)
{
    find_inputs(tables);
    const uint64_t of_hp = pf_inputs_of(tables, 1 << PF_STAT_HP),
                   of_factors = inputs_of_factors(tables);
    for (PfCombatFeature *feature = tables->features + 1;
         feature < tables->features + tables->n_features; feature++) {
        if ((feature->changed & of_factors) || (feature->flags & PF_HAS_IMMUNITIES))
            feature->flags |= PF_HAS_FACTORS;
        tables->flags |= feature->flags;
        feature->moments = moments_of(feature);
        tables->moments |= feature->moments;
        tables->hp_may_change |= feature->is_applied && (feature->changed & of_hp) != 0;
    }
    tables->rich_damage |= tables->hp_may_change;
    tables->has_supplies =
        tables->rich_damage || (tables->n_cooldowns > 1 && !tables->options.shared_cooldown);
}

static void add_to_text(PfFingerprint *print, const PfNode *node, const PfNode *left_out)
{
    if (node == left_out)
        return;
    pf_fingerprint_add_text(print, node->key);
    pf_fingerprint_add_text(print, node->text);
    PF_FINGERPRINT_ADD(print, node->n_children);
    for (size_t i = 0; i < node->n_children; i++)
        add_to_text(print, node->children[i], left_out);
}

static bool read_document(PfCombatLoader *loader)
{
    static bool (*const steps[])(PfCombatLoader *) = {
        make_tables,       read_ranks,       read_time,           pf_read_words,
        check_units,       pf_read_arena,    pf_read_lookups,     pf_name_skills,
        pf_add_statuses,   pf_read_formulas, pf_read_skills,      pf_read_statuses,
        pf_read_equipment, pf_read_heroes,   pf_read_monsters,    pf_read_waves,
        pf_read_days,      pf_read_troops,   pf_read_descriptors, pf_offer_levels,
        pf_check_formulas};
    PfCombatGame *game = loader->game;
    int64_t format = FORMAT;
    if (!pf_node_integer(pf_node_get(loader->root, "format"), 1, INT32_MAX, &format, loader->error))
        return false;
    if (format != FORMAT)
        return pf_refuse(loader->error, pf_node_get(loader->root, "format")->place,
                         "these rules need a newer playfarm; this one reads format %d", FORMAT);
    if (!pf_node_check_keys(loader->root, top_keys, loader->error) ||
        !check_sections(loader, early_sections) || !pf_declare_stats(loader) ||
        !pf_expand_sheets(loader) || !check_sections(loader, sections))
        return false;
    pf_name_nodes(loader, loader->root, NULL);

    const PfNode *monsters = pf_node_get(loader->root, "monsters");
    add_to_text(&game->text, loader->root, monsters);
    game->type_texts = g_new0(PfFingerprint, pf_entry_count(monsters) + 1);
    for (size_t i = 0; i < pf_entry_count(monsters); i++)
        add_to_text(&game->type_texts[i], monsters->children[i], NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (!steps[i](loader))
            return false;
    pf_tag_kinds(loader);
    sum_up(game->tables);
    return true;
}

static PfCombatGame *new_game(const char *time_limit_path)
{
    PfCombatGame *game = g_new0(PfCombatGame, 1);
    game->time_limit_path = time_limit_path;
    game->ranks = g_ptr_array_new();
    game->strategies = g_array_new(false, false, sizeof(PfCombatStrategy));
    game->slots = g_ptr_array_new();
    game->troops = g_array_new(false, false, sizeof(PfCombatTroop));
    game->troop_choices = g_array_new(false, false, sizeof(PfCombatSpan));
    game->notes = g_ptr_array_new();
    game->days = g_ptr_array_new();
    game->labels = g_ptr_array_new();
    game->binder = pf_binder_new();
    game->formula_nodes = g_ptr_array_new_with_free_func(g_free);
    game->strings = g_string_chunk_new(1024);
    return game;
}

static void clear_loader(PfCombatLoader *loader)
{
    for (guint i = 0; i < loader->stats->len; i++)
        g_free((void *)pf_stat_rule(loader, (int32_t)i)->choices);
    GHashTable *const tables[] = {loader->paths,    loader->columns,  loader->compiled,
                                  loader->formulas, loader->word_ids, loader->stat_ids};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    GPtrArray *const lists[] = {loader->tags, loader->unit_names, loader->words, loader->resources,
                                loader->unit_keys};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_array_unref(loader->stats);
    g_array_unref(loader->items);
    g_array_unref(loader->layers);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfCombatLoader, clear_loader)

PfCombatGame *pf_game_load(PfSetup *setup, PfAssignment rules, const char *time_limit_path,
                           GError **error)
{
    g_autoptr(PfNode) root = pf_read_source(setup, rules, error);
    if (root == NULL)
        return NULL;
    g_autoptr(PfCombatGame) game = new_game(time_limit_path);
    game->setup = setup;
    g_auto(PfCombatLoader) loader = {.game = game,
                                     .setup = setup,
                                     .error = error,
                                     .root = root,
                                     .paths = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                     .columns = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                     .compiled = g_hash_table_new(NULL, NULL),
                                     .formulas = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                     .tags = g_ptr_array_new(),
                                     .unit_names = g_ptr_array_new(),
                                     .words = g_ptr_array_new(),
                                     .word_ids = pf_name_table_new(),
                                     .stats = g_array_new(false, true, sizeof(PfCombatStatRule)),
                                     .stat_ids = pf_name_table_new(),
                                     .resources = g_ptr_array_new(),
                                     .unit_keys = g_ptr_array_new(),
                                     .items = g_array_new(false, true, sizeof(PfCombatItem)),
                                     .layers = g_array_new(false, true, sizeof(PfCombatLayers))};
    return read_document(&loader) ? g_steal_pointer(&game) : NULL;
}
