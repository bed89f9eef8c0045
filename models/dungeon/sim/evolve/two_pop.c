#include "models/dungeon/sim/evolve/two_pop.h"

#include "models/dungeon/sim/evolve/population.h"

/* Draws for each place in the starting populations: plain ones, and then ones that are mended. */
enum { PLAIN_DRAWS = 10, ALL_DRAWS = 20 };

/* A population soon becomes all alike. After so many generations without gain, it starts anew. */
enum { PATIENCE = 100 };

struct PfDungeonTwoPop {
    PfDungeonPopulation best;     /* The best room of all starts. */
    PfDungeonPopulation pools[2]; /* By feasibility. */
    uint8_t *new_rooms;
};

PfDungeonTwoPop *pf_two_pop_new(const PfRoom *room)
{
    PfDungeonTwoPop *search = g_new(PfDungeonTwoPop, 1);
    for (int i = 0; i < 2; i++)
        pf_population_init(&search->pools[i], PF_MAX_POPULATION, pf_room_stride(room));
    pf_population_init(&search->best, 1, pf_room_stride(room));
    search->new_rooms = g_malloc_n(PF_MAX_POPULATION + 4, pf_room_stride(room));
    return search;
}

void pf_two_pop_free(PfDungeonTwoPop *search)
{
    if (search == NULL)
        return;
    for (int i = 0; i < 2; i++)
        pf_population_clear(&search->pools[i]);
    pf_population_clear(&search->best);
    g_free(search->new_rooms);
    g_free(search);
}

static bool is_full(const PfDungeonPopulation *pool)
{
    return pool->size == pool->capacity;
}

/** A variant as Eddy draws it, or else one of a range from slight to as strong as that. */
static void draw_variant(PfDungeonBreeder *breeder, uint8_t *tiles)
{
    const double strength = breeder->scorer.objective.scoring == PF_SCORING_EDDY ||
                                    !breeder->scorer.objective.similarity
                                ? 1
                                : pf_random_unit(&breeder->random);
    pf_breed_variant(breeder, breeder->room.tiles, 0.4 * strength, tiles);
}

static void populate(PfDungeonTwoPop *search, PfDungeonBreeder *breeder, bool is_fresh)
{
    const PfRoomTargets *targets = &breeder->scorer.objective.targets;
    const int size = (int)targets->population;
    PfDungeonPopulation *pools = search->pools;
    pools[true].capacity = MAX(1, (int)(size * targets->feasible_share + 1e-9));
    pools[false].capacity = size - pools[true].capacity;
    pools[true].size = pools[false].size = 0;

    uint8_t *tiles = search->new_rooms;
    for (int draw = 0; draw < ALL_DRAWS * size; draw++) {
        if (is_full(&pools[true]) && (is_full(&pools[false]) || draw >= PLAIN_DRAWS * size))
            break;
        if (is_fresh)
            pf_breed_fresh(breeder, tiles);
        else
            draw_variant(breeder, tiles);
        PfDungeonFitness rating = pf_breeder_rate(breeder, tiles);
        if (!rating.is_feasible && draw >= PLAIN_DRAWS * size) {
            pf_breed_mend(breeder, tiles);
            rating = pf_breeder_rate(breeder, tiles);
        }
        if (!is_full(&pools[rating.is_feasible]))
            pf_population_offer(&pools[rating.is_feasible], tiles, rating.fitness, false);
    }
}

/** The best of a random number of draws. */
static const uint8_t *tournament(PfRandom *random, const PfDungeonPopulation *pool)
{
    const uint32_t size = (uint32_t)pool->size;
    uint32_t best = size - 1;
    for (uint32_t draws = 1 + pf_random_below(random, size - 1); draws > 0 && best > 0; draws--) {
        const uint32_t rank = pf_random_below(random, size);
        best = MIN(best, rank);
    }
    return pool->members[best].tiles;
}

/** Returns the end of the children that it writes. */
static uint8_t *breed(PfDungeonBreeder *breeder, const PfDungeonPopulation *pool, uint8_t *children)
{
    if (pool->size == 0)
        return children;
    const uint32_t share =
        (uint32_t)(breeder->scorer.objective.targets.offspring * pool->size + 1e-9);
    const uint32_t count = MAX(1, share / 2);
    const uint8_t *parents[PF_MAX_POPULATION / 2];
    for (uint32_t i = 0; i < count; i++)
        parents[i] = tournament(&breeder->random, pool);
    for (uint32_t i = 0; i < count; i++, children += 2 * breeder->stride) {
        const uint8_t *mother = parents[pf_random_below(&breeder->random, count)];
        const uint8_t *father = parents[pf_random_below(&breeder->random, count)];
        pf_breed_pair(breeder, mother, father, children);
    }
    return children;
}

static void next_generation(PfDungeonTwoPop *search, PfDungeonBreeder *breeder)
{
    /* Letting children win ties lets a population drift across level ground. Eddy's cannot. */
    const bool drifts = breeder->scorer.objective.scoring != PF_SCORING_EDDY;
    PfDungeonPopulation *pools = search->pools;
    const uint8_t *end =
        breed(breeder, &pools[false], breed(breeder, &pools[true], search->new_rooms));
    for (const uint8_t *child = search->new_rooms; child < end; child += breeder->stride) {
        const PfDungeonFitness rating = pf_breeder_rate(breeder, child);
        pf_population_offer(&pools[rating.is_feasible], child, rating.fitness, drifts);
    }
}

static double top_fitness(const PfDungeonPopulation *pool)
{
    return pool->size > 0 ? pool->members[0].fitness : -G_MAXDOUBLE;
}

static void keep_best(PfDungeonTwoPop *search)
{
    const PfDungeonPopulation *pool = &search->pools[true];
    if (pool->size > 0)
        pf_population_offer(&search->best, pool->members[0].tiles, top_fitness(pool), false);
}

const uint8_t *pf_two_pop_search(PfDungeonTwoPop *search, PfDungeonBreeder *breeder, bool is_fresh,
                                 const gint *cancelled)
{
    search->best.size = 0;
    populate(search, breeder, is_fresh);
    for (int left = (int)breeder->scorer.objective.targets.generations, idle = 0; left > 0;
         left--) {
        if (cancelled != NULL && g_atomic_int_get(cancelled))
            break;
        if (idle == PATIENCE) {
            keep_best(search);
            populate(search, breeder, is_fresh);
            idle = 0;
        }
        const double before = top_fitness(&search->pools[true]);
        next_generation(search, breeder);
        idle = top_fitness(&search->pools[true]) > before ? 0 : idle + 1;
    }
    keep_best(search);
    return search->best.size > 0 ? search->best.members[0].tiles : NULL;
}
