#include "models/combat/tools/encounter/thesis/climb.h"

#include "common/base/suggest.h"

#include <math.h>

enum { MOST_STEPS = 20 };

typedef struct {
    PfEncounterClimber *climber;
    const PfEncounterWishes *wishes;
    const PfEncounterMonster *monsters;
    uint32_t n_types;
    bool wants_leader, wants_boss;
    uint16_t counts[PF_ENCOUNTER_MAX_TYPES];
} Climb;

typedef struct {
    uint16_t types[PF_ENCOUNTER_MAX_TYPES];
    uint32_t count;
} Pool;

typedef bool (*Test)(const Climb *climb, uint32_t type);

static bool is_listed(const Climb *climb, uint32_t type)
{
    return climb->wishes->allowed == NULL || climb->wishes->allowed[type];
}

static bool is_leader(const Climb *climb, uint32_t type)
{
    return climb->monsters[type].is_leader;
}

static bool is_boss(const Climb *climb, uint32_t type)
{
    return climb->monsters[type].is_boss;
}

static bool is_follower(const Climb *climb, uint32_t type)
{
    return !is_leader(climb, type) && !is_boss(climb, type);
}

static int rank_of(const Climb *climb, uint32_t type)
{
    const PfCombatGame *game = climb->climber->game;
    const char *rank = game->types[type].rank;
    return rank != NULL ? pf_name_index(rank, (const char *const *)game->ranks->pdata) : -1;
}

/** The listed type of the same role that is one rank lower, or -1. */
static int downgrade_of(const Climb *climb, uint32_t type)
{
    for (uint32_t other = 0; other < climb->n_types; other++)
        if (is_listed(climb, other) && climb->monsters[other].role == climb->monsters[type].role &&
            rank_of(climb, other) == rank_of(climb, type) - 1)
            return (int)other;
    return -1;
}

static bool is_reducible_elite(const Climb *climb, uint32_t type)
{
    return !is_boss(climb, type) && downgrade_of(climb, type) >= 0;
}

/** The types that pass @test, among those present or else among those listed. */
static Pool pool_of(const Climb *climb, Test test, bool present)
{
    Pool pool = {0};
    for (uint32_t type = 0; type < climb->n_types; type++)
        if ((present ? climb->counts[type] > 0 : is_listed(climb, type)) && test(climb, type))
            pool.types[pool.count++] = (uint16_t)type;
    return pool;
}

static uint16_t draw(const Climb *climb, const Pool *pool)
{
    return pool->types[pf_random_below(&climb->climber->random, pool->count)];
}

/** A filter that would leave nothing is skipped. */
static void narrow(Pool *pool, const bool *keeps)
{
    Pool kept = {0};
    for (uint32_t i = 0; i < pool->count; i++)
        if (keeps[pool->types[i]])
            kept.types[kept.count++] = pool->types[i];
    if (kept.count > 0)
        *pool = kept;
}

static void narrow_by_wish(const Climb *climb, Pool *pool, Test test, bool wanted)
{
    const bool needed = wanted && pool_of(climb, test, true).count == 0;
    bool keeps[PF_ENCOUNTER_MAX_TYPES] = {0};
    for (uint32_t type = 0; type < climb->n_types; type++)
        keeps[type] = test(climb, type) == needed;
    narrow(pool, keeps);
}

static void add(Climb *climb, double cap)
{
    Pool pool = pool_of(climb, is_listed, false);
    bool keeps[PF_ENCOUNTER_MAX_TYPES] = {0};
    for (uint32_t type = 0; type < climb->n_types; type++)
        keeps[type] = climb->monsters[type].rating <= cap;
    narrow(&pool, keeps);
    narrow_by_wish(climb, &pool, is_leader, climb->wants_leader);
    narrow_by_wish(climb, &pool, is_boss, climb->wants_boss);
    climb->counts[draw(climb, &pool)]++;
}

