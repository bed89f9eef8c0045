#include "models/explore/sim/campaign/party.h"

#include "models/explore/sim/action/visits.h"
#include "models/explore/sim/record/narration.h"
#include "models/explore/sim/rules/families.h"

/** The strategies: these two, then each hero, then the game's own. */
enum { BALANCED, RANDOM, FIRST_HERO };

enum { MAX_UPGRADES = 100000 };
static const double LEAST_CONDITION = 1e-9;

#define FIELD(member, ...) PF_FIELD(PfCampaignParty, member, #member, __VA_ARGS__)

static const PfParameterField FIELDS[] = {
    FIELD(revival, NUMBER, "Share of its full HP that a fallen hero returns with", .min = 0.01,
          .max = 1, .number = 0.1),
    FIELD(regeneration, NUMBER, "HP regained between fights by a hero with two layers of health",
          "HP/s", .max = 1e9, .number = 30),
    FIELD(potion, NUMBER, "Share of a hero's full HP that a potion restores", .min = 0.01, .max = 1,
          .number = 0.5),
    FIELD(drink_below, NUMBER, "A hero with less than this share of its full HP drinks a potion",
          .max = 1, .number = 0.5),
    {0},
};

void pf_party_declare(PfCampaignPartyPlan *plan, const PfExploreRules *rules,
                      const PfCombatGame *game, PfSetup *setup)
{
    static const char *const SUPPLIES[PF_N_SUPPLIES] = {"hp_upgrades", "attack_upgrades", "levels",
                                                        "potions"};
    plan->game = game;
    for (PfCampaignSupply supply = 0; supply < PF_N_SUPPLIES; supply++)
        plan->resources[supply] = pf_family_index(rules->resources.names, SUPPLIES[supply]);
    plan->binder = pf_binder_new();
    pf_binder_declare_all(plan->binder, setup, FIELDS, "campaign.", 0);

    g_autofree const char **names =
        g_new0(const char *, FIRST_HERO + game->n_heroes + game->strategies->len + 1);
    names[BALANCED] = "balanced";
    names[RANDOM] = "random";
    for (uint32_t i = 0; i < game->n_heroes; i++)
        names[FIRST_HERO + i] = game->heroes[i].name;
    for (guint i = 0; i < game->strategies->len; i++)
        names[FIRST_HERO + game->n_heroes + i] =
            g_array_index(game->strategies, PfCombatStrategy, i).name;
    pf_binder_declare(
        plan->binder, setup,
        (PfParameterField)FIELD(strategy, CHOICE, "Who gets the upgrades", .choices = names),
        "campaign.", 0);
}

void pf_party_init(PfCampaignParty *party, const PfCampaignPartyPlan *plan)
{
    party->plan = plan;
    party->battle = pf_battle_new(plan->game);
    for (uint32_t hero = 0; hero < plan->game->n_heroes; hero++)
        party->at_start[hero] = pf_battle_progress(party->battle, hero);
}

void pf_party_clear(PfCampaignParty *party)
{
    pf_battle_free(party->battle);
}

/** A binding holds only changes, so what the last run did to the heroes is undone first. */
bool pf_party_bind(PfCampaignParty *party, const PfBinding *binding, GError **error)
{
    const PfCampaignPartyPlan *plan = party->plan;
    for (uint32_t hero = 0; hero < plan->game->n_heroes; hero++)
        pf_battle_set_progress(party->battle, hero, party->at_start[hero], 0);
    pf_battle_set(party->battle, binding);
    party->size = 0;
    for (uint32_t hero = 0; hero < plan->game->n_heroes; hero++) {
        party->at_start[hero] = pf_battle_progress(party->battle, hero);
        if (party->at_start[hero].in_party)
            party->members[party->size++] = hero;
    }
    pf_binder_apply(plan->binder, binding->values, party);
    static const uint16_t NOBODY[PF_COMBAT_MAX_KINDS];
    return pf_battle_meet(party->battle, NOBODY, error);
}

static PfCombatHeroState *member(PfCampaignParty *party, uint32_t index)
{
    return &party->heroes[party->members[index]];
}

