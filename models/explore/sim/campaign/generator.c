#include "models/explore/sim/campaign/generator.h"

static const PfParameterSpec
    ESTIMATOR = {"campaign.estimator", PF_KIND__PATH,
                 "A file from `playfarm encounter export`, to generate groups with", .text = ""},
    LEARN = {"campaign.learn", PF_KIND__FLAG,
             .help = "Whether the generator learns from each of a player's fights"},
    MAX_SIZE = {"campaign.max_group",
                PF_KIND__INTEGER,
                "The most monsters in a generated group",
                .min = 1,
                .max = PF_ENCOUNTER_MAX_GROUP,
                .number = PF_ENCOUNTER_MAX_GROUP};

static bool refuse_other_game(PfAssignment file, const char *what, const char *name, GError **error)
{
    return pf_refuse(error, file.place,
                     "%s was made for other rules: only one of them has the %s '%s'; export it "
                     "again from a matrix of this game",
                     file.text, what, name);
}

/** Fills @order with the index among the game's @names of each name in the file's @list. */
static bool match(const PfEncounterModel *model, PfEncounterList list, const char *const *names,
                  uint32_t count, uint32_t *order, PfAssignment file, GError **error)
{
    const char *what = list == PF_ENCOUNTER_HEROES ? "hero" : "monster";
    bool is_matched[PF_ENCOUNTER_MAX_TYPES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const int index = pf_encounter_find(model, list, names[i]);
        if (index < 0)
            return refuse_other_game(file, what, names[i], error);
        order[index] = i;
        is_matched[index] = true;
    }
    for (size_t i = 0; i < pf_encounter_count(model, list); i++)
        if (!is_matched[i])
            return refuse_other_game(file, what, pf_encounter_name(model, list, i), error);
    return true;
}

static bool match_game(PfCampaignGeneratorPlan *plan, const PfCombatGame *game,
                       const PfSetup *setup, PfAssignment file, GError **error)
{
    const char *heroes[PF_COMBAT_MAX_HEROES] = {0}, *types[PF_COMBAT_MAX_KINDS] = {0};
    plan->n_heroes = game->n_heroes;
    plan->n_types = game->n_types;
    for (uint32_t i = 0; i < game->n_heroes; i++)
        heroes[i] = game->heroes[i].name;
    for (uint32_t i = 0; i < game->n_types; i++)
        types[i] = game->types[i].name;
    if (!match(plan->model, PF_ENCOUNTER_HEROES, heroes, game->n_heroes, plan->heroes, file,
               error) ||
        !match(plan->model, PF_ENCOUNTER_TYPES, types, game->n_types, plan->types, file, error))
        return false;

    plan->n_settings = (uint32_t)pf_encounter_count(plan->model, PF_ENCOUNTER_SETTINGS);
    for (uint32_t i = 0; i < plan->n_settings; i++) {
        const char *path = pf_encounter_name(plan->model, PF_ENCOUNTER_SETTINGS, i);
        const int index =
            pf_setup_find(setup, g_str_equal(path, "time_limit") ? game->time_limit_path : path);
        if (index < 0)
            return refuse_other_game(file, "parameter", path, error);
        plan->settings[i] = (uint32_t)index;
    }
    return true;
}

bool pf_generator_declare(PfCampaignGeneratorPlan *plan, const PfCombatGame *game, PfSetup *setup,
                          GError **error)
{
    const PfAssignment file = pf_setup_read_text(setup, &ESTIMATOR);
    plan->learn = pf_declare_parameter(setup, &LEARN);
    plan->max_size = pf_declare_parameter(setup, &MAX_SIZE);
    if (file.text[0] == '\0')
        return true;
    const PfInput *input = pf_inputs_open(pf_setup_inputs(setup), file.place, file.text, error);
    if (input == NULL)
        return false;
    size_t size = 0;
    const void *bytes = g_bytes_get_data(input->bytes, &size);
    const PfEncounterStatus status = pf_encounter_load(bytes, size, &plan->model);
    if (status != PF_ENCOUNTER_OK)
        return pf_refuse(error, file.place,
                         "%s: %s; %s takes what `playfarm encounter export` writes", file.text,
                         pf_encounter_status_text(status), ESTIMATOR.path);
    return match_game(plan, game, setup, file, error);
}

void pf_generator_clear(PfCampaignGeneratorPlan *plan)
{
    g_clear_pointer(&plan->model, pf_encounter_free);
}

void pf_generator_bind(PfCampaignGenerator *generator, PfCombatBattle *battle, const double *values)
{
    const PfCampaignGeneratorPlan *plan = generator->plan;
    generator->learns = values[plan->learn] != 0;
    generator->max_size = MIN((uint32_t)values[plan->max_size], pf_battle_room(battle));
    for (uint32_t i = 0; i < plan->n_settings; i++)
        generator->settings[i] = (float)values[plan->settings[i]];
}

void pf_generator_begin(PfCampaignGenerator *generator, uint64_t seed)
{
    pf_encounter_seed(&generator->history, seed);
    generator->player = (PfEncounterPlayer){0};
}

void pf_generator_read_party(PfCampaignGenerator *generator, PfCombatBattle *battle)
{
    for (uint32_t i = 0; i < generator->plan->n_heroes; i++) {
        const uint32_t hero = generator->plan->heroes[i];
        generator->heroes[i] =
            pf_battle_progress(battle, hero).in_party
                ? (PfEncounterHero){(float)pf_battle_stat(battle, (int32_t)hero, PF_STAT_HP),
                                    (float)pf_battle_stat(battle, (int32_t)hero, PF_STAT_ATTACK)}
                : (PfEncounterHero){0};
    }
}

/** It is not told how well this player plays: it assumes the file's first style until it learns. */
static PfEncounterParty party_of(const PfCampaignGenerator *generator)
{
    return (PfEncounterParty){generator->heroes, &generator->player, generator->settings, 0};
}

PfEncounterStatus pf_generator_generate(PfCampaignGenerator *generator, double target,
                                        const uint16_t *monsters, uint16_t *group)
{
    const PfCampaignGeneratorPlan *plan = generator->plan;
    bool allowed[PF_ENCOUNTER_MAX_TYPES];
    for (uint32_t i = 0; monsters != NULL && i < plan->n_types; i++)
        allowed[i] = monsters[plan->types[i]] > 0;
    const PfEncounterParty party = party_of(generator);
    const PfEncounterWishes wishes = {.target = (float)target,
                                      .allowed = monsters != NULL ? allowed : NULL,
                                      .max_size = generator->max_size};
    const PfEncounterStatus status = pf_encounter_generate(plan->model, &generator->history, &party,
                                                           &wishes, generator->group, NULL);
    for (uint32_t i = 0; i < plan->n_types; i++)
        group[plan->types[i]] = generator->group[i];
    return status;
}

double pf_generator_estimate(PfCampaignGenerator *generator, const uint16_t *group)
{
    const PfEncounterParty party = party_of(generator);
    for (uint32_t i = 0; i < generator->plan->n_types; i++)
        generator->group[i] = group[generator->plan->types[i]];
    return pf_encounter_estimate(generator->plan->model, &party, generator->group);
}

void pf_generator_learn(PfCampaignGenerator *generator, double difficulty)
{
    const PfEncounterParty party = party_of(generator);
    if (generator->learns)
        pf_encounter_learn(generator->plan->model, &generator->player, &party, generator->group,
                           (float)difficulty);
}
