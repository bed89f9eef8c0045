#include "models/explore/sim/campaign/company.h"

#include "models/explore/sim/action/visits.h"
#include "models/explore/sim/record/story.h"
#include "models/explore/sim/rules/families.h"

/** The strategies: these two, then each hero, then the game's own. */
enum { BALANCED, RANDOM, FIRST_HERO };

enum { MAX_UPGRADES = 100000 };
static const double LEAST_CONDITION = 1e-9;

static const PfParameterSpec
    REVIVAL = {"campaign.revival",
               PF_KIND__NUMBER,
               "Share of its full HP that a fallen hero returns with",
               .min = 0.01,
               .max = 1,
               .number = 0.1},
    REGENERATION = {"campaign.regeneration",
                    PF_KIND__NUMBER,
                    "HP regained between fights by a hero with two layers of health",
                    "HP/s",
                    .max = 1e9,
                    .number = 30},
    POTION = {"campaign.potion",
              PF_KIND__NUMBER,
              "Share of a hero's full HP that a potion restores",
              .min = 0.01,
              .max = 1,
              .number = 0.5},
    DRINK_BELOW = {"campaign.drink_below", PF_KIND__NUMBER,
                   "A hero with less than this share of its full HP drinks a potion", .max = 1,
                   .number = 0.5};

void pf_company_declare(PfCompanyPlan *plan, const PfRules *rules, const PfGame *game,
                        PfSetup *setup)
{
    static const char *const SUPPLIES[PF_N_SUPPLIES] = {"hp_upgrades", "attack_upgrades", "levels",
                                                        "potions"};
    plan->game = game;
    for (PfSupply supply = 0; supply < PF_N_SUPPLIES; supply++)
        plan->resources[supply] = pf_family_index(rules->resources.names, SUPPLIES[supply]);
    plan->revival = pf_declare_parameter(setup, &REVIVAL);
    plan->regeneration = pf_declare_parameter(setup, &REGENERATION);
    plan->potion = pf_declare_parameter(setup, &POTION);
    plan->drink_below = pf_declare_parameter(setup, &DRINK_BELOW);

    g_autofree const char **names =
        g_new0(const char *, FIRST_HERO + game->n_heroes + game->strategies->len + 1);
    names[BALANCED] = "balanced";
    names[RANDOM] = "random";
    for (uint32_t i = 0; i < game->n_heroes; i++)
        names[FIRST_HERO + i] = game->heroes[i].name;
    for (guint i = 0; i < game->strategies->len; i++)
        names[FIRST_HERO + game->n_heroes + i] =
            g_array_index(game->strategies, PfStrategy, i).name;
    plan->strategy =
        pf_declare_parameter(setup, &(PfParameterSpec){"campaign.strategy", PF_KIND__CHOICE,
                                                       "Who gets the upgrades", .choices = names});
}

void pf_company_init(PfCompany *company, const PfCompanyPlan *plan)
{
    company->plan = plan;
    company->battle = pf_battle_new(plan->game);
    for (uint32_t hero = 0; hero < plan->game->n_heroes; hero++)
        company->at_start[hero] = pf_battle_progress(company->battle, hero);
}

void pf_company_clear(PfCompany *company)
{
    pf_battle_free(company->battle);
}

/** A binding holds only changes, so what the last run did to the heroes is undone first. */
bool pf_company_bind(PfCompany *company, const PfBinding *binding, GError **error)
{
    const PfCompanyPlan *plan = company->plan;
    for (uint32_t hero = 0; hero < plan->game->n_heroes; hero++)
        pf_battle_set_progress(company->battle, hero, company->at_start[hero], 0);
    pf_battle_set(company->battle, binding);
    company->size = 0;
    for (uint32_t hero = 0; hero < plan->game->n_heroes; hero++) {
        company->at_start[hero] = pf_battle_progress(company->battle, hero);
        if (company->at_start[hero].in_party)
            company->members[company->size++] = hero;
    }
    company->revival = binding->values[plan->revival];
    company->regeneration = binding->values[plan->regeneration];
    company->potion = binding->values[plan->potion];
    company->drink_below = binding->values[plan->drink_below];
    company->strategy = (uint32_t)binding->values[plan->strategy];
    static const uint16_t NOBODY[PF_COMBAT_MAX_KINDS];
    return pf_battle_meet(company->battle, NOBODY, error);
}

