#include "models/explore/sim/campaign/campaign.h"

#include "models/combat/sim/sides.h"
#include "models/explore/sim/campaign/generator.h"
#include "models/explore/sim/campaign/measures.h"
#include "models/explore/sim/campaign/party.h"
#include "models/explore/sim/record/narration.h"

#include <math.h>

struct PfCampaignPlan {
    PfCombatGame *game;
    PfCampaignEncounters encounters;
    PfCampaignPartyPlan party;
    PfCampaignGeneratorPlan generator;
    PfCampaignMeasures measures;
    uint32_t prefer; /* A parameter. */
};

struct PfCampaign {
    const PfCampaignPlan *plan;
    PfCampaignEncounter *encounters; /* By entity. */
    PfCampaignParty party;
    PfCampaignGenerator generator;
    uint16_t generated[PF_COMBAT_MAX_KINDS];
    PfCombatOutcome outcome;
    PfCampaignFight most; /* Of any fight of the bound cell. */
    GError *failure;
};

static const char *const PREFERENCES[] = {"group", "difficulty", NULL};

static const PfParameterSpec
    RULES = {"campaign.rules", PF_KIND__PATH,
             "Makes enemies real encounters in this game: a rules file, or a built-in name",
             .text = ""},
    PREFER = {"campaign.prefer", PF_KIND__CHOICE, "Which counts for an enemy that has both",
              .choices = PREFERENCES};

static bool has_prefix(const char *path, const char *prefix)
{
    return g_ascii_strncasecmp(path, prefix, strlen(prefix)) == 0;
}

static bool needs_rules(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (has_prefix(path, "types."))
        return g_str_has_suffix(lower, ".group") || g_str_has_suffix(lower, ".difficulty");
    return has_prefix(path, "campaign") && !g_str_equal(lower, RULES.path);
}

/** Names the cause where a campaign's settings would be unknown, or a fight's ignored. */
static bool check_assignments(const PfSetup *setup, bool has_rules, GError **error)
{
    size_t count = 0;
    const PfAssignment *given = pf_setup_assignments(setup, &count);
    for (size_t i = 0; i < count; i++) {
        if (!has_rules && needs_rules(given[i].path))
            return pf_refuse(error, given[i].place,
                             "%s needs a game to fight in, such as campaign.rules: thesis-quest",
                             given[i].path);
        if (has_rules && has_prefix(given[i].path, "enemies."))
            return pf_refuse(error, given[i].place,
                             "in a campaign the level has the enemies; set types.TYPE.group in "
                             "place of %s",
                             given[i].path);
    }
    return true;
}

static bool read_plan(PfCampaignPlan *plan, PfAssignment game, const PfExploreRules *rules,
                      PfSetup *setup, GError **error)
{
    plan->game = pf_game_load(setup, game, "campaign.fight_time_limit", error);
    if (plan->game == NULL ||
        !pf_campaign_encounters_declare(&plan->encounters, rules, plan->game, setup, error) ||
        !pf_generator_declare(&plan->generator, plan->game, setup, error))
        return false;
    if (plan->encounters.n_enemies == 0)
        return pf_refuse(error, game.place, "a campaign needs enemies, and the level has none");
    plan->prefer = pf_declare_parameter(setup, &PREFER);
    pf_party_declare(&plan->party, rules, plan->game, setup);
    pf_campaign_measures_declare(&plan->measures, &plan->encounters, setup);
    return true;
}

bool pf_campaign_declare(PfCampaignPlan **plan, const PfExploreRules *rules, PfSetup *setup,
                         GError **error)
{
    const PfAssignment game = pf_setup_read_text(setup, &RULES);
    *plan = game.text[0] != '\0' ? g_new0(PfCampaignPlan, 1) : NULL;
    return check_assignments(setup, *plan != NULL, error) &&
           (*plan == NULL || read_plan(*plan, game, rules, setup, error));
}

void pf_campaign_plan_free(PfCampaignPlan *plan)
{
    if (plan == NULL)
        return;
    pf_generator_clear(&plan->generator);
    pf_campaign_encounters_clear(&plan->encounters);
    pf_binder_free(plan->party.binder);
    pf_game_free(plan->game);
    g_free(plan);
}

