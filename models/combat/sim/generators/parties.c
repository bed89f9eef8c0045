/* Parties: who goes, at what level, with which upgrades and with what earlier wounds. */
#include "models/combat/sim/generators/generators.h"

#include "common/base/suggest.h"
#include "models/combat/sim/game.h"

#include <math.h>
#include <string.h>

enum { MAX_UPGRADES = 10000, MAX_LEVEL = 1000 };
enum { BALANCED, RANDOM, FIRST_HERO }; /* Strategies; the game's own follow the heroes. */

/** What a job asks for. */
typedef struct {
    const PfCombatGame *game;
    const PfNode *spec;
    PfCases *cases;
    GArray *choices, *levels, *upgrades, *strategies; /* Of int32_t. */
    GPtrArray *strategy_names;
    double wound_chance, least_condition;
    int64_t sample;
} Plan;

typedef struct {
    uint32_t members[PF_COMBAT_MAX_HEROES];
    int32_t n_members;
    int32_t level, upgrades, strategy;
    int32_t draw;       /* From 1, or 0 if nothing about it is random. */
    const char *absent; /* A hero for whose absence some strategy has been passed over. */
} Party;

static void plan_clear(Plan *plan)
{
    g_clear_pointer(&plan->choices, g_array_unref);
    g_clear_pointer(&plan->levels, g_array_unref);
    g_clear_pointer(&plan->upgrades, g_array_unref);
    g_clear_pointer(&plan->strategies, g_array_unref);
    g_clear_pointer(&plan->strategy_names, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

static bool asks(const Plan *plan, const char *key)
{
    return pf_node_get(plan->spec, key) != NULL;
}

static void set(const Plan *plan, uint32_t hero, const char *key, double value)
{
    g_autofree char *path = g_strdup_printf("heroes.%s.%s", plan->game->heroes[hero].name, key);
    pf_cases_set_number(plan->cases, pf_cases_parameter(plan->cases, path), value);
}

static char *label_of(const Plan *plan, const Party *party)
{
    GString *label = g_string_new(NULL);
    for (int32_t i = 0; i < party->n_members && asks(plan, "choose"); i++)
        g_string_append_printf(label, "%s%s", i > 0 ? " + " : "",
                               plan->game->heroes[party->members[i]].name);
    if (asks(plan, "levels"))
        g_string_append_printf(label, "%slevel %d", label->len > 0 ? ", " : "", party->level);
    if (asks(plan, "upgrades") && party->upgrades == 0)
        g_string_append_printf(label, "%sno upgrades", label->len > 0 ? ", " : "");
    else if (asks(plan, "upgrades"))
        g_string_append_printf(label, "%s%s +%d", label->len > 0 ? ", " : "",
                               (const char *)plan->strategy_names->pdata[party->strategy],
                               party->upgrades);
    if (label->len == 0)
        g_string_append(label, "party");
    if (party->draw > 0)
        g_string_append_printf(label, " #%d", party->draw);
    return g_string_free(label, false);
}

/** Who gets upgrade number @index, of HP or of attack. */
static uint32_t receiver(const Plan *plan, const Party *party, int32_t index, bool of_hp,
                         PfRandom *random)
{
    if (party->strategy == BALANCED)
        return party->members[index % party->n_members];
    if (party->strategy == RANDOM)
        return party->members[pf_random_below(random, (uint32_t)party->n_members)];
    const uint32_t hero = (uint32_t)(party->strategy - FIRST_HERO);
    if (hero < plan->game->n_heroes)
        return hero;
    const PfCombatStrategy *own =
        &g_array_index(plan->game->strategies, PfCombatStrategy, hero - plan->game->n_heroes);
    return of_hp ? own->hp_to : own->attack_to;
}

static void add_party(const Plan *plan, const Party *party)
{
    g_autofree char *label = label_of(plan, party);
    PfRandom random = pf_random_stream(0, pf_hash_text(label), 0);
    int32_t hp[PF_COMBAT_MAX_HEROES] = {0}, attack[PF_COMBAT_MAX_HEROES] = {0};
    for (int32_t i = 0; i < party->upgrades; i++) {
        hp[receiver(plan, party, i, true, &random)]++;
        attack[receiver(plan, party, i, false, &random)]++;
    }

    pf_cases_add(plan->cases, label, 0);
    if (asks(plan, "levels"))
        pf_cases_set_number(plan->cases, pf_cases_note(plan->cases, "level"), party->level);
    if (asks(plan, "upgrades")) {
        pf_cases_set_number(plan->cases, pf_cases_note(plan->cases, "upgrades"), party->upgrades);
        pf_cases_set_text(plan->cases, pf_cases_note(plan->cases, "strategy"),
                          party->upgrades > 0 ? plan->strategy_names->pdata[party->strategy]
                                              : "none");
    }
    int32_t member = 0;
    for (uint32_t hero = 0; hero < plan->game->n_heroes; hero++) {
        const bool goes = member < party->n_members && party->members[member] == hero;
        member += goes;
        if (asks(plan, "choose"))
            set(plan, hero, "in_party", goes);
        if (asks(plan, "levels"))
            set(plan, hero, "level", party->level);
        if (asks(plan, "upgrades")) {
            set(plan, hero, "hp_upgrades", hp[hero]);
            set(plan, hero, "attack_upgrades", attack[hero]);
        }
        if (asks(plan, "wounds")) {
            const bool wounded = pf_random_unit(&random) < plan->wound_chance && goes;
            const double depth = pf_random_unit(&random) * (1 - plan->least_condition);
            set(plan, hero, "condition", wounded ? (1000 - floor(1000 * depth)) / 1000 : 1);
        }
    }
}

/** The hero to whom the party's strategy gives upgrades although it stays at home, or NULL. */
static const char *absent_receiver(const Plan *plan, const Party *party)
{
    for (int of_hp = 0; of_hp < 2 && party->upgrades > 0 && party->strategy >= FIRST_HERO;
         of_hp++) {
        const uint32_t hero = receiver(plan, party, 0, of_hp, NULL);
        int32_t member = 0;
        while (member < party->n_members && party->members[member] != hero)
            member++;
        if (member == party->n_members)
            return plan->game->heroes[hero].name;
    }
    return NULL;
}

/** Adds each level, upgrade, strategy and draw for the members of @party. */
static void add_variations(const Plan *plan, Party *party)
{
    for (guint level = 0; level < plan->levels->len; level++)
        for (guint upgrades = 0; upgrades < plan->upgrades->len; upgrades++) {
            party->level = g_array_index(plan->levels, int32_t, level);
            party->upgrades = g_array_index(plan->upgrades, int32_t, upgrades);
            for (guint i = 0; i < (party->upgrades > 0 ? plan->strategies->len : 1); i++) {
                party->strategy = g_array_index(plan->strategies, int32_t, i);
                if (absent_receiver(plan, party) != NULL) {
                    party->absent = absent_receiver(plan, party);
                    continue;
                }
                const bool drawn =
                    asks(plan, "wounds") || (party->strategy == RANDOM && party->upgrades > 0);
                for (party->draw = drawn; party->draw <= (drawn ? plan->sample : 0); party->draw++)
                    add_party(plan, party);
            }
        }
}

/** Completes @party to @size members in every way, from the heroes at @next and after. */
static void add_choices(const Plan *plan, Party *party, int32_t size, uint32_t next)
{
    if (party->n_members == size) {
        add_variations(plan, party);
        return;
    }
    const uint32_t missing = (uint32_t)(size - party->n_members);
    for (uint32_t hero = next; hero + missing <= plan->game->n_heroes; hero++) {
        party->members[party->n_members++] = hero;
        add_choices(plan, party, size, hero + 1);
        party->n_members--;
    }
}

static bool read_strategies(Plan *plan, GError **error)
{
    const PfCombatGame *game = plan->game;
    GPtrArray *names = plan->strategy_names = g_ptr_array_new();
    g_ptr_array_add(names, "balanced");
    g_ptr_array_add(names, "random");
    for (uint32_t i = 0; i < game->n_heroes; i++)
        g_ptr_array_add(names, (void *)game->heroes[i].name);
    for (guint i = 0; i < game->strategies->len; i++)
        g_ptr_array_add(names, (void *)g_array_index(game->strategies, PfCombatStrategy, i).name);
    g_ptr_array_add(names, NULL);

    const PfNode *list = pf_node_get(plan->spec, "strategies");
    plan->strategies = g_array_new(false, true, sizeof(int32_t));
    if (list != NULL && !asks(plan, "upgrades"))
        return pf_refuse(error, list->place, "'strategies' hand out 'upgrades'; say how many");
    for (size_t i = 0; i < pf_node_count(list); i++) {
        const PfNode *name = pf_node_item(list, i);
        if (!pf_node_expect(name, PF_NODE_SCALAR, error))
            return false;
        const int32_t index = pf_name_index(name->text, (const char *const *)names->pdata);
        if (index < 0)
            return pf_refuse_unknown(error, name->place, "strategy", name->text,
                                     (const char *const *)names->pdata);
        for (guint j = 0; j < plan->strategies->len; j++)
            if (g_array_index(plan->strategies, int32_t, j) == index)
                return pf_refuse(error, name->place, "'strategies' has '%s' twice; remove one",
                                 name->text);
        g_array_append_val(plan->strategies, index);
    }
    if (plan->strategies->len == 0)
        g_array_set_size(plan->strategies, 1);
    return true;
}

static bool read_numbers(Plan *plan, GError **error)
{
    const PfNode *spec = plan->spec;
    int32_t top_level = MAX_LEVEL;
    for (uint32_t i = 0; i < plan->game->n_heroes; i++) {
        const PfCombatHero *hero = &plan->game->heroes[i];
        const char *lacks = asks(plan, "levels") && hero->level == PF_NO_PARAMETER ? "growth"
                            : asks(plan, "upgrades") && hero->hp_upgrades == PF_NO_PARAMETER
                                ? "upgrade"
                                : NULL;
        if (lacks != NULL)
            return pf_refuse(error, spec->place,
                             "these parties need the rules to give hero '%s' its '%s'", hero->name,
                             lacks);
        top_level = MIN(top_level, hero->max_level);
    }
    if (asks(plan, "choose") && plan->game->fixed_party)
        return pf_refuse(error, spec->place,
                         "there is nothing to 'choose': the rules say 'party: fixed'");
    plan->choices = pf_read_whole_numbers(pf_node_get(spec, "choose"), 1,
                                          (int32_t)plan->game->n_heroes, 0, error);
    if (plan->choices != NULL)
        plan->levels = pf_read_whole_numbers(pf_node_get(spec, "levels"), 1, top_level, 1, error);
    if (plan->levels != NULL)
        plan->upgrades =
            pf_read_whole_numbers(pf_node_get(spec, "upgrades"), 0, MAX_UPGRADES, 0, error);
    return plan->upgrades != NULL;
}

static bool read_plan(Plan *plan, GError **error)
{
    static const char *const keys[] = {"choose", "levels", "upgrades", "strategies",
                                       "wounds", "sample", NULL};
    static const char *const wound_keys[] = {"chance", "least", NULL};
    const PfNode *wounds = pf_node_get(plan->spec, "wounds");
    if (!pf_node_check_keys(plan->spec, keys, error))
        return false;
    if (!asks(plan, "choose") && !asks(plan, "levels") && !asks(plan, "upgrades") && wounds == NULL)
        return pf_refuse(error, plan->spec->place,
                         "parties need 'choose', 'levels', 'upgrades' or 'wounds'");
    return (wounds == NULL || pf_node_check_keys(wounds, wound_keys, error)) &&
           pf_node_number(pf_node_get(wounds, "chance"), 0, 1, &plan->wound_chance, error) &&
           pf_node_number(pf_node_get(wounds, "least"), 0, 1, &plan->least_condition, error) &&
           pf_node_integer(pf_node_get(plan->spec, "sample"), 1, PF_AXIS_MAX_LENGTH, &plan->sample,
                           error) &&
           read_numbers(plan, error) && read_strategies(plan, error);
}

static double most_cases(const Plan *plan)
{
    double parties = 0;
    for (guint i = 0; i < plan->choices->len; i++)
        parties += pf_count_choices((int32_t)plan->game->n_heroes,
                                    g_array_index(plan->choices, int32_t, i));
    return parties * plan->levels->len * plan->upgrades->len * plan->strategies->len *
           (double)plan->sample;
}

bool pf_expand_parties(const void *scenario, const double *values, const PfNode *spec,
                       PfCases *cases, GError **error)
{
    g_auto(Plan)
        plan = {scenario, spec, cases, .wound_chance = 0.5, .least_condition = 0.2, .sample = 1};
    if (!read_plan(&plan, error) || !pf_check_axis_length(most_cases(&plan), spec->place, error))
        return false;

    Party party = {0};
    if (asks(&plan, "choose")) {
        for (guint i = 0; i < plan.choices->len; i++)
            add_choices(&plan, &party, g_array_index(plan.choices, int32_t, i), 0);
        return true;
    }
    for (uint32_t hero = 0; hero < plan.game->n_heroes; hero++)
        if (plan.game->fixed_party || values[plan.game->heroes[hero].in_party] != 0)
            party.members[party.n_members++] = hero;
    if (party.n_members == 0)
        return pf_refuse(error, spec->place,
                         "the party is empty; add 'choose', or put a hero in it");
    add_variations(&plan, &party);
    return party.absent == NULL ||
           pf_refuse(error, spec->place,
                     "a strategy gives upgrades to %s, who is not in the party; remove it",
                     party.absent);
}
