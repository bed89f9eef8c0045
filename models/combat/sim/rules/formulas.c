/* The names that a game's formulas can use, and the section `formulas`. */
#include "models/combat/sim/rules/fields.h"

#include "models/combat/sim/engine/context.h"
#include "models/combat/sim/engine/formula_cache.h"
#include "models/combat/sim/engine/names.h"

#include <string.h>

enum { MAX_NAMED_DEPTH = 16 };

/* In the order of PfCombatFormulaRole and of PfCombatRole. */
static const char *const role_names[] = {"roll",    "hit",   "critical", "damage",
                                         "healing", "order", "score",    NULL};
static const char *const subjects[] = {"a", "b", "source", "victim", NULL};

/** A formula, with what it and those that it names have mentioned. */
typedef struct {
    const PfFormula *formula; /* NULL while it is being compiled. */
    uint32_t mentions, stats;
    uint64_t reads;
} Compiled;

typedef struct {
    PfFormulaScope base;
    PfCombatLoader *loader;
    bool is_of_unit;
    Compiled made;
} Scope;

static const Compiled *compile(PfCombatLoader *loader, PfFormulaSource source, PfCombatForm form);

static const PfCombatName *find_among(const PfCombatName *names, const char *name)
{
    while (names->name != NULL && g_ascii_strcasecmp(names->name, name) != 0)
        names++;
    return names->name != NULL ? names : NULL;
}

static int32_t key_index(const PfCombatLoader *loader, const char *section, const char *name)
{
    const PfNode *map = pf_node_get(loader->root, section);
    for (size_t i = 0; i < pf_entry_count(map); i++)
        if (g_ascii_strcasecmp(map->children[i]->key, name) == 0)
            return (int32_t)i;
    return -1;
}

static PfFormulaName leaf(PfEvaluate *evaluate, int32_t subject, int32_t index)
{
    return (PfFormulaName){.node.step = {evaluate, .index = index, .subject = (int16_t)subject}};
}

static PfFormulaName question(PfEvaluate *evaluate, int32_t subject)
{
    return (PfFormulaName){leaf(evaluate, subject, 0).node, 1, true};
}

/** A resource's name is what a unit has of it now, and `max_` before that the most. */
static bool find_of_unit(Scope *scope, int32_t subject, const char *name, PfFormulaName *found)
{
    PfCombatLoader *loader = scope->loader;
    const char *const *resources = pf_name_list(loader->resources);
    const PfCombatName *known = find_among(pf_unit_names, name);
    const int held = pf_name_index(name, resources);
    const int most =
        g_ascii_strncasecmp(name, "max_", 4) == 0 ? pf_name_index(name + 4, resources) : -1;
    const int32_t stat =
        most >= 0 ? pf_resource_stat(most, PF_RESOURCE_MAX) : pf_stat_named(loader, name);
    if (held >= 0)
        *found = leaf(pf_evaluate_resource, subject, held);
    else if (stat >= 0 && stat != PF_STAT_HP)
        *found = leaf(pf_evaluate_stat, subject, stat);
    else if (known != NULL)
        *found = leaf(known->evaluate, subject, 0);
    else if (g_ascii_strcasecmp(name, "has") == 0)
        *found = question(pf_evaluate_has, subject);
    else if (g_ascii_strcasecmp(name, "stacks") == 0)
        *found = question(pf_evaluate_stacks_of, subject);
    else if (g_ascii_strcasecmp(name, "left") == 0)
        *found = question(pf_evaluate_left, subject);
    else if (g_ascii_strcasecmp(name, "is") == 0)
        *found = question(pf_evaluate_is, subject);
    else
        return false;
    scope->made.reads |= stat >= 0 ? (uint64_t)1 << (stat & 63) : 0;
    scope->made.stats |= stat >= 0 && stat < PF_N_BUILT_IN_STATS ? 1U << stat : 0;
    scope->made.mentions |= subject == PF_TARGET   ? PF_MENTIONS_ACTION | PF_MENTIONS_TARGET
                            : subject == PF_VICTIM ? PF_MENTIONS_ACTION
                            : subject == PF_SOURCE ? PF_MENTIONS_STATUS
                                                   : 0;
    return true;
}

static bool find_of_skill(Scope *scope, const char *name, PfFormulaName *found)
{
    const int32_t stat = key_index(scope->loader, "skill_stats", name);
    *found = stat >= 0 ? leaf(pf_evaluate_skill_stat, 0, stat) : question(pf_evaluate_skill_is, 0);
    scope->made.mentions |= PF_MENTIONS_ACTION | PF_MENTIONS_SKILL;
    return stat >= 0 || g_ascii_strcasecmp(name, "is") == 0;
}