static PfHeroState *member(PfCompany *company, uint32_t index)
{
    return &company->heroes[company->members[index]];
}

static double health_of(PfCompany *company)
{
    double sum = 0;
    for (uint32_t i = 0; i < company->size; i++)
        sum += member(company, i)->condition;
    return PF_FULL_HEALTH * sum / company->size;
}

void pf_company_begin(PfCompany *company, PfPlay *play)
{
    for (uint32_t hero = 0; hero < company->plan->game->n_heroes; hero++) {
        company->heroes[hero] = company->at_start[hero];
        company->heroes[hero].condition = MAX(company->at_start[hero].condition, LEAST_CONDITION);
        company->spent_hp[hero] = 0;
    }
    company->last_fight = 0;
    company->random = pf_random_stream(pf_random_bits(&play->random), 0, 0);
    company->health = play->health.points = play->health.lowest = health_of(company);
    pf_desire_feel_health(play);
}

/** Damage takes the same share of what each hero has, and healing of what each lacks. */
static void follow_player(PfCompany *company, const PfPlay *play)
{
    const double was = company->health, is = play->health.points;
    for (uint32_t i = 0; is != was && i < company->size; i++) {
        double *condition = &member(company, i)->condition;
        *condition = is < was
                         ? *condition * is / was
                         : 1 - (1 - *condition) * (PF_FULL_HEALTH - is) / (PF_FULL_HEALTH - was);
    }
    company->health = is;
}

static void lead_player(PfCompany *company, PfPlay *play, uint32_t entity)
{
    const double change = health_of(company) - play->health.points;
    if (change < -LEAST_CONDITION || health_of(company) == 0)
        pf_health_hurt(play, entity, -change);
    else if (change > LEAST_CONDITION)
        pf_health_heal(play, entity, change);
    company->health = play->health.points;
}

static int32_t *tally_of(PfHeroState *state, PfSupply supply)
{
    return supply == PF_SUPPLY_LEVELS        ? &state->level
           : supply == PF_SUPPLY_HP_UPGRADES ? &state->hp_upgrades
                                             : &state->attack_upgrades;
}

static bool can_take(PfCompany *company, uint32_t hero, PfSupply supply)
{
    const PfHero *rules = &company->plan->game->heroes[hero];
    const int32_t most = supply == PF_SUPPLY_LEVELS              ? rules->max_level
                         : rules->hp_upgrades != PF_NO_PARAMETER ? MAX_UPGRADES
                                                                 : 0;
    return company->heroes[hero].in_party && *tally_of(&company->heroes[hero], supply) < most;
}

/** Returns -1 if nobody can take it. A strategy whose hero cannot falls back on `balanced`. */
static int choose_taker(PfCompany *company, PfSupply supply)
{
    const PfGame *game = company->plan->game;
    if (company->strategy >= FIRST_HERO) {
        uint32_t hero = company->strategy - FIRST_HERO;
        if (hero >= game->n_heroes) {
            const PfStrategy *own =
                &g_array_index(game->strategies, PfStrategy, hero - game->n_heroes);
            hero = supply == PF_SUPPLY_HP_UPGRADES ? own->hp_to : own->attack_to;
        }
        if (can_take(company, hero, supply))
            return (int)hero;
    }
    int taker = -1;
    for (uint32_t hero = 0, n_able = 0; hero < game->n_heroes; hero++) {
        if (!can_take(company, hero, supply))
            continue;
        n_able++;
        if (taker < 0 ||
            (company->strategy == RANDOM ? pf_random_below(&company->random, n_able) == 0
                                         : *tally_of(&company->heroes[hero], supply) <
                                               *tally_of(&company->heroes[taker], supply)))
            taker = (int)hero;
    }
    return taker;
}