static double health_of(PfCampaignParty *party)
{
    double sum = 0;
    for (uint32_t i = 0; i < party->size; i++)
        sum += member(party, i)->condition;
    return PF_FULL_HEALTH * sum / party->size;
}

void pf_party_begin(PfCampaignParty *party, PfExplorePlay *play)
{
    for (uint32_t hero = 0; hero < party->plan->game->n_heroes; hero++) {
        party->heroes[hero] = party->at_start[hero];
        party->heroes[hero].condition = MAX(party->at_start[hero].condition, LEAST_CONDITION);
        party->spent_hp[hero] = 0;
    }
    party->last_fight = 0;
    party->random = pf_random_stream(pf_random_bits(&play->random), 0, 0);
    party->health = play->health.points = play->health.lowest = health_of(party);
    pf_desire_feel_health(play);
}

/** Damage takes the same share of what each hero has, and healing of what each lacks. */
static void take_health_from_player(PfCampaignParty *party, const PfExplorePlay *play)
{
    const double was = party->health, is = play->health.points;
    for (uint32_t i = 0; is != was && i < party->size; i++) {
        double *condition = &member(party, i)->condition;
        *condition = is < was
                         ? *condition * is / was
                         : 1 - (1 - *condition) * (PF_FULL_HEALTH - is) / (PF_FULL_HEALTH - was);
    }
    party->health = is;
}

static void give_health_to_player(PfCampaignParty *party, PfExplorePlay *play, uint32_t entity)
{
    const double change = health_of(party) - play->health.points;
    if (change < -LEAST_CONDITION || health_of(party) == 0)
        pf_health_hurt(play, entity, -change);
    else if (change > LEAST_CONDITION)
        pf_health_heal(play, entity, change);
    party->health = play->health.points;
}

static int32_t *count_of(PfCombatHeroState *state, PfCampaignSupply supply)
{
    return supply == PF_SUPPLY_LEVELS        ? &state->level
           : supply == PF_SUPPLY_HP_UPGRADES ? &state->hp_upgrades
                                             : &state->attack_upgrades;
}

static bool can_take(PfCampaignParty *party, uint32_t hero, PfCampaignSupply supply)
{
    const PfCombatHero *rules = &party->plan->game->heroes[hero];
    const int32_t most = supply == PF_SUPPLY_LEVELS              ? rules->max_level
                         : rules->hp_upgrades != PF_NO_PARAMETER ? MAX_UPGRADES
                                                                 : 0;
    return party->heroes[hero].in_party && *count_of(&party->heroes[hero], supply) < most;
}

/** Returns -1 if nobody can take it. A strategy whose hero cannot falls back on `balanced`. */
static int choose_taker(PfCampaignParty *party, PfCampaignSupply supply)
{
    const PfCombatGame *game = party->plan->game;
    if (party->strategy >= FIRST_HERO) {
        uint32_t hero = party->strategy - FIRST_HERO;
        if (hero >= game->n_heroes) {
            const PfCombatStrategy *own =
                &g_array_index(game->strategies, PfCombatStrategy, hero - game->n_heroes);
            hero = supply == PF_SUPPLY_HP_UPGRADES ? own->hp_to : own->attack_to;
        }
        if (can_take(party, hero, supply))
            return (int)hero;
    }
    int taker = -1;
    for (uint32_t hero = 0, n_able = 0; hero < game->n_heroes; hero++) {
        if (!can_take(party, hero, supply))
            continue;
        n_able++;
        if (taker < 0 || (party->strategy == RANDOM ? pf_random_below(&party->random, n_able) == 0
                                                    : *count_of(&party->heroes[hero], supply) <
                                                          *count_of(&party->heroes[taker], supply)))
            taker = (int)hero;
    }
    return taker;
}

static bool has_one(const PfCampaignParty *party, const PfExplorePlay *play,
                    PfCampaignSupply supply)
{
    const int resource = party->plan->resources[supply];
    return resource >= 0 && play->carried[resource] >= 1;
}