static void add_names(GPtrArray *names, const char *prefix, const char *const *list)
{
    for (; *list != NULL; list++)
        g_ptr_array_add(names, g_strconcat(prefix, *list, NULL));
}

static void add_section(const Scope *scope, GPtrArray *names, const char *prefix,
                        const char *section)
{
    g_autofree const char **keys = pf_keys_of(pf_node_get(scope->loader->root, section));
    add_names(names, prefix, keys);
}

static bool refuse_name(const Scope *scope, const char *name, size_t head, GError **error)
{
    const PfCombatLoader *loader = scope->loader;
    g_autofree char *prefix = g_strndup(name, head);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    if (g_ascii_strcasecmp(prefix, "skill.") == 0) {
        add_section(scope, names, prefix, "skill_stats");
        add_names(names, prefix, (const char *[]){"is", NULL});
        return pf_refuse_unknown(error, PF_NOWHERE, "name", name, pf_name_list(names));
    }
    for (guint i = 0; i < loader->stats->len; i++)
        g_ptr_array_add(names,
                        g_strconcat(prefix, pf_stat_rule(loader, (int32_t)i)->spec.path, NULL));
    for (const PfCombatName *known = pf_unit_names; known->name != NULL; known++)
        g_ptr_array_add(names, g_strconcat(prefix, known->name, NULL));
    if (head == 0) {
        g_autoptr(GPtrArray) others = g_ptr_array_new();
        pf_formula_list_functions(others);
        for (const PfCombatName *known = pf_blow_names; known->name != NULL; known++)
            g_ptr_array_add(others, (char *)known->name);
        add_names(names, "", pf_name_list(others));
        add_names(names, "", pf_name_list(loader->words));
        for (const char *const *key = (const char *[]){"constants", "formulas", "tables", NULL};
             *key; key++)
            add_section(scope, names, "", *key);
    }
    return pf_refuse_unknown(error, PF_NOWHERE, "name", name, pf_name_list(names));
}

static bool use_named_formula(Scope *scope, const PfNode *node, PfFormulaName *found)
{
    PfCombatLoader *loader = scope->loader;
    if (!pf_node_expect(node, PF_NODE_SCALAR, loader->error))
        return false;
    const Compiled *named = compile(
        loader,
        pf_offer_wording(loader, node, pf_path_of(loader, node), "A formula that others name"),
        PF_FORM_ACTION);
    if (named == NULL)
        return false;
    g_hash_table_add(loader->compiled, (void *)node);
    scope->made.mentions |= named->mentions;
    scope->made.stats |= named->stats;
    scope->made.reads |= named->reads;
    found->node = *named->formula;
    return true;
}

static bool resolve_lone(Scope *scope, const char *name, PfFormulaName *found, GError **error)
{
    PfCombatLoader *loader = scope->loader;
    const PfCombatName *known = find_among(pf_blow_names, name);
    const int32_t constant = key_index(loader, "constants", name);
    const int32_t lookup = key_index(loader, "tables", name);
    const PfNode *named = pf_name_index(name, role_names) < 0
                              ? pf_node_get(pf_node_get(loader->root, "formulas"), name)
                              : NULL;
    if (known != NULL && !(scope->is_of_unit && pf_stat_named(loader, name) >= 0)) {
        scope->made.mentions |= known->mentions;
        *found = leaf(known->evaluate, PF_USER, 0);
        found->node.only_reads = known->only_reads;
    } else if (named != NULL) {
        return use_named_formula(scope, named, found);
    } else if (constant >= 0) {
        *found = leaf(pf_evaluate_constant, 0, loader->first_constant + constant);
    } else if (lookup >= 0) {
        *found = leaf(pf_evaluate_lookup, 0, lookup);
        found->n_operands = loader->tables->lookups[lookup].keys[1].count > 0 ? 2 : 1;
    } else if (!find_of_unit(scope, PF_USER, name, found)) {
        *found = pf_formula_number(pf_word_named(loader, name));
        return found->node.step.number > 0 || g_ascii_strcasecmp(name, "none") == 0 ||
               refuse_name(scope, name, 0, error);
    }
    return true;
}

static bool resolve_within(PfCombatLoader *loader, const char *name, const char *within,
                           PfFormulaName *found)
{
    g_autofree char *function = g_ascii_strdown(within, -1);
    int32_t number = 0;
    const bool is_known = g_str_equal(function, "skill.is")
                              ? pf_find_word(loader, name, PF_NOWHERE, "skill or tag", &number)
                          : g_str_has_suffix(function, "is")
                              ? pf_find_tag(loader, name, PF_NOWHERE, &number)
                              : pf_find_mark(loader, name, PF_NOWHERE, &number);
    *found = pf_formula_number(number);
    return is_known;
}

