#include "models/combat/tools/encounter/matrix/source.h"

#include "common/base/suggest.h"
#include "common/model/change.h"
#include "models/combat/sim/combat.h"
#include "models/combat/tools/encounter/thesis/matrix_file.h"

#include <math.h>
#include <playfarm/encounter.h>

static bool differ(double a, double b)
{
    return a != b && !(isnan(a) && isnan(b));
}

static int position_in(const GArray *numbers, int number)
{
    for (guint i = 0; i < numbers->len; i++)
        if (g_array_index(numbers, int, i) == number)
            return (int)i;
    return -1;
}

static const char *path_of(const PfEncounterMatrixSource *source, size_t parameter)
{
    return source->scenario->description->parameters[parameter]->path;
}

static bool *find_side_parameters(const PfEncounterMatrixSource *source)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("^enemies\\.|^heroes\\.[^.]+\\.(condition|level|in_party|"
                    "(upgrade\\.|growth\\.[0-9]+\\.)?(hp|attack)(_upgrades|\\..+)?)$",
                    0, 0, NULL);
    bool *found = g_new(bool, source->n_parameters);
    for (size_t i = 0; i < source->n_parameters; i++)
        found[i] = g_regex_match(pattern, path_of(source, i), 0, NULL);
    return found;
}

static void take_scenario(PfEncounterMatrixSource *source, const PfScenario *scenario,
                          const double *values)
{
    source->scenario = scenario;
    source->game = scenario->data;
    source->n_parameters = scenario->description->n_parameters;
    source->base = g_memdup2(values, source->n_parameters * sizeof *values);
    source->bound = g_memdup2(values, source->n_parameters * sizeof *values);
    source->changed = g_new(uint32_t, source->n_parameters);
    source->shapes_a_side = find_side_parameters(source);
    source->player = pf_setup_find(scenario->setup, "player");
    source->battle = pf_battle_new(source->game);
    pf_battle_set_all(source->battle, values);
}

const double *pf_source_cell(PfEncounterMatrixSource *source, size_t cell, GError **error)
{
    const double *values;
    const PfScenario *scenario = pf_playback_seek(source->playback, cell, &values, error);
    if (scenario == NULL)
        return NULL;
    if (source->scenario == NULL)
        take_scenario(source, scenario, values);
    if (scenario == source->scenario)
        return values;
    pf_refuse(error, pf_place(source->path, 0),
              "its cells are played by different rules; pick one set with --where AXIS=VALUE");
    return NULL;
}

static void note_style(PfEncounterMatrixSource *source, const double *values)
{
    const int style = source->player >= 0 ? (int)values[source->player] : 0;
    if (position_in(source->styles, style) >= 0)
        return;
    if (source->player >= 0 && style == (int)source->scenario->values[source->player])
        g_array_prepend_val(source->styles, style);
    else
        g_array_append_val(source->styles, style);
}

/** Walks along each axis from the cell @first, and marks the parameters that change. */
static bool find_what_varies(PfEncounterMatrixSource *source, size_t first, bool *varies,
                             GError **error)
{
    const PfResult *result = source->result;
    size_t stride = result->n_cells;
    for (size_t a = 0; a < result->n_axes; a++) {
        const PfResultColumn *axis = result->axes[a];
        stride /= axis->length;
        const size_t start = pf_selection_next(source->selection, axis, 0);
        for (size_t i = start; i < axis->length;
             i = pf_selection_next(source->selection, axis, i + 1)) {
            const double *values = pf_source_cell(source, first + (i - start) * stride, error);
            if (values == NULL)
                return false;
            note_style(source, values);
            for (size_t p = 0; p < source->n_parameters; p++)
                varies[p] |= differ(values[p], source->base[p]);
        }
    }
    return true;
}

