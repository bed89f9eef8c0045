#include "models/explore/sim/action/health.h"

#include "models/explore/sim/record/narration.h"

static const double EXPERT_SHARE = 0.1;

void pf_health_init(PfExploreHealth *health, const PfExploreWorld *world)
{
    health->poisons = g_new(PfExplorePoison, world->n_entities + 1);
}

void pf_health_clear(PfExploreHealth *health)
{
    g_free(health->poisons);
}

void pf_health_begin(PfExplorePlay *play)
{
    play->health =
        (PfExploreHealth){PF_FULL_HEALTH, PF_FULL_HEALTH, play->health.poisons, 0, PF_NEVER};
}

/** PathOS+ puts its floor under an experience of exactly 1, which so fares worse than 0.95. */
static double vulnerability(const PfExplorePlay *play, bool unarmed)
{
    const double share = 1 - play->motives[PF_EXPERIENCE];
    const bool has_floor = play->is_standard || share == 0;
    return (has_floor ? MAX(share, EXPERT_SHARE) : share) * play->settings.damage_scale *
           (unarmed ? play->settings.unarmed_damage : 1);
}

double pf_health_roll_damage(PfExplorePlay *play, uint32_t entity, bool unarmed)
{
    return pf_range_draw(pf_traits(play, entity)->effect, &play->random) *
           vulnerability(play, unarmed);
}

/** In PathOS+ the dead walk on, but they have died all the same. */
static void die(PfExplorePlay *play, uint32_t killer)
{
    pf_tell(play, "death", killer, 0, "is killed by %s", pf_entity(play, killer)->name);
    if (play->ending == PF_TIMED_OUT) {
        play->ending = PF_DIED;
        pf_record_death(play, killer);
    }
    play->is_over = play->is_over || play->is_standard;
}

static void lose_health(PfExplorePlay *play, uint32_t entity, double damage, bool is_told)
{
    PfExploreHealth *health = &play->health;
    const double lost = MIN(damage, health->points);
    if (lost <= 0)
        return;
    health->points -= lost;
    health->lowest = MIN(health->lowest, health->points);
    pf_record_damage(play, entity, lost);
    if (is_told)
        pf_tell(play, "damage", entity, lost, "loses %.1f health to %s, and has %.1f left", lost,
                pf_entity(play, entity)->name, health->points);
    else
        pf_note(play, "damage", entity, lost);
    pf_desire_feel_health(play);
    if (health->points == 0)
        die(play, entity);
}

void pf_health_hurt(PfExplorePlay *play, uint32_t entity, double damage)
{
    lose_health(play, entity, damage, true);
}

void pf_health_heal(PfExplorePlay *play, uint32_t entity, double healing)
{
    PfExploreHealth *health = &play->health;
    const double used = MIN(healing, PF_FULL_HEALTH - health->points);
    health->points = MIN(health->points + used, PF_FULL_HEALTH);
    pf_record_healing(play, entity, used, healing - used);
    pf_tell(play, "heal", entity, used, "regains %.1f health, wastes %.1f, and has %.1f", used,
            healing - used, health->points);
    pf_desire_feel_health(play);
}

bool pf_health_expose(PfExplorePlay *play, uint32_t hazard)
{
    PfExploreHealth *health = &play->health;
    health->last_in_hazard = play->tick;
    PfExplorePoison *poison = health->poisons, *end = poison + health->n_poisons;
    while (poison < end && poison->hazard != hazard)
        poison++;
    const bool is_entering = poison == end || poison->last_inside != play->tick - 1;
    health->n_poisons += poison == end;
    if (is_entering) {
        const bool unarmed = pf_desire_shortfall(play, hazard) != 0;
        const double per_second =
            pf_traits(play, hazard)->numbers[PF_TRAIT_POISON] * vulnerability(play, unarmed);
        *poison = (PfExplorePoison){.hazard = hazard, .per_tick = per_second / PF_TICKS_PER_SECOND};
        if (per_second > 0)
            pf_tell(play, "poison", hazard, per_second, "is poisoned by %s: %.1f health a second",
                    pf_entity(play, hazard)->name, per_second);
    }
    poison->last_inside = play->tick;
    return is_entering;
}

void pf_health_suffer_poison(PfExplorePlay *play)
{
    PfExploreHealth *health = &play->health;
    for (uint32_t i = health->n_poisons; i-- > 0 && !play->is_over;) {
        PfExplorePoison *poison = &health->poisons[i];
        const double lasts = pf_traits(play, poison->hazard)->numbers[PF_TRAIT_POISON_TIME];
        if (play->tick - poison->last_inside > pf_ticks(lasts))
            *poison = health->poisons[--health->n_poisons];
        else
            lose_health(play, poison->hazard, poison->per_tick, false);
    }
}
