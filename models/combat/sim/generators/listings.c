/* Axes that list what the rules have: each monster by its count, teams, and loadouts. */
#include "models/combat/sim/generators/generators.h"

#include "common/base/suggest.h"
#include "models/combat/sim/game.h"

#include <math.h>
#include <string.h>

/** Marks the units of a list of names, of `heroes`, `monsters` or `all`, from the unit @first on.
 */
static bool mark_units(const PfCombatGame *game, const PfNode *list, uint32_t first, bool *marks,
                       GError **error)
{
    const uint32_t count = game->n_heroes + game->n_types;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (uint32_t unit = first; unit < count; unit++)
        g_ptr_array_add(names, (char *)pf_game_unit_name(game, unit));
    for (size_t i = 0; i < pf_node_count(list); i++) {
        const PfNode *name = pf_node_item(list, i);
        if (!pf_node_expect(name, PF_NODE_SCALAR, error))
            return false;
        const int own = pf_name_index(name->text, pf_name_list(names));
        bool is_known = false;
        for (uint32_t unit = first; unit < count; unit++) {
            const PfCombatMonsterType *type =
                unit < game->n_heroes ? NULL : &game->types[unit - game->n_heroes];
            const char *const groups[] = {"all", type != NULL ? "monsters" : "heroes",
                                          type != NULL ? type->role ?: "" : "",
                                          type != NULL ? type->rank : NULL, NULL};
            const bool fits =
                own >= 0 ? unit == first + (uint32_t)own : pf_name_index(name->text, groups) >= 0;
            marks[unit] |= fits;
            is_known |= fits;
        }
        if (!is_known)
            return pf_refuse_unknown(error, name->place, first > 0 ? "monster" : "unit", name->text,
                                     pf_name_list(names));
    }
    return pf_node_count(list) > 0 ||
           pf_refuse(error, list->place, "'%s' is empty; write 'all', or some names", list->key);
}

static void set_count(PfCases *cases, const char *prefix, const char *name, double count)
{
    g_autofree char *path = g_strconcat(prefix, ".", name, NULL);
    pf_cases_set_number(cases, pf_cases_parameter(cases, path), count);
}

bool pf_expand_each_monster(const PfCombatGame *game, const PfNode *spec, PfCases *cases,
                            GError **error)
{
    static const char *const keys[] = {"each", "counts", NULL};
    bool marks[PF_COMBAT_MAX_KINDS] = {0};
    if (!pf_node_check_keys(spec, keys, error) ||
        !mark_units(game, pf_node_get(spec, "each"), game->n_heroes, marks, error))
        return false;
    g_autoptr(GArray) counts =
        pf_read_whole_numbers(pf_node_get(spec, "counts"), 1, PF_COMBAT_MAX_UNITS, 1, error);
    if (counts == NULL)
        return false;
    for (uint32_t type = 0; type < game->n_types; type++)
        for (guint i = 0; marks[game->n_heroes + type] && i < counts->len; i++) {
            const int32_t count = g_array_index(counts, int32_t, i);
            g_autofree char *label = g_strdup_printf("%d %s", count, game->types[type].name);
            pf_cases_add(cases, label, 0);
            pf_cases_set_text(cases, pf_cases_note(cases, "monster"), game->types[type].name);
            pf_cases_set_number(cases, pf_cases_note(cases, "count"), count);
            set_count(cases, "enemies", game->types[type].name, count);
        }
    return true;
}

typedef struct {
    const PfCombatGame *game;
    const char *prefix;
    PfCases *cases;
    GHashTable *labels;
    bool marks[PF_COMBAT_MAX_KINDS];
    int32_t counts[PF_COMBAT_MAX_KINDS];
} Teams;

/** Returns false if it is there already. */
static bool add_team(Teams *teams)
{
    const uint32_t n_units = teams->game->n_heroes + teams->game->n_types;
    GString *label = g_string_new(NULL);
    for (uint32_t unit = 0; unit < n_units; unit++) {
        if (teams->counts[unit] == 0)
            continue;
        g_string_append(label, label->len > 0 ? " + " : "");
        if (teams->counts[unit] > 1)
            g_string_append_printf(label, "%d ", teams->counts[unit]);
        g_string_append(label, pf_game_unit_name(teams->game, unit));
    }
    pf_cases_add(teams->cases, label->str, 0);
    for (uint32_t unit = 0; unit < n_units; unit++)
        if (teams->counts[unit] > 0)
            set_count(teams->cases, teams->prefix, pf_game_unit_name(teams->game, unit),
                      teams->counts[unit]);
    return g_hash_table_add(teams->labels, g_string_free(label, false));
}

