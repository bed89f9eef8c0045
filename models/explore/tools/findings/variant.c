#include "models/explore/tools/findings/variant.h"

#include "analysis/matrix/average.h"
#include "common/model/description.h"
#include "models/explore/sim/explore.h"
#include "models/level/tools/flat_grid.h"

#include <string.h>

/** A measure, for all players. */
typedef struct {
    size_t width;
    double values[]; /* For each player: the means, then the intervals. */
} Column;

/** Without a playback, the cell's values are those that its axes and cases name outright. */
static double *named_values(const PfExploreVariant *variant)
{
    const PfResult *result = variant->context->result;
    const PfScenario *scenario = variant->walkable->scenario;
    double *values =
        g_memdup2(scenario->values, scenario->description->n_parameters * sizeof(double));
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(result, variant->players[0].cell, indices);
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

static void take_settings(PfExploreVariant *variant, const PfExploreRules *rules,
                          const PfExploreSettings *settings)
{
    const PfExploreWorld *world = variant->walkable->world;
    variant->speed = settings->speed;
    variant->time_limit = pf_seconds(settings->ticks);
    variant->sight_range = rules->sight_range;
    variant->is_harmless = settings->behaviour == PF_PATHOS || settings->damage_scale == 0;
    variant->blows = g_new0(double, world->n_entities + 1);
    for (uint32_t i = 0; i < MIN(world->n_entities, rules->level->n_entities); i++) {
        const PfExploreRange effect = settings->traits[rules->trait_rows[i]].effect;
        if (pf_is_danger(world->entities[i].base) && !variant->is_harmless)
            variant->blows[i] = settings->damage_scale * (effect.low + effect.high) / 2;
    }
}

static bool read_rules(PfExploreVariant *variant)
{
    PfFindingsContext *context = variant->context;
    g_autofree double *named = context->playback == NULL ? named_values(variant) : NULL;
    const double *values = named;
    const PfScenario *scenario = named != NULL
                                     ? variant->walkable->scenario
                                     : pf_playback_seek(context->playback, variant->players[0].cell,
                                                        &values, &context->error);
    if (scenario == NULL)
        return false;
    const PfDescription *description = scenario->description;
    variant->grid_step =
        description->dimensions[pf_description_find_dimension(description, "x")]->step;
    const PfExploreRules *rules = pf_explore_rules(scenario->data);
    pf_settings_init(&variant->settings, rules);
    if (!pf_settings_bind(&variant->settings, rules, values, &context->error))
        return false;
    take_settings(variant, rules, &variant->settings);
    if (variant->settings.behaviour == PF_STANDARD)
        variant->locks = pf_locks_new(variant->walkable->world, rules, &variant->settings);
    return true;
}

/** A job on several levels has the entities of all of them. */
static void match_labels(PfExploreVariant *variant)
{
    const GPtrArray *dimensions = variant->context->result->dimensions;
    g_autoptr(GHashTable) positions = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint d = 0; d < dimensions->len; d++) {
        const PfResultColumn *column = dimensions->pdata[d];
        if (column->is_text && strcmp(column->name, "entity") == 0)
            for (size_t i = 0; i < column->length; i++)
                g_hash_table_insert(positions, (char *)column->labels[i], GSIZE_TO_POINTER(i + 1));
    }
    const PfLevel *level = variant->walkable->level;
    variant->labels = g_new(size_t, level->n_entities + 1);
    for (size_t i = 0; i < level->n_entities; i++)
        variant->labels[i] =
            GPOINTER_TO_SIZE(g_hash_table_lookup(positions, level->entities[i].name)) - 1;
}

bool pf_variant_open(PfExploreVariant *variant)
{
    variant->columns = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    match_labels(variant);
    return variant->context->error == NULL && read_rules(variant);
}

void pf_variant_close(PfExploreVariant *variant)
{
    g_hash_table_unref(variant->columns);
    g_free(variant->labels);
    g_free(variant->blows);
    pf_locks_free(variant->locks);
    pf_settings_clear(&variant->settings);
}

