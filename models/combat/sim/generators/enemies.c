/* Groups of monsters that cost exactly a budget, drawn evenly from all such groups. */
#include "models/combat/sim/generators/generators.h"

#include "common/base/suggest.h"
#include "models/combat/sim/battle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BUDGET = 100000000, MAX_COUNTS = 1 << 24, POOL_SIZE = 1024 };

/** A type that may be bought. Those of a role with a limit are next to each other. */
typedef struct {
    uint32_t type;
    uint64_t name; /* Hashed. */
    int32_t cost, pack;
    int32_t limit;     /* Purchases for its role; 0 for any number. */
    bool shares_limit; /* With the next option. */
} Option;

typedef struct {
    const PfCombatGame *game;
    Option options[PF_COMBAT_MAX_KINDS];
    int32_t n_options;
    int32_t cost_step; /* Costs are in multiples of this. */
    size_t n_budgets, n_uses;
    double *counts; /* See groups(). */
    PfCaseColumn *columns[PF_COMBAT_MAX_KINDS];
    bool is_in_job[PF_COMBAT_MAX_KINDS]; /* The job's own values put some in the fight. */
} Counter;

/** How many groups of the options from @option on cost @budget, with @used of its role's limit
 * gone. */
static double *groups(const Counter *counter, int32_t option, int32_t budget, int32_t used)
{
    return &counter
                ->counts[((size_t)option * counter->n_budgets + (size_t)budget) * counter->n_uses +
                         (size_t)used];
}

static double groups_with_another(const Counter *counter, int32_t option, int32_t budget,
                                  int32_t used)
{
    const Option *item = &counter->options[option];
    if (item->cost > budget || (item->limit > 0 && used >= item->limit))
        return 0;
    return *groups(counter, option, budget - item->cost, item->limit > 0 ? used + 1 : 0);
}

static void count_groups(Counter *counter)
{
    *groups(counter, counter->n_options, 0, 0) = 1;
    for (int32_t option = counter->n_options - 1; option >= 0; option--)
        for (int32_t budget = 0; budget < (int32_t)counter->n_budgets; budget++)
            for (int32_t used = 0; used <= counter->options[option].limit; used++)
                *groups(counter, option, budget, used) =
                    groups_with_another(counter, option, budget, used) +
                    *groups(counter, option + 1, budget,
                            counter->options[option].shares_limit ? used : 0);
}

/*
 * Each choice has a random number of its own, by the monster's name. So a monster that is added or
 * repriced only shifts the odds, and most draws stay as they were.
 */
static void draw_group(const Counter *counter, int32_t budget, uint64_t draw, int32_t *counts)
{
    memset(counts, 0, sizeof *counts * counter->game->n_types);
    for (int32_t option = 0, used = 0; budget > 0;) {
        const Option *item = &counter->options[option];
        PfRandom random = pf_random_stream(draw, item->name, (uint64_t)counts[item->type]);
        if (pf_random_unit(&random) < groups_with_another(counter, option, budget, used) /
                                          *groups(counter, option, budget, used)) {
            counts[item->type] += item->pack;
            budget -= item->cost;
            used += item->limit > 0;
        } else {
            used = item->shares_limit ? used : 0;
            option++;
        }
    }
}

typedef struct {
    uint64_t draw, rank;
} Candidate;

static int by_rank(const void *first, const void *second)
{
    const uint64_t a = ((const Candidate *)first)->rank, b = ((const Candidate *)second)->rank;
    return (a > b) - (a < b);
}

/** Orders the first draws by a hash of their groups, which no edit to other monsters can change. */
static void rank_draws(const Counter *counter, int32_t budget, Candidate *pool)
{
    int32_t counts[PF_COMBAT_MAX_KINDS];
    for (uint64_t i = 0; i < POOL_SIZE; i++) {
        pool[i] = (Candidate){pf_hash_pair((uint64_t)budget, i), 0};
        draw_group(counter, budget / counter->cost_step, pool[i].draw, counts);
        uint64_t sum = 0;
        for (const Option *item = counter->options; item < counter->options + counter->n_options;
             item++)
            sum +=
                counts[item->type] > 0 ? pf_hash_pair(item->name, (uint64_t)counts[item->type]) : 0;
        pool[i].rank = pf_hash_pair(sum, 0);
    }
    qsort(pool, POOL_SIZE, sizeof *pool, by_rank);
}

static void add_groups(const Counter *counter, int32_t budget, double wanted, PfCases *cases)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree Candidate *pool = g_new(Candidate, POOL_SIZE);
    rank_draws(counter, budget, pool);
    int32_t counts[PF_COMBAT_MAX_KINDS];
    for (uint64_t i = 0; g_hash_table_size(seen) < wanted; i++) {
        if (i > 0 && i < POOL_SIZE && pool[i].rank == pool[i - 1].rank)
            continue;
        draw_group(counter, budget / counter->cost_step,
                   i < POOL_SIZE ? pool[i].draw : pf_hash_pair((uint64_t)budget, i), counts);
        char *label = pf_game_name_group(counter->game, counts);
        if (!g_hash_table_add(seen, label))
            continue;
        pf_cases_add(cases, label, 0);
        pf_cases_set_number(cases, pf_cases_note(cases, "budget"), budget);
        /* What a case sets is part of its stream, which a new monster must not change. */
        for (uint32_t type = 0; type < counter->game->n_types; type++)
            if (counts[type] > 0 || counter->is_in_job[type])
                pf_cases_set_number(cases, counter->columns[type], counts[type]);
    }
}

