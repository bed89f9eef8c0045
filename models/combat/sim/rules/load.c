/* A rules document from top to bottom. */
#include "models/combat/sim/rules/loader.h"

#include <string.h>

enum { FORMAT = 1 };

#define SECTIONS                                                                               \
    "heroes", "monsters", "roles", "skills", "projectiles", "bodies", "players", "strategies", \
        "waves"

static const char *const sections[] = {SECTIONS, NULL};
static const char *const top_keys[] = {SECTIONS,       "format",         "name",         "extends",
                                       "time",         "time_limit",     "arena",        "options",
                                       "defaults",     "ranks",          "party",        "growth",
                                       "damage_types", "party_strength", "enemy_rating", NULL};

static const PfCombatField option_fields[] = {
    {PF_MEMBER(PfCombatOptions, pause), PF_AS_TIME, 0, 10, 0,
     "Time between one action and the next"},
    {PF_MEMBER(PfCombatOptions, stuck_after), PF_AS_TIME, 0, PF_COMBAT_MAX_SECONDS,
     PF_COMBAT_MAX_SECONDS, "A unit blocked for this long is stuck, and loses its buffs"},
    {PF_MEMBER(PfCombatOptions, statuses_stack), PF_AS_FLAG, .help = "A status adds to its like"},
    {PF_MEMBER(PfCombatOptions, walk_outlasts_action), PF_AS_FLAG,
     .help = "A walk goes on when its action is dropped"},
    {PF_MEMBER(PfCombatOptions, taunt_interrupts), PF_AS_FLAG,
     .help = "A taunt drops an action that is still approaching"},
    {PF_MEMBER(PfCombatOptions, stun_ends_buffs), PF_AS_FLAG,
     .help = "A stun ends the victim's own buffs"},
    {PF_MEMBER(PfCombatOptions, buff_end_restarts_swing), PF_AS_FLAG,
     .help = "A swing starts again when a buff runs out"},
    {PF_MEMBER(PfCombatOptions, drop_extra_monsters), PF_AS_FLAG,
     .help = "Monsters with no start cell are left out"},
    {PF_MEMBER(PfCombatOptions, heroes_first), PF_AS_FLAG,
     .help = "In real time, heroes act first when both sides are due"},
    {0},
};

/** Names become parts of parameter paths, of labels and of sentences. */
static bool check_names(PfCombatLoader *loader, const PfNode *map)
{
    if (!pf_node_expect(map, PF_NODE_MAP, loader->error))
        return false;
    for (size_t i = 0; i < map->n_children; i++) {
        const PfNode *entry = map->children[i];
        if (entry->key[0] == '\0' || strpbrk(entry->key, " \t\n./*?=,{}") != NULL)
            return pf_refuse(loader->error, entry->place,
                             "'%s' cannot be a name; use letters, digits and underscores",
                             entry->key);
    }
    return true;
}

static bool check_layers(PfCombatLoader *loader, const PfNode *map, const char *const *more)
{
    for (size_t i = 0; i < pf_entry_count(map); i++) {
        if (!pf_check_unit_keys(loader, map->children[i], more))
            return false;
        const PfNode *variants = pf_node_get(map->children[i], "variants");
        if (variants != NULL &&
            !(check_names(loader, variants) && check_layers(loader, variants, NULL)))
            return false;
    }
    return true;
}

static bool check_shape(PfCombatLoader *loader)
{
    static const char *const role_keys[] = {"at_most", NULL};
    const PfNode *root = loader->root;
    for (const char *const *key = sections; *key != NULL; key++) {
        const PfNode *section = pf_node_get(root, *key);
        if (section != NULL && !check_names(loader, section))
            return false;
        if (key < sections + 2 && pf_entry_count(section) == 0)
            return pf_refuse(
                loader->error, (section != NULL ? section : root)->place,
                "the rules have no %s; add some, as in '%s: {someone: {hp: 20, attack: 5}}'", *key,
                *key);
    }
    const PfNode *defaults = pf_node_get(root, "defaults");
    return (defaults == NULL || pf_check_unit_keys(loader, defaults, NULL)) &&
           check_layers(loader, pf_node_get(root, "roles"), role_keys) &&
           check_layers(loader, pf_node_get(root, "heroes"), pf_hero_keys) &&
           check_layers(loader, pf_node_get(root, "monsters"), pf_monster_keys);
}

