#include "models/explore/sim/campaign/director.h"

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

static bool match_game(PfDirectorPlan *plan, const PfGame *game, const PfSetup *setup,
                       PfAssignment file, GError **error)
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

bool pf_director_declare(PfDirectorPlan *plan, const PfGame *game, PfSetup *setup, GError **error)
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

void pf_director_clear(PfDirectorPlan *plan)
{
    g_clear_pointer(&plan->model, pf_encounter_free);
}

void pf_director_bind(PfDirector *director, const PfBattle *battle, const double *values)
{
    const PfDirectorPlan *plan = director->plan;
    director->learns = values[plan->learn] != 0;
    director->max_size = MIN((uint32_t)values[plan->max_size], pf_battle_room(battle));
    for (uint32_t i = 0; i < plan->n_settings; i++)
        director->settings[i] = (float)values[plan->settings[i]];
}

void pf_director_begin(PfDirector *director, uint64_t seed)
{
    pf_encounter_seed(&director->generator, seed);
    director->player = (PfEncounterPlayer){0};
}

void pf_director_size_up(PfDirector *director, const PfBattle *battle)
{
    for (uint32_t i = 0; i < director->plan->n_heroes; i++) {
        const uint32_t hero = director->plan->heroes[i];
        const PfUnitKind *kind = pf_battle_hero(battle, hero);
        director->heroes[i] =
            pf_battle_progress(battle, hero).in_party
                ? (PfEncounterHero){(float)kind->hp, (float)pf_amount_mean(&kind->attack)}
                : (PfEncounterHero){0};
    }
}

/** It is not told how well this player plays: it assumes the file's first style until it learns. */
static PfEncounterParty party_of(const PfDirector *director)
{
    return (PfEncounterParty){director->heroes, &director->player, director->settings, 0};
}

PfEncounterStatus pf_director_generate(PfDirector *director, double target,
                                       const uint16_t *monsters, uint16_t *group)
{
    const PfDirectorPlan *plan = director->plan;
    bool allowed[PF_ENCOUNTER_MAX_TYPES];
    for (uint32_t i = 0; monsters != NULL && i < plan->n_types; i++)
        allowed[i] = monsters[plan->types[i]] > 0;
    const PfEncounterParty party = party_of(director);
    const PfEncounterWishes wishes = {.target = (float)target,
                                      .allowed = monsters != NULL ? allowed : NULL,
                                      .max_size = director->max_size};
    const PfEncounterStatus status = pf_encounter_generate(plan->model, &director->generator,
                                                           &party, &wishes, director->group, NULL);
    for (uint32_t i = 0; i < plan->n_types; i++)
        group[plan->types[i]] = director->group[i];
    return status;
}

double pf_director_estimate(PfDirector *director, const uint16_t *group)
{
    const PfEncounterParty party = party_of(director);
    for (uint32_t i = 0; i < director->plan->n_types; i++)
        director->group[i] = group[director->plan->types[i]];
    return pf_encounter_estimate(director->plan->model, &party, director->group);
}

void pf_director_learn(PfDirector *director, double difficulty)
{
    const PfEncounterParty party = party_of(director);
    if (director->learns)
        pf_encounter_learn(director->plan->model, &director->player, &party, director->group,
                           (float)difficulty);
}
