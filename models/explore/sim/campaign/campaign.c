#include "models/explore/sim/campaign/campaign.h"

#include "models/explore/sim/campaign/chronicle.h"
#include "models/explore/sim/campaign/company.h"
#include "models/explore/sim/campaign/director.h"
#include "models/explore/sim/record/story.h"

#include <math.h>

struct PfCampaignPlan {
    PfGame *game;
    PfFoes foes;
    PfCompanyPlan company;
    PfDirectorPlan director;
    PfChronicle chronicle;
    uint32_t prefer; /* A parameter. */
};

struct PfCampaign {
    const PfCampaignPlan *plan;
    PfFoe *foes; /* By entity. */
    PfCompany company;
    PfDirector director;
    uint16_t generated[PF_COMBAT_MAX_KINDS];
    PfOutcome outcome;
    PfFightNote most; /* Of any fight of the bound cell. */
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

static bool read_plan(PfCampaignPlan *plan, PfAssignment game, const PfRules *rules, PfSetup *setup,
                      GError **error)
{
    plan->game = pf_game_load(setup, game, "campaign.fight_time_limit", error);
    if (plan->game == NULL || !pf_foes_declare(&plan->foes, rules, plan->game, setup, error) ||
        !pf_director_declare(&plan->director, plan->game, setup, error))
        return false;
    if (plan->foes.n_enemies == 0)
        return pf_refuse(error, game.place, "a campaign needs enemies, and the level has none");
    plan->prefer = pf_declare_parameter(setup, &PREFER);
    pf_company_declare(&plan->company, rules, plan->game, setup);
    pf_chronicle_declare(&plan->chronicle, &plan->foes, setup);
    return true;
}

bool pf_campaign_declare(PfCampaignPlan **plan, const PfRules *rules, PfSetup *setup,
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
    pf_director_clear(&plan->director);
    pf_foes_clear(&plan->foes);
    pf_game_free(plan->game);
    g_free(plan);
}

PfCampaign *pf_campaign_new(const PfCampaignPlan *plan)
{
    PfCampaign *campaign = g_new0(PfCampaign, 1);
    campaign->plan = plan;
    campaign->foes = g_new(PfFoe, plan->foes.rules->level->n_entities);
    campaign->director.plan = &plan->director;
    pf_company_init(&campaign->company, &plan->company);
    return campaign;
}

void pf_campaign_free(PfCampaign *campaign)
{
    if (campaign == NULL)
        return;
    pf_company_clear(&campaign->company);
    g_free(campaign->foes);
    g_free(campaign);
}

static bool has_director(const PfCampaign *campaign)
{
    return campaign->plan->director.model != NULL;
}

static bool check_foe(PfCampaign *campaign, const PfFoe *foe, GError **error)
{
    if (!isnan(foe->target) && !has_director(campaign))
        return pf_refuse(error, PF_NOWHERE,
                         "the difficulty of %s needs campaign.estimator: a file from `playfarm "
                         "encounter export`",
                         foe->owner);
    if (foe->group == NULL || pf_battle_meet(campaign->company.battle, foe->group, error))
        return true;
    g_prefix_error(error, "the group of %s: ", foe->owner);
    return false;
}

/** A party may double its strength, and a generated group is worth a few of the worst monster. */
static void note_most(PfCampaign *campaign, const PfFoe *foe)
{
    enum { GROWTH = 2, WORST_MONSTERS = 4 };
    const PfBattle *battle = campaign->company.battle;
    double *rating = &campaign->most.curves[PF_CURVE_RATING];
    PfBattleSize size;
    pf_battle_size(battle, &size);
    campaign->most.duration = size.duration;
    campaign->most.curves[PF_CURVE_STRENGTH] = GROWTH * pf_battle_party_strength(battle);
    *rating = fmax(*rating, pf_battle_enemy_rating(battle));
    for (uint32_t type = 0; !isnan(foe->target) && type < campaign->plan->game->n_types; type++)
        *rating = fmax(*rating, WORST_MONSTERS * pf_battle_type_rating(battle, type));
}

void pf_campaign_bounds(const PfPlay *play, PfBounds *bounds)
{
    pf_chronicle_bounds(&play->campaign->plan->chronicle, &play->campaign->most, bounds);
}

bool pf_campaign_bind(PfPlay *play, const PfBinding *binding, GError **error)
{
    PfCampaign *campaign = play->campaign;
    const PfCampaignPlan *plan = campaign->plan;
    if (!pf_company_bind(&campaign->company, binding, error))
        return false;
    if (play->settings.behaviour != PF_STANDARD)
        return pf_refuse(error, PF_NOWHERE, "a campaign needs behaviour: standard");
    if (has_director(campaign))
        pf_director_bind(&campaign->director, campaign->company.battle, binding->values);

    bool has_encounter = false;
    campaign->most = (PfFightNote){0};
    for (uint32_t i = 0; i < play->rules->level->n_entities; i++) {
        campaign->foes[i] =
            pf_foe_of(&plan->foes, i, binding->values, binding->values[plan->prefer] != 0);
        has_encounter |= campaign->foes[i].owner != NULL;
        if (!check_foe(campaign, &campaign->foes[i], error))
            return false;
        if (campaign->foes[i].owner != NULL)
            note_most(campaign, &campaign->foes[i]);
    }
    return has_encounter || pf_refuse(error, PF_NOWHERE,
                                      "no enemy of the level is an encounter; set "
                                      "types.TYPE.group or types.TYPE.difficulty");
}

void pf_campaign_begin(PfPlay *play)
{
    PfCampaign *campaign = play->campaign;
    pf_company_begin(&campaign->company, play);
    const uint64_t seed = pf_random_bits(&campaign->company.random);
    if (has_director(campaign))
        pf_director_begin(&campaign->director, seed);
    pf_chronicle_begin(&campaign->plan->chronicle, play);
}

/** Returns the group that @foe turns out to be, or NULL with a failure. */
static const uint16_t *cast(PfCampaign *campaign, const PfFoe *foe, PfFightNote *note)
{
    note->curves[PF_CURVE_TARGET] = foe->group == NULL ? foe->target : PF_ABSENT;
    note->curves[PF_CURVE_ESTIMATE] = PF_ABSENT;
    if (!has_director(campaign))
        return foe->group;
    pf_director_size_up(&campaign->director, campaign->company.battle);
    if (foe->group == NULL) {
        const PfEncounterStatus status = pf_director_generate(&campaign->director, foe->target,
                                                              foe->monsters, campaign->generated);
        note->is_out_of_reach = status == PF_ENCOUNTER_OUT_OF_REACH;
        if (status == PF_ENCOUNTER_IMPOSSIBLE) {
            pf_refuse(&campaign->failure, PF_NOWHERE,
                      "no group can be generated for %s; allow it other monsters", foe->owner);
            return NULL;
        }
    }
    const uint16_t *group = foe->group != NULL ? foe->group : campaign->generated;
    note->curves[PF_CURVE_ESTIMATE] = pf_director_estimate(&campaign->director, group);
    return group;
}

static void note_outcome(const PfCampaign *campaign, const PfPlay *play, PfFightNote *note)
{
    const PfOutcome *outcome = &campaign->outcome;
    note->curves[PF_CURVE_DIFFICULTY] = outcome->difficulty;
    note->curves[PF_CURVE_WIPE] = outcome->wiped;
    note->curves[PF_CURVE_HEALTH] = play->health.points;
    note->curves[PF_CURVE_STRENGTH] = pf_battle_party_strength(campaign->company.battle);
    note->curves[PF_CURVE_RATING] = pf_battle_enemy_rating(campaign->company.battle);
    note->duration = outcome->duration;
    for (uint32_t i = 0; i < campaign->company.size; i++)
        note->n_fallen += outcome->heroes[campaign->company.members[i]].max_hp == 0;
}

static void tell_fight(const PfPlay *play, uint32_t enemy, const PfFightNote *note)
{
    const PfOutcome *outcome = &play->campaign->outcome;
    g_autofree char *monsters = pf_battle_name_enemies(play->campaign->company.battle);
    g_autoptr(GString) forecast = g_string_new(NULL);
    if (!isnan(note->curves[PF_CURVE_TARGET]))
        g_string_append_printf(forecast, ", asked %.2f", note->curves[PF_CURVE_TARGET]);
    if (!isnan(note->curves[PF_CURVE_ESTIMATE]))
        g_string_append_printf(forecast, ", expected %.2f", note->curves[PF_CURVE_ESTIMATE]);
    pf_story_tell(play, "fight", enemy, outcome->difficulty, "faces %s and %s: difficulty %.2f%s",
                  monsters,
                  outcome->won     ? "wins"
                  : outcome->wiped ? "is wiped out"
                                   : "runs out of time",
                  outcome->difficulty, forecast->str);
}

bool pf_campaign_fight(PfPlay *play, uint32_t enemy)
{
    PfCampaign *campaign = play->campaign;
    PfCompany *company = &campaign->company;
    if (campaign->foes[enemy].owner == NULL)
        return false;
    pf_company_regroup(company, play, enemy);
    pf_company_muster(company, play);

    PfFightNote note = {0};
    const uint16_t *group = cast(campaign, &campaign->foes[enemy], &note);
    if (group == NULL || !pf_battle_meet(company->battle, group, &campaign->failure) ||
        !pf_battle_fight(company->battle, &company->random, NULL, &campaign->outcome,
                         &campaign->failure)) {
        play->is_over = true;
        return true;
    }
    note_outcome(campaign, play, &note);
    pf_chronicle_add(&campaign->plan->chronicle, play, enemy, &note);
    if (play->run->trace != NULL)
        tell_fight(play, enemy, &note);
    if (has_director(campaign))
        pf_director_learn(&campaign->director, campaign->outcome.difficulty);
    pf_company_take_wounds(company, play, enemy, &campaign->outcome);
    play->is_over = play->is_over || !campaign->outcome.won;
    return true;
}

void pf_campaign_regroup(PfPlay *play, uint32_t entity)
{
    pf_company_regroup(&play->campaign->company, play, entity);
}

bool pf_campaign_end(PfPlay *play, GError **error)
{
    PfCampaign *campaign = play->campaign;
    pf_chronicle_end(&campaign->plan->chronicle, play);
    if (campaign->failure == NULL)
        return true;
    g_propagate_error(error, g_steal_pointer(&campaign->failure));
    return false;
}