static bool survey(PfEncounterMatrixSource *source, GError **error)
{
    size_t first = 0;
    for (size_t a = 0; a < source->result->n_axes; a++) {
        const PfResultColumn *axis = source->result->axes[a];
        first = first * axis->length + pf_selection_next(source->selection, axis, 0);
    }
    if (pf_source_cell(source, first, error) == NULL)
        return false;
    g_autofree bool *varies = g_new0(bool, source->n_parameters);
    if (!find_what_varies(source, first, varies, error))
        return false;
    note_style(source, source->base);
    for (int p = 0; p < (int)source->n_parameters; p++) {
        if (!varies[p])
            continue;
        source->base[p] = p == source->player ? g_array_index(source->styles, int, 0)
                                              : source->scenario->values[p];
        if (p != source->player && !source->shapes_a_side[p])
            g_array_append_val(source->settings, p);
    }
    return source->settings->len <= PF_ENCOUNTER_MAX_SETTINGS ||
           pf_refuse(error, pf_place(source->path, 0),
                     "more than %d parameters vary besides party and group; narrow it with --where",
                     PF_ENCOUNTER_MAX_SETTINGS);
}

static bool open_result(PfEncounterMatrixSource *source, char *const *where, GError **error)
{
    source->result = pf_result_open(source->path, error);
    if (source->result == NULL)
        return false;
    if (!g_str_equal(source->result->model, pf_combat_model.name))
        return pf_refuse(error, pf_place(source->path, 0),
                         "this is a result of '%s'; encounters need one of 'combat'",
                         source->result->model);
    if (pf_result_width(source->result, "difficulty", "") != 1)
        return pf_refuse(
            error, pf_place(source->path, 0),
            "it has no 'difficulty'; add that to the job's measures, and run it again");
    source->selection = pf_selection_parse(source->result, where, "--where", error);
    if (source->selection == NULL)
        return false;
    source->playback = pf_playback_open_cells(
        source->result, (const PfModel *const[]){&pf_combat_model, NULL}, error);
    if (source->playback == NULL)
        return false;
    const PfRecipe *recipe = pf_playback_job(source->playback)->job->recipe;
    for (size_t i = 0; i < recipe->n_settings; i++)
        if (g_str_equal(recipe->settings[i]->path, "rules"))
            source->rules = g_strdup(recipe->settings[i]->text);
    return survey(source, error);
}

static bool open_matrix_file(PfEncounterMatrixSource *source, char *const *where, GError **error)
{
    if (where != NULL)
        return pf_refuse(error, pf_place("--where", 0), "only a result has axes to choose from");
    g_autoptr(GBytes) bytes = pf_file_read(source->path, PF_NOWHERE, error);
    source->sheet = bytes != NULL ? pf_sheet_parse(bytes, source->path, error) : NULL;
    if (source->sheet == NULL)
        return false;
    if (!pf_is_thesis_sheet(source->sheet))
        return pf_refuse(error, pf_sheet_header_place(source->sheet),
                         "this is neither a result nor a Matrix.txt of Thesis Quest, whose %d "
                         "columns start with 'Test Index'",
                         PF_THESIS_FIELDS);
    source->inputs = pf_inputs_new_sealed();
    source->own_scenario = pf_scenario_new(&pf_combat_model, NULL, 0, source->inputs, error);
    if (source->own_scenario == NULL)
        return false;
    take_scenario(source, source->own_scenario, source->own_scenario->values);
    note_style(source, source->base);
    return true;
}

PfEncounterMatrixSource *pf_source_open(const char *path, char *const *where, GError **error)
{
    g_autoptr(PfEncounterMatrixSource) source = g_new0(PfEncounterMatrixSource, 1);
    source->path = g_strdup(path);
    source->settings = g_array_new(FALSE, FALSE, sizeof(int));
    source->styles = g_array_new(FALSE, FALSE, sizeof(int));
    if (!(pf_is_thesis_name(path) ? open_matrix_file : open_result)(source, where, error))
        return NULL;
    if (source->rules == NULL)
        source->rules = g_strdup("thesis-quest");
    source->values = g_memdup2(source->base, source->n_parameters * sizeof(double));
    return g_steal_pointer(&source);
}