PfCampaign *pf_campaign_new(const PfCampaignPlan *plan)
{
    PfCampaign *campaign = g_new0(PfCampaign, 1);
    campaign->plan = plan;
    campaign->encounters = g_new(PfCampaignEncounter, plan->encounters.rules->level->n_entities);
    campaign->generator.plan = &plan->generator;
    pf_party_init(&campaign->party, &plan->party);
    return campaign;
}

void pf_campaign_free(PfCampaign *campaign)
{
    if (campaign == NULL)
        return;
    pf_party_clear(&campaign->party);
    g_free(campaign->encounters);
    g_free(campaign);
}

static bool has_generator(const PfCampaign *campaign)
{
    return campaign->plan->generator.model != NULL;
}

static bool check_encounter(PfCampaign *campaign, const PfCampaignEncounter *encounter,
                            GError **error)
{
    if (!isnan(encounter->target) && !has_generator(campaign))
        return pf_refuse(error, PF_NOWHERE,
                         "the difficulty of %s needs campaign.estimator: a file from `playfarm "
                         "encounter export`",
                         encounter->owner);
    if (encounter->group == NULL || pf_battle_meet(campaign->party.battle, encounter->group, error))
        return true;
    g_prefix_error(error, "the group of %s: ", encounter->owner);
    return false;
}

/** A party may double its strength, and a generated group is worth a few of the worst monster. */
static void note_most(PfCampaign *campaign, const PfCampaignEncounter *encounter)
{
    enum { GROWTH = 2, WORST_MONSTERS = 4 };
    PfCombatBattle *battle = campaign->party.battle;
    double *rating = &campaign->most.curves[PF_CURVE_RATING];
    PfCombatBattleSize size;
    pf_battle_size(battle, &size);
    campaign->most.duration = size.duration;
    campaign->most.curves[PF_CURVE_STRENGTH] = GROWTH * pf_battle_party_strength(battle);
    *rating = fmax(*rating, pf_battle_enemy_rating(battle));
    for (uint32_t type = 0; !isnan(encounter->target) && type < campaign->plan->game->n_types;
         type++)
        *rating = fmax(*rating, WORST_MONSTERS * pf_battle_type_rating(battle, type));
}

void pf_campaign_bounds(const PfExplorePlay *play, PfBounds *bounds)
{
    pf_campaign_measures_bounds(&play->campaign->plan->measures, &play->campaign->most, bounds);
}

bool pf_campaign_bind(PfExplorePlay *play, const PfBinding *binding, GError **error)
{
    PfCampaign *campaign = play->campaign;
    const PfCampaignPlan *plan = campaign->plan;
    if (!pf_party_bind(&campaign->party, binding, error))
        return false;
    if (play->settings.behaviour != PF_STANDARD)
        return pf_refuse(error, PF_NOWHERE, "a campaign needs behaviour: standard");
    if (has_generator(campaign))
        pf_generator_bind(&campaign->generator, campaign->party.battle, binding->values);

    bool has_encounter = false;
    campaign->most = (PfCampaignFight){0};
    for (uint32_t i = 0; i < play->rules->level->n_entities; i++) {
        campaign->encounters[i] = pf_campaign_encounter_of(&plan->encounters, i, binding->values,
                                                           binding->values[plan->prefer] != 0);
        has_encounter |= campaign->encounters[i].owner != NULL;
        if (!check_encounter(campaign, &campaign->encounters[i], error))
            return false;
        if (campaign->encounters[i].owner != NULL)
            note_most(campaign, &campaign->encounters[i]);
    }
    return has_encounter || pf_refuse(error, PF_NOWHERE,
                                      "no enemy of the level is an encounter; set "
                                      "types.TYPE.group or types.TYPE.difficulty");
}

void pf_campaign_begin(PfExplorePlay *play)
{
    PfCampaign *campaign = play->campaign;
    pf_party_begin(&campaign->party, play);
    const uint64_t seed = pf_random_bits(&campaign->party.random);
    if (has_generator(campaign))
        pf_generator_begin(&campaign->generator, seed);
    pf_campaign_measures_begin(&campaign->plan->measures, play);
}

