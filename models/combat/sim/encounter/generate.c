/*
 * Finds a group by local search. Each attempt starts from a few types that have not been seen
 * lately, then adds, removes and swaps monsters. No step ever breaks a wish.
 */
#include "common/base/portable_math.h"
#include "common/base/random.h"
#include "models/combat/sim/encounter/network.h"

#include <math.h>
#include <string.h>

enum { ATTEMPTS = 20, STEPS = 45, STARTS = 200, PALETTE = 3, FULL_WEAR = 96 };

static const float TOLERANCE = 0.1F;
static const float CLOSE = 0.3F;        /* Of the tolerance: the search stops at such a miss. */
static const float RATIO_SLACK = 0.12F; /* In its logarithm. */

/* Costs are in units of difficulty. No ratio is worth a missed target. */
static const float RATIO_COST = 0.3F, MISSED_COST = 0.3F, OUTSIDE_COST = 0.5F;

typedef struct {
    uint16_t counts[PF_ENCOUNTER_MAX_TYPES];
    float estimate, cost;
} Candidate;

typedef struct {
    const PfEncounterModel *model;
    const PfEncounterWishes *wishes;
    const PfEncounterGenerator *generator;
    PfRandom random;
    PfEncounterForecast forecast;
    float tolerance;
    uint32_t min_size, max_size;
    uint16_t usable[PF_ENCOUNTER_MAX_TYPES];
    uint32_t n_usable;
    uint16_t palette[PALETTE];

    uint16_t members[PF_ENCOUNTER_MAX_GROUP]; /* The group in hand, monster by monster. */
    uint32_t size;
    Candidate group, best;
} Search;

typedef enum { ANYONE, A_LEADER, A_BOSS } Sort;

