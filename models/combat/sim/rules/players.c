/* The section `players`, and the parameters that say who plays each side. */
#include "models/combat/sim/rules/fields.h"

const char *const pf_chooser_names[] = {"random", "greedy", "planner", NULL};

static bool check_player(PfCombatLoader *loader, const PfNode *player)
{
    static const char *const keys[] = {"target", "ai", NULL};
    const char *names[PF_COMBAT_MAX_HEROES + 2] = {"all"};
    const PfNode *heroes = pf_node_get(loader->root, "heroes");
    for (size_t i = 0; i < heroes->n_children; i++)
        names[i + 1] = heroes->children[i]->key;
    if (!pf_node_check_keys(player, names, loader->error))
        return false;
    for (size_t i = 0; i < player->n_children; i++)
        if (!pf_node_check_keys(player->children[i], keys, loader->error))
            return false;
    return true;
}

static void offer_parameters(PfCombatLoader *loader, const char *const *names)
{
    static const char *const of_monsters[] = {"script", "random", "greedy", "planner", NULL};
    const PfParameterField fields[] = {
        PF_FIELD(PfCombatTables, player, "player", CHOICE, "How the heroes are played",
                 .choices = names),
        PF_FIELD(PfCombatTables, mistakes, "mistakes", NUMBER,
                 "The share of the heroes' choices that are random", .max = 1),
        PF_FIELD(PfCombatTables, monster_player, "monster_player", CHOICE,
                 "How the monsters are played", .choices = of_monsters),
        PF_FIELD(PfCombatTables, monster_mistakes, "monster_mistakes", NUMBER,
                 "The share of the monsters' choices that are random", .max = 1),
        PF_FIELD(PfCombatTables, planner_steps, "planner_steps", INTEGER,
                 "How many choices the planner plays out before each of its own", .min = 1,
                 .max = 1000000, .number = 160),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        pf_binder_declare(loader->game->binder, loader->setup, fields[i], "", 0);
}

bool pf_read_players(PfCombatLoader *loader)
{
    PfCombatTables *tables = loader->tables;
    const PfNode *players = pf_node_get(loader->root, "players");
    const char *names[PF_COMBAT_MAX_PLAYERS + PF_N_CHOOSERS] = {"script"};
    if (pf_entry_count(players) > PF_COMBAT_MAX_PLAYERS)
        return pf_refuse(loader->error, players->place, "a game has at most %d players",
                         PF_COMBAT_MAX_PLAYERS);
    for (size_t i = 0; i < pf_entry_count(players); i++) {
        names[i] = players->children[i]->key;
        if (!check_player(loader, players->children[i]))
            return false;
    }
    int32_t count = tables->n_scripts = (int32_t)MAX(pf_entry_count(players), 1);
    for (PfCombatChooser chooser = PF_CHOOSER_RANDOM; chooser < PF_N_CHOOSERS; chooser++)
        if (pf_name_index(pf_chooser_names[chooser - 1], names) < 0) {
            tables->choosers[count] = chooser;
            names[count++] = pf_chooser_names[chooser - 1];
        }
    offer_parameters(loader, names);
    return true;
}
