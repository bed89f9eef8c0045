/*
 * One variant of a level: the cells that differ only in who plays. Each such cell is a "player",
 * such as a profile, and a set is some of them, each counted equally.
 */
#pragma once

#include "analysis/findings/context.h"
#include "models/explore/sim/world/locks.h"
#include "models/explore/tools/findings/floor.h"
#include "models/explore/tools/findings/thresholds.h"

typedef struct {
    size_t cell;
    double runs;
    const char *name;
} PfExploreVariantPlayer;

typedef struct {
    PfFindingsContext *context;
    const PfExploreFloor *walkable;
    const GArray *viewpoints; /* Of PfExploreViewpoint. */
    const PfExploreVariantPlayer *players;
    size_t n_players;
    bool is_paired; /* The players share their random streams. */

    /* From the variant's rules. */
    double speed, time_limit, sight_range, grid_step;
    double *blows; /* By entity: its mean damage to a player with no experience. */
    bool is_harmless;
    PfExploreSettings settings;
    PfLocks *locks; /* NULL for behaviours that know no locks. */

    size_t *labels; /* By entity: its position in the result's vectors, or SIZE_MAX. */
    GHashTable *columns;
} PfExploreVariant;

/** For each player, whether she is in it. NULL is everyone. */
typedef const bool *PfExplorePlayerSet;

/** Fills in the rest of a @variant whose context, site and players are set. */
bool pf_variant_open(PfExploreVariant *variant);
void pf_variant_close(PfExploreVariant *variant);

static inline double pf_variant_threshold(const PfExploreVariant *variant, int threshold)
{
    return variant->context->thresholds[threshold];
}

/** Metres within which two things are near each other. */
static inline double pf_variant_nearby(const PfExploreVariant *variant)
{
    return pf_variant_threshold(variant, PF_THRESHOLD_NEARBY) * variant->speed;
}

/** A scalar, or with an @index part of a vector; unknown if the result lacks it. */
PfEstimate pf_variant_value(const PfExploreVariant *variant, size_t player, const char *measure,
                            size_t index);
PfEstimate pf_variant_mean(const PfExploreVariant *variant, PfExplorePlayerSet players_in,
                           const char *measure, size_t index);

/** The mean over @players_in of one estimate for each player. */
PfEstimate pf_variant_pool(const PfExploreVariant *variant, PfExplorePlayerSet players_in,
                           const PfEstimate *each);

/** One estimate for each player, which the caller frees. */
PfEstimate *pf_variant_each(const PfExploreVariant *variant, const char *measure, size_t index);

/** How many independent runs everyone's mean is worth. */
double pf_variant_runs(const PfExploreVariant *variant);

/** Gives a share of everyone its interval. */
static inline PfEstimate pf_variant_share(const PfExploreVariant *variant, double share)
{
    return pf_share_of_runs(share, pf_variant_runs(variant));
}

/** Everyone's mean of a grid, for each tile: that of the square it lies in. The caller frees it. */
float *pf_variant_grid(const PfExploreVariant *variant, const char *measure);

/**
 * Those for whom @each is above @threshold, as a set that the caller frees; or NULL, unless that
 * is sure of at least one player or of everyone together.
 */
bool *pf_variant_those_above(const PfExploreVariant *variant, const PfEstimate *each,
                             double threshold);

/* attribution.c: what a finding points to. */

/** Names @players_in as affected, highest by @each first, and takes the first one's cell. */
size_t pf_variant_name_affected(const PfExploreVariant *variant, PfFinding *finding,
                                PfExplorePlayerSet players_in, const PfEstimate *each);

/** Names everyone as affected, and takes the cell that is highest in @measure at @index. */
size_t pf_variant_name_everyone(const PfExploreVariant *variant, PfFinding *finding,
                                const char *measure, size_t index);

/** "players", "players (novice)" or "the affected players". */
const char *pf_variant_who(const PfExploreVariant *variant, PfExplorePlayerSet players_in);

/** An entity's name, quoted and fit for a sentence. */
const char *pf_variant_name(const PfExploreVariant *variant, uint32_t entity);

/** An entity, and how much of a finding it accounts for. */
typedef struct {
    uint32_t entity;
    double score;
} PfExploreEntityScore;

static inline GArray *pf_entity_scores_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PfExploreEntityScore));
}

static inline void pf_entity_scores_add(GArray *scores, uint32_t entity, double score)
{
    g_array_append_vals(scores, &(PfExploreEntityScore){entity, score}, 1);
}

/** Puts the highest score first, and returns that entity. There is at least one. */
uint32_t pf_entity_scores_rank(GArray *scores);

/** Lists an entity. The first one is also the finding's place. */
void pf_variant_point_at(const PfExploreVariant *variant, PfFinding *finding, uint32_t entity);
void pf_variant_point_at_all(const PfExploreVariant *variant, PfFinding *finding,
                             const GArray *scores);

/** Makes the highest spot of a grid the finding's place, if the result has that grid. */
void pf_variant_point_at_peak(const PfExploreVariant *variant, PfFinding *finding,
                              const char *grid);
