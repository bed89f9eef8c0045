#include "models/dungeon/sim/evolve/elites.h"

enum {
    DEPTH = 25,         /* Rooms of each kind in a bin. */
    SEEDS = 250,        /* Rooms of each kind to start with. */
    PLAIN_DRAWS = 1500, /* Later ones are mended. */
    ALL_DRAWS = 3000,
    BINS_PER_GENERATION = 5,
    PARENTS_PER_BIN = 6,
    MOST_PARENTS = BINS_PER_GENERATION * PARENTS_PER_BIN,
    SHAKE_PERIOD = 51,
    MOST_BINS = PF_ELITES_MAX_BINS * PF_ELITES_MAX_BINS,
};

struct PfDungeonElites {
    PfDungeonElitesGrid grid;
    PfDungeonBreeder *breeder;
    PfDungeonElitesWatcher watcher;
    int generation;
    uint8_t *new_rooms;
    PfDungeonPopulation *bins[2]; /* By feasibility, then row by row. */
    int filled[2][MOST_BINS], n_filled[2];
};

static int bin_count(const PfDungeonElites *elites)
{
    return elites->grid.bins * elites->grid.bins;
}

PfDungeonElites *pf_elites_new(const PfRoom *room, PfDungeonElitesGrid grid)
{
    PfDungeonElites *elites = g_new0(PfDungeonElites, 1);
    elites->grid = grid;
    for (int kind = 0; kind < 2; kind++) {
        elites->bins[kind] = g_new(PfDungeonPopulation, bin_count(elites));
        for (int i = 0; i < bin_count(elites); i++)
            pf_population_init(&elites->bins[kind][i], DEPTH, pf_room_stride(room));
    }
    const int children = MAX(4 * MOST_PARENTS, DEPTH * bin_count(elites));
    elites->new_rooms = g_malloc_n((size_t)children, pf_room_stride(room));
    return elites;
}

void pf_elites_free(PfDungeonElites *elites)
{
    if (elites == NULL)
        return;
    for (int kind = 0; kind < 2; kind++) {
        for (int i = 0; i < bin_count(elites); i++)
            pf_population_clear(&elites->bins[kind][i]);
        g_free(elites->bins[kind]);
    }
    g_free(elites->new_rooms);
    g_free(elites);
}

/** Files the room that was judged last. */
static void file_room(PfDungeonElites *elites, PfDungeonFitness rating)
{
    PfDungeonScorer *scorer = &elites->breeder->scorer;
    const PfDungeonElitesGrid grid = elites->grid;
    const bool kind = rating.is_feasible;
    const double x = pf_scorer_dimension(scorer, grid.x), y = pf_scorer_dimension(scorer, grid.y);
    const int index = pf_elites_bin(y, grid.bins) * grid.bins + pf_elites_bin(x, grid.bins);
    if (elites->bins[kind][index].size == 0)
        elites->filled[kind][elites->n_filled[kind]++] = index;
    pf_population_offer(&elites->bins[kind][index], scorer->tiles, rating.fitness, false);
    if (rating.is_feasible && elites->watcher.see != NULL)
        elites->watcher.see(elites->watcher.data, x, y);
}

static void file_nursery(PfDungeonElites *elites, const uint8_t *end)
{
    for (const uint8_t *child = elites->new_rooms; child < end; child += elites->breeder->stride)
        file_room(elites, pf_breeder_rate(elites->breeder, child));
}

static void draw_seed(PfDungeonBreeder *breeder, bool is_fresh, uint8_t *tiles)
{
    if (is_fresh) {
        pf_breed_fresh(breeder, tiles);
        return;
    }
    /* Eddy's variants are all far from the room; a range of them fills more bins. */
    const double strength =
        breeder->scorer.objective.scoring == PF_SCORING_EDDY ? 1 : pf_random_unit(&breeder->random);
    pf_breed_variant(breeder, breeder->room.tiles, 0.7 * strength, tiles);
}

