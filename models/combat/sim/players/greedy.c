#include "models/combat/sim/players/greedy.h"

#include "models/combat/sim/engine/blows.h"
#include "models/combat/sim/engine/geometry.h"

/** With the walk to its target. What is instant comes before all that is not. */
static double time_for(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                       const PfCombatUnit *target)
{
    if (skill->instant)
        return 1e-3;
    const double gap = sqrt((double)pf_distance_square(fight, unit, target)) -
                       pf_skill_reach(unit, skill) - target->stats.body.radius;
    const double speed = pf_stat(fight, unit, PF_STAT_SPEED);
    const double walk = gap > 0 && skill->dash == 0 ? gap / PF_TILE / MAX(speed, 1e-3) : 0;
    if (fight->tables->takes_turns)
        return MAX(ceil(walk), 1);
    const double swing = skill->swing > 0
                             ? (unit->stats.windup + unit->stats.recovery) / skill->swing
                             : skill->period;
    return walk + MAX(swing * MAX(skill->repeat.value, 1), 1) / PF_SECOND;
}

static int compare_options(const void *first, const void *second)
{
    const PfCombatOption *a = first, *b = second;
    if (a->gain != b->gain)
        return a->gain > b->gain ? -1 : 1;
    return a->choice.skill != b->choice.skill ? a->choice.skill - b->choice.skill
                                              : a->choice.target - b->choice.target;
}

int32_t pf_weigh_options(const PfCombatOutlook *outlook, PfCombatUnit *unit, int32_t n_samples,
                         PfCombatOption options[PF_MAX_CHOICES])
{
    PfCombatFight *fight = outlook->fight;
    PfCombatChoice choices[PF_MAX_CHOICES];
    pf_outlook_roll(outlook, 0, 0);
    const int32_t count = pf_list_choices(fight, unit, choices);
    const double before = pf_standing(fight, unit->allies);
    for (int32_t i = 0; i < count; i++) {
        options[i] = (PfCombatOption){choices[i], 0};
        if (count == 1)
            break;
        const PfCombatSkill *skill = &fight->tables->skills[choices[i].skill];
        PfCombatUnit *target = &fight->units[choices[i].target];
        for (int32_t sample = 0; sample < n_samples; sample++) {
            pf_outlook_roll(outlook, sample, 0);
            pf_land_blows(fight, NULL, unit, skill, target);
            options[i].gain += pf_standing(fight, unit->allies) - before;
            pf_outlook_rewind(outlook);
        }
        pf_outlook_roll(outlook, 0, 0);
        options[i].gain /= n_samples * time_for(fight, unit, skill, target);
    }
    pf_outlook_rewind(outlook);
    qsort(options, (size_t)count, sizeof *options, compare_options);
    return count;
}

void pf_choose_greedily(PfCombatOutlook *outlook, PfCombatUnit *unit, int32_t n_samples)
{
    PfCombatOption options[PF_MAX_CHOICES];
    pf_outlook_open(outlook);
    pf_weigh_options(outlook, unit, n_samples, options);
    pf_outlook_close(outlook);
    if (outlook->fight->end == PF_FIGHT_ON)
        pf_fight_choose(outlook->fight, options[0].choice);
}
