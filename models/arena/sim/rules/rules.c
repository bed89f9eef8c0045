#include "models/arena/sim/rules/rules.h"

#include "common/base/suggest.h"
#include "models/arena/sim/rules/fields.h"
#include "models/arena/sim/rules/rulebook.h"

#include <math.h>

typedef struct {
    PfArenaRules *rules;
    PfRulebook *book;
    PfSetup *setup;
    GError **error;
} Reader;

#define ELEMENT(array, index) \
    (offsetof(PfArenaSettings, array) + (size_t)(index) * sizeof((PfArenaSettings){0}.array[0]))

static bool take_default(Reader *reader, PfParameterSpec *spec)
{
    const PfAssignment *rule = pf_rulebook_take(reader->book, spec->path);
    return rule == NULL || pf_spec_take_default(spec, rule->text, rule->place, reader->error);
}

static bool declare(Reader *reader, PfParameterField field, const char *path, size_t base)
{
    field.spec.path = path;
    if (!take_default(reader, &field.spec))
        return false;
    pf_binder_declare(reader->rules->binder, reader->setup, field, "", base);
    return true;
}

/** Declares @fields as @prefix, their name, @suffix, for the struct that lies at @base. */
static bool declare_all(Reader *reader, const PfParameterField *fields, const char *prefix,
                        const char *suffix, size_t base)
{
    for (const PfParameterField *field = fields; field->spec.path != NULL; field++) {
        g_autofree char *path = g_strconcat(prefix, field->spec.path, suffix, NULL);
        if (!declare(reader, *field, path, base))
            return false;
    }
    return true;
}

static bool declare_named(Reader *reader, const PfParameterField *fields, const char *group,
                          const char *name, size_t base)
{
    g_autofree char *prefix = g_strconcat(group, ".", name, ".", NULL);
    return declare_all(reader, fields, prefix, "", base);
}

static bool declare_overrides(Reader *reader, int player)
{
    const size_t base = ELEMENT(players, player);
    for (const PfParameterField *field = pf_arena_profile_fields; field->spec.path != NULL;
         field++) {
        g_autofree char *path = g_strdup_printf("player.%d.%s", player + 1, field->spec.path);
        g_autofree char *help = g_strdup_printf("This player's own %s", field->spec.path);
        PfParameterField own = *field;
        own.spec.help = help;
        own.spec.number = NAN;
        if (!declare(reader, own, path, base))
            return false;
    }
    static const PfParameterField TEAM =
        PF_FIELD(PfArenaBotProfile, team, "team", INTEGER, "This player's team", NULL, 1,
                 PF_ARENA_MAX_PLAYERS, .number = NAN);
    g_autofree char *path = g_strdup_printf("player.%d.team", player + 1);
    return declare(reader, TEAM, path, base);
}

static bool declare_players(Reader *reader)
{
    PfParameterSpec spec = {"players", PF_KIND__INTEGER,     "How many play", NULL,
                            2,         PF_ARENA_MAX_PLAYERS, .number = 2};
    double count = 0;
    if (!take_default(reader, &spec) ||
        !pf_setup_read_number(reader->setup, &spec, &count, reader->error))
        return false;
    reader->rules->n_players = (int)count;
    for (int i = 0; i < reader->rules->n_players; i++)
        if (!declare_all(reader, pf_arena_profile_fields, "", "", ELEMENT(players, i)) ||
            !declare_overrides(reader, i))
            return false;
    return true;
}

/** A field with no default of its own must be in the rules. */
static bool check_complete(Reader *reader, const char *weapon)
{
    for (const PfParameterField *field = pf_arena_weapon_fields; field->spec.path != NULL;
         field++) {
        g_autofree char *path = g_strdup_printf("weapons.%s.%s", weapon, field->spec.path);
        if (isnan(field->spec.number) && pf_rulebook_take(reader->book, path) == NULL)
            return pf_refuse(reader->error, pf_rulebook_weapon_place(reader->book, weapon),
                             "weapon '%s' needs '%s'", weapon, field->spec.path);
    }
    return true;
}

static bool declare_weapons(Reader *reader)
{
    PfArenaRules *rules = reader->rules;
    rules->weapons = pf_rulebook_weapons(reader->book, reader->error);
    if (rules->weapons == NULL)
        return false;
    const char *const *names = pf_name_list(rules->weapons);
    for (guint i = 0; i < rules->weapons->len; i++)
        if (!check_complete(reader, names[i]) ||
            !declare_named(reader, pf_arena_weapon_fields, "weapons", names[i],
                           ELEMENT(weapons, i)))
            return false;

    const PfAssignment *rule = pf_rulebook_take(reader->book, "start_weapon");
    const PfAssignment start =
        pf_setup_read_text(reader->setup, &(PfParameterSpec){"start_weapon", PF_KIND__TEXT,
                                                             "The weapon that players spawn with",
                                                             .text = rule->text});
    rules->start_weapon = pf_name_index(start.text, names);
    return rules->start_weapon >= 0 ||
           pf_refuse_unknown(reader->error, start.place.file != NULL ? start.place : rule->place,
                             "start_weapon", start.text, names);
}

