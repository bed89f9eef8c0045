#include "models/explore/tools/findings/study.h"

#include "analysis/matrix/average.h"
#include "common/model/description.h"
#include "models/explore/sim/explore.h"

#include <string.h>

/** A measure, for all players. */
typedef struct {
    size_t width;
    double values[]; /* For each player: the means, then the intervals. */
} Column;

/** Without a playback, the cell's values are those that its axes and cases name outright. */
static double *named_values(const PfStudy *study)
{
    const PfResult *result = study->context->result;
    const PfScenario *scenario = study->site->scenario;
    double *values =
        g_memdup2(scenario->values, scenario->description->n_parameters * sizeof(double));
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(result, study->players[0].cell, indices);
    for (size_t i = 0; i < result->n_axes + result->descriptors->len; i++) {
        const PfResultColumn *column =
            i < result->n_axes ? result->axes[i] : result->descriptors->pdata[i - result->n_axes];
        const int axis = pf_result_axis_index(result, column->dimension);
        const int index = pf_setup_find(scenario->setup, column->name);
        if (axis < 0 || index < 0 || !pf_result_load(result, column, NULL))
            continue;
        const PfParameter *parameter = scenario->description->parameters[index];
        PfNumberText buffer;
        const char *text = pf_result_column_text(column, indices[axis], &buffer);
        double value = 0;
        if (!pf_parameter_is_text(parameter) &&
            pf_parameter_parse(parameter, text, PF_NOWHERE, &value, NULL))
            values[index] = value;
    }
    return values;
}

static void take_settings(PfStudy *study, const PfRules *rules, const PfSettings *settings)
{
    const PfWorld *world = study->site->world;
    study->speed = settings->speed;
    study->time_limit = pf_seconds(settings->ticks);
    study->sight_range = rules->sight_range;
    study->is_harmless = settings->behaviour == PF_PATHOS || settings->damage_scale == 0;
    study->blows = g_new0(double, world->n_entities + 1);
    for (uint32_t i = 0; i < MIN(world->n_entities, rules->level->n_entities); i++) {
        const PfRange effect = settings->traits[rules->trait_rows[i]].effect;
        if (pf_is_danger(world->entities[i].base) && !study->is_harmless)
            study->blows[i] = settings->damage_scale * (effect.low + effect.high) / 2;
    }
}

static bool read_rules(PfStudy *study)
{
    PfFindingsContext *context = study->context;
    g_autofree double *named = context->playback == NULL ? named_values(study) : NULL;
    const double *values = named;
    const PfScenario *scenario =
        named != NULL
            ? study->site->scenario
            : pf_playback_seek(context->playback, study->players[0].cell, &values, &context->error);
    if (scenario == NULL)
        return false;
    const PfDescription *description = scenario->description;
    study->grid_step =
        description->dimensions[pf_description_find_dimension(description, "x")]->step;
    const PfRules *rules = pf_explore_rules(scenario->data);
    PfSettings settings;
    pf_settings_init(&settings, rules);
    const bool is_bound = pf_settings_bind(&settings, rules, values, &context->error);
    if (is_bound)
        take_settings(study, rules, &settings);
    pf_settings_clear(&settings);
    return is_bound;
}

/** A job on several levels has the entities of all of them. */
static void match_labels(PfStudy *study)
{
    const GPtrArray *dimensions = study->context->result->dimensions;
    g_autoptr(GHashTable) positions = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint d = 0; d < dimensions->len; d++) {
        const PfResultColumn *column = dimensions->pdata[d];
        if (column->is_text && strcmp(column->name, "entity") == 0)
            for (size_t i = 0; i < column->length; i++)
                g_hash_table_insert(positions, (char *)column->labels[i], GSIZE_TO_POINTER(i + 1));
    }
    const PfLevel *level = study->site->level;
    study->labels = g_new(size_t, level->n_entities + 1);
    for (size_t i = 0; i < level->n_entities; i++)
        study->labels[i] =
            GPOINTER_TO_SIZE(g_hash_table_lookup(positions, level->entities[i].name)) - 1;
}

bool pf_study_open(PfStudy *study)
{
    study->columns = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    match_labels(study);
    return study->context->error == NULL && read_rules(study);
}

void pf_study_close(PfStudy *study)
{
    g_hash_table_unref(study->columns);
    g_free(study->labels);
    g_free(study->blows);
}

