#include "models/combat/sim/players/players.h"

#include "models/combat/sim/players/planner.h"

struct PfCombatPlayers {
    PfCombatOutlook outlook, trial;
    PfCombatPlanner planner;
};

PfCombatPlayers *pf_players_new(PfCombatFight *fight)
{
    PfCombatPlayers *players = g_new0(PfCombatPlayers, 1);
    players->outlook = (PfCombatOutlook){fight, .present = pf_combat_snapshot_new(fight)};
    players->trial = (PfCombatOutlook){fight, .present = pf_combat_snapshot_new(fight)};
    players->planner.trial = &players->trial;
    players->planner.outlook = &players->outlook;
    return players;
}

void pf_players_free(PfCombatPlayers *players)
{
    pf_combat_snapshot_free(players->outlook.present);
    pf_combat_snapshot_free(players->trial.present);
    g_free(players);
}

/** Each skill is as likely as any other, however many targets it has. */
static void choose_at_random(PfCombatFight *fight, PfCombatUnit *unit)
{
    PfCombatChoice choices[PF_MAX_CHOICES];
    int32_t starts[PF_MAX_CHOICES + 1] = {0};
    uint32_t n_skills = 0;
    const int32_t count = pf_list_choices(fight, unit, choices);
    for (int32_t i = 1; i <= count; i++)
        if (i == count || choices[i].skill != choices[i - 1].skill)
            starts[++n_skills] = i;
    const int32_t *start = &starts[pf_random_below(&fight->random, n_skills)];
    pf_fight_choose(
        fight,
        choices[*start + (int32_t)pf_random_below(&fight->random, (uint32_t)(start[1] - *start))]);
}

G_NO_INLINE static void answer(PfCombatPlayers *players, PfCombatUnit *unit)
{
    PfCombatFight *fight = players->outlook.fight;
    const PfCombatProfile *profile = unit->stats.profile;
    PfCombatChooser chooser = fight->question->chooser;
    if (chooser == PF_CHOOSER_OWN)
        chooser = pf_fight_chance(fight, profile->mistakes) ? PF_CHOOSER_RANDOM : profile->chooser;
    if (chooser == PF_CHOOSER_RANDOM)
        choose_at_random(fight, unit);
    else if (chooser == PF_CHOOSER_GREEDY)
        pf_choose_greedily(&players->outlook, unit, PF_GREEDY_SAMPLES);
    else if (chooser == PF_CHOOSER_PLANNER)
        pf_plan(&players->planner);
    else
        pf_fight_follow_script(fight, 0);
}

void pf_players_play(PfCombatPlayers *players)
{
    players->planner.has_routine[0] = players->planner.has_routine[1] = false;
    for (PfCombatUnit *unit; (unit = pf_fight_advance(players->outlook.fight)) != NULL;)
        answer(players, unit);
}
