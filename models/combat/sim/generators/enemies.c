/* Groups of monsters that cost exactly a budget, drawn evenly from all such groups. */
#include "models/combat/sim/generators/generators.h"

#include "common/base/suggest.h"
#include "models/combat/sim/battle.h"

#include <math.h>
#include <string.h>

enum { MAX_BUDGET = 100000000, MAX_COUNTS = 1 << 24 };

/** A type that may be bought. Those of a role with a limit are next to each other. */
typedef struct {
    uint32_t type;
    int32_t cost, pack;
    int32_t limit;     /* Purchases for its role; 0 for any number. */
    bool shares_limit; /* With the next ware. */
} Ware;

typedef struct {
    const PfGame *game;
    Ware wares[PF_COMBAT_MAX_KINDS];
    int32_t n_wares;
    int32_t coin; /* Costs are in multiples of this. */
    size_t n_budgets, n_uses;
    double *counts; /* See groups(). */
    PfCaseColumn *columns[PF_COMBAT_MAX_KINDS];
} Shop;

/** How many groups of the wares from @ware on cost @budget, with @used of its role's limit gone. */
static double *groups(const Shop *shop, int32_t ware, int32_t budget, int32_t used)
{
    return &shop->counts[((size_t)ware * shop->n_budgets + (size_t)budget) * shop->n_uses +
                         (size_t)used];
}

static double groups_with_another(const Shop *shop, int32_t ware, int32_t budget, int32_t used)
{
    const Ware *item = &shop->wares[ware];
    if (item->cost > budget || (item->limit > 0 && used >= item->limit))
        return 0;
    return *groups(shop, ware, budget - item->cost, item->limit > 0 ? used + 1 : 0);
}

static void count_groups(Shop *shop)
{
    *groups(shop, shop->n_wares, 0, 0) = 1;
    for (int32_t ware = shop->n_wares - 1; ware >= 0; ware--)
        for (int32_t budget = 0; budget < (int32_t)shop->n_budgets; budget++)
            for (int32_t used = 0; used <= shop->wares[ware].limit; used++)
                *groups(shop, ware, budget, used) =
                    groups_with_another(shop, ware, budget, used) +
                    *groups(shop, ware + 1, budget, shop->wares[ware].shares_limit ? used : 0);
}

static void draw_group(const Shop *shop, int32_t budget, PfRandom *random, int32_t *counts)
{
    memset(counts, 0, sizeof *counts * shop->game->n_types);
    for (int32_t ware = 0, used = 0; budget > 0;) {
        const Ware *item = &shop->wares[ware];
        const double draw = pf_random_unit(random);
        if (draw <
            groups_with_another(shop, ware, budget, used) / *groups(shop, ware, budget, used)) {
            counts[item->type] += item->pack;
            budget -= item->cost;
            used += item->limit > 0;
        } else {
            used = item->shares_limit ? used : 0;
            ware++;
        }
    }
}

static void add_groups(const Shop *shop, int32_t budget, double wanted, PfCases *cases)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    PfRandom random = pf_random_stream(0, pf_hash_text("enemies"), (uint64_t)budget);
    int32_t counts[PF_COMBAT_MAX_KINDS];
    while (g_hash_table_size(seen) < wanted) {
        draw_group(shop, budget / shop->coin, &random, counts);
        char *label = pf_game_name_group(shop->game, counts);
        if (!g_hash_table_add(seen, label))
            continue;
        pf_cases_add(cases, label, 0);
        pf_cases_set_number(cases, pf_cases_note(cases, "budget"), budget);
        for (uint32_t type = 0; type < shop->game->n_types; type++)
            pf_cases_set_number(cases, shop->columns[type], counts[type]);
    }
}