static const Column *column_of(const PfStudy *study, const char *name)
{
    Column *column = g_hash_table_lookup(study->columns, name);
    if (column != NULL)
        return column;
    const PfResultMeasure *measure = pf_findings_measure(study->context, name);
    const size_t width = measure != NULL ? measure->size : 0;
    column = g_malloc(sizeof *column + 2 * width * study->n_players * sizeof(double));
    column->width = width;
    for (size_t player = 0; player < study->n_players && width > 0; player++) {
        double *means = &column->values[2 * width * player];
        pf_findings_read(study->context, name, "", study->players[player].cell, 1, means);
        pf_findings_read(study->context, name, "_ci95", study->players[player].cell, 1,
                         means + width);
    }
    g_hash_table_insert(study->columns, (char *)name, column);
    return column;
}

PfEstimate pf_study_value(const PfStudy *study, size_t player, const char *measure, size_t index)
{
    const Column *column = column_of(study, measure);
    if (index >= column->width)
        return PF_UNKNOWN;
    const double *means = &column->values[2 * column->width * player];
    return (PfEstimate){means[index], means[column->width + index]};
}

PfEstimate *pf_study_each(const PfStudy *study, const char *measure, size_t index)
{
    PfEstimate *each = g_new0(PfEstimate, study->n_players);
    for (size_t player = 0; player < study->n_players; player++)
        each[player] = pf_study_value(study, player, measure, index);
    return each;
}

PfEstimate pf_study_pool(const PfStudy *study, PfCrowd crowd, const PfEstimate *each)
{
    PfAverage average = {0};
    const double sharing = study->is_paired ? (double)study->n_players : 1;
    for (size_t player = 0; player < study->n_players; player++)
        if ((crowd == NULL || crowd[player]) && !isnan(each[player].value))
            pf_average_add(&average, each[player].value, each[player].ci95, sharing);
    return (PfEstimate){pf_average_mean(&average),
                        pf_average_ci95(&average, study->context->streams->stops_early)};
}

PfEstimate pf_study_mean(const PfStudy *study, PfCrowd crowd, const char *measure, size_t index)
{
    g_autofree PfEstimate *each = pf_study_each(study, measure, index);
    return pf_study_pool(study, crowd, each);
}

double pf_study_runs(const PfStudy *study)
{
    double fewest = INFINITY;
    for (size_t player = 0; player < study->n_players; player++)
        fewest = fmin(fewest, study->players[player].runs);
    return study->is_paired ? fewest : fewest * (double)study->n_players;
}

float *pf_study_grid(const PfStudy *study, const char *name)
{
    const PfSite *site = study->site;
    float *tiles = g_new0(float, site->n_tiles);
    const PfResultMeasure *measure = pf_findings_measure(study->context, name);
    if (measure == NULL || measure->n_dimensions != 2)
        return tiles;
    g_autofree double *squares = g_new(double, measure->size);
    g_autofree double *sums = g_new0(double, measure->size);
    for (size_t player = 0; player < study->n_players; player++) {
        pf_findings_read(study->context, name, "", study->players[player].cell, 1, squares);
        for (size_t i = 0; i < measure->size; i++)
            sums[i] += fmax(squares[i], 0) / (double)study->n_players;
    }
    const size_t rows = measure->dimensions[0]->length, columns = measure->dimensions[1]->length;
    for (size_t i = 0; i < site->n_tiles; i++) {
        const PfVector centre = pf_site_centre(site, i);
        const size_t x = (size_t)(centre.x / study->grid_step);
        const size_t y = (size_t)(centre.y / study->grid_step);
        tiles[i] = x < columns && y < rows ? (float)sums[y * columns + x] : 0;
    }
    return tiles;
}

bool *pf_study_those_above(const PfStudy *study, const PfEstimate *each, double threshold)
{
    g_autofree bool *crowd = g_new(bool, study->n_players);
    bool is_sure = pf_surely_above(pf_study_pool(study, NULL, each), threshold);
    for (size_t player = 0; player < study->n_players; player++) {
        crowd[player] = each[player].value > threshold;
        is_sure |= pf_surely_above(pf_picked_from(each[player], study->n_players), threshold);
    }
    return is_sure ? g_steal_pointer(&crowd) : NULL;
}
