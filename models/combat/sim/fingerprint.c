/* Each owner of parameters has a sum of their hashes, which a bind changes by only its own terms.
 */
#include "models/combat/sim/fingerprint.h"

#include "common/base/suggest.h"
#include "models/combat/sim/sides.h"

#include <math.h>
#include <string.h>

typedef struct {
    uint64_t path;
    uint32_t owner; /* A type of monster, or the number of types for the rest of the game. */
    PfFingerprint term;
} Parameter;

struct PfCombatFingerprinter {
    const PfCombatGame *game;
    Parameter *parameters;
    PfFingerprint *sums; /* By owner. */
};

static uint32_t owner_of(GHashTable *types, const char *path)
{
    static const char *const counts[] = {"enemies.", "team.", "rivals.", "waves."};
    const char *start = g_str_has_prefix(path, "monsters.") ? strchr(path, '.') + 1 : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        if (g_str_has_prefix(path, counts[i]) &&
            (counts[i][0] != 'w' || strstr(path, ".enemies.") != NULL))
            start = strrchr(path, '.') + 1;
    g_autofree char *name = start != NULL ? g_strndup(start, strcspn(start, ".")) : NULL;
    const uint32_t found = name != NULL ? GPOINTER_TO_UINT(g_hash_table_lookup(types, name)) : 0;
    return found > 0 ? found - 1 : g_hash_table_size(types);
}

static void set_term(PfCombatFingerprinter *fingerprinter, Parameter *parameter, uint64_t value)
{
    PfFingerprint *sum = &fingerprinter->sums[parameter->owner];
    const uint64_t low = pf_hash_pair(parameter->path, value),
                   high = pf_hash_pair(value ^ low, ~parameter->path);
    sum->low += low - parameter->term.low;
    sum->high += high - parameter->term.high;
    parameter->term = (PfFingerprint){low, high};
}

/** The texts that a job has replaced. Those of the rules themselves are in the game's own print. */
static void add_given_texts(PfCombatFingerprinter *fingerprinter)
{
    const PfSetup *setup = fingerprinter->game->setup;
    size_t count = 0;
    const PfAssignment *given = pf_setup_assignments(setup, &count);
    for (size_t i = 0; i < count; i++) {
        const int index = pf_setup_find(setup, given[i].path);
        if (index >= 0 && pf_setup_description(setup)->parameters[index]->kind == PF_KIND__TEXT)
            set_term(fingerprinter, &fingerprinter->parameters[index], pf_hash_text(given[i].text));
    }
}

PfCombatFingerprinter *pf_fingerprinter_new(const PfCombatGame *game)
{
    const PfDescription *description = pf_setup_description(game->setup);
    PfCombatFingerprinter *fingerprinter = g_new(PfCombatFingerprinter, 1);
    *fingerprinter = (PfCombatFingerprinter){game, g_new0(Parameter, description->n_parameters),
                                             g_new0(PfFingerprint, game->n_types + 1)};
    g_autoptr(GHashTable) types = pf_name_table_new();
    for (uint32_t type = 0; type < game->n_types; type++)
        g_hash_table_insert(types, (char *)game->types[type].name, GUINT_TO_POINTER(type + 1));
    for (size_t i = 0; i < description->n_parameters; i++) {
        const char *path = description->parameters[i]->path;
        fingerprinter->parameters[i] = (Parameter){pf_hash_text(path), owner_of(types, path), {0}};
    }
    add_given_texts(fingerprinter);
    return fingerprinter;
}

void pf_fingerprinter_free(PfCombatFingerprinter *fingerprinter)
{
    g_free(fingerprinter->parameters);
    g_free(fingerprinter->sums);
    g_free(fingerprinter);
}

void pf_fingerprinter_bind(PfCombatFingerprinter *fingerprinter, const PfBinding *binding)
{
    PfParameter *const *declared = pf_setup_description(fingerprinter->game->setup)->parameters;
    for (size_t i = 0; i < binding->n_changed; i++) {
        const uint32_t index = binding->changed[i];
        const double value = isnan(binding->values[index]) ? NAN : binding->values[index];
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        if (!pf_parameter_is_text(declared[index]))
            set_term(fingerprinter, &fingerprinter->parameters[index], bits);
    }
}

typedef struct {
    const PfCombatFingerprinter *fingerprinter;
    PfFingerprint *print;
} Adding;

static void add_unit(void *data, G_GNUC_UNUSED int32_t side, uint32_t unit,
                     G_GNUC_UNUSED int32_t count)
{
    const Adding *adding = data;
    const PfCombatGame *game = adding->fingerprinter->game;
    if (unit < game->n_heroes)
        return;
    const PfFingerprint parts[] = {game->type_texts[unit - game->n_heroes],
                                   adding->fingerprinter->sums[unit - game->n_heroes]};
    PF_FINGERPRINT_ADD(adding->print, parts);
}

void pf_fingerprinter_add(const PfCombatFingerprinter *fingerprinter, const PfCombatBattle *battle,
                          PfFingerprint *print)
{
    const PfCombatGame *game = fingerprinter->game;
    const PfCombatTables *tables = game->tables;
    /* Any monster's entry can bear on these. */
    const PfFingerprint habits = {tables->mentioned,
                                  (uint64_t)tables->has_healing << 1 | tables->has_summons};
    const PfFingerprint parts[] = {game->text, fingerprinter->sums[game->n_types], habits};
    PF_FINGERPRINT_ADD(print, parts);
    Adding adding = {fingerprinter, print};
    pf_battle_visit_units(battle, add_unit, &adding);
    for (uint32_t type = 0; tables->has_summons && type < game->n_types; type++)
        if (game->types[type].is_summoned)
            add_unit(&adding, 0, game->n_heroes + type, 0);
}