static bool resolve(PfFormulaScope *base, const char *name, const char *within,
                    PfFormulaName *found, GError **error)
{
    Scope *scope = (Scope *)base;
    if (within != NULL)
        return resolve_within(scope->loader, name, within, found);
    const size_t length = strcspn(name, ".");
    g_autofree char *head =
        name[length] == '.' ? g_ascii_strdown(name, (gssize)length) : g_strdup("");
    const int subject = pf_name_index(head, subjects);
    const bool is_of_skill = g_str_equal(head, "skill");
    if (subject < 0 && !is_of_skill) {
        if (!resolve_lone(scope, name, found, error))
            return false;
    } else if (is_of_skill ? !find_of_skill(scope, name + length + 1, found)
                           : !find_of_unit(scope, subject, name + length + 1, found)) {
        return refuse_name(scope, name, length + 1, error);
    }
    return !scope->is_of_unit || !(scope->made.mentions & PF_MENTIONS_ACTION) ||
           pf_refuse(error, PF_NOWHERE,
                     "'%s' belongs to a blow, and this formula is about one unit alone", name);
}

/** Each text of the document is compiled once, however many units inherit it. */
static const Compiled *compile(PfCombatLoader *loader, PfFormulaSource source, PfCombatForm form)
{
    const Compiled *known = g_hash_table_lookup(loader->formulas, source.text);
    if (known != NULL && known->formula != NULL)
        return known;
    if (known != NULL || loader->depth == MAX_NAMED_DEPTH) {
        pf_error_set(loader->error, PF_ERROR_INPUT, PF_NOWHERE,
                     "this formula names itself, or names others more than %d deep",
                     MAX_NAMED_DEPTH);
        return NULL;
    }
    Compiled *made = g_new0(Compiled, 1);
    g_hash_table_insert(loader->formulas, (void *)source.text, made);
    Scope scope = {{resolve, loader->game->formula_nodes, form == PF_FORM_POINTS},
                   loader,
                   form <= PF_FORM_DESCRIPTOR,
                   {0}};
    loader->depth++;
    scope.made.formula = pf_formula_compile(source, &scope.base, loader->error);
    loader->depth--;
    *made = scope.made;
    return made->formula != NULL ? made : NULL;
}

bool pf_compile_formula(PfCombatLoader *loader, PfFormulaSource source, const char *path,
                        PfCombatForm form, PfCombatAmount *amount)
{
    const Compiled *made = compile(loader, source, form);
    if (made == NULL)
        return false;
    g_autofree char *file = source.place.line > 0 ? g_path_get_basename(source.place.file) : NULL;
    g_autofree char *origin =
        file != NULL ? g_strdup_printf("the formula %s (%s:%u)", path, file, source.place.line)
                     : g_strdup_printf("the formula %s", path);
    amount->formula = made->formula;
    amount->mentions = made->mentions;
    amount->reads = made->reads;
    pf_give_cache_keys(amount);
    amount->origin = pf_keep_text(loader, origin);
    if (made->mentions & PF_MENTIONS_ROLL)
        loader->reader_of_roll = loader->reader_of_roll ?: amount->origin;
    loader->tables->mentioned |= form != PF_FORM_DESCRIPTOR ? made->stats : 0;
    loader->uses_levels |= made->stats >> PF_STAT_LEVEL & 1;
    return true;
}

bool pf_read_formula_roles(PfCombatLoader *loader, const PfNode *map, PfCombatFormula *formulas)
{
    static const char *const helps[PF_N_FORMULAS] = {
        "Rolled once for each blow",   "Chance that a blow hits",
        "Chance that it is critical",  "Damage of a blow",
        "Healing by a skill",          "The highest acts first",
        "How good a use of a skill is"};
    if (map != NULL && formulas != loader->tables->formulas &&
        !pf_node_check_keys(map, role_names, loader->error))
        return false;
    const PfNode *order = pf_node_get(map, role_names[PF_FORMULA_ORDER]);
    if (order != NULL && !loader->tables->takes_turns)
        return pf_refuse(loader->error, order->place, "an order of turns needs 'time: turns'");
    for (PfCombatFormulaRole role = 0; role < PF_N_FORMULAS; role++)
        if (!pf_read_formula(loader, pf_node_get(map, role_names[role]), helps[role],
                             PF_FORM_ACTION, &formulas[role]))
            return false;
    return true;
}

static bool check_section(PfCombatLoader *loader, const char *section, GHashTable *taken)
{
    const PfNode *map = pf_node_get(loader->root, section);
    for (size_t i = 0; i < pf_entry_count(map); i++) {
        const PfNode *entry = map->children[i];
        if (g_str_equal(section, "formulas") && pf_name_index(entry->key, role_names) >= 0)
            continue;
        if (pf_formula_reserves(entry->key) || pf_stat_named(loader, entry->key) >= 0 ||
            find_among(pf_blow_names, entry->key) != NULL ||
            find_among(pf_unit_names, entry->key) != NULL || !g_hash_table_add(taken, entry->key))
            return pf_refuse(loader->error, entry->place,
                             "'%s' already means something in formulas; choose another name",
                             entry->key);
    }
    return true;
}