static void add_choices(Teams *teams, int32_t missing, uint32_t next, int32_t n_left)
{
    if (missing == 0)
        add_team(teams);
    for (uint32_t unit = next; missing > 0 && n_left >= missing; unit++) {
        if (!teams->marks[unit])
            continue;
        teams->counts[unit] = 1;
        add_choices(teams, missing - 1, unit + 1, --n_left);
        teams->counts[unit] = 0;
    }
}

static bool add_all_choices(Teams *teams, const PfNode *spec, GError **error)
{
    if (!mark_units(teams->game, pf_node_get(spec, "of"), 0, teams->marks, error))
        return false;
    int32_t n_marked = 0;
    for (size_t unit = 0; unit < PF_COMBAT_MAX_KINDS; unit++)
        n_marked += teams->marks[unit];
    g_autoptr(GArray) sizes =
        pf_read_whole_numbers(pf_node_get(spec, "choose"), 1, n_marked, 1, error);
    double length = 0;
    for (guint i = 0; sizes != NULL && i < sizes->len; i++)
        length += pf_count_choices(n_marked, g_array_index(sizes, int32_t, i));
    if (sizes == NULL || !pf_check_axis_length(length, spec->place, error))
        return false;
    for (guint i = 0; i < sizes->len; i++)
        add_choices(teams, g_array_index(sizes, int32_t, i), 0, n_marked);
    return true;
}

static bool add_groups(Teams *teams, const PfNode *groups, GError **error)
{
    for (size_t i = 0; i < pf_node_count(groups); i++) {
        const PfNode *group = pf_node_item(groups, i);
        memset(teams->counts, 0, sizeof teams->counts);
        if (!pf_node_expect(group, PF_NODE_SCALAR, error) ||
            !pf_game_read_group(teams->game, group->text, group->place, true, teams->counts, error))
            return false;
        if (!add_team(teams))
            return pf_refuse(error, group->place, "the team '%s' is there twice; remove one",
                             group->text);
    }
    return true;
}

static bool expand_side(const PfCombatGame *game, const char *prefix, const PfNode *spec,
                        PfCases *cases, GError **error)
{
    static const char *const keys[] = {"of", "choose", "groups", NULL};
    if (!pf_node_check_keys(spec, keys, error))
        return false;
    if (game->fixed_party)
        return pf_refuse(error, spec->place, "there are no teams, as the rules say 'party: fixed'");
    const PfNode *groups = pf_node_get(spec, "groups");
    if (groups != NULL ? spec->n_children > 1 : pf_node_get(spec, "of") == NULL)
        return pf_refuse(
            error, spec->place,
            "write teams as {of: heroes, choose: 2}, or as {groups: [2 knight + mage, ogre]}");
    g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Teams teams = {.game = game, .prefix = prefix, .cases = cases, .labels = labels};
    return groups != NULL ? add_groups(&teams, groups, error)
                          : add_all_choices(&teams, spec, error);
}

bool pf_expand_teams(const void *scenario, G_GNUC_UNUSED const double *values, const PfNode *spec,
                     PfCases *cases, GError **error)
{
    return expand_side(scenario, "team", spec, cases, error);
}

bool pf_expand_rivals(const void *scenario, G_GNUC_UNUSED const double *values, const PfNode *spec,
                      PfCases *cases, GError **error)
{
    return expand_side(scenario, "rivals", spec, cases, error);
}

/** Lists the parameters of the hero's slots that the spec names, or of all that it has items for.
 */
