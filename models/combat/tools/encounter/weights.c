#include "models/combat/tools/encounter/tasks.h"

#include "analysis/json.h"
#include "analysis/phrase.h"
#include "analysis/table.h"
#include "models/combat/tools/encounter/fit/ratings.h"

#include <math.h>

/** Intervals depend on the number of groups, so more fights than this add little. */
enum { MOST_FIGHTS = 60000 };

static const char *name_of(const PfEncounterModel *model, size_t type)
{
    return pf_encounter_name(model, PF_ENCOUNTER_TYPES, type);
}

/** A JSON string is also a YAML one. */
static char *quoted(const char *text)
{
    json_auto_t *string = pf_json_text(text);
    return json_dumps(string, JSON_ENCODE_ANY);
}

static bool write_rules(const PfEncounterMatrixSource *source, const PfEncounterModel *model,
                        const PfEncounterRating *ratings, const char *path, GError **error)
{
    g_autofree char *rules = quoted(source->rules);
    g_autoptr(GString) text = g_string_new("# Ratings fitted by `playfarm encounter weights`.\n");
    g_string_append_printf(text, "extends: %s\nenemy_rating: rating\nmonsters:\n", rules);
    for (size_t type = 0; type < model->shape.n_types; type++) {
        const PfEncounterRating *rating = &ratings[type];
        g_autofree char *name = quoted(name_of(model, type));
        g_string_append_printf(text, "  %s: {rating: %.5g}", name,
                               isnan(rating->value) ? model->monsters[type].rating : rating->value);
        if (isnan(rating->value))
            g_string_append(text, "  # not in the matrix, so not fitted");
        else if (!isnan(rating->low))
            g_string_append_printf(text, "  # 95%%: %.5g to %.5g", rating->low, rating->high);
        g_string_append_c(text, '\n');
    }
    g_autofree char *name = g_path_get_basename(path);
    if (g_str_equal(name, source->rules))
        return pf_refuse(error, pf_place(path, 0),
                         "the ratings extend the rules of this name; write to another file");
    static const PfOutputKind kind = {"a file of ratings",
                                      .signature = "# Ratings fitted by `playfarm"};
    return pf_file_write(path, &kind, text->str, text->len, error);
}

static void print_json(FILE *out, const PfEncounterModel *model, const PfEncounterRating *ratings)
{
    json_t *list = json_array();
    for (size_t type = 0; type < model->shape.n_types; type++)
        json_array_append_new(list, json_pack("{s:o, s:o, s:o, s:o, s:o}", "monster",
                                              pf_json_text(name_of(model, type)), "rating",
                                              pf_json_difficulty(ratings[type].value), "low",
                                              pf_json_difficulty(ratings[type].low), "high",
                                              pf_json_difficulty(ratings[type].high), "in_rules",
                                              pf_json_difficulty(model->monsters[type].rating)));
    pf_json_print(out, list);
}

static void print_table(FILE *out, const PfEncounterModel *model, const PfEncounterRating *ratings)
{
    g_autoptr(PfTable) table = pf_table_new("lrrrr");
    const char *const headings[] = {"monster", "rating", "95% from", "to", "in the rules"};
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        pf_table_add(table, headings[i]);
    for (size_t type = 0; type < model->shape.n_types; type++) {
        const double numbers[] = {ratings[type].value, ratings[type].low, ratings[type].high,
                                  model->monsters[type].rating};
        pf_table_add(table, name_of(model, type));
        for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
            pf_table_add(table, pf_phrase_number(numbers[i]).text);
    }
    pf_table_print(out, table);
}

static size_t count_varied_types(const PfEncounterModel *model)
{
    size_t count = 0;
    for (uint32_t i = model->at.counts; i < model->at.end; i++)
        count += model->covers[i].high > model->covers[i].low;
    return count;
}

bool pf_run_weights(const PfEncounterRequest *request, const char *output, GError **error)
{
    g_autoptr(PfEncounterMatrixSource) source =
        pf_source_open(request->matrix, request->estimator.where, error);
    g_autoptr(PfEncounterFights) matrix =
        source != NULL ? pf_fights_of_matrix(source, MOST_FIGHTS, error) : NULL;
    g_autoptr(PfEncounterModel) model =
        matrix != NULL ? pf_model_outline(source, matrix, error) : NULL;
    if (model == NULL)
        return false;
    if (count_varied_types(model) < 2)
        return pf_refuse(error, pf_place(request->matrix, 0),
                         "ratings compare monsters, so the job must vary the counts of at least "
                         "two; add an axis such as 'enemies: {budgets: [2, 4, 6]}'");
    PfEncounterRating ratings[PF_ENCOUNTER_MAX_TYPES];
    pf_fit_ratings(model, matrix, ratings);
    if (output != NULL && !write_rules(source, model, ratings, output, error))
        return false;
    (request->as_json ? print_json : print_table)(request->out, model, ratings);
    return true;
}
