#include "models/combat/tools/encounter/estimator.h"

#include "analysis/json.h"
#include "analysis/phrase.h"
#include "common/base/suggest.h"
#include "models/combat/sim/encounter/network.h"
#include "models/combat/tools/encounter/fit/train.h"

#include <math.h>

enum { THESIS_PLAYER_FORMAT = 1 };

static const char *const methods[] = {"default", "thesis", NULL};

/** The thesis's method keeps a player as JSON, and the default one in the library's format. */
static PfEncounterMethod method_of_player(GBytes *bytes)
{
    size_t size;
    const char *text = pf_file_text(bytes, "", &size, NULL);
    return text != NULL && memchr(text, '{', size) != NULL ? PF_METHOD_THESIS : PF_METHOD_DEFAULT;
}

bool pf_estimator_method(const PfEncounterEstimatorOptions *options, PfEncounterMethod *method,
                         GError **error)
{
    const int named = options->method != NULL ? pf_name_index(options->method, methods) : 0;
    if (named < 0)
        return pf_refuse_unknown(error, pf_place("--method", 0), "method", options->method,
                                 methods);
    *method = (PfEncounterMethod)named;
    if (options->player == NULL)
        return true;
    g_autoptr(GBytes) bytes = pf_file_read(options->player, PF_NOWHERE, error);
    if (bytes == NULL)
        return false;
    *method = method_of_player(bytes);
    return options->method == NULL || *method == (PfEncounterMethod)named ||
           pf_refuse(error, pf_place(options->player, 0),
                     "this is no player's file of the %s method; keep one file for each method",
                     methods[named]);
}

PfEncounterEstimator *pf_estimator_open(const char *path,
                                        const PfEncounterEstimatorOptions *options, GError **error)
{
    PfEncounterMethod method = PF_METHOD_DEFAULT;
    if (!pf_estimator_method(options, &method, error))
        return NULL;
    g_autoptr(PfEncounterEstimator) estimator = g_new0(PfEncounterEstimator, 1);
    estimator->learnt = method == PF_METHOD_THESIS ? json_array() : NULL;
    estimator->source = pf_source_open(path, options->where, error);
    if (estimator->source == NULL || !pf_source_set(estimator->source, options->sets, error))
        return NULL;
    return g_steal_pointer(&estimator);
}

void pf_estimator_free(PfEncounterEstimator *estimator)
{
    if (estimator == NULL)
        return;
    pf_source_free(estimator->source);
    pf_encounter_free(estimator->model);
    for (size_t style = 0; style < PF_ENCOUNTER_MAX_STYLES; style++)
        pf_neighbours_free(estimator->neighbours[style]);
    json_decref(estimator->learnt);
    g_free(estimator);
}

static void learn_as_thesis(PfEncounterEstimator *estimator, const PfEncounterFightFacts *fight,
                            double rate)
{
    for (size_t style = 0; style < estimator->model->shape.n_styles; style++)
        pf_neighbours_learn(estimator->neighbours[style], fight, rate);
    json_array_append_new(estimator->learnt,
                          json_pack("{s:f, s:f, s:f, s:f}", "party_strength", fight->strength,
                                    "enemy_rating", fight->rating, "difficulty", fight->difficulty,
                                    "rate", rate));
}

static bool relearn(PfEncounterEstimator *estimator, GBytes *bytes, const char *path,
                    GError **error)
{
    size_t size;
    const char *text = pf_file_text(bytes, path, &size, error);
    if (text == NULL)
        return false;
    json_error_t trouble;
    json_auto_t *root = json_loadb(text, size, 0, &trouble);
    int format = 0;
    json_t *fights = NULL;
    if (root == NULL ||
        json_unpack_ex(root, &trouble, 0, "{s:i, s:o}", "format", &format, "fights", &fights) != 0)
        return pf_refuse(error, pf_place(path, 0), "this is no player's file: %s", trouble.text);
    if (format != THESIS_PLAYER_FORMAT || !json_is_array(fights))
        return pf_refuse(error, pf_place(path, 0), "this player's file is of an unknown format");
    for (size_t i = 0; i < json_array_size(fights); i++) {
        double strength, rating, difficulty, rate;
        if (json_unpack_ex(json_array_get(fights, i), &trouble, 0, "{s:F, s:F, s:F, s:F}",
                           "party_strength", &strength, "enemy_rating", &rating, "difficulty",
                           &difficulty, "rate", &rate) != 0)
            return pf_refuse(error, pf_place(path, 0), "fight %zu: %s", i + 1, trouble.text);
        const PfEncounterFightFacts fight = {(float)strength, (float)rating, (float)difficulty, 0,
                                             0};
        if (!isfinite(fight.strength + fight.rating + fight.difficulty))
            return pf_refuse(error, pf_place(path, 0), "fight %zu: a number is too large", i + 1);
        learn_as_thesis(estimator, &fight, rate);
    }
    return true;
}

static bool load_player(PfEncounterEstimator *estimator, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = pf_file_read(path, PF_NOWHERE, error);
    if (bytes == NULL)
        return false;
    if (pf_estimator_is_thesis(estimator))
        return relearn(estimator, bytes, path, error);
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    const PfEncounterStatus status =
        pf_encounter_load_player(estimator->model, data, size, &estimator->player);
    return status == PF_ENCOUNTER_OK ||
           pf_refuse(error, pf_place(path, 0), "cannot load this player: %s",
                     pf_encounter_status_text(status));
}