static bool read_types(const PfCombatGame *game, const PfNode *list, bool *allowed, GError **error)
{
    g_autofree const char **names = g_new0(const char *, game->n_types + 1);
    for (uint32_t type = 0; type < game->n_types; type++) {
        names[type] = game->types[type].name;
        allowed[type] = list == NULL;
    }
    for (size_t i = 0; i < pf_node_count(list); i++) {
        const PfNode *name = pf_node_item(list, i);
        if (!pf_node_expect(name, PF_NODE_SCALAR, error))
            return false;
        const int type = pf_name_index(name->text, names);
        if (type < 0)
            return pf_refuse_unknown(error, name->place, "monster", name->text, names);
        allowed[type] = true;
    }
    return true;
}

static int32_t common_divisor(int32_t a, int32_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

/** Lists the allowed types at the prices that the job's own @values give them. */
static void list_options(Counter *counter, const double *values, bool *allowed)
{
    const PfCombatGame *game = counter->game;
    g_autoptr(PfCombatBattle) battle = pf_battle_new(game);
    pf_battle_set_all(battle, values);
    for (uint32_t first = 0; first < game->n_types; first++) {
        const PfCombatMonsterType *leading = &game->types[first];
        const int32_t start = counter->n_options;
        for (uint32_t type = first; type < (leading->at_most > 0 ? game->n_types : first + 1);
             type++) {
            if (!allowed[type] || g_strcmp0(game->types[type].role, leading->role) != 0)
                continue;
            const int32_t kind = game->tables->types[type].first;
            const int32_t cost =
                MAX(pf_whole_points(pf_battle_stat(battle, kind, PF_STAT_COST)), 1);
            const int32_t pack =
                MAX(pf_whole_points(pf_battle_stat(battle, kind, PF_STAT_PACK)), 1);
            allowed[type] = false;
            counter->options[counter->n_options++] = (Option){
                type, pf_hash_text(game->types[type].name), cost, pack, leading->at_most, true};
            counter->cost_step = common_divisor(cost, counter->cost_step);
            counter->n_uses = MAX(counter->n_uses, (size_t)leading->at_most + 1);
        }
        if (counter->n_options > start)
            counter->options[counter->n_options - 1].shares_limit = false;
    }
    for (int32_t i = 0; i < counter->n_options; i++)
        counter->options[i].cost /= counter->cost_step;
}

static double groups_costing(const Counter *counter, int32_t budget)
{
    return budget % counter->cost_step == 0 ? *groups(counter, 0, budget / counter->cost_step, 0)
                                            : 0;
}

static bool add_budgets(Counter *counter, const GArray *budgets, double sample, PfPlace place,
                        PfCases *cases, GError **error)
{
    const int32_t *budget = (const int32_t *)budgets->data;
    for (guint i = 0; i < budgets->len; i++)
        counter->n_budgets = MAX(counter->n_budgets, (size_t)(budget[i] / counter->cost_step) + 1);
    const size_t size = (size_t)(counter->n_options + 1) * counter->n_budgets * counter->n_uses;
    if (size > MAX_COUNTS)
        return pf_refuse(error, place,
                         "these budgets are too fine to count; use smaller or rounder costs");
    g_autofree double *counts = g_new0(double, size);
    counter->counts = counts;
    count_groups(counter);

    double length = 0;
    for (guint i = 0; i < budgets->len; i++) {
        const double count = groups_costing(counter, budget[i]);
        if (count == 0 || !isfinite(count))
            return pf_refuse(error, place,
                             "%s exactly %d; change that budget, or the monsters' costs",
                             count == 0 ? "no group costs" : "too many groups cost", budget[i]);
        length += MIN(count, sample);
    }
    if (!pf_check_axis_length(length, place, error))
        return false;
    for (guint i = 0; i < budgets->len; i++)
        add_groups(counter, budget[i], MIN(groups_costing(counter, budget[i]), sample), cases);
    return true;
}

static void add_columns(Counter *counter, const double *values, PfCases *cases)
{
    const PfCombatGame *game = counter->game;
    for (uint32_t type = 0; type < game->n_types; type++) {
        g_autofree char *path = g_strconcat("enemies.", game->types[type].name, NULL);
        counter->columns[type] = pf_cases_parameter(cases, path);
        counter->is_in_job[type] = values[game->types[type].count] != 0;
    }
}

bool pf_expand_enemies(const void *scenario, const double *values, const PfNode *spec,
                       PfCases *cases, GError **error)
{
    static const char *const keys[] = {"budgets", "sample", "types", "each", NULL};
    if (pf_node_get(spec, "each") != NULL)
        return pf_expand_each_monster(scenario, spec, cases, error);
    g_autofree Counter *counter = g_new0(Counter, 1);
    counter->game = scenario;
    bool allowed[PF_COMBAT_MAX_KINDS];
    int64_t sample = 100;
    if (!pf_node_check_keys(spec, keys, error) ||
        !pf_node_integer(pf_node_get(spec, "sample"), 1, PF_AXIS_MAX_LENGTH, &sample, error) ||
        !read_types(counter->game, pf_node_get(spec, "types"), allowed, error))
        return false;
    const PfNode *node = pf_node_require(spec, "budgets", error);
    g_autoptr(GArray) budgets =
        node != NULL ? pf_read_whole_numbers(node, 1, MAX_BUDGET, 0, error) : NULL;
    if (budgets == NULL)
        return false;
    list_options(counter, values, allowed);
    if (counter->cost_step == 0)
        return pf_refuse(error, spec->place,
                         "'types' is empty; name some monsters, or remove the key");
    add_columns(counter, values, cases);
    return add_budgets(counter, budgets, (double)sample, node->place, cases, error);
}
