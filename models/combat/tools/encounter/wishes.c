#include "models/combat/tools/encounter/wishes.h"

#include "common/base/suggest.h"

enum { MOST_COMBINATIONS = 10000 };

static PfNode *option_node(const char *option, const char *text)
{
    g_autofree char *valid = text != NULL ? g_utf8_make_valid(text, -1) : NULL;
    return text != NULL ? pf_node_new(PF_NODE_SCALAR, pf_place(option, 0), option + 2, valid)
                        : NULL;
}

bool pf_option_number(const char *option, const char *text, double min, double max, double *value,
                      GError **error)
{
    g_autoptr(PfNode) node = option_node(option, text);
    return pf_node_number(node, min, max, value, error);
}

bool pf_option_integer(const char *option, const char *text, int64_t min, int64_t max,
                       int64_t *value, GError **error)
{
    g_autoptr(PfNode) node = option_node(option, text);
    return pf_node_integer(node, min, max, value, error);
}

static bool read_wish(const char *option, const char *text, PfEncounterWish *wish, GError **error)
{
    g_autoptr(PfNode) node = option_node(option, text);
    bool wanted = false;
    if (!pf_node_flag(node, &wanted, error))
        return false;
    *wish = text == NULL ? PF_ENCOUNTER_EITHER : wanted ? PF_ENCOUNTER_WITH : PF_ENCOUNTER_WITHOUT;
    return true;
}

/** All that a type answers to, its own name first. */
static GPtrArray *names_of(const PfCombatGame *game, uint32_t type)
{
    GPtrArray *names = g_ptr_array_new();
    const char *own[] = {game->types[type].name, game->types[type].role, game->types[type].rank};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        if (own[i] != NULL)
            g_ptr_array_add(names, (char *)own[i]);
    const PfCombatSpan variants = game->tables->types[type];
    for (int32_t kind = variants.first; kind < variants.first + variants.count; kind++)
        if (game->tables->kinds[kind].type_name != NULL)
            g_ptr_array_add(names, (char *)game->tables->kinds[kind].name);
    return names;
}

/** Marks the types that @word names. A type's own name means it alone; "brute*" means the role. */
static bool mark_types(const PfCombatGame *game, const char *word, PfPlace place, bool *marks,
                       GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(word, -1);
    g_autofree char *pattern = g_utf8_strdown(g_strstrip(valid), -1);
    for (uint32_t type = 0; type < game->n_types; type++)
        if (g_ascii_strcasecmp(game->types[type].name, valid) == 0)
            return marks[type] = true;
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    bool found = false;
    for (uint32_t type = 0; type < game->n_types; type++) {
        g_autoptr(GPtrArray) names = names_of(game, type);
        g_ptr_array_add(known, names->pdata[0]);
        for (guint i = 0; i < names->len; i++) {
            g_autofree char *name = g_utf8_strdown(names->pdata[i], -1);
            if (g_pattern_match_simple(pattern, name))
                found = marks[type] = true;
        }
    }
    return found || pf_refuse_unknown(error, place, "monster", valid, pf_name_list(known));
}

static bool read_list(const PfCombatGame *game, const char *text, PfEncounterWishList *list,
                      GError **error)
{
    bool *allowed = g_new0(bool, game->n_types);
    g_ptr_array_add(list->lists, allowed);
    g_auto(GStrv) words = g_strsplit(text, ",", -1);
    for (char **word = words; *word != NULL; word++)
        if (!mark_types(game, *word, pf_place("--monsters", 0), allowed, error))
            return false;
    return true;
}

/** Forbids every way to complete @start with one type for each of the @words. */
static bool forbid(const PfCombatGame *game, char **words, PfEncounterCombination start,
                   GArray *all, GError **error)
{
    const PfPlace place = pf_place("--forbid", 0);
    if (*words == NULL) {
        g_array_append_val(all, start);
        return all->len <= MOST_COMBINATIONS ||
               pf_refuse(error, place, "at most %d combinations of types can be forbidden",
                         MOST_COMBINATIONS);
    }
    if (start.n_types == PF_ENCOUNTER_MAX_COMBINATION)
        return pf_refuse(error, place, "a combination has at most %d monsters",
                         PF_ENCOUNTER_MAX_COMBINATION);
    bool marks[PF_ENCOUNTER_MAX_TYPES] = {0};
    if (!mark_types(game, *words, place, marks, error))
        return false;
    start.n_types++;
    for (uint32_t type = 0; type < game->n_types; type++) {
        start.types[start.n_types - 1] = (uint16_t)type;
        if (marks[type] && !forbid(game, words + 1, start, all, error))
            return false;
    }
    return true;
}

static bool read_numbers(const PfEncounterWishOptions *options, PfEncounterWishes *wishes,
                         GError **error)
{
    int64_t least = 1, most = PF_ENCOUNTER_MAX_GROUP;
    double ratio = 0, tolerance = 0.1;
    if (!pf_option_integer("--min-size", options->min_size, 1, most, &least, error) ||
        !pf_option_integer("--max-size", options->max_size, least, most, &most, error) ||
        !pf_option_number("--ratio", options->ratio, 0.01, 100, &ratio, error) ||
        !pf_option_number("--tolerance", options->tolerance, 0.001, 100, &tolerance, error))
        return false;
    wishes->min_size = (uint32_t)least;
    wishes->max_size = (uint32_t)most;
    wishes->ratio = (float)ratio;
    wishes->tolerance = (float)tolerance;
    return true;
}

PfEncounterWishList *pf_wishes_read(const PfCombatGame *game, const PfEncounterWishOptions *options,
                                    GError **error)
{
    g_autoptr(PfEncounterWishList) list = g_new0(PfEncounterWishList, 1);
    list->lists = g_ptr_array_new_with_free_func(g_free);
    list->forbidden = g_array_new(FALSE, FALSE, sizeof(PfEncounterCombination));
    if (!read_numbers(options, &list->wishes, error) ||
        !read_wish("--leader", options->leader, &list->wishes.leader, error) ||
        !read_wish("--boss", options->boss, &list->wishes.boss, error))
        return NULL;
    char *everything[] = {"*", NULL};
    for (char **text = options->lists != NULL ? options->lists : everything; *text != NULL; text++)
        if (!read_list(game, *text, list, error))
            return NULL;
    for (char **text = options->forbidden; text != NULL && *text != NULL; text++) {
        g_auto(GStrv) words = g_strsplit_set(*text, "+,", -1);
        if (!forbid(game, words, (PfEncounterCombination){0}, list->forbidden, error))
            return NULL;
    }
    list->wishes.forbidden = (const PfEncounterCombination *)list->forbidden->data;
    list->wishes.n_forbidden = list->forbidden->len;
    return g_steal_pointer(&list);
}

void pf_wishes_free(PfEncounterWishList *list)
{
    g_ptr_array_unref(list->lists);
    g_array_unref(list->forbidden);
    g_free(list);
}