static bool declare_tables(Reader *reader)
{
    static const char *const SUPPLIES[PF_N_SUPPLIES] = {"health", "armour", "ammo", "weapon"};
    for (int i = 0; i < PF_N_SUPPLIES; i++)
        if (!declare_named(reader, pf_arena_supply_fields, "pickups", SUPPLIES[i],
                           ELEMENT(supplies, i)))
            return false;
    for (int i = 0; i < PF_BOT_DEAD; i++)
        if (!declare_named(reader, pf_arena_state_fields, "states", pf_bot_state_names[i],
                           ELEMENT(states, i)))
            return false;
    return declare_all(reader, pf_arena_ability_fields, "abilities.", ".novice",
                       offsetof(PfArenaSettings, novice)) &&
           declare_all(reader, pf_arena_ability_fields, "abilities.", ".expert",
                       offsetof(PfArenaSettings, expert));
}

bool pf_arena_rules_read(PfArenaRules *rules, PfSetup *setup, GError **error)
{
    rules->binder = pf_binder_new();
    g_autoptr(PfRulebook) book = pf_rulebook_read(setup, error);
    Reader reader = {rules, book, setup, error};
    return book != NULL && declare_players(&reader) &&
           declare_all(&reader, pf_arena_match_fields, "", "", 0) && declare_weapons(&reader) &&
           declare_tables(&reader) && pf_rulebook_check_all_taken(book, error);
}

void pf_arena_rules_clear(PfArenaRules *rules)
{
    g_clear_pointer(&rules->weapons, g_ptr_array_unref);
    g_clear_pointer(&rules->binder, pf_binder_free);
}

static float *ability(PfArenaBotAbilities *abilities, const PfParameterField *field)
{
    return (float *)((char *)abilities + field->offset);
}

static void derive_abilities(PfArenaSettings *settings, PfArenaBotProfile *player)
{
    for (const PfParameterField *field = pf_arena_ability_fields; field->spec.path != NULL; field++)
        *ability(&player->abilities, field) =
            *ability(&settings->novice, field) * (1 - player->skill) +
            *ability(&settings->expert, field) * player->skill;
}

static bool deal_teams(PfArenaSettings *settings, GError **error)
{
    const int teams = settings->teams;
    bool has_enemies = false;
    for (int i = 0; i < settings->n_players; i++) {
        PfArenaBotProfile *player = &settings->players[i];
        if (player->team > teams)
            return pf_refuse(error, PF_NOWHERE, "player.%d.team is %d, but teams is %d", i + 1,
                             player->team, teams);
        if (player->team == 0)
            player->team = (teams > 0 ? i % teams : i) + 1;
        has_enemies |= player->team != settings->players[0].team;
    }
    return has_enemies ||
           pf_refuse(error, PF_NOWHERE, "all players are in one team; teams: 0 is free-for-all");
}

/** Whatever threat does, some state must be able to follow @state. */
static bool check_successors(const PfArenaSettings *settings, PfArenaBotState state, GError **error)
{
    float low = 1, high = 0;
    for (PfArenaBotState next = 0; next < PF_BOT_DEAD; next++) {
        if (pf_bot_state_can_follow(settings, state, next)) {
            low = MIN(low, settings->states[next].from);
            high = MAX(high, settings->states[next].to);
        }
    }
    return (low == 0 && high == 1) ||
           pf_refuse(error, PF_NOWHERE,
                     "no state can follow %s at threat %d; widen a range in states",
                     pf_bot_state_names[state], low == 0);
}

static bool check_states(const PfArenaSettings *settings, GError **error)
{
    for (PfArenaBotState state = 0; state < PF_BOT_DEAD; state++)
        if (settings->states[state].from >= settings->states[state].to)
            return pf_refuse(error, PF_NOWHERE, "states.%s.from must be below its 'to'",
                             pf_bot_state_names[state]);
    for (PfArenaBotState state = 0; state < PF_BOT_DEAD; state++)
        if (!check_successors(settings, state, error))
            return false;
    return true;
}

static bool check_weapon(const PfArenaWeapon *weapon, const char *name, GError **error)
{
    const float flight = weapon->range / weapon->speed + 2 * PF_ARENA_TICK;
    const float in_flight = ceilf(flight / weapon->interval) * (float)weapon->pellets;
    if (weapon->kind != PF_WEAPON_INSTANT && in_flight > PF_ARENA_MAX_IN_FLIGHT)
        return pf_refuse(error, PF_NOWHERE,
                         "weapons.%s would keep %.0f projectiles in flight, and the most is %d; "
                         "raise its speed or interval, or lower its range",
                         name, in_flight, PF_ARENA_MAX_IN_FLIGHT);
    return true;
}

bool pf_arena_rules_bind(const PfArenaRules *rules, const double *values, PfArenaSettings *settings,
                         GError **error)
{
    *settings = (PfArenaSettings){.n_weapons = (int)rules->weapons->len,
                                  .start_weapon = rules->start_weapon,
                                  .n_players = rules->n_players};
    pf_binder_apply(rules->binder, values, settings);
    for (int i = 0; i < settings->n_players; i++)
        derive_abilities(settings, &settings->players[i]);
    for (int i = 0; i < settings->n_weapons; i++)
        if (!check_weapon(&settings->weapons[i], rules->weapons->pdata[i], error))
            return false;
    return deal_teams(settings, error) && check_states(settings, error);
}