void pf_elites_start(PfDungeonElites *elites, PfDungeonBreeder *breeder, bool is_fresh,
                     PfDungeonElitesWatcher watcher)
{
    elites->breeder = breeder;
    elites->watcher = watcher;
    elites->generation = elites->n_filled[false] = elites->n_filled[true] = 0;
    for (int i = 0; i < bin_count(elites); i++)
        elites->bins[false][i].size = elites->bins[true][i].size = 0;

    int seeds[2] = {0};
    for (int draw = 0; draw < ALL_DRAWS; draw++) {
        if (seeds[true] >= SEEDS && (seeds[false] >= SEEDS || draw >= PLAIN_DRAWS))
            break;
        draw_seed(breeder, is_fresh, elites->new_rooms);
        PfDungeonFitness rating = pf_breeder_rate(breeder, elites->new_rooms);
        if (!rating.is_feasible && draw >= PLAIN_DRAWS) {
            pf_breed_mend(breeder, elites->new_rooms);
            rating = pf_breeder_rate(breeder, elites->new_rooms);
        }
        if (seeds[rating.is_feasible]++ < SEEDS)
            file_room(elites, rating);
    }
}

/** Adds the winners of tournaments, whose entrants do not return, and gives their number. */
static int pick_parents(PfRandom *random, const PfDungeonPopulation *bin, const uint8_t **parents)
{
    uint32_t candidates[DEPTH] = {0}, remaining = (uint32_t)bin->size;
    for (uint32_t i = 0; i < remaining; i++)
        candidates[i] = i;
    int count = 0;
    do {
        uint32_t best = DEPTH;
        for (uint32_t entrants = 1 + pf_random_below(random, remaining - 1); entrants > 0;
             entrants--) {
            uint32_t *drawn = &candidates[pf_random_below(random, remaining)];
            best = MIN(best, *drawn);
            *drawn = candidates[--remaining];
        }
        parents[count++] = bin->members[best].tiles;
    } while (count < PARENTS_PER_BIN && remaining > 1);
    return count;
}

static uint8_t *breed(PfDungeonElites *elites, bool kind, uint8_t *children)
{
    PfRandom *random = &elites->breeder->random;
    const uint8_t *parents[MOST_PARENTS];
    int count = 0;
    for (int i = 0; i < BINS_PER_GENERATION && elites->n_filled[kind] > 0; i++) {
        const int bin =
            elites->filled[kind][pf_random_below(random, (uint32_t)elites->n_filled[kind])];
        count += pick_parents(random, &elites->bins[kind][bin], parents + count);
    }
    for (int i = 0; i < count; i++, children += 2 * elites->breeder->stride) {
        const uint8_t *mother = parents[pf_random_below(random, (uint32_t)count)];
        const uint8_t *father = parents[pf_random_below(random, (uint32_t)count)];
        pf_breed_pair(elites->breeder, mother, father, children);
    }
    return children;
}

/** Strong mutants of the feasible rooms, and the designer's own room, keep the search wide. */
static void shake(PfDungeonElites *elites)
{
    PfDungeonBreeder *breeder = elites->breeder;
    uint8_t *child = elites->new_rooms;
    for (int i = 0; i < bin_count(elites); i++) {
        const PfDungeonPopulation *bin = &elites->bins[true][i];
        for (int rank = 0; rank < bin->size; rank++) {
            if (pf_random_unit(&breeder->random) < 0.6) {
                pf_breed_variant(breeder, bin->members[rank].tiles, 0.6, child);
                child += breeder->stride;
            }
        }
    }
    file_nursery(elites, child);
    file_room(elites, pf_breeder_rate(breeder, breeder->room.tiles));
}

void pf_elites_advance(PfDungeonElites *elites, int generations)
{
    for (int i = 0; i < generations; i++) {
        file_nursery(elites, breed(elites, false, breed(elites, true, elites->new_rooms)));
        if (++elites->generation % SHAKE_PERIOD == 0)
            shake(elites);
    }
}

const PfDungeonMember *pf_elites_best(const PfDungeonElites *elites, int x, int y)
{
    const PfDungeonPopulation *bin = &elites->bins[true][y * elites->grid.bins + x];
    return bin->size > 0 ? &bin->members[0] : NULL;
}

double pf_elites_most_evaluations(const PfDungeonElites *elites, double generations)
{
    const double shaken = DEPTH * bin_count(elites) + 1;
    return ALL_DRAWS + PLAIN_DRAWS + generations * (4 * MOST_PARENTS + shaken / SHAKE_PERIOD);
}
