#include "models/combat/tools/encounter/tasks.h"

#include "analysis/json.h"
#include "analysis/table.h"
#include "common/base/process.h"
#include "models/combat/tools/encounter/matrix/table.h"

#include <math.h>

static unsigned outside_of(const PfEncounterEstimator *estimator, const PfEncounterFights *fights,
                           size_t index)
{
    const PfEncounterParty party = pf_fight_party(fights, index);
    return pf_encounter_outside(estimator->model, &party, pf_fight_group(fights, index));
}

static void warn_of_outsiders(const PfEncounterEstimator *estimator,
                              const PfEncounterFights *fights, const char *table)
{
    size_t count = 0, first = 0;
    for (size_t i = fights->length; i-- > 0;)
        if (outside_of(estimator, fights, i) != 0) {
            count++;
            first = i;
        }
    if (count == 0)
        return;
    g_autofree char *what = pf_outside_text(outside_of(estimator, fights, first));
    if (table == NULL)
        pf_caution("%s outside what the matrix covers, so the estimate is a guess", what);
    else
        pf_caution("%s:%zu: %s outside what the matrix covers; estimates are guesses in %zu "
                   "of %zu rows",
                   table, pf_fight_facts(fights, first)->origin, what, count, fights->length);
}

static void print_json(FILE *out, const PfEncounterEstimator *estimator,
                       const PfEncounterFights *fights)
{
    json_t *list = json_array();
    for (size_t i = 0; i < fights->length; i++) {
        const PfEncounterFightFacts *facts = pf_fight_facts(fights, i);
        json_t *entry = json_pack(
            "{s:o, s:o, s:o, s:o, s:b}", "estimate",
            pf_json_difficulty(pf_estimator_estimate(estimator, fights, i)), "enemies",
            pf_group_json(estimator->model, pf_fight_group(fights, i)), "party_strength",
            pf_json_difficulty(facts->strength), "enemy_rating", pf_json_difficulty(facts->rating),
            "outside", outside_of(estimator, fights, i) != 0);
        if (fights->names->len > 0)
            json_object_set_new(entry, "name", pf_json_text(fights->names->pdata[i]));
        if (!isnan(facts->difficulty))
            json_object_set_new(entry, "observed", pf_json_difficulty(facts->difficulty));
        json_array_append_new(list, entry);
    }
    pf_json_print(out, list);
}

static void print_table(FILE *out, const PfEncounterEstimator *estimator,
                        const PfEncounterFights *fights)
{
    const bool is_named = fights->names->len > 0;
    g_autoptr(PfTable) table = pf_table_new(is_named ? "lrrrl" : "rrrl");
    const char *const headings[] = {"name", "estimate", "party strength", "enemy rating",
                                    "enemies"};
    for (size_t i = !is_named; i < G_N_ELEMENTS(headings); i++)
        pf_table_add(table, headings[i]);
    size_t n_observed = 0;
    double sum = 0, squares = 0;
    for (size_t i = 0; i < fights->length; i++) {
        const PfEncounterFightFacts *facts = pf_fight_facts(fights, i);
        const double estimate = pf_estimator_estimate(estimator, fights, i);
        if (is_named)
            pf_table_add(table, fights->names->pdata[i]);
        pf_table_take(table, g_strdup_printf("%.2f", estimate));
        pf_table_take(table, g_strdup_printf("%.0f", facts->strength));
        pf_table_take(table, g_strdup_printf("%.0f", facts->rating));
        pf_table_take(table, pf_group_text(estimator->model, pf_fight_group(fights, i)));
        if (isnan(facts->difficulty))
            continue;
        n_observed++;
        sum += estimate - facts->difficulty;
        squares += (estimate - facts->difficulty) * (estimate - facts->difficulty);
    }
    pf_table_print(out, table);
    if (n_observed > 0)
        pf_say(out, "Against the %zu observed: RMSE %.3f, bias %+.3f.", n_observed,
               sqrt(squares / (double)n_observed), sum / (double)n_observed);
}

bool pf_run_estimate(const PfEncounterRequest *request, const char *table, GError **error)
{
    g_autoptr(PfEncounterEstimator) estimator =
        pf_estimator_open(request->matrix, &request->estimator, error);
    if (estimator == NULL)
        return false;
    g_autoptr(PfEncounterFights) fights =
        table != NULL ? pf_fights_read(estimator->source, table, PF_TABLE_OF_QUESTIONS, error)
                      : pf_fights_of_settings(estimator->source, error);
    if (fights == NULL)
        return false;
    if (table == NULL && pf_group_size(pf_fight_group(fights, 0), fights->n_types) == 0)
        return pf_refuse(error, PF_NOWHERE,
                         "there are no monsters; add some, as in --set enemies.%s=2, or a --table",
                         estimator->source->game->types[0].name);
    if (!pf_estimator_prepare(estimator, &request->estimator, error))
        return false;
    warn_of_outsiders(estimator, fights, table);
    (request->as_json ? print_json : print_table)(request->out, estimator, fights);
    return true;
}
