#include "models/explore/tools/findings/experiment.h"

#include "models/explore/sim/explore.h"

enum { FEWEST_RUNS = 100, MOST_RUNS = 600, MOST_PLAYERS = 20, N_EFFECTS = 3 };

/** Limits on the work, which keep an experiment to about a second. */
static const double SIMULATED_SECONDS = 100000, MOST_TILES_TIMES_ENTITIES = 3e8;

static const char *const MEASURES[N_EFFECTS] = {"died", "damage", "health"};

/** Appends the figures of @count runs from @first to @figures. */
static bool play(const PfScenario *scenario, const void *data, const double *values, uint32_t first,
                 uint32_t count, GArray *figures)
{
    const PfModel *model = scenario->model;
    const size_t n_parameters = scenario->description->n_parameters;
    g_autofree uint32_t *changed = g_new(uint32_t, n_parameters);
    for (uint32_t i = 0; i < n_parameters; i++)
        changed[i] = i;
    g_autofree double *measured = g_new(double, scenario->n_values);
    g_autofree int64_t **grids = g_new0(int64_t *, scenario->n_grids + 1);
    void *scratch = model->new_scratch(data);
    bool is_played = model->bind(
        scratch, &(PfBinding){.values = values, .changed = changed, .n_changed = n_parameters},
        NULL);
    for (uint32_t run = first; is_played && run < first + count; run++) {
        is_played = model->run(
            scratch, &(PfRun){pf_random_stream(0, 0, run), measured, grids, .number = run}, NULL);
        for (size_t i = 0; i < N_EFFECTS; i++)
            g_array_append_val(figures, measured[scenario->places[pf_description_find_measure(
                                            scenario->description, MEASURES[i])]]);
    }
    model->free_scratch(scratch);
    return is_played;
}

static PfExploreEffect effect_of(const GArray *before, const GArray *after, guint which)
{
    const double count = (double)before->len / N_EFFECTS;
    PfExploreEffect effect = {0};
    double squares = 0;
    for (guint i = which; i < before->len; i += N_EFFECTS) {
        const double was = g_array_index(before, double, i), is = g_array_index(after, double, i);
        effect.before += was / count;
        effect.after += is / count;
        squares += (was - is) * (was - is) / count;
    }
    const double fall = effect.before - effect.after;
    effect.fall = (PfEstimate){fall, 2.2 * sqrt(fmax(squares - fall * fall, 0) / count)};
    return effect;
}

/** Frees the level that it is given. */
static PfExploreExperiment try(const PfExploreVariant *variant, PfExplorePlayerSet players_in,
                               PfLevel *taken)
{
    const PfExploreEffect none = {NAN, NAN, PF_UNKNOWN};
    g_autoptr(PfLevel) altered = taken;
    PfFindingsContext *context = variant->context;
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < variant->n_players; i++)
        if (players_in == NULL || players_in[i])
            g_array_append_val(cells, variant->players[i].cell);
    const double time = pf_variant_mean(variant, players_in, "time", 0).value;
    const double runs =
        fmin(SIMULATED_SECONDS / (isnan(time) ? variant->time_limit : time), MOST_RUNS);
    bool is_played = context->playback != NULL && cells->len > 0 && runs >= FEWEST_RUNS &&
                     (double)variant->walkable->n_floor * (double)altered->n_entities *
                             MIN(cells->len, MOST_PLAYERS) <
                         MOST_TILES_TIMES_ENTITIES;
    g_autoptr(GArray) before = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) after = g_array_new(FALSE, FALSE, sizeof(double));
    const guint n_cells = MIN(cells->len, MOST_PLAYERS), each = (guint)runs / MAX(n_cells, 1);
    for (guint i = 0; is_played && i < n_cells; i++) {
        const double *values = NULL;
        const PfScenario *scenario = pf_playback_seek(
            context->playback, g_array_index(cells, size_t, (size_t)i * cells->len / n_cells),
            &values, &context->error);
        /* A playback prepares its scenario only for a run. */
        if (scenario == NULL ||
            pf_playback_run(context->playback, 0, NULL, &context->error) == NULL)
            return (PfExploreExperiment){none, none, none};
        void *data = pf_explore_altered(scenario->data, altered);
        is_played = play(scenario, scenario->data, values, i * each, each, before) &&
                    play(scenario, data, values, i * each, each, after);
        pf_explore_altered_free(data);
    }
    return is_played
               ? (PfExploreExperiment){effect_of(before, after, 0), effect_of(before, after, 1),
                                       effect_of(before, after, 2)}
               : (PfExploreExperiment){none, none, none};
}

PfExploreExperiment pf_try_without(const PfExploreVariant *variant, PfExplorePlayerSet players_in,
                                   uint32_t entity)
{
    PfLevel *level = pf_level_copy(variant->walkable->level);
    PfLevelEntity *removed = &level->entities[entity];
    removed->type_index = PF_TYPE_NONE;
    removed->role = PF_ROLE_OTHER;
    removed->n_patrol = 0;
    return try(variant, players_in, level);
}

PfExploreExperiment pf_try_moving(const PfExploreVariant *variant, PfExplorePlayerSet players_in,
                                  uint32_t entity, PfVector to)
{
    PfLevel *level = pf_level_copy(variant->walkable->level);
    level->entities[entity].at = (PfLevelPoint){to.x / level->tile_size, to.y / level->tile_size};
    level->entities[entity].has_area = false;
    return try(variant, players_in, level);
}

PfExploreExperiment pf_try_clearing(const PfExploreVariant *variant, PfExplorePlayerSet players_in,
                                    PfFindingPlace place)
{
    PfLevel *level = pf_level_copy(variant->walkable->level);
    for (size_t i = 0; i < variant->walkable->n_tiles; i++)
        if (pf_is_within(pf_floor_centre(variant->walkable, i),
                         (PfVector){(float)place.x, (float)place.y}, (float)place.radius))
            level->tiles[i] &= (uint8_t)~PF_TILE_WALL;
    return try(variant, players_in, level);
}

bool pf_finding_tell_deaths(PfFinding *finding, const char *change,
                            const PfExploreExperiment *experiment)
{
    const PfExploreEffect *died = &experiment->died;
    if (!pf_surely_above(died->fall, 0.01))
        return false;
    pf_finding_say(finding, " %s, deaths fall from %s to %s.", change,
                   pf_share_text(died->before).text, pf_share_text(died->after).text);
    pf_finding_figure(finding, "deaths_saved", died->fall, "share");
    finding->weight = died->fall.value;
    return true;
}

bool pf_finding_tell_damage(PfFinding *finding, const char *change,
                            const PfExploreExperiment *experiment)
{
    const PfExploreEffect *damage = &experiment->damage;
    if (!pf_surely_above(damage->fall, 1))
        return false;
    pf_finding_say(finding, " %s, the health lost falls from %.0f to %.0f.", change, damage->before,
                   damage->after);
    pf_finding_figure(finding, "health_saved", damage->fall, NULL);
    finding->weight = damage->fall.value / 400;
    return true;
}