/** Ends @names with NULL. */
static bool read_names(PfCombatLoader *loader, const char *key, size_t limit, GPtrArray *names)
{
    const PfNode *list = pf_node_get(loader->root, key);
    if (list != NULL && !pf_node_expect(list, PF_NODE_LIST, loader->error))
        return false;
    if (pf_entry_count(list) > limit)
        return pf_refuse(loader->error, list->place, "'%s' takes at most %zu names", key, limit);
    for (size_t i = 0; i < pf_entry_count(list); i++) {
        if (!pf_node_expect(list->children[i], PF_NODE_SCALAR, loader->error))
            return false;
        g_ptr_array_add(names, (void *)pf_keep_text(loader, list->children[i]->text));
    }
    g_ptr_array_add(names, NULL);
    return true;
}

static bool read_time(PfCombatLoader *loader)
{
    static const char *const clocks[] = {"real", "turns", NULL};
    static const char *const other_options[] = {"shared_cooldown", NULL};
    static const PfCombatField limit = {
        PF_MEMBER(PfCombatTables, time_limit),  PF_AS_TIME, 0.001, PF_COMBAT_MAX_SECONDS, 300,
        "A fight still going by then times out"};
    PfCombatTables *tables = loader->tables;
    const PfNode *options = pf_node_get(loader->root, "options");
    const PfNode *written = pf_node_get(loader->root, limit.key);
    int32_t clock = 0;
    if (!pf_read_word(loader, pf_node_get(loader->root, "time"), "kind of time", clocks, &clock))
        return false;
    tables->takes_turns = clock == 1;
    return (written == NULL || pf_node_expect(written, PF_NODE_SCALAR, loader->error)) &&
           pf_declare_field(loader, loader->game->time_limit_path,
                            written != NULL ? written->text : NULL,
                            written != NULL ? written->place : PF_NOWHERE, &limit, NULL, tables) &&
           pf_read_fields(loader, options, option_fields, other_options, &tables->options) &&
           pf_node_flag(pf_node_get(options, "shared_cooldown"), &tables->options.shared_cooldown,
                        loader->error);
}

static bool read_formula(PfCombatLoader *loader, const char *key, const char *usual,
                         PfCombatFormula *formula)
{
    const PfNode *node = pf_node_get(loader->root, key);
    if (node == NULL)
        return pf_descriptor_formula_parse(formula, usual, PF_NOWHERE, loader->error);
    return pf_node_expect(node, PF_NODE_SCALAR, loader->error) &&
           pf_descriptor_formula_parse(formula, node->text, node->place, loader->error);
}

static bool read_formulas(PfCombatLoader *loader)
{
    bool rated = false;
    for (int32_t i = 2 * loader->tables->n_heroes; i < loader->tables->n_kinds; i++)
        rated |= loader->tables->kinds[i].rating > 0;
    return read_formula(loader, "party_strength", "hp * attack", &loader->game->strength) &&
           read_formula(loader, "enemy_rating", rated ? "rating" : "hp * attack",
                        &loader->game->rating);
}

/** Tags a kind with those of its four @names that rules test for, and sorts out its rules. */
static void finish_kind(PfCombatLoader *loader, PfCombatKind *kind, const char *const *names,
                        size_t n_behaviours)
{
    for (guint bit = 0; bit < loader->tags->len; bit++)
        for (size_t i = 0; i < 4; i++)
            if (names[i] != NULL && g_ascii_strcasecmp(names[i], loader->tags->pdata[bit]) == 0)
                kind->tags |= (PfCombatTags)1 << bit;
    for (size_t i = 0; i < n_behaviours; i++)
        pf_finish_behaviour(loader->tables, &loader->tables->behaviours[kind->behaviour] + i,
                            kind->tags);
}

