#include "models/explore/sim/campaign/encounters.h"

#include "common/base/suggest.h"

#include <math.h>
#include <string.h>

static const PfParameterSpec GROUP = {"group", PF_KIND__TEXT,
                                      "The monsters that it stands for, such as 2 brute + 1 sniper",
                                      .text = ""},
                             MONSTERS = {"monsters", PF_KIND__TEXT,
                                         "Those that its generated groups may hold; all if empty",
                                         .text = ""};

static PfParameterSpec difficulty_spec(const PfCombatGame *game, const char *path)
{
    return (PfParameterSpec){path, PF_KIND__NUMBER, "The difficulty to generate its group for",
                             .max = game->n_heroes, .number = NAN};
}

/** Leaves @counts NULL if there is no @text. */
static bool read_list(const PfCombatGame *game, const char *text, PfPlace place, uint16_t **counts,
                      GError **error)
{
    if (text == NULL || text[0] == '\0')
        return true;
    int32_t read[PF_COMBAT_MAX_KINDS] = {0};
    if (!pf_game_read_group(game, text, place, false, read, error))
        return false;
    *counts = g_new(uint16_t, game->n_types);
    for (uint32_t i = 0; i < game->n_types; i++)
        (*counts)[i] = (uint16_t)read[i];
    return true;
}

static bool declare_list(const PfCombatGame *game, PfSetup *setup, const char *owner,
                         PfParameterSpec spec, uint16_t **counts, GError **error)
{
    g_autofree char *path = g_strconcat(owner, ".", spec.path, NULL);
    size_t count = 0;
    const PfAssignment *all = pf_setup_assignments(setup, &count);
    for (size_t i = 0; i < count; i++)
        if (g_ascii_strncasecmp(all[i].path, path, strlen(path)) == 0 &&
            all[i].path[strlen(path)] == '.')
            return pf_refuse(error, all[i].place, "%s is one line, such as 2 brute + 1 sniper",
                             path);
    spec.path = path;
    const PfAssignment given = pf_setup_read_text(setup, &spec);
    return read_list(game, given.text, given.place, counts, error);
}

static bool declare_type(PfCampaignEncounterSource *source, const PfCombatGame *game,
                         const char *name, PfSetup *setup, GError **error)
{
    source->owner = g_strconcat("types.", name, NULL);
    g_autofree char *path = g_strconcat(source->owner, ".difficulty", NULL);
    const PfParameterSpec difficulty = difficulty_spec(game, path);
    source->parameter = pf_declare_parameter(setup, &difficulty);
    return declare_list(game, setup, source->owner, GROUP, &source->group, error) &&
           declare_list(game, setup, source->owner, MONSTERS, &source->monsters, error);
}

/** Leaves @counts as it is if that is set, or if @entity names no troop. */
static bool read_troop(const PfCombatGame *game, const PfLevelEntity *entity, uint16_t **counts,
                       GError **error)
{
    const char *text = pf_traits_property(entity, "troop");
    if (*counts != NULL || text == NULL || *text == '\0')
        return true;
    for (guint i = 0; i < game->troops->len; i++) {
        const PfCombatTroop *troop = &g_array_index(game->troops, PfCombatTroop, i);
        if (g_strcmp0(troop->id, text) != 0 && g_ascii_strcasecmp(troop->name, text) != 0)
            continue;
        *counts = g_new0(uint16_t, game->n_types);
        for (int32_t n = 0; n < troop->members.count; n++)
            (*counts)[game->tables->lists[troop->members.first + n]]++;
        return true;
    }
    return pf_refuse(error, entity->place, "'%s' is troop %s, which campaign.rules does not have",
                     entity->name, text);
}

static bool read_entity(PfCampaignEncounterSource *source, const PfCombatGame *game,
                        const PfLevelEntity *entity, GError **error)
{
    source->owner = g_strdup(entity->name);
    return pf_traits_parse_number(entity, difficulty_spec(game, "difficulty"),
                                  pf_traits_property(entity, "difficulty"), &source->difficulty,
                                  error) &&
           read_list(game, pf_traits_property(entity, GROUP.path), entity->place, &source->group,
                     error) &&
           read_troop(game, entity, &source->group, error) &&
           read_list(game, pf_traits_property(entity, MONSTERS.path), entity->place,
                     &source->monsters, error);
}

bool pf_campaign_encounters_declare(PfCampaignEncounters *encounters, const PfExploreRules *rules,
                                    const PfCombatGame *game, PfSetup *setup, GError **error)
{
    const PfExploreTypes *types = &rules->types;
    const size_t count = types->count + rules->level->n_entities;
    *encounters =
        (PfCampaignEncounters){rules, game, g_new(PfCampaignEncounterSource, count), count,
                               rules->lurkers->len > 0 ? PF_MOST_RANDOM_ENCOUNTERS : 0};
    for (size_t i = 0; i < count; i++)
        encounters->sources[i] =
            (PfCampaignEncounterSource){.parameter = PF_NO_PARAMETER, .difficulty = NAN};
    for (size_t i = 0; i < types->count; i++)
        if (pf_is_enemy(types->types[i].base) &&
            !declare_type(&encounters->sources[i], game, types->names->pdata[i], setup, error))
            return false;
    for (size_t i = 0; i < rules->level->n_entities; i++) {
        const PfLevelEntity *entity = &rules->level->entities[i];
        if (entity->role != PF_ROLE_ENEMY)
            continue;
        encounters->n_enemies++;
        if (rules->uses_properties &&
            !read_entity(&encounters->sources[types->count + i], game, entity, error))
            return false;
    }
    return true;
}

void pf_campaign_encounters_clear(PfCampaignEncounters *encounters)
{
    for (size_t i = 0; i < encounters->n_sources; i++) {
        g_free(encounters->sources[i].owner);
        g_free(encounters->sources[i].group);
        g_free(encounters->sources[i].monsters);
    }
    g_free(encounters->sources);
}

PfCampaignEncounter pf_campaign_encounter_of(const PfCampaignEncounters *encounters,
                                             uint32_t entity, const double *values,
                                             bool prefers_target)
{
    const PfExploreTypes *types = &encounters->rules->types;
    const uint32_t type = encounters->rules->level->entities[entity].type_index;
    const size_t chain[] = {types->count + entity, type, types->types[type].base};
    PfCampaignEncounter encounter = {.target = NAN};
    for (size_t i = 0; i < G_N_ELEMENTS(chain); i++) {
        const PfCampaignEncounterSource *source = &encounters->sources[chain[i]];
        const double target =
            source->parameter != PF_NO_PARAMETER ? values[source->parameter] : source->difficulty;
        if (encounter.monsters == NULL)
            encounter.monsters = source->monsters;
        if (encounter.owner != NULL || (source->group == NULL && isnan(target)))
            continue;
        encounter.owner = source->owner;
        if (!isnan(target) && (prefers_target || source->group == NULL))
            encounter.target = target;
        else
            encounter.group = source->group;
    }
    return encounter;
}
