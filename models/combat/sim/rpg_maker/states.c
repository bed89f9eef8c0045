/* States and buffs become statuses; and here are the effects that add and remove them. */
#include "models/combat/sim/rpg_maker/translation.h"

enum { CONFUSED_AT_ENEMIES = 1, CONFUSED, CONFUSED_AT_ALLIES, CANNOT_MOVE };
enum { UNTIL_ACTION_END = 1, UNTIL_TURN_END };

PfNode *pf_rpg_add_effect(PfRpgTranslation *translation, PfRpgEffect how, const char *key,
                          const char *text)
{
    PfNode *effect = pf_rpg_map(translation, how.effects, NULL);
    PfNode *inner = text == NULL ? pf_rpg_list(translation, effect, key) : effect;
    pf_rpg_put(translation, effect, key, text);
    pf_rpg_put(translation, effect, "to", how.to);
    pf_rpg_put(translation, effect, "if", how.condition);
    pf_rpg_put(translation, effect, "chance", how.chance);
    pf_rpg_put(translation, effect, "times", how.times);
    return inner;
}

/** Gathers effects under @how, so that `b` is their receiver whoever that is. */
static PfRpgEffect group(PfRpgTranslation *translation, PfRpgEffect how)
{
    if (how.to == NULL && how.condition == NULL && how.chance == NULL && how.times == NULL)
        return how;
    return (PfRpgEffect){.effects = pf_rpg_add_effect(translation, how, "then", NULL)};
}

/** Returns NULL if an earlier effect has made it already. */
static PfNode *new_helper(PfRpgTranslation *translation, const char *name)
{
    if (pf_node_get(translation->helpers, name) != NULL)
        return NULL;
    translation->n_found++;
    return pf_rpg_map(translation, translation->helpers, name);
}

/** Whoever is restricted, or raised, loses the actions that it has chosen for this turn. */
static void interrupt(PfRpgTranslation *translation, PfRpgEffect how)
{
    if (new_helper(translation, "interrupted") != NULL)
        PF_RPG_ADD(translation,
                   PF_RPG_ADD(translation, translation->helpers, "interrupted", "lasts", "1",
                              "counts", "round_end"),
                   "on_turn", "extra_actions", "-100", "if", "can_act");
    pf_rpg_add_effect(translation, how, "apply", "interrupted");
}

static bool has_fragile_states(const PfRpgTranslation *translation)
{
    for (int id = PF_RPG_DEATH + 1; id < pf_rpg_count(translation->project, PF_RPG_STATES); id++)
        if (translation->wanted[PF_RPG_STATES][id] &&
            pf_rpg_whole(pf_rpg_entry(translation->project, PF_RPG_STATES, id).data,
                         "removeByRestriction"))
            return true;
    return false;
}

void pf_rpg_add_state(PfRpgTranslation *translation, PfRpgEffect how, int id)
{
    const PfRpgEntry state = pf_rpg_need(translation, PF_RPG_STATES, id);
    const char *bar = pf_rpg_stat_for(translation, "b", "resists_", PF_RPG_STATES, id);
    if (pf_rpg_whole(state.data, "removeByRestriction") && id != PF_RPG_DEATH)
        bar = pf_rpg_join(translation, bar, " or ", pf_rpg_stat_of(translation, "b", "restricted"));
    how = group(translation, how);
    how.condition = bar != NULL ? pf_rpg_format(translation, "not (%s)", bar) : NULL;
    if (id != PF_RPG_DEATH && pf_rpg_whole(state.data, "restriction") > 0) {
        how = group(translation, how);
        const PfRpgEffect at_first = {how.effects, .condition = "not b.restricted"};
        pf_rpg_declare_stat(translation, "restricted", "0");
        interrupt(translation, at_first);
        if (has_fragile_states(translation))
            pf_rpg_add_effect(translation, at_first, "remove", "fragile");
    }
    pf_rpg_add_effect(translation, how, id == PF_RPG_DEATH ? "kill" : "apply",
                      id == PF_RPG_DEATH ? "target" : state.name);
}