static bool read_types(const PfGame *game, const PfNode *list, bool *allowed, GError **error)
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
static void stock(Shop *shop, const double *values, bool *allowed)
{
    const PfGame *game = shop->game;
    g_autoptr(PfBattle) battle = pf_battle_new(game);
    pf_battle_set_all(battle, values);
    for (uint32_t first = 0; first < game->n_types; first++) {
        const PfMonsterType *kin = &game->types[first];
        const int32_t start = shop->n_wares;
        for (uint32_t type = first; type < (kin->at_most > 0 ? game->n_types : first + 1); type++) {
            if (!allowed[type] || g_strcmp0(game->types[type].role, kin->role) != 0)
                continue;
            const PfUnitKind *kind = pf_battle_monster(battle, type);
            allowed[type] = false;
            shop->wares[shop->n_wares++] = (Ware){type, kind->cost, kind->pack, kin->at_most, true};
            shop->coin = common_divisor(kind->cost, shop->coin);
            shop->n_uses = MAX(shop->n_uses, (size_t)kin->at_most + 1);
        }
        if (shop->n_wares > start)
            shop->wares[shop->n_wares - 1].shares_limit = false;
    }
    for (int32_t i = 0; i < shop->n_wares; i++)
        shop->wares[i].cost /= shop->coin;
}

static double groups_costing(const Shop *shop, int32_t budget)
{
    return budget % shop->coin == 0 ? *groups(shop, 0, budget / shop->coin, 0) : 0;
}

static bool add_budgets(Shop *shop, const GArray *budgets, double sample, PfPlace place,
                        PfCases *cases, GError **error)
{
    const int32_t *budget = (const int32_t *)budgets->data;
    for (guint i = 0; i < budgets->len; i++)
        shop->n_budgets = MAX(shop->n_budgets, (size_t)(budget[i] / shop->coin) + 1);
    const size_t size = (size_t)(shop->n_wares + 1) * shop->n_budgets * shop->n_uses;
    if (size > MAX_COUNTS)
        return pf_refuse(error, place,
                         "these budgets are too fine to count; use smaller or rounder costs");
    g_autofree double *counts = g_new0(double, size);
    shop->counts = counts;
    count_groups(shop);

    double length = 0;
    for (guint i = 0; i < budgets->len; i++) {
        const double count = groups_costing(shop, budget[i]);
        if (count == 0 || !isfinite(count))
            return pf_refuse(error, place,
                             "%s exactly %d; change that budget, or the monsters' costs",
                             count == 0 ? "no group costs" : "too many groups cost", budget[i]);
        length += MIN(count, sample);
    }
    if (!pf_check_axis_length(length, place, error))
        return false;
    for (uint32_t type = 0; type < shop->game->n_types; type++) {
        g_autofree char *path = g_strconcat("enemies.", shop->game->types[type].name, NULL);
        shop->columns[type] = pf_cases_parameter(cases, path);
    }
    for (guint i = 0; i < budgets->len; i++)
        add_groups(shop, budget[i], MIN(groups_costing(shop, budget[i]), sample), cases);
    return true;
}

bool pf_expand_enemies(const void *scenario, const double *values, const PfNode *spec,
                       PfCases *cases, GError **error)
{
    static const char *const keys[] = {"budgets", "sample", "types", NULL};
    g_autofree Shop *shop = g_new0(Shop, 1);
    shop->game = scenario;
    bool allowed[PF_COMBAT_MAX_KINDS];
    int64_t sample = 100;
    if (!pf_node_check_keys(spec, keys, error) ||
        !pf_node_integer(pf_node_get(spec, "sample"), 1, PF_AXIS_MAX_LENGTH, &sample, error) ||
        !read_types(shop->game, pf_node_get(spec, "types"), allowed, error))
        return false;
    const PfNode *node = pf_node_require(spec, "budgets", error);
    g_autoptr(GArray) budgets =
        node != NULL ? pf_read_whole_numbers(node, 1, MAX_BUDGET, 0, error) : NULL;
    if (budgets == NULL)
        return false;
    stock(shop, values, allowed);
    if (shop->coin == 0)
        return pf_refuse(error, spec->place,
                         "'types' is empty; name some monsters, or remove the key");
    return add_budgets(shop, budgets, (double)sample, node->place, cases, error);
}