/** Returns the group that @encounter turns out to be, or NULL with a failure. */
static const uint16_t *choose_group(PfCampaign *campaign, const PfCampaignEncounter *encounter,
                                    PfCampaignFight *note)
{
    note->curves[PF_CURVE_TARGET] = encounter->group == NULL ? encounter->target : PF_ABSENT;
    note->curves[PF_CURVE_ESTIMATE] = PF_ABSENT;
    if (!has_generator(campaign))
        return encounter->group;
    pf_generator_read_party(&campaign->generator, campaign->party.battle);
    if (encounter->group == NULL) {
        const PfEncounterStatus status = pf_generator_generate(
            &campaign->generator, encounter->target, encounter->monsters, campaign->generated);
        note->is_out_of_reach = status == PF_ENCOUNTER_OUT_OF_REACH;
        if (status == PF_ENCOUNTER_IMPOSSIBLE) {
            pf_refuse(&campaign->failure, PF_NOWHERE,
                      "no group can be generated for %s; allow it other monsters",
                      encounter->owner);
            return NULL;
        }
    }
    const uint16_t *group = encounter->group != NULL ? encounter->group : campaign->generated;
    note->curves[PF_CURVE_ESTIMATE] = pf_generator_estimate(&campaign->generator, group);
    return group;
}

static void note_outcome(const PfCampaign *campaign, const PfExplorePlay *play,
                         PfCampaignFight *note)
{
    const PfCombatOutcome *outcome = &campaign->outcome;
    note->curves[PF_CURVE_DIFFICULTY] = outcome->difficulty;
    note->curves[PF_CURVE_WIPE] = outcome->wiped;
    note->curves[PF_CURVE_HEALTH] = play->health.points;
    note->curves[PF_CURVE_STRENGTH] = pf_battle_party_strength(campaign->party.battle);
    note->curves[PF_CURVE_RATING] = pf_battle_enemy_rating(campaign->party.battle);
    note->duration = outcome->duration;
    for (uint32_t i = 0; i < campaign->party.size; i++)
        note->n_fallen += outcome->heroes[campaign->party.members[i]].max_hp == 0;
}

static void tell_fight(const PfExplorePlay *play, uint32_t enemy, const PfCampaignFight *note)
{
    const PfCombatOutcome *outcome = &play->campaign->outcome;
    g_autofree char *monsters = pf_battle_name_enemies(play->campaign->party.battle);
    g_autoptr(GString) forecast = g_string_new(NULL);
    if (!isnan(note->curves[PF_CURVE_TARGET]))
        g_string_append_printf(forecast, ", asked %.2f", note->curves[PF_CURVE_TARGET]);
    if (!isnan(note->curves[PF_CURVE_ESTIMATE]))
        g_string_append_printf(forecast, ", expected %.2f", note->curves[PF_CURVE_ESTIMATE]);
    pf_narrate_tell(play, "fight", enemy, outcome->difficulty, "faces %s and %s: difficulty %.2f%s",
                    monsters,
                    outcome->won     ? "wins"
                    : outcome->wiped ? "is wiped out"
                                     : "runs out of time",
                    outcome->difficulty, forecast->str);
}

bool pf_campaign_fight(PfExplorePlay *play, uint32_t enemy)
{
    PfCampaign *campaign = play->campaign;
    PfCampaignParty *party = &campaign->party;
    if (campaign->encounters[enemy].owner == NULL)
        return false;
    pf_party_use_supplies(party, play, enemy);
    pf_party_line_up(party, play);

    PfCampaignFight note = {0};
    const uint16_t *group = choose_group(campaign, &campaign->encounters[enemy], &note);
    if (group == NULL || !pf_battle_meet(party->battle, group, &campaign->failure) ||
        !pf_battle_fight(party->battle, &party->random, NULL, &campaign->outcome,
                         &campaign->failure)) {
        play->is_over = true;
        return true;
    }
    note_outcome(campaign, play, &note);
    pf_campaign_measures_add(&campaign->plan->measures, play, enemy, &note);
    if (play->run->trace != NULL)
        tell_fight(play, enemy, &note);
    if (has_generator(campaign))
        pf_generator_learn(&campaign->generator, campaign->outcome.difficulty);
    pf_party_take_wounds(party, play, enemy, &campaign->outcome);
    play->is_over = play->is_over || !campaign->outcome.won;
    return true;
}

void pf_campaign_use_supplies(PfExplorePlay *play, uint32_t entity)
{
    pf_party_use_supplies(&play->campaign->party, play, entity);
}

bool pf_campaign_end(PfExplorePlay *play, GError **error)
{
    PfCampaign *campaign = play->campaign;
    pf_campaign_measures_end(&campaign->plan->measures, play);
    if (campaign->failure == NULL)
        return true;
    g_propagate_error(error, g_steal_pointer(&campaign->failure));
    return false;
}