static uint64_t mixed(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

void pf_encounter_seed(PfEncounterGenerator *generator, uint64_t seed)
{
    const uint64_t step = 0x9e3779b97f4a7c15U;
    *generator = (PfEncounterGenerator){.random = {mixed(seed + step), mixed(seed + 2 * step)}};
}

static bool is_of_sort(const Search *search, uint16_t type, Sort sort)
{
    const PfEncounterMonster *monster = &search->model->monsters[type];
    return sort == ANYONE || (sort == A_LEADER ? monster->is_leader : monster->is_boss);
}

static bool has_sort(const Search *search, Sort sort)
{
    for (uint32_t i = 0; i < search->size; i++)
        if (is_of_sort(search, search->members[i], sort))
            return true;
    return false;
}

static bool lacks(const Search *search, Sort sort)
{
    const PfEncounterWish wish = sort == A_LEADER ? search->wishes->leader : search->wishes->boss;
    return wish == PF_ENCOUNTER_WITH && !has_sort(search, sort);
}

static bool holds(const Search *search, const PfEncounterCombination *combination)
{
    for (uint32_t i = 0; i < combination->n_types && i < PF_ENCOUNTER_MAX_COMBINATION; i++) {
        const uint16_t type = combination->types[i];
        uint32_t needed = 0;
        for (uint32_t j = 0; j <= i; j++)
            needed += combination->types[j] == type;
        if (type >= search->model->shape.n_types || search->group.counts[type] < needed)
            return false;
    }
    return combination->n_types > 0;
}

/** Whether the group, which has just gained @type, holds something that it must not. */
static bool is_excessive(const Search *search, uint16_t type)
{
    const PfEncounterMonster *monsters = search->model->monsters;
    uint32_t kin = 0;
    for (uint32_t i = 0; monsters[type].at_most > 0 && i < search->size; i++)
        kin += monsters[search->members[i]].role == monsters[type].role;
    for (size_t i = 0; i < search->wishes->n_forbidden; i++)
        if (holds(search, &search->wishes->forbidden[i]))
            return true;
    return kin > monsters[type].at_most;
}

static uint16_t take_out(Search *search, uint32_t member)
{
    const uint16_t type = search->members[member];
    search->members[member] = search->members[--search->size];
    search->group.counts[type]--;
    return type;
}

static bool try_adding(Search *search, uint16_t type)
{
    if (search->size == search->max_size)
        return false;
    search->members[search->size++] = type;
    search->group.counts[type]++;
    if (!is_excessive(search, type))
        return true;
    take_out(search, search->size - 1);
    return false;
}

static uint16_t any_type(Search *search)
{
    return search->usable[pf_random_below(&search->random, search->n_usable)];
}

/** Prefers those that the last groups lacked. */
static uint16_t fresh_type(Search *search)
{
    const uint16_t first = any_type(search);
    const uint16_t second = any_type(search);
    return search->generator->wear[second] < search->generator->wear[first] ? second : first;
}

/** With a ratio to meet, the palette takes on types that pull the group the right way. */
static uint16_t palette_type(Search *search)
{
    uint16_t *type = &search->palette[pf_random_below(&search->random, PALETTE)];
    if (!(search->wishes->ratio > 0))
        return *type;
    const PfEncounterMonster *monsters = search->model->monsters;
    const float lack =
        search->wishes->ratio - pf_encounter_ratio(search->model, search->group.counts);
    for (int i = 0; i < PALETTE; i++) {
        const uint16_t other = any_type(search);
        const bool pulls = (monsters[*type].ratio - search->wishes->ratio) * lack > 0;
        if (!pulls && (monsters[other].ratio - monsters[*type].ratio) * lack > 0)
            *type = other;
    }
    return *type;
}

/** Adds a random monster of @sort, if any can join. */
static bool add_one(Search *search, Sort sort)
{
    uint32_t n_seen = 0;
    uint16_t chosen = 0;
    for (uint32_t i = 0; i < search->n_usable; i++) {
        if (!is_of_sort(search, search->usable[i], sort) || !try_adding(search, search->usable[i]))
            continue;
        take_out(search, search->size - 1);
        if (pf_random_below(&search->random, ++n_seen) == 0)
            chosen = search->usable[i];
    }
    return n_seen > 0 && try_adding(search, chosen);
}

/** Makes a smallest group that meets the wishes. Another try may succeed where one has failed. */
static bool start_group(Search *search)
{
    while (search->size > 0)
        take_out(search, 0);
    for (int i = 0; i < PALETTE; i++)
        search->palette[i] = fresh_type(search);
    for (Sort sort = A_LEADER; sort <= A_BOSS; sort++)
        if (lacks(search, sort) && !add_one(search, sort))
            return false;
    while (search->size < search->min_size)
        if (!try_adding(search, palette_type(search)) && !add_one(search, ANYONE))
            return false;
    return true;
}

static uint32_t fingerprint(const Search *search, const uint16_t *counts)
{
    return pf_checksum(counts, search->model->shape.n_types * sizeof *counts);
}

/** From 1 for the last group that was generated, down to 0 for one that is forgotten. */
static float staleness(const Search *search)
{
    const PfEncounterGenerator *generator = search->generator;
    const uint32_t print = fingerprint(search, search->group.counts);
    for (uint32_t age = 0; age < PF_ENCOUNTER_MEMORY && age < generator->n_generated; age++)
        if (generator->recent[(generator->n_generated - 1 - age) % PF_ENCOUNTER_MEMORY] == print)
            return 1 - (float)age / PF_ENCOUNTER_MEMORY;
    return 0;
}

static float ratio_cost(const Search *search)
{
    if (!(search->wishes->ratio > 0))
        return 0;
    const float ratio = pf_encounter_ratio(search->model, search->group.counts);
    const float miss = fabsf((float)pf_log(ratio / search->wishes->ratio));
    return miss > RATIO_SLACK ? RATIO_COST * (miss - RATIO_SLACK) / (miss + RATIO_SLACK) : 0;
}

/** Rates the group in hand, and keeps it if it is the best so far. A cost of 0 is ideal. */
static void judge(Search *search)
{
    const PfEncounterModel *model = search->model;
    Candidate *group = &search->group;
    float inputs[PF_MAX_INPUTS];
    pf_group_inputs(model, group->counts, inputs);
    const bool is_covered = pf_inputs_are_covered(model, inputs, model->at.group, model->at.end);
    group->estimate = pf_forecast_difficulty(&search->forecast, group->counts, inputs);

    const float miss = fabsf(group->estimate - search->wishes->target);
    const float tolerance = search->tolerance;
    group->cost = (miss > CLOSE * tolerance ? miss - CLOSE * tolerance : 0) + ratio_cost(search) +
                  (is_covered ? 0 : OUTSIDE_COST * (1 + (float)search->size / 16));
    /* Within the tolerance, variety counts; beyond it, only the miss does. */
    group->cost +=
        miss > tolerance ? MISSED_COST + tolerance + miss : tolerance * staleness(search);
    if (group->cost < search->best.cost) {
        memcpy(search->best.counts, group->counts, model->shape.n_types * sizeof *group->counts);
        search->best.estimate = group->estimate;
        search->best.cost = group->cost;
    }
}

/** Fills the group from the palette until it is hard enough, in strides that grow with it. */
static void grow(Search *search)
{
    judge(search);
    for (int step = 0; step < STEPS / 2 && search->group.estimate < search->wishes->target;
         step++) {
        const uint32_t size = search->size;
        for (uint32_t i = 0; i <= size / 6; i++)
            try_adding(search, palette_type(search));
        if (search->size > size)
            judge(search);
    }
}

/** Adds, removes or swaps one monster, and takes that back if it made things worse. */
static void vary(Search *search)
{
    const float estimate = search->group.estimate, cost = search->group.cost;
    const bool too_easy = estimate < search->wishes->target;
    const bool can_resize =
        too_easy ? search->size < search->max_size : search->size > search->min_size;
    const bool swaps = pf_random_below(&search->random, 2) == 0 || !can_resize;
    const bool removes = swaps || !too_easy, adds = swaps || too_easy;
    const uint16_t removed =
        removes ? take_out(search, pf_random_below(&search->random, search->size)) : 0;
    const bool added = adds && try_adding(search, any_type(search));

    if (added == adds && !lacks(search, A_LEADER) && !lacks(search, A_BOSS)) {
        judge(search);
        if (search->group.cost <= cost)
            return;
    }
    if (added)
        take_out(search, search->size - 1);
    if (removes)
        try_adding(search, removed);
    search->group.estimate = estimate;
    search->group.cost = cost;
}

/** A type that the matrix never held is used only if nothing else is allowed. */
static void list_usable(Search *search, bool only_known)
{
    const PfEncounterModel *model = search->model;
    const PfEncounterWishes *wishes = search->wishes;
    for (uint32_t type = 0; type < model->shape.n_types; type++) {
        const PfEncounterMonster *monster = &model->monsters[type];
        if ((wishes->allowed == NULL || wishes->allowed[type]) &&
            !(monster->is_leader && wishes->leader == PF_ENCOUNTER_WITHOUT) &&
            !(monster->is_boss && wishes->boss == PF_ENCOUNTER_WITHOUT) &&
            (!only_known || model->covers[model->at.counts + type].high > 0))
            search->usable[search->n_usable++] = (uint16_t)type;
    }
}

static void explore(Search *search)
{
    list_usable(search, true);
    if (search->n_usable == 0)
        list_usable(search, false);
    if (search->n_usable == 0 || search->min_size > search->max_size)
        return;
    for (int start = 0, attempts = 0;
         start < STARTS && attempts < ATTEMPTS && search->best.cost > 0; start++) {
        if (!start_group(search))
            continue;
        attempts++;
        grow(search);
        for (int step = 0; step < STEPS && search->best.cost > 0; step++)
            vary(search);
    }
}

static void remember(PfEncounterGenerator *generator, const Search *search)
{
    const uint16_t *counts = search->best.counts;
    generator->recent[generator->n_generated++ % PF_ENCOUNTER_MEMORY] = fingerprint(search, counts);
    for (uint32_t type = 0; type < search->model->shape.n_types; type++)
        generator->wear[type] =
            (uint8_t)(generator->wear[type] / 2 + (counts[type] > 0 ? FULL_WEAR : 0));
}

PfEncounterStatus pf_encounter_generate(const PfEncounterModel *model,
                                        PfEncounterGenerator *generator,
                                        const PfEncounterParty *party,
                                        const PfEncounterWishes *wishes, uint16_t *group,
                                        float *estimate)
{
    const bool is_capped = wishes->max_size > 0 && wishes->max_size < PF_ENCOUNTER_MAX_GROUP;
    Search search = {
        .model = model,
        .wishes = wishes,
        .generator = generator,
        .random = {{generator->random[0], generator->random[1]}},
        .tolerance = wishes->tolerance > 0 ? wishes->tolerance : TOLERANCE,
        .min_size = wishes->min_size > 0 ? wishes->min_size : 1,
        .max_size = is_capped ? wishes->max_size : PF_ENCOUNTER_MAX_GROUP,
        .best.cost = INFINITY,
    };
    pf_forecast_start(&search.forecast, model, party);
    explore(&search);
    memcpy(generator->random, search.random.state, sizeof generator->random);
    memcpy(group, search.best.counts, model->shape.n_types * sizeof *group);
    if (estimate != NULL)
        *estimate = search.best.estimate;
    if (isinf(search.best.cost))
        return PF_ENCOUNTER_IMPOSSIBLE;
    remember(generator, &search);
    return fabsf(search.best.estimate - wishes->target) <= search.tolerance
               ? PF_ENCOUNTER_OK
               : PF_ENCOUNTER_OUT_OF_REACH;
}