static bool has_one(const PfCompany *company, const PfPlay *play, PfSupply supply)
{
    const int resource = company->plan->resources[supply];
    return resource >= 0 && play->carried[resource] >= 1;
}

static void use_one(const PfCompany *company, PfPlay *play, uint32_t entity, PfSupply supply)
{
    pf_visit_change_stock(play, entity, (guint)company->plan->resources[supply], -1);
}

static void hand_out(PfCompany *company, PfPlay *play, uint32_t entity, PfSupply supply)
{
    while (has_one(company, play, supply)) {
        const int hero = choose_taker(company, supply);
        if (hero < 0)
            return;
        use_one(company, play, entity, supply);
        const int32_t tally = ++*tally_of(&company->heroes[hero], supply);
        pf_tell(play, "upgrade", entity, tally, "gives it to %s, who now has %d",
                company->plan->game->heroes[hero].name, tally);
    }
}

/** A level is for the whole party. */
static void level_up(PfCompany *company, PfPlay *play, uint32_t entity)
{
    while (has_one(company, play, PF_SUPPLY_LEVELS)) {
        int risen = 0;
        for (uint32_t i = 0; i < company->size; i++) {
            const bool rises = can_take(company, company->members[i], PF_SUPPLY_LEVELS);
            member(company, i)->level += rises;
            risen += rises;
        }
        if (risen == 0)
            return;
        use_one(company, play, entity, PF_SUPPLY_LEVELS);
    }
}

static void drink(PfCompany *company, PfPlay *play, uint32_t entity)
{
    while (has_one(company, play, PF_SUPPLY_POTIONS)) {
        uint32_t worst = 0;
        for (uint32_t i = 1; i < company->size; i++)
            if (member(company, i)->condition < member(company, worst)->condition)
                worst = i;
        double *condition = &member(company, worst)->condition;
        if (*condition >= company->drink_below)
            return;
        use_one(company, play, entity, PF_SUPPLY_POTIONS);
        *condition = MIN(*condition + company->potion, 1);
        pf_tell(play, "potion", entity, *condition, "has %s drink it, and recover to %.0f%%",
                company->plan->game->heroes[company->members[worst]].name, 100 * *condition);
        lead_player(company, play, entity);
    }
}

void pf_company_regroup(PfCompany *company, PfPlay *play, uint32_t entity)
{
    follow_player(company, play);
    hand_out(company, play, entity, PF_SUPPLY_HP_UPGRADES);
    hand_out(company, play, entity, PF_SUPPLY_ATTACK_UPGRADES);
    level_up(company, play, entity);
    drink(company, play, entity);
}

void pf_company_muster(PfCompany *company, const PfPlay *play)
{
    const int32_t regained =
        pf_whole_points(company->regeneration * pf_seconds(play->tick - company->last_fight));
    for (uint32_t i = 0; i < company->size; i++) {
        const uint32_t hero = company->members[i];
        pf_battle_set_progress(company->battle, hero, company->heroes[hero],
                               MAX(company->spent_hp[hero] - regained, 0));
    }
}

void pf_company_take_wounds(PfCompany *company, PfPlay *play, uint32_t enemy,
                            const PfOutcome *outcome)
{
    company->last_fight = play->tick;
    for (uint32_t i = 0; i < company->size; i++) {
        const uint32_t hero = company->members[i];
        const PfHeroOutcome *end = &outcome->heroes[hero];
        const bool is_layered = pf_battle_hero(company->battle, hero)->health_layers == 2;
        const int32_t left = is_layered ? end->max_hp : end->hp;
        company->heroes[hero].condition *= (double)left / end->start_hp;
        company->spent_hp[hero] = MAX(left - end->hp, 0);
    }
    lead_player(company, play, enemy);
    for (uint32_t i = 0; outcome->won && i < company->size; i++) {
        if (member(company, i)->condition > 0)
            continue;
        member(company, i)->condition = company->revival;
        pf_tell(play, "revive", enemy, company->revival, "raises %s, who had fallen",
                company->plan->game->heroes[company->members[i]].name);
        lead_player(company, play, enemy);
    }
}
