#include "models/combat/tools/encounter/fit/outline.h"

#include "common/base/atomic_file.h"
#include "common/base/portable_math.h"
#include "common/base/suggest.h"
#include "models/combat/sim/encounter/network.h"
#include "models/combat/sim/sides.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

/** Thesis Quest's attack/defence ratios, for a game that has only these roles. */
static const char *const thesis_roles[] = {"minion", "brute", "leader", "lurker", "sniper", NULL};
static const float thesis_ratios[] = {1, 0.5F, 1, 3, 2};

static GString *list_names(const PfEncounterMatrixSource *source)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (uint32_t i = 0; i < source->game->n_heroes; i++)
        g_ptr_array_add(names, (char *)source->game->heroes[i].name);
    for (uint32_t i = 0; i < source->game->n_types; i++)
        g_ptr_array_add(names, (char *)source->game->types[i].name);
    PfParameter **parameters = source->scenario->description->parameters;
    for (guint i = 0; i < source->settings->len; i++)
        g_ptr_array_add(names, parameters[g_array_index(source->settings, int, i)]->path);
    for (guint i = 0; i < source->styles->len; i++)
        g_ptr_array_add(names, (char *)pf_source_style_name(source, i));
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++)
        g_string_append_len(text, names->pdata[i], (gssize)strlen(names->pdata[i]) + 1);
    return text;
}

static bool is_called(const char *name, const char *wanted)
{
    return name != NULL && g_ascii_strcasecmp(name, wanted) == 0;
}

/** Without a rank of that name, the bosses are the highest of several ranks. */
static bool is_boss(const PfCombatGame *game, const PfCombatMonsterType *type)
{
    const char *const *ranks = (const char *const *)game->ranks->pdata;
    const guint n_ranks = g_strv_length((char **)ranks);
    if (n_ranks < 2 || pf_name_index("boss", ranks) >= 0)
        return is_called(type->rank, "boss") || is_called(type->role, "boss");
    return is_called(type->rank, ranks[n_ranks - 1]);
}

/** Without a role of that name, the leaders are the roles of which a group has at most one. */
static bool is_leader(const PfCombatGame *game, const PfCombatMonsterType *type)
{
    for (uint32_t other = 0; other < game->n_types; other++)
        if (is_called(game->types[other].role, "leader"))
            return is_called(type->role, "leader");
    return type->at_most == 1;
}

static PfEncounterMonster describe_monster(const PfEncounterMatrixSource *source, uint32_t index)
{
    const PfCombatGame *game = source->game;
    const PfCombatMonsterType *type = &game->types[index];
    PfEncounterMonster monster = {.rating = (float)pf_battle_type_rating(source->battle, index),
                                  .at_most = (uint32_t)type->at_most,
                                  .is_leader = is_leader(game, type),
                                  .is_boss = is_boss(game, type)};
    while (monster.role < index &&
           (type->role == NULL || !is_called(game->types[monster.role].role, type->role)))
        monster.role++;
    const PfCombatSpan kinds = game->tables->types[index];
    for (int32_t kind = kinds.first; kind < kinds.first + kinds.count; kind++) {
        const PfCombatProfile *profile = pf_battle_profile(source->battle, kind);
        const double blows =
            pf_battle_stat(source->battle, kind, PF_STAT_ATTACKS) *
            (game->tables->takes_turns ? 1 : (double)PF_SECOND / MAX(profile->period, 1));
        monster.hp += (float)(profile->mean_hp * (1 + profile->stats.has_two_layers) / kinds.count);
        monster.attack +=
            (float)(pf_battle_stat(source->battle, kind, PF_STAT_ATTACK) * blows / kinds.count);
    }
    return monster;
}

/** In other games a ratio is damage over HP, as a multiple of the monsters' geometric mean. */
static void give_ratios(const PfCombatGame *game, PfEncounterMonster *monsters)
{
    bool has_thesis_roles = true;
    double log_sum = 0;
    for (uint32_t type = 0; type < game->n_types; type++) {
        const char *role = game->types[type].role;
        has_thesis_roles &= role != NULL && pf_name_index(role, thesis_roles) >= 0;
        monsters[type].ratio = fmaxf(monsters[type].attack, 0.5F) / monsters[type].hp;
        log_sum += pf_log(monsters[type].ratio);
    }
    for (uint32_t type = 0; type < game->n_types; type++)
        monsters[type].ratio =
            has_thesis_roles ? thesis_ratios[pf_name_index(game->types[type].role, thesis_roles)]
                             : (float)(monsters[type].ratio / pf_exp(log_sum / game->n_types));
}

void pf_fight_inputs(const PfEncounterModel *model, const PfEncounterFights *fights, size_t index,
                     float *inputs)
{
    const PfEncounterParty party = pf_fight_party(fights, index);
    pf_party_inputs(model, &party, inputs);
    pf_group_inputs(model, pf_fight_group(fights, index), inputs);
}

static void measure_covers(PfEncounterModel *model, const PfEncounterFights *matrix)
{
    for (uint32_t i = 0; i < model->at.end; i++)
        model->covers[i] = (PfEncounterCover){INFINITY, -INFINITY};
    float inputs[PF_MAX_INPUTS];
    for (size_t fight = 0; fight < matrix->length; fight++) {
        pf_fight_inputs(model, matrix, fight, inputs);
        for (uint32_t i = 0; i < model->at.end; i++) {
            PfEncounterCover *cover = &model->covers[i];
            cover->low = inputs[i] < cover->low ? inputs[i] : cover->low;
            cover->high = inputs[i] > cover->high ? inputs[i] : cover->high;
        }
    }
}

PfEncounterModel *pf_model_outline(PfEncounterMatrixSource *source, const PfEncounterFights *matrix,
                                   GError **error)
{
    const PfCombatGame *game = source->game;
    g_autoptr(GString) names = list_names(source);
    const PfEncounterModelShape shape = {
        game->n_heroes,      game->n_types, source->settings->len, source->styles->len, 0,
        (uint32_t)names->len};
    PfEncounterModel *model = names->len <= PF_MODEL_MAX_NAME_BYTES ? pf_model_new(shape) : NULL;
    if (model == NULL) {
        pf_fail(error, "%s: its game is too large for an encounter model", source->path);
        return NULL;
    }
    memcpy(model->names, names->str, names->len);
    pf_source_bind(source, source->base);
    for (uint32_t type = 0; type < game->n_types; type++)
        model->monsters[type] = describe_monster(source, type);
    give_ratios(game, model->monsters);
    for (guint i = 0; i < source->settings->len; i++)
        model->settings[i] = (float)source->base[g_array_index(source->settings, int, i)];
    measure_covers(model, matrix);
    return model;
}

const PfOutputKind pf_encounter_file_kind = {"an encounter file", .signature = "PFENCMOD"};