bool pf_read_formulas(PfCombatLoader *loader)
{
    g_autoptr(GHashTable) taken = pf_name_table_new();
    return check_section(loader, "constants", taken) && check_section(loader, "tables", taken) &&
           check_section(loader, "formulas", taken) &&
           pf_read_formula_roles(loader, pf_node_get(loader->root, "formulas"),
                                 loader->tables->formulas);
}

static bool read_descriptor(PfCombatLoader *loader, const char *key, const char *usual,
                            PfCombatFormula *formula)
{
    const PfNode *node = pf_node_get(loader->root, key);
    PfCombatSpan span;
    if ((node != NULL && !pf_node_expect(node, PF_NODE_SCALAR, loader->error)) ||
        !PF_RESERVE(loader, amounts, 1, "formulas", loader->root->place, &span))
        return false;
    *formula = span.first;
    const PfFormulaSource source = node != NULL
                                       ? (PfFormulaSource){node->text, node->place, node->column}
                                       : (PfFormulaSource){.text = usual};
    return pf_compile_formula(loader, source, key, PF_FORM_DESCRIPTOR,
                              &loader->tables->amounts[span.first]);
}

bool pf_read_descriptors(PfCombatLoader *loader)
{
    const PfCombatTables *tables = loader->tables;
    bool rated = false;
    for (int32_t i = tables->n_heroes; i < tables->n_kinds; i++) {
        const PfCombatAmount *rating = &tables->stat_amounts[i * tables->n_stats + PF_STAT_RATING];
        rated |= rating->flat > 0 || rating->formula != NULL;
    }
    return read_descriptor(loader, "party_strength", "hp * attack", &loader->game->strength) &&
           read_descriptor(loader, "enemy_rating", rated ? "rating" : "hp * attack",
                           &loader->game->rating);
}

/** Refuses a stat that units are given although a formula of the game has taken its place. */
static bool check_stat_counts(PfCombatLoader *loader, PfCombatStat stat, PfCombatFormulaRole role,
                              bool is_replaced)
{
    const PfNode *node = pf_node_get(pf_node_get(loader->root, "formulas"), role_names[role]);
    if (node == NULL || !is_replaced || !pf_stat_rule(loader, stat)->is_in_use ||
        (loader->tables->mentioned >> stat & 1))
        return true;
    const char *name = pf_stat_rule(loader, stat)->spec.path;
    return pf_refuse(loader->error, node->place,
                     "with this formula, the units' '%s' would play no part; use a.%s in it, or "
                     "take that stat from them",
                     name, name);
}

static bool has_roll(const PfCombatTables *tables)
{
    bool is_set = tables->formulas[PF_FORMULA_ROLL] != 0;
    for (int32_t i = 0; i < tables->n_skills; i++)
        is_set |= tables->skills[i].formulas[PF_FORMULA_ROLL] != 0;
    for (int32_t i = 0; i < tables->n_effects; i++)
        is_set |= tables->effects[i].type == PF_EFFECT_ROLL;
    return is_set;
}

bool pf_check_formulas(PfCombatLoader *loader)
{
    const PfCombatTables *tables = loader->tables;
    const PfNode *map = pf_node_get(loader->root, "formulas");
    for (size_t i = 0; i < pf_entry_count(map); i++) {
        const PfNode *node = map->children[i];
        if (pf_name_index(node->key, role_names) < 0 &&
            !g_hash_table_contains(loader->compiled, node))
            return pf_refuse(loader->error, node->place,
                             "no other formula names '%s', and the engine asks only for roll, hit, "
                             "critical, damage, healing, order and score",
                             node->key);
    }
    if (loader->reader_of_roll != NULL && !has_roll(tables))
        return pf_refuse(
            loader->error, (map ?: loader->root)->place,
            "%s reads 'roll', but nothing is rolled; add a formula such as 'roll: d20'",
            loader->reader_of_roll);
    const uint32_t mentions = tables->amounts[tables->formulas[PF_FORMULA_DAMAGE]].mentions;
    return check_stat_counts(loader, PF_STAT_CRIT_CHANCE, PF_FORMULA_CRITICAL, true) &&
           check_stat_counts(loader, PF_STAT_INITIATIVE, PF_FORMULA_ORDER, true) &&
           check_stat_counts(loader, PF_STAT_CRIT_MULTIPLIER, PF_FORMULA_DAMAGE,
                             mentions & PF_MENTIONS_CRITICAL);
}