void pf_rpg_remove_state(PfRpgTranslation *translation, PfRpgEffect how, int id)
{
    if (id == PF_RPG_DEATH) {
        how = group(translation,
                    (PfRpgEffect){group(translation, how).effects, .condition = "not b.standing"});
        pf_rpg_add_effect(translation, how, "revive", "1");
        interrupt(translation, how);
    } else if (id > 0 && id < PF_RPG_MAX_ID && translation->wanted[PF_RPG_STATES][id]) {
        pf_rpg_add_effect(translation, how, "remove",
                          pf_rpg_need(translation, PF_RPG_STATES, id).name);
    }
}

static const char *param_name(PfRpgTranslation *translation, int param)
{
    if (param < 0 || param >= PF_RPG_N_PARAMS)
        pf_rpg_fail(translation, "changes a parameter that does not exist");
    return pf_rpg_params[CLAMP(param, 0, PF_RPG_N_PARAMS - 1)];
}

/** No name from the project has two underscores in a row. */
static const char *buff_status(PfRpgTranslation *translation, int param, bool is_up)
{
    const char *name =
        pf_rpg_format(translation, "%s__%s", param_name(translation, param), is_up ? "up" : "down");
    const char *level = pf_rpg_join(translation, param_name(translation, param), "", "_buff");
    pf_rpg_declare_stat(translation, level, "0");
    if (new_helper(translation, name) != NULL)
        PF_RPG_ADD(translation,
                   PF_RPG_ADD(translation, translation->helpers, name, "stacks", "2", "counts",
                              "round_end", "ends", "turn_end"),
                   "changes", level, is_up ? "+1" : "-1");
    return name;
}

void pf_rpg_add_buff(PfRpgTranslation *translation, PfRpgEffect how, int param, bool is_up,
                     const char *turns)
{
    const char *own = buff_status(translation, param, is_up),
               *other = buff_status(translation, param, !is_up);
    PfNode *effect =
        PF_RPG_ADD(translation, group(translation, how).effects, NULL, "remove", other, "stacks",
                   "1", "if", pf_rpg_format(translation, "b.has(%s)", other));
    PF_RPG_ADD(translation, effect, "else", "apply", own, "lasts",
               pf_rpg_format(translation, "max(%s, b.left(%s))", turns, own));
}

void pf_rpg_clear_buff(PfRpgTranslation *translation, PfRpgEffect how, int param, bool is_up)
{
    pf_rpg_add_effect(translation, how, "remove", buff_status(translation, param, is_up));
}

void pf_rpg_grow(PfRpgTranslation *translation, PfRpgEffect how, int param, int points)
{
    const char *name = pf_rpg_format(translation, "%s__grown", param_name(translation, param));
    if (new_helper(translation, name) != NULL)
        PF_RPG_ADD(translation,
                   PF_RPG_ADD(translation, translation->helpers, name, "stacks", "1000"), "changes",
                   param_name(translation, param), "+1");
    pf_rpg_put(translation, pf_rpg_add_effect(translation, how, "apply", name), "stacks",
               pf_rpg_figure(translation, CLAMP(points, 0, 1000)));
}

void pf_rpg_change_hp(PfRpgTranslation *translation, PfRpgEffect how, const char *points)
{
    PfNode *effects = pf_rpg_add_effect(translation, how, "then", NULL);
    PF_RPG_ADD(translation, effects, NULL, "roll", points);
    PF_RPG_ADD(translation, effects, NULL, "heal", "roll", "direct", "false", "if", "roll > 0");
    PF_RPG_ADD(translation, effects, NULL, "damage", "-roll", "type", "slip", "direct", "false",
               "if", "roll < 0");
}