void pf_source_free(PfEncounterMatrixSource *source)
{
    if (source == NULL)
        return;
    pf_battle_free(source->battle);
    g_clear_pointer(&source->selection, pf_selection_free);
    pf_playback_free(source->playback);
    g_clear_pointer(&source->result, pf_result_free);
    g_clear_pointer(&source->sheet, pf_sheet_free);
    pf_scenario_free(source->own_scenario);
    g_clear_pointer(&source->inputs, pf_inputs_free);
    g_array_unref(source->settings);
    g_array_unref(source->styles);
    g_free(source->path);
    g_free(source->rules);
    g_free(source->base);
    g_free(source->values);
    g_free(source->bound);
    g_free(source->changed);
    g_free(source->shapes_a_side);
    g_free(source);
}

int pf_source_parameter(const PfEncounterMatrixSource *source, const char *path, PfPlace place,
                        GError **error)
{
    const int index = pf_setup_find(source->scenario->setup, path);
    if (index < 0) {
        g_autofree const char **known = g_new0(const char *, source->n_parameters + 1);
        for (size_t i = 0; i < source->n_parameters; i++)
            known[i] = path_of(source, i);
        pf_refuse_unknown(error, place, "parameter", path, known);
        return -1;
    }
    const PfParameter *parameter = source->scenario->description->parameters[index];
    if (!parameter->structural && !pf_parameter_is_text(parameter))
        return index;
    pf_refuse(error, place,
              "'%s' changes the rules, which the matrix has fixed; set numbers, such as the .dice, "
              ".sides and .bonus of an attack",
              path);
    return -1;
}

bool pf_source_check(const PfEncounterMatrixSource *source, int parameter, double value,
                     PfPlace place, GError **error)
{
    const bool is_known = parameter == source->player ? position_in(source->styles, (int)value) >= 0
                                                      : !differ(value, source->base[parameter]);
    const char *path = path_of(source, (size_t)parameter);
    if (is_known || source->shapes_a_side[parameter] ||
        position_in(source->settings, parameter) >= 0)
        return true;
    g_autofree char *text =
        pf_parameter_format(source->scenario->description->parameters[parameter], value);
    return pf_refuse(error, place,
                     "the matrix never tried %s=%s, so it cannot say what that does; run it again "
                     "with --sweep %s=...",
                     path, text, path);
}

bool pf_source_set(PfEncounterMatrixSource *source, char *const *sets, GError **error)
{
    const PfPlace place = pf_place("--set", 0);
    for (; sets != NULL && *sets != NULL; sets++) {
        g_auto(GStrv) parts = g_strsplit(*sets, "=", 2);
        if (g_strv_length(parts) != 2 || !g_utf8_validate(*sets, -1, NULL))
            return pf_refuse(error, place, "'%s' must have the form PATH=VALUE", *sets);
        const int index = pf_source_parameter(source, g_strstrip(parts[0]), place, error);
        if (index < 0 ||
            !pf_change_assign(source->scenario->setup, index,
                              (PfAssignment){parts[0], g_strstrip(parts[1]), place}, source->values,
                              error) ||
            !pf_source_check(source, index, source->values[index], place, error))
            return false;
    }
    return true;
}

void pf_source_bind(PfEncounterMatrixSource *source, const double *values)
{
    size_t count = 0;
    for (uint32_t p = 0; p < source->n_parameters; p++)
        if (differ(values[p], source->bound[p])) {
            source->bound[p] = values[p];
            source->changed[count++] = p;
        }
    pf_battle_set(source->battle, &(PfBinding){source->bound, source->changed, count});
}

uint32_t pf_source_style(const PfEncounterMatrixSource *source, const double *values)
{
    const int style = source->player >= 0 ? (int)values[source->player] : 0;
    return (uint32_t)MAX(position_in(source->styles, style), 0);
}

const char *pf_source_style_name(const PfEncounterMatrixSource *source, size_t style)
{
    if (source->player < 0)
        return "default";
    const PfParameter *player = source->scenario->description->parameters[source->player];
    return player->choices[g_array_index(source->styles, int, style)];
}