static void use_one(const PfCampaignParty *party, PfExplorePlay *play, uint32_t entity,
                    PfCampaignSupply supply)
{
    pf_visit_change_stock(play, entity, (guint)party->plan->resources[supply], -1);
}

static void hand_out(PfCampaignParty *party, PfExplorePlay *play, uint32_t entity,
                     PfCampaignSupply supply)
{
    while (has_one(party, play, supply)) {
        const int hero = choose_taker(party, supply);
        if (hero < 0)
            return;
        use_one(party, play, entity, supply);
        const int32_t count = ++*count_of(&party->heroes[hero], supply);
        pf_tell(play, "upgrade", entity, count, "gives it to %s, who now has %d",
                party->plan->game->heroes[hero].name, count);
    }
}

/** A level is for the whole party. */
static void level_up(PfCampaignParty *party, PfExplorePlay *play, uint32_t entity)
{
    while (has_one(party, play, PF_SUPPLY_LEVELS)) {
        int risen = 0;
        for (uint32_t i = 0; i < party->size; i++) {
            const bool rises = can_take(party, party->members[i], PF_SUPPLY_LEVELS);
            member(party, i)->level += rises;
            risen += rises;
        }
        if (risen == 0)
            return;
        use_one(party, play, entity, PF_SUPPLY_LEVELS);
    }
}

static void drink(PfCampaignParty *party, PfExplorePlay *play, uint32_t entity)
{
    while (has_one(party, play, PF_SUPPLY_POTIONS)) {
        uint32_t worst = 0;
        for (uint32_t i = 1; i < party->size; i++)
            if (member(party, i)->condition < member(party, worst)->condition)
                worst = i;
        double *condition = &member(party, worst)->condition;
        if (*condition >= party->drink_below)
            return;
        use_one(party, play, entity, PF_SUPPLY_POTIONS);
        *condition = MIN(*condition + party->potion, 1);
        pf_tell(play, "potion", entity, *condition, "has %s drink it, and recover to %.0f%%",
                party->plan->game->heroes[party->members[worst]].name, 100 * *condition);
        give_health_to_player(party, play, entity);
    }
}

void pf_party_use_supplies(PfCampaignParty *party, PfExplorePlay *play, uint32_t entity)
{
    take_health_from_player(party, play);
    hand_out(party, play, entity, PF_SUPPLY_HP_UPGRADES);
    hand_out(party, play, entity, PF_SUPPLY_ATTACK_UPGRADES);
    level_up(party, play, entity);
    drink(party, play, entity);
}

void pf_party_line_up(PfCampaignParty *party, const PfExplorePlay *play)
{
    const int32_t regained =
        pf_whole_points(party->regeneration * pf_seconds(play->tick - party->last_fight));
    for (uint32_t i = 0; i < party->size; i++) {
        const uint32_t hero = party->members[i];
        pf_battle_set_progress(party->battle, hero, party->heroes[hero],
                               MAX(party->spent_hp[hero] - regained, 0));
    }
}

void pf_party_take_wounds(PfCampaignParty *party, PfExplorePlay *play, uint32_t enemy,
                          const PfCombatOutcome *outcome)
{
    party->last_fight = play->tick;
    for (uint32_t i = 0; i < party->size; i++) {
        const uint32_t hero = party->members[i];
        const PfCombatHeroOutcome *end = &outcome->heroes[hero];
        const bool is_layered =
            pf_battle_profile(party->battle, (int32_t)hero)->stats.has_two_layers;
        const int32_t left = is_layered ? end->max_hp : end->hp;
        party->heroes[hero].condition *= MIN((double)left / end->start_hp, 1);
        party->spent_hp[hero] = MAX(left - end->hp, 0);
    }
    give_health_to_player(party, play, enemy);
    for (uint32_t i = 0; outcome->won && i < party->size; i++) {
        if (member(party, i)->condition > 0)
            continue;
        member(party, i)->condition = party->revival;
        pf_tell(play, "revive", enemy, party->revival, "raises %s, who had fallen",
                party->plan->game->heroes[party->members[i]].name);
        give_health_to_player(party, play, enemy);
    }
}
