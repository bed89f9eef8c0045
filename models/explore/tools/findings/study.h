/*
 * One variant of a level: the cells that differ only in who plays. Each such cell is a "player",
 * such as a profile, and a crowd is some of them, each counted equally.
 */
#pragma once

#include "analysis/findings/context.h"
#include "models/explore/tools/findings/site.h"
#include "models/explore/tools/findings/thresholds.h"

typedef struct {
    size_t cell;
    double runs;
    const char *name;
} PfStudyPlayer;

typedef struct {
    PfFindingsContext *context;
    const PfSite *site;
    const GArray *viewpoints; /* Of PfViewpoint. */
    const PfStudyPlayer *players;
    size_t n_players;
    bool is_paired; /* The players share their random streams. */

    /* From the variant's rules. */
    double speed, time_limit, sight_range, grid_step;
    double *blows; /* By entity: its mean damage to a player with no experience. */
    bool is_harmless;

    size_t *labels; /* By entity: its position in the result's vectors, or SIZE_MAX. */
    GHashTable *columns;
} PfStudy;

/** For each player, whether she is in it. NULL is everyone. */
typedef const bool *PfCrowd;

/** Fills in the rest of a @study whose context, site and players are set. */
bool pf_study_open(PfStudy *study);
void pf_study_close(PfStudy *study);

static inline double pf_study_threshold(const PfStudy *study, int threshold)
{
    return study->context->thresholds[threshold];
}

/** Metres within which two things are near each other. */
static inline double pf_study_nearby(const PfStudy *study)
{
    return pf_study_threshold(study, PF_THRESHOLD_NEARBY) * study->speed;
}

/** A scalar, or with an @index part of a vector; unknown if the result lacks it. */
PfEstimate pf_study_value(const PfStudy *study, size_t player, const char *measure, size_t index);
PfEstimate pf_study_mean(const PfStudy *study, PfCrowd crowd, const char *measure, size_t index);

/** The mean over @crowd of one estimate for each player. */
PfEstimate pf_study_pool(const PfStudy *study, PfCrowd crowd, const PfEstimate *each);

/** One estimate for each player, which the caller frees. */
PfEstimate *pf_study_each(const PfStudy *study, const char *measure, size_t index);

/** How many independent runs everyone's mean is worth. */
double pf_study_runs(const PfStudy *study);

/** Gives a share of everyone its interval. */
static inline PfEstimate pf_study_share(const PfStudy *study, double share)
{
    return pf_share_of_runs(share, pf_study_runs(study));
}

/** Everyone's mean of a grid, for each tile: that of the square it lies in. The caller frees it. */
float *pf_study_grid(const PfStudy *study, const char *measure);

/**
 * Those for whom @each is above @threshold, as a crowd that the caller frees; or NULL, unless that
 * is sure of at least one player or of everyone together.
 */
bool *pf_study_those_above(const PfStudy *study, const PfEstimate *each, double threshold);

/* blame.c: what a finding points to. */

/** Names @crowd as affected, highest by @each first, and takes the first one's cell. */
size_t pf_study_blame(const PfStudy *study, PfFinding *finding, PfCrowd crowd,
                      const PfEstimate *each);

/** Names everyone as affected, and takes the cell that is highest in @measure at @index. */
size_t pf_study_blame_all(const PfStudy *study, PfFinding *finding, const char *measure,
                          size_t index);

/** "players", "players (novice)" or "the affected players". */
const char *pf_study_who(const PfStudy *study, PfCrowd crowd);

/** An entity's name, quoted and fit for a sentence. */
const char *pf_study_name(const PfStudy *study, uint32_t entity);

/** An entity, and how much of a finding it accounts for. */
typedef struct {
    uint32_t entity;
    double score;
} PfSuspect;

static inline GArray *pf_suspects_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PfSuspect));
}

static inline void pf_suspects_add(GArray *suspects, uint32_t entity, double score)
{
    g_array_append_vals(suspects, &(PfSuspect){entity, score}, 1);
}

/** Puts the highest score first, and returns that entity. There is at least one. */
uint32_t pf_suspects_rank(GArray *suspects);

/** Lists an entity. The first one is also the finding's place. */
void pf_study_point_at(const PfStudy *study, PfFinding *finding, uint32_t entity);
void pf_study_point_at_all(const PfStudy *study, PfFinding *finding, const GArray *suspects);

/** Makes the highest spot of a grid the finding's place, if the result has that grid. */
void pf_study_point_at_peak(const PfStudy *study, PfFinding *finding, const char *grid);