static void write_duration(PfRpgTranslation *translation, const json_t *state, PfNode *node)
{
    const int timing = pf_rpg_whole(state, "autoRemovalTiming");
    if (timing != UNTIL_ACTION_END && timing != UNTIL_TURN_END)
        return;
    const int least = CLAMP(pf_rpg_whole(state, "minTurns"), 0, 1800);
    const int most = CLAMP(pf_rpg_whole(state, "maxTurns"), least, 1800);
    const char *turns = most > least ? pf_rpg_format(translation, "%d-%d", least, most)
                                     : pf_rpg_figure(translation, least);
    pf_rpg_put(translation, node, "lasts",
               least == 0 && timing == UNTIL_TURN_END
                   ? pf_rpg_format(translation, "max(1, %s)", turns)
                   : turns);
    pf_rpg_put(translation, node, "counts", "round_end");
    pf_rpg_put(translation, node, "ends", timing == UNTIL_ACTION_END ? "turn_end" : "round_end");
}

static void write_restriction(PfRpgTranslation *translation, int restriction, PfNode *node)
{
    pf_rpg_declare_stat(translation, "restricted", "0");
    PF_RPG_ADD(translation, node, "changes", "restricted", "+1");
    if (restriction >= CANNOT_MOVE) {
        pf_rpg_put(translation, node, "forbids", "act");
        return;
    }
    pf_rpg_declare_stat(translation, "confused", "0");
    pf_rpg_declare_stat(translation, "charmed", "0");
    if (restriction != CONFUSED_AT_ENEMIES)
        PF_RPG_ADD(translation, node, "changes", restriction == CONFUSED ? "confused" : "charmed",
                   "+1");
    /* Of several such states, the highest restriction counts. */
    PF_RPG_ADD(translation, node, "target", "pick", "random unit", "by",
               pf_rpg_join(translation,
                           "if(a.charmed, friendly, if(a.confused, 1 / b.allies, not friendly))",
                           " * ", pf_rpg_stat_of(translation, "b", "tgr")));
    pf_rpg_add_attacks(translation, pf_rpg_list(translation, node, "ai"), NULL);
}

static void write_state(PfRpgTranslation *translation, PfRpgEntry state, PfNode *statuses)
{
    pf_rpg_begin(translation, state);
    PfNode *node = PF_RPG_ADD(translation, statuses, state.name, "stacks", "1");
    write_duration(translation, state.data, node);
    pf_rpg_write_changes(translation, node);
    if (pf_rpg_whole(state.data, "restriction") > 0)
        write_restriction(translation, pf_rpg_whole(state.data, "restriction"), node);
    if (pf_rpg_whole(state.data, "removeByRestriction"))
        pf_rpg_put(translation, node, "tags", "fragile");
    const char *is_immortal =
        pf_rpg_stat_for(translation, "a", "resists_", PF_RPG_STATES, PF_RPG_DEATH);
    if (is_immortal != NULL && pf_node_get(pf_node_get(node, "changes"), is_immortal + 2) != NULL)
        PF_RPG_ADD(translation, node, "on_end", "kill", "self", "if",
                   pf_rpg_format(translation, "hp == 1 and not %s", is_immortal));
    const double chance = pf_rpg_number(state.data, "chanceByDamage") / 100;
    if (pf_rpg_whole(state.data, "removeByDamage"))
        PF_RPG_ADD(translation, node, "on_hurt", "remove", state.name, "to", "self", "if",
                   "type != slip", "chance", pf_rpg_figure(translation, CLAMP(chance, 0, 1)));
}

void pf_rpg_write_states(PfRpgTranslation *translation)
{
    PfNode *statuses = pf_rpg_map(translation, translation->root, "statuses");
    for (int id = PF_RPG_DEATH + 1; id < pf_rpg_count(translation->project, PF_RPG_STATES); id++)
        if (translation->wanted[PF_RPG_STATES][id])
            write_state(translation, pf_rpg_entry(translation->project, PF_RPG_STATES, id),
                        statuses);
    for (size_t i = 0; i < translation->helpers->n_children; i++)
        pf_node_append(statuses, pf_node_copy(translation->helpers->children[i]));
}