static PfEncounterModel *prepare_thesis(PfEncounterEstimator *estimator, GError **error)
{
    g_autoptr(PfEncounterFights) matrix = pf_fights_to_fit(estimator->source, error);
    if (matrix == NULL)
        return NULL;
    for (uint32_t style = 0; style < estimator->source->styles->len; style++)
        estimator->neighbours[style] = pf_neighbours_new(matrix, style);
    return pf_model_outline(estimator->source, matrix, error);
}

bool pf_estimator_prepare(PfEncounterEstimator *estimator,
                          const PfEncounterEstimatorOptions *options, GError **error)
{
    guint64 seed = 0;
    if (options->fit_seed != NULL &&
        !g_ascii_string_to_unsigned(options->fit_seed, 10, 0, G_MAXUINT64, &seed, NULL))
        return pf_refuse(error, pf_place("--fit-seed", 0), "'%s' is no whole number from 0 up",
                         options->fit_seed);
    estimator->model = pf_estimator_is_thesis(estimator)
                           ? prepare_thesis(estimator, error)
                           : pf_model_fit(estimator->source, seed, error);
    if (estimator->model != NULL && options->overrides != NULL) {
        g_autoptr(PfEncounterModel) plain = estimator->model;
        estimator->model = pf_model_with_pins(plain, options->overrides, error);
    }
    return estimator->model != NULL &&
           (options->player == NULL || load_player(estimator, options->player, error));
}

double pf_estimator_estimate(const PfEncounterEstimator *estimator, const PfEncounterFights *fights,
                             size_t index)
{
    PfEncounterParty party = pf_fight_party(fights, index);
    party.player = &estimator->player;
    const uint16_t *group = pf_fight_group(fights, index);
    if (!pf_estimator_is_thesis(estimator))
        return pf_encounter_estimate(estimator->model, &party, group);
    PfEncounterForecast forecast;
    pf_forecast_start(&forecast, estimator->model, &party);
    const PfEncounterPin *pin = pf_forecast_pin(&forecast, group);
    const PfEncounterFightFacts *facts = pf_fight_facts(fights, index);
    return pin != NULL ? pin->difficulty
                       : pf_neighbours_estimate(estimator->neighbours[facts->style],
                                                facts->strength, facts->rating);
}

void pf_estimator_learn(PfEncounterEstimator *estimator, const PfEncounterFights *fights,
                        size_t index, double rate)
{
    const PfEncounterParty party = pf_fight_party(fights, index);
    if (pf_estimator_is_thesis(estimator))
        learn_as_thesis(estimator, pf_fight_facts(fights, index), rate);
    else
        pf_encounter_learn(estimator->model, &estimator->player, &party,
                           pf_fight_group(fights, index),
                           pf_fight_facts(fights, index)->difficulty);
}

bool pf_estimator_save_player(const PfEncounterEstimator *estimator, const char *path,
                              GError **error)
{
    if (pf_estimator_is_thesis(estimator)) {
        json_auto_t *root = json_pack("{s:i, s:s, s:O}", "format", THESIS_PLAYER_FORMAT, "method",
                                      "thesis", "fights", estimator->learnt);
        g_autofree char *text = json_dumps(root, JSON_REAL_PRECISION(9));
        return pf_file_write(path, &pf_saved_file, text, strlen(text), error);
    }
    char bytes[PF_ENCOUNTER_PLAYER_BYTES];
    pf_encounter_save_player(estimator->model, &estimator->player, bytes);
    return pf_file_write(path, &pf_saved_file, bytes, sizeof bytes, error);
}

char *pf_outside_text(unsigned flags)
{
    static const char *const parts[] = {"the party", "the group", "a swept parameter"};
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    for (unsigned i = 0; i < G_N_ELEMENTS(parts); i++)
        if (flags & 1U << i)
            g_ptr_array_add(named, (char *)parts[i]);
    g_autofree char *list = pf_phrase_list(named);
    return g_strconcat(list, named->len == 1 ? " lies" : " lie", NULL);
}

char *pf_group_text(const PfEncounterModel *model, const uint16_t *group)
{
    GString *text = g_string_new(NULL);
    for (uint32_t type = 0; type < model->shape.n_types; type++)
        if (group[type] > 0)
            g_string_append_printf(text, "%s%d %s", text->len > 0 ? " + " : "", group[type],
                                   pf_encounter_name(model, PF_ENCOUNTER_TYPES, type));
    return g_string_free(text->len > 0 ? text : g_string_append(text, "no monsters"), FALSE);
}

json_t *pf_group_json(const PfEncounterModel *model, const uint16_t *group)
{
    json_t *counts = json_object();
    for (uint32_t type = 0; type < model->shape.n_types; type++)
        if (group[type] > 0)
            json_object_set_new(counts, pf_encounter_name(model, PF_ENCOUNTER_TYPES, type),
                                json_integer(group[type]));
    return counts;
}

json_t *pf_json_difficulty(double value)
{
    return pf_json_number(round(value * 1e4) / 1e4);
}
