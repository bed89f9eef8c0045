/* Copies the state of a fight that is under way, so many times: fight_copies RULES COUNT. */
#include "common/model/scenario.h"
#include "models/combat/sim/battle.h"
#include "models/combat/sim/combat.h"
#include "models/combat/sim/engine/field.h"
#include "models/combat/sim/engine/snapshot.h"
#include "models/combat/sim/players/choices.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const PfAssignment settings[] = {{"rules", argv[1], PF_NOWHERE},
                                     {"enemies.ogre", "4", PF_NOWHERE},
                                     {"heroes.fighter.level", "5", PF_NOWHERE},
                                     {"heroes.cleric.level", "5", PF_NOWHERE},
                                     {"player", "random", PF_NOWHERE}};
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    g_autoptr(PfScenario) scenario =
        pf_scenario_new(&pf_combat_model, settings, G_N_ELEMENTS(settings), inputs, NULL);
    if (scenario == NULL)
        return 1;
    g_autoptr(PfCombatBattle) battle = pf_battle_new(scenario->data);
    pf_battle_set_all(battle, scenario->values);
    if (!pf_battle_bind(battle, &(PfBinding){scenario->values, NULL, 0}, NULL))
        return 1;
    PfCombatFight *fight = pf_battle_state(battle);
    fight->random = pf_random_stream(0, 0, 0);
    pf_field_open(fight, pf_battle_lineup(battle), false);
    pf_field_begin(fight);
    while (pf_fight_advance(fight) != NULL && fight->turn.round < 2)
        pf_fight_follow_script(fight, 0);

    PfCombatSnapshot *snapshot = pf_combat_snapshot_new(fight);
    size_t bytes = 0;
    for (long left = strtol(argv[2], NULL, 10); left > 0; left--)
        bytes = pf_combat_snapshot_take(snapshot, fight);
    printf("%zu\n", bytes);
    pf_combat_snapshot_free(snapshot);
    return 0;
}