static const Column *column_of(const PfExploreVariant *variant, const char *name)
{
    Column *column = g_hash_table_lookup(variant->columns, name);
    if (column != NULL)
        return column;
    const PfResultMeasure *measure = pf_findings_measure(variant->context, name);
    const size_t width = measure != NULL ? measure->size : 0;
    column = g_malloc(sizeof *column + 2 * width * variant->n_players * sizeof(double));
    column->width = width;
    for (size_t player = 0; player < variant->n_players && width > 0; player++) {
        double *means = &column->values[2 * width * player];
        pf_findings_read(variant->context, name, "", variant->players[player].cell, 1, means);
        pf_findings_read(variant->context, name, "_ci95", variant->players[player].cell, 1,
                         means + width);
    }
    g_hash_table_insert(variant->columns, (char *)name, column);
    return column;
}

PfEstimate pf_variant_value(const PfExploreVariant *variant, size_t player, const char *measure,
                            size_t index)
{
    const Column *column = column_of(variant, measure);
    if (index >= column->width)
        return PF_UNKNOWN;
    const double *means = &column->values[2 * column->width * player];
    return (PfEstimate){means[index], means[column->width + index]};
}

PfEstimate *pf_variant_each(const PfExploreVariant *variant, const char *measure, size_t index)
{
    PfEstimate *each = g_new0(PfEstimate, variant->n_players);
    for (size_t player = 0; player < variant->n_players; player++)
        each[player] = pf_variant_value(variant, player, measure, index);
    return each;
}

PfEstimate pf_variant_pool(const PfExploreVariant *variant, PfExplorePlayerSet players_in,
                           const PfEstimate *each)
{
    PfAverage average = {0};
    const double sharing = variant->is_paired ? (double)variant->n_players : 1;
    for (size_t player = 0; player < variant->n_players; player++)
        if ((players_in == NULL || players_in[player]) && !isnan(each[player].value))
            pf_average_add(&average, each[player].value, each[player].ci95, sharing);
    return (PfEstimate){pf_average_mean(&average),
                        pf_average_ci95(&average, variant->context->streams->stops_early)};
}

PfEstimate pf_variant_mean(const PfExploreVariant *variant, PfExplorePlayerSet players_in,
                           const char *measure, size_t index)
{
    g_autofree PfEstimate *each = pf_variant_each(variant, measure, index);
    return pf_variant_pool(variant, players_in, each);
}

double pf_variant_runs(const PfExploreVariant *variant)
{
    double fewest = INFINITY;
    for (size_t player = 0; player < variant->n_players; player++)
        fewest = fmin(fewest, variant->players[player].runs);
    return variant->is_paired ? fewest : fewest * (double)variant->n_players;
}

float *pf_variant_grid(const PfExploreVariant *variant, const char *name)
{
    const PfExploreFloor *walkable = variant->walkable;
    float *tiles = g_new0(float, walkable->n_tiles);
    const PfResultMeasure *measure = pf_findings_measure(variant->context, name);
    if (measure == NULL || measure->n_dimensions != pf_place_rank(measure))
        return tiles;
    g_autofree double *squares = g_new(double, measure->size);
    g_autofree double *sums = g_new0(double, measure->size);
    for (size_t player = 0; player < variant->n_players; player++) {
        pf_findings_read(variant->context, name, "", variant->players[player].cell, 1, squares);
        for (size_t i = 0; i < measure->size; i++)
            sums[i] += fmax(squares[i], 0) / (double)variant->n_players;
    }
    const PfFlatGrid flat = pf_grid_flatten(walkable->level, measure, variant->grid_step, sums);
    for (size_t i = 0; i < walkable->n_tiles; i++) {
        const PfVector centre = pf_floor_centre(walkable, i);
        const size_t x = (size_t)(centre.x / variant->grid_step);
        const size_t y = (size_t)(centre.y / variant->grid_step);
        tiles[i] = x < flat.columns && y < flat.rows ? (float)flat.values[y * flat.columns + x] : 0;
    }
    g_free(flat.values);
    return tiles;
}

bool *pf_variant_those_above(const PfExploreVariant *variant, const PfEstimate *each,
                             double threshold)
{
    g_autofree bool *players_in = g_new(bool, variant->n_players);
    bool is_sure = pf_surely_above(pf_variant_pool(variant, NULL, each), threshold);
    for (size_t player = 0; player < variant->n_players; player++) {
        players_in[player] = each[player].value > threshold;
        is_sure |= pf_surely_above(pf_picked_from(each[player], variant->n_players), threshold);
    }
    return is_sure ? g_steal_pointer(&players_in) : NULL;
}