static void finish(PfCombatLoader *loader)
{
    PfCombatGame *game = loader->game;
    const size_t n_players = MAX(pf_entry_count(pf_node_get(loader->root, "players")), 1);
    game->n_players = (int32_t)n_players;
    for (uint32_t i = 0; i < game->n_heroes; i++)
        finish_kind(loader, &game->tables.kinds[i],
                    (const char *[4]){game->heroes[i].name, loader->roles[i]}, n_players);
    for (uint32_t i = 0; i < game->n_types; i++) {
        const PfCombatMonsterType *type = &game->types[i];
        const PfCombatSpan kinds = game->tables.types[i];
        for (int32_t kind = kinds.first; kind < kinds.first + kinds.count; kind++)
            finish_kind(
                loader, &game->tables.kinds[kind],
                (const char *[4]){game->names.kinds[kind], type->name, type->role, type->rank}, 1);
    }
    pf_links_index(&game->links);
}

static bool read_document(PfCombatLoader *loader)
{
    int64_t format = FORMAT;
    if (!pf_node_integer(pf_node_get(loader->root, "format"), 1, INT32_MAX, &format, loader->error))
        return false;
    if (format != FORMAT)
        return pf_refuse(loader->error, pf_node_get(loader->root, "format")->place,
                         "these rules need a newer playfarm; this one reads format %d", FORMAT);
    if (!pf_node_check_keys(loader->root, top_keys, loader->error) || !pf_expand_sheets(loader))
        return false;
    pf_name_nodes(loader, loader->root, NULL);
    if (!check_shape(loader) ||
        !read_names(loader, "ranks", PF_COMBAT_MAX_KINDS, loader->game->ranks) ||
        !read_names(loader, "damage_types", PF_COMBAT_MAX_DAMAGE_TYPES - 1, loader->damage_types) ||
        !read_time(loader) || !pf_read_arena(loader) || !pf_read_skills(loader) ||
        !pf_read_heroes(loader) || !pf_read_monsters(loader) || !pf_read_waves(loader) ||
        !read_formulas(loader))
        return false;
    finish(loader);
    return true;
}

PfCombatGame *pf_game_load(PfSetup *setup, PfAssignment rules, const char *time_limit_path,
                           GError **error)
{
    g_autoptr(PfNode) root = pf_read_source(pf_setup_inputs(setup), rules, error);
    if (root == NULL)
        return NULL;
    g_autoptr(PfCombatGame) game = g_new0(PfCombatGame, 1);
    game->time_limit_path = time_limit_path;
    game->ranks = g_ptr_array_new();
    game->strategies = g_array_new(false, false, sizeof(PfCombatStrategy));
    game->links.all = g_array_new(false, false, sizeof(PfCombatLink));
    game->strings = g_string_chunk_new(1024);

    g_autoptr(GHashTable) paths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) columns = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) compiled = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tags = g_ptr_array_new();
    g_autoptr(GPtrArray) damage_types = g_ptr_array_new();
    PfCombatLoader loader = {.game = game,
                             .tables = &game->tables,
                             .setup = setup,
                             .error = error,
                             .root = root,
                             .paths = paths,
                             .columns = columns,
                             .compiled = compiled,
                             .tags = tags,
                             .damage_types = damage_types};
    return read_document(&loader) ? g_steal_pointer(&game) : NULL;
}

char *pf_game_name_group(const PfCombatGame *game, const int32_t *counts)
{
    GString *label = g_string_new(NULL);
    for (uint32_t type = 0; type < game->n_types; type++)
        if (counts[type] > 0)
            g_string_append_printf(label, "%s%d %s", label->len > 0 ? " + " : "", counts[type],
                                   game->types[type].name);
    return g_string_free(label, false);
}

void pf_game_free(PfCombatGame *game)
{
    if (game == NULL)
        return;
    g_ptr_array_unref(game->ranks);
    g_array_unref(game->strategies);
    pf_links_clear(&game->links);
    g_string_chunk_free(game->strings);
    g_free(game);
}
