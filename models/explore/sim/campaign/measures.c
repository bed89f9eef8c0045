#include "models/explore/sim/campaign/measures.h"

#include "models/explore/sim/play.h"

#include <math.h>

enum { FIGHTS, FIGHT_TIME, HERO_DEATHS, OUT_OF_REACH, DIFFICULTY, OFF_TARGET, N_TOTALS };
enum { DIFFICULTY_MAP, HERO_DEATH_MAP };

static uint32_t declare_all(PfSetup *setup, const PfMeasureSpec *specs, size_t count)
{
    const uint32_t first = pf_declare_measure(setup, specs);
    for (size_t i = 1; i < count; i++)
        pf_declare_measure(setup, &specs[i]);
    return first;
}

static uint32_t declare_curves(PfSetup *setup, double heroes)
{
    PfMeasureSpec curves[PF_N_CURVES] = {
        {"fight_difficulty", "Difficulty of the fight", .max = heroes},
        {"fight_target", "Difficulty that was asked for", .max = heroes},
        {"fight_estimate", "Difficulty that was expected", .max = heroes},
        {"fight_wipe", "Chance of a wipe in the fight", .max = 1},
        {"fight_health", "Health before the fight", .max = PF_FULL_HEALTH},
        {"fight_strength", .help = "Party strength before the fight", .bounded_by_cell = true},
        {"fight_rating", .help = "Enemy rating of the fight", .bounded_by_cell = true},
    };
    for (PfCampaignCurve curve = 0; curve < PF_N_CURVES; curve++) {
        curves[curve].optional = true;
        curves[curve].dimensions[0] = "fight";
    }
    return declare_all(setup, curves, PF_N_CURVES);
}

void pf_campaign_measures_declare(PfCampaignMeasures *measures,
                                  const PfCampaignEncounters *encounters, PfSetup *setup)
{
    const double heroes = encounters->game->n_heroes, fights = encounters->n_enemies;
    const PfMeasureSpec totals[N_TOTALS] = {
        {"fights", "Encounters fought", .max = fights},
        {"fight_time", "Time spent fighting",
         .unit = encounters->game->tables->takes_turns ? "rounds" : "s", .bounded_by_cell = true},
        {"hero_deaths", "Heroes who fell", .max = heroes * fights},
        {"out_of_reach", "Generated groups not expected to meet their target", .max = fights},
        {"difficulty", "Mean difficulty of a player's fights", .max = heroes, .optional = true},
        {"off_target", "Mean difficulty beyond the target", .min = -heroes, .max = heroes,
         .optional = true},
    };
    const PfMeasureSpec grids[] = {
        {"difficulty_map", "Difficulty met", .grid = true},
        {"hero_death_map", "Heroes who fall there", .grid = true},
    };
    measures->n_fights = encounters->n_enemies;
    pf_declare_dimension(setup, &(PfDimensionSpec){"fight", encounters->n_enemies, .start = 1});
    measures->totals = declare_all(setup, totals, N_TOTALS);
    measures->reached =
        pf_declare_measure(setup, &(PfMeasureSpec){"fight_reached", "Share who get to the fight",
                                                   .max = 1, .dimensions = {"fight"}});
    measures->curves = declare_curves(setup, heroes);
    measures->by_entity = pf_declare_measure(
        setup, &(PfMeasureSpec){"entity_difficulty", "Difficulty of its fight", .max = heroes,
                                .optional = true, .dimensions = {"entity"}});
    measures->end = measures->by_entity + (uint32_t)encounters->rules->level->n_entities;
    const PfSquares squares = {.has_floors = encounters->rules->level->n_floors > 1};
    measures->grids = pf_grid_declare(&squares, setup, grids[0]);
    pf_grid_declare(&squares, setup, grids[1]);
}

void pf_campaign_measures_bounds(const PfCampaignMeasures *measures, const PfCampaignFight *most,
                                 PfBounds *bounds)
{
    bounds[measures->totals + FIGHT_TIME] =
        (PfBounds){0, (float)(most->duration * measures->n_fights)};
    for (PfCampaignCurve curve = PF_CURVE_STRENGTH; curve <= PF_CURVE_RATING; curve++)
        for (uint32_t fight = 0; fight < measures->n_fights; fight++)
            bounds[measures->curves + curve * measures->n_fights + fight] = (PfBounds){
                (float)fmin(most->curves[curve], 0), (float)fmax(most->curves[curve], 0)};
}

void pf_campaign_measures_begin(const PfCampaignMeasures *measures, const PfExplorePlay *play)
{
    for (uint32_t i = measures->totals; i < measures->end; i++)
        play->run->values[i] = i < measures->curves ? 0 : PF_ABSENT;
}

static double *curve_of(const PfCampaignMeasures *measures, const PfExplorePlay *play,
                        PfCampaignCurve curve)
{
    return &play->run->values[measures->curves + curve * measures->n_fights];
}

void pf_campaign_measures_add(const PfCampaignMeasures *measures, const PfExplorePlay *play,
                              uint32_t enemy, const PfCampaignFight *note)
{
    double *values = play->run->values, *totals = &values[measures->totals];
    const uint32_t fight = (uint32_t)totals[FIGHTS]++;
    totals[FIGHT_TIME] += note->duration;
    totals[HERO_DEATHS] += note->n_fallen;
    totals[OUT_OF_REACH] += note->is_out_of_reach;
    values[measures->reached + fight] = 1;
    for (PfCampaignCurve curve = 0; curve < PF_N_CURVES; curve++)
        curve_of(measures, play, curve)[fight] = note->curves[curve];
    values[measures->by_entity + enemy] = note->curves[PF_CURVE_DIFFICULTY];
    pf_record_here(play, measures->grids + DIFFICULTY_MAP, note->curves[PF_CURVE_DIFFICULTY]);
    pf_record_here(play, measures->grids + HERO_DEATH_MAP, note->n_fallen);
}

void pf_campaign_measures_end(const PfCampaignMeasures *measures, const PfExplorePlay *play)
{
    double *totals = &play->run->values[measures->totals];
    const double *difficulty = curve_of(measures, play, PF_CURVE_DIFFICULTY);
    const double *target = curve_of(measures, play, PF_CURVE_TARGET);
    double sum = 0, excess = 0, n_targets = 0;
    for (uint32_t fight = 0; fight < (uint32_t)totals[FIGHTS]; fight++) {
        sum += difficulty[fight];
        if (!isnan(target[fight])) {
            excess += difficulty[fight] - target[fight];
            n_targets++;
        }
    }
    totals[DIFFICULTY] = totals[FIGHTS] > 0 ? sum / totals[FIGHTS] : PF_ABSENT;
    totals[OFF_TARGET] = n_targets > 0 ? excess / n_targets : PF_ABSENT;
}