static void reduce(Climb *climb, uint16_t type, int replacement)
{
    climb->counts[type]--;
    if (replacement >= 0)
        climb->counts[replacement]++;
}

static void weaken(Climb *climb)
{
    const bool alone = pf_group_size(climb->counts, climb->n_types) == 1;
    const Pool elites = pool_of(climb, is_reducible_elite, true);
    const Pool followers = pool_of(climb, is_follower, true);
    const Pool bosses = pool_of(climb, is_boss, true);
    if (elites.count > 0 && (alone || pf_random_below(&climb->climber->random, 2) == 0)) {
        const uint16_t type = draw(climb, &elites);
        reduce(climb, type, downgrade_of(climb, type));
    } else if (!alone && followers.count > 0) {
        reduce(climb, draw(climb, &followers), -1);
    } else if (bosses.count > 0 && (!alone || downgrade_of(climb, bosses.types[0]) >= 0)) {
        reduce(climb, bosses.types[0], downgrade_of(climb, bosses.types[0]));
    }
}

static bool suits(PfEncounterWish wish, bool wanted, bool available)
{
    return wanted ? available && wish != PF_ENCOUNTER_WITHOUT : wish != PF_ENCOUNTER_WITH;
}

/** Draws whether to have a leader and a boss. The game also draws a ratio, but never uses it. */
static bool choose_kind(Climb *climb)
{
    const bool has_leader = pool_of(climb, is_leader, false).count > 0;
    const bool has_boss = pool_of(climb, is_boss, false).count > 0;
    uint32_t *waits = climb->climber->waits, total = 0, chosen = 0;
    for (uint32_t kind = 0; kind < PF_THESIS_KINDS; kind++) {
        waits[kind]++;
        if (!suits(climb->wishes->leader, kind & 1, has_leader) ||
            !suits(climb->wishes->boss, kind & 2, has_boss))
            continue;
        total += waits[kind];
        if (pf_random_below(&climb->climber->random, total) < waits[kind])
            chosen = kind;
    }
    waits[chosen] = 0;
    climb->wants_leader = chosen & 1;
    climb->wants_boss = chosen & 2;
    return total > 0;
}

static double rating_of(const Climb *climb)
{
    double rating = 0;
    for (uint32_t type = 0; type < climb->n_types; type++)
        rating += climb->counts[type] * (double)climb->monsters[type].rating;
    return rating;
}

PfEncounterStatus pf_thesis_generate(PfEncounterClimber *climber, const PfEncounterWishes *wishes,
                                     uint16_t *group, float *estimate)
{
    Climb climb = {.climber = climber,
                   .wishes = wishes,
                   .monsters = climber->model->monsters,
                   .n_types = climber->model->shape.n_types};
    if (pool_of(&climb, is_listed, false).count == 0 || !choose_kind(&climb))
        return PF_ENCOUNTER_IMPOSSIBLE;
    const double start =
        pf_neighbours_rating_for(climber->neighbours, climber->strength, wishes->target);
    for (int size = 0; size == 0 || (size < PF_ENCOUNTER_MAX_GROUP && rating_of(&climb) < start);
         size++)
        add(&climb, start - rating_of(&climb));

    double least = INFINITY;
    for (int step = 0; step <= MOST_STEPS && least > wishes->tolerance; step++) {
        const double now =
            pf_neighbours_estimate(climber->neighbours, climber->strength, rating_of(&climb));
        if (fabs(now - wishes->target) < least) {
            least = fabs(now - wishes->target);
            *estimate = (float)now;
            memcpy(group, climb.counts, climb.n_types * sizeof *group);
        }
        if (now < wishes->target)
            add(&climb, INFINITY);
        else
            weaken(&climb);
    }
    return isinf(least)                ? PF_ENCOUNTER_IMPOSSIBLE
           : least > wishes->tolerance ? PF_ENCOUNTER_OUT_OF_REACH
                                       : PF_ENCOUNTER_OK;
}
