/* A campaign's measures: totals, the difficulty curve, and maps of the fights. */
#pragma once

#include "models/explore/sim/campaign/foes.h"
#include "models/explore/sim/part.h"

/** What is noted of each fight. PF_ABSENT stands for a target or an estimate that it lacks. */
typedef enum {
    PF_CURVE_DIFFICULTY,
    PF_CURVE_TARGET,
    PF_CURVE_ESTIMATE,
    PF_CURVE_WIPE,
    PF_CURVE_HEALTH,
    PF_CURVE_STRENGTH,
    PF_CURVE_RATING,
    PF_N_CURVES,
} PfFightCurve;

typedef struct {
    double curves[PF_N_CURVES];
    double duration;
    uint32_t n_fallen;
    bool is_out_of_reach;
} PfFightNote;

/** Where the measures lie among a run's values and grids. */
typedef struct {
    uint32_t totals, reached, curves, by_entity, end, grids;
    uint32_t n_fights;
} PfChronicle;

/** The level must have an enemy, and explore's own measures must be declared. */
void pf_chronicle_declare(PfChronicle *chronicle, const PfFoes *foes, PfSetup *setup);

/** @most has the duration, strength and rating that a fight may come to. */
void pf_chronicle_bounds(const PfChronicle *chronicle, const PfFightNote *most, PfBounds *bounds);

void pf_chronicle_begin(const PfChronicle *chronicle, const PfPlay *play);
void pf_chronicle_add(const PfChronicle *chronicle, const PfPlay *play, uint32_t enemy,
                      const PfFightNote *note);
void pf_chronicle_end(const PfChronicle *chronicle, const PfPlay *play);
