#include "models/combat/sim/game.h"

#include "common/base/suggest.h"

const char *pf_game_unit_name(const PfCombatGame *game, uint32_t unit)
{
    return unit < game->n_heroes ? game->heroes[unit].name
                                 : game->types[unit - game->n_heroes].name;
}

char *pf_game_name_group(const PfCombatGame *game, const int32_t *counts)
{
    GString *label = g_string_new(NULL);
    for (uint32_t type = 0; type < game->n_types; type++)
        if (counts[type] > 0)
            g_string_append_printf(label, "%s%d %s", label->len > 0 ? " + " : "", counts[type],
                                   game->types[type].name);
    return g_string_free(label, false);
}

static bool add_units(const char *const *names, const char *what, const char *item, PfPlace place,
                      int32_t *counts, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        "^(?:(\\d+)(?:\\s*[x*])?\\s+)?([^\\s:=]+)(?(1)|(?:[\\s:=]+x?(\\d+))?)$", item, 0, 0);
    if (g_strv_length(parts) < 4)
        return pf_refuse(error, place, "cannot read '%s'; write a group as 2 brute + 1 sniper",
                         item);
    const int index = pf_name_index(parts[2], names);
    if (index < 0)
        return pf_refuse_unknown(error, place, what, parts[2], names);
    const char *digits = parts[1][0] != '\0' ? parts[1] : parts[3];
    const double count = counts[index] + (digits[0] != '\0' ? g_ascii_strtod(digits, NULL) : 1);
    if (count > PF_COMBAT_MAX_UNITS)
        return pf_refuse(error, place, "a fight holds at most %d units, so not '%s'",
                         PF_COMBAT_MAX_UNITS, item);
    counts[index] = (int32_t)count;
    return true;
}

bool pf_game_read_group(const PfCombatGame *game, const char *text, PfPlace place, bool with_heroes,
                        int32_t *counts, GError **error)
{
    const uint32_t first = with_heroes ? 0 : game->n_heroes;
    const uint32_t count = game->n_heroes + game->n_types - first;
    g_autofree const char **names = g_new0(const char *, count + 1);
    for (uint32_t i = 0; i < count; i++)
        names[i] = pf_game_unit_name(game, first + i);
    const char *what = with_heroes ? "unit" : "monster";
    g_auto(GStrv) items = g_strsplit_set(text, "+,;", 0);
    for (char **item = items; *item != NULL; item++)
        if (g_strstrip(*item)[0] != '\0' && !add_units(names, what, *item, place, counts, error))
            return false;
    for (uint32_t i = 0; i < count; i++)
        if (counts[i] > 0)
            return true;
    return pf_refuse(error, place, "'%s' holds no %s", text, what);
}

static void offer_team(PfCombatGame *game, PfSetup *setup, size_t side, const char *prefix,
                       const char *help)
{
    for (uint32_t unit = 0; unit < game->n_heroes + game->n_types; unit++) {
        const char *name = pf_game_unit_name(game, unit);
        g_autofree char *path = g_strconcat(prefix, name, NULL);
        const PfParameterField count = {
            (size_t)((char *)&game->tables->teams[side][unit] - (char *)game->tables),
            pf_store_int,
            {name, PF_KIND__INTEGER, help, .max = PF_COMBAT_MAX_UNITS}};
        if (pf_setup_find(setup, path) < 0) /* Of a hero and a monster of one name, the hero. */
            pf_binder_declare(game->binder, setup, count, prefix, 0);
    }
}

/** Each of a troop's names is a choice of its own, so that a sweep needs only one scenario. */
static void offer_troops(PfCombatGame *game, PfSetup *setup)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GHashTable) taken = pf_name_table_new();
    g_ptr_array_add(names, "none");
    g_hash_table_add(taken, "none");
    for (int pass = 0; pass < 3; pass++)
        for (guint i = 0; i < game->troops->len; i++) {
            const PfCombatTroop *troop = &g_array_index(game->troops, PfCombatTroop, i);
            const char *name = (const char *[]){troop->id, troop->title, troop->name}[pass];
            if (name == NULL || g_hash_table_contains(taken, name))
                continue;
            g_hash_table_add(taken, (char *)name);
            g_ptr_array_add(names, (char *)name);
            g_array_append_val(game->troop_choices, troop->members);
        }
    const PfParameterField troop = PF_FIELD(PfCombatTables, troop, "troop", CHOICE,
                                            "The troop that the party meets, by its id or its name",
                                            .choices = pf_name_list(names));
    pf_binder_declare(game->binder, setup, troop, "", 0);
}

void pf_game_offer_contests(PfCombatGame *game, PfSetup *setup)
{
    if (game->tables->n_days > 0) {
        const PfParameterField day = PF_FIELD(PfCombatTables, day, "day", CHOICE,
                                              "A day of fights to play, instead of a single one",
                                              .choices = pf_name_list(game->days));
        pf_binder_declare(game->binder, setup, day, "", 0);
    }
    if (game->troops->len > 0)
        offer_troops(game, setup);
    if (game->fixed_party)
        return;
    offer_team(game, setup, 0, "team.", "How many fight in a team that replaces the party");
    offer_team(game, setup, 1, "rivals.", "How many fight against the team, or the party");
}

void pf_game_free(PfCombatGame *game)
{
    if (game == NULL)
        return;
    g_ptr_array_unref(game->ranks);
    g_array_unref(game->strategies);
    g_ptr_array_unref(game->slots);
    g_ptr_array_unref(game->days);
    g_ptr_array_unref(game->notes);
    g_array_unref(game->troops);
    g_array_unref(game->troop_choices);
    g_ptr_array_unref(game->labels);
    g_free(game->type_texts);
    pf_tables_free(game->tables);
    pf_binder_free(game->binder);
    g_ptr_array_unref(game->formula_nodes);
    g_string_chunk_free(game->strings);
    g_free(game);
}