static bool find_slots(const PfCombatGame *game, const PfNode *spec, GPtrArray *slots,
                       GError **error)
{
    const PfNode *hero = pf_node_require(spec, "of", error), *wanted = pf_node_get(spec, "slots");
    const char *names[PF_COMBAT_MAX_HEROES + 1] = {0}, *slot_names[PF_COMBAT_MAX_SLOTS + 1] = {0};
    for (uint32_t i = 0; i < game->n_heroes; i++)
        names[i] = game->heroes[i].name;
    for (guint i = 0; i < game->slots->len; i++)
        slot_names[i] = game->slots->pdata[i];
    if (hero == NULL || !pf_node_expect(hero, PF_NODE_SCALAR, error))
        return false;
    if (pf_name_index(hero->text, names) < 0)
        return pf_refuse_unknown(error, hero->place, "hero", hero->text, names);
    for (size_t i = 0; i < (wanted != NULL ? pf_node_count(wanted) : game->slots->len); i++) {
        const char *slot = wanted != NULL ? pf_node_item(wanted, i)->text ?: "" : slot_names[i];
        if (pf_name_index(slot, slot_names) < 0)
            return pf_refuse_unknown(error, spec->place, "slot", slot, slot_names);
        g_autofree char *path = g_strconcat("heroes.", hero->text, ".equipment.", slot, NULL);
        PfParameter *parameter =
            pf_setup_description(game->setup)->parameters[pf_setup_find(game->setup, path)];
        if (parameter->n_choices > 1 && !g_ptr_array_find(slots, parameter, NULL))
            g_ptr_array_add(slots, parameter);
    }
    return slots->len > 0 ||
           pf_refuse(error, spec->place, "the rules have no equipment for %s", hero->text);
}

bool pf_expand_loadouts(const void *scenario, G_GNUC_UNUSED const double *values,
                        const PfNode *spec, PfCases *cases, GError **error)
{
    static const char *const keys[] = {"of", "slots", NULL};
    g_autoptr(GPtrArray) slots = g_ptr_array_new();
    if (!pf_node_check_keys(spec, keys, error) || !find_slots(scenario, spec, slots, error))
        return false;
    double length = 1;
    for (guint i = 0; i < slots->len; i++)
        length *= (double)((PfParameter *)slots->pdata[i])->n_choices - 1;
    if (!pf_check_axis_length(length, spec->place, error))
        return false;
    for (size_t number = 0; number < (size_t)length; number++) {
        const char *items[PF_COMBAT_MAX_SLOTS + 1] = {0};
        for (size_t i = slots->len, rest = number; i-- > 0;) {
            const PfParameter *slot = slots->pdata[i];
            items[i] = slot->choices[1 + rest % (slot->n_choices - 1)];
            rest /= slot->n_choices - 1;
        }
        g_autofree char *label = g_strjoinv(" + ", (char **)items);
        pf_cases_add(cases, label, 0);
        for (guint i = 0; i < slots->len; i++)
            pf_cases_set_text(
                cases, pf_cases_parameter(cases, ((PfParameter *)slots->pdata[i])->path), items[i]);
    }
    return true;
}

/** A troop with a note is marked in its label, so that every table and picture shows it. */
bool pf_expand_troops(const void *scenario, G_GNUC_UNUSED const double *values, const PfNode *spec,
                      PfCases *cases, GError **error)
{
    const PfCombatGame *game = scenario;
    const PfNode *each = pf_node_get(spec, "each");
    if (spec->n_children != 1 || each == NULL || g_strcmp0(each->text, "all") != 0 ||
        game->troops->len == 0)
        return pf_refuse(
            error, spec->place,
            "for rules that have 'troops', write 'troop: {each: all}' or a list of names");
    for (guint i = 0; i < game->troops->len; i++) {
        const PfCombatTroop *troop = &g_array_index(game->troops, PfCombatTroop, i);
        g_autofree char *label = troop->id == NULL
                                     ? g_strconcat(troop->name, troop->note ? " (!)" : "", NULL)
                                     : g_strconcat(troop->id, " ", troop->title ?: troop->name,
                                                   troop->note ? " (!)" : "", NULL);
        pf_cases_add(cases, label, 0);
        pf_cases_set_text(cases, pf_cases_parameter(cases, "troop"), troop->id ?: troop->name);
        if (troop->note != NULL)
            pf_cases_set_text(cases, pf_cases_note(cases, "not_played"), troop->note);
    }
    return true;
}
