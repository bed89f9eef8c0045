/* Skills and items. */
#include "models/combat/sim/rpg_maker/script.h"

enum {
    NOBODY,
    ENEMY,
    ALL_ENEMIES,
    ONE_AT_RANDOM,
    FOUR_AT_RANDOM = 6,
    ALLY,
    ALL_ALLIES,
    DEAD_ALLY,
    ALL_DEAD,
    USER,
    ANY_ALLY,
    ANY_ALLIES,
    EVERYONE
};
enum { CERTAIN, PHYSICAL, MAGICAL };
enum { HP_DAMAGE = 1, MP_DAMAGE, HP_RECOVERY, MP_RECOVERY, HP_DRAIN, MP_DRAIN };
enum {
    RECOVER_HP = 11,
    RECOVER_MP,
    GAIN_TP,
    ADD_STATE = 21,
    REMOVE_STATE,
    ADD_BUFF = 31,
    ADD_DEBUFF,
    REMOVE_BUFF,
    REMOVE_DEBUFF,
    ESCAPE = 41,
    GROW,
    LEARN,
    COMMON_EVENT,
};

#define FORMAT(...) pf_rpg_format(translation, __VA_ARGS__)
#define TIMES(first, second) pf_rpg_join(translation, first, " * ", second)
#define STAT(unit, name) pf_rpg_stat_of(translation, unit, name)

bool pf_rpg_suits_battle(PfRpgEntry entry)
{
    return entry.data != NULL && pf_rpg_whole(entry.data, "occasion") <= 1;
}

static bool has_effect(const json_t *skill, int code, int id)
{
    const json_t *effect;
    PF_RPG_EACH(effect, skill, "effects")
    if (pf_rpg_whole(effect, "code") == code && pf_rpg_whole(effect, "dataId") == id)
        return true;
    return false;
}

/** MZ's scopes for the living and the dead alike go to those whom the skill is of use to. */
static int scope_of(const json_t *skill)
{
    const int scope = pf_rpg_whole(skill, "scope");
    if (scope != ANY_ALLY && scope != ANY_ALLIES)
        return scope >= NOBODY && scope <= EVERYONE ? scope : NOBODY;
    return (has_effect(skill, REMOVE_STATE, PF_RPG_DEATH) ? DEAD_ALLY : ALLY) +
           (scope == ANY_ALLIES);
}

const char *pf_rpg_target_of(PfRpgEntry skill)
{
    static const char *const targets[EVERYONE + 1] = {[NOBODY] = "self",
                                                      [ALL_ENEMIES] = "all enemies",
                                                      [ALLY] = "ally",
                                                      [ALL_ALLIES] = "all allies",
                                                      [DEAD_ALLY] = "fallen ally",
                                                      [ALL_DEAD] = "all fallen allies",
                                                      [USER] = "self"};
    return skill.list == PF_RPG_SKILLS && skill.id == PF_RPG_ATTACK ? NULL
                                                                    : targets[scope_of(skill.data)];
}

static const char *named_formula(PfRpgTranslation *translation, const char *name, const char *text)
{
    pf_rpg_put(translation, pf_rpg_map(translation, translation->root, "formulas"), name, text);
    return name;
}

static const char *luck(PfRpgTranslation *translation)
{
    return named_formula(translation, "luck", "max(1 + (a.luk_now - b.luk_now) / 1000, 0)");
}

/** The highest of the target's rates for the user's attack elements; NULL if all rates are 1. */
static const char *attack_rate(PfRpgTranslation *translation)
{
    const char *rates = NULL, *other = STAT("a", "with_other");
    for (int id = 1; id < pf_rpg_count(translation->project, PF_RPG_ELEMENTS); id++) {
        const char *rate = pf_rpg_stat_for(translation, "b", "element_", PF_RPG_ELEMENTS, id);
        const char *test = pf_rpg_join(
            translation, pf_rpg_stat_for(translation, "a", "with_", PF_RPG_ELEMENTS, id), " or ",
            id == 1 ? "a.bare_hands" : NULL);
        if (rate != NULL && test != NULL)
            rates = pf_rpg_join(translation, rates, ", ", FORMAT("if(%s, %s, -1)", test, rate));
        else if (id == 1)
            other = pf_rpg_join(translation, other, " or ", test);
    }
    return rates == NULL
               ? NULL
               : named_formula(translation, "attack_element",
                               FORMAT("let rate = max(%s, if(%s, 1, -1)); if(rate < 0, 1, rate)",
                                      rates, other ?: "0"));
}

/** What the critical, the variance and guarding make of @base. */
static const char *varied(PfRpgTranslation *translation, const char *base, bool is_harm)
{
    const char *guard = is_harm && STAT("b", "guarding") != NULL
                            ? FORMAT(" / if(b.guarding and b.can_act, %s, 1)",
                                     STAT("b", "grd") ? "max(2 * b.grd, 0.000001)" : "2")
                            : "";
    return FORMAT("let points = max(%s, 0) * if(critical, 3, 1); let spread = floor(points * "
                  "skill.variance / 100); "
                  "round((points + random(spread + 1) + random(spread + 1) - spread)%s)",
                  base, guard);
}

/** What a reflected drain takes from its user goes to the reflector. */
static void write_drain(PfRpgTranslation *translation, const json_t *skill, PfNode *effects,
                        bool is_hp)
{
    const char *key = is_hp ? "heal" : "mp", *points = is_hp ? "dealt" : "roll",
               *direct = is_hp ? "false" : NULL;
    if (pf_rpg_whole(skill, "hitType") == MAGICAL && STAT("b", "mrf") != NULL) {
        PfNode *group = PF_RPG_ADD(translation, effects, NULL, "if", "friendly");
        PF_RPG_ADD(translation,
                   PF_RPG_ADD(translation, group, "then", key, points, "direct", direct), "to",
                   "pick", "first enemy", "has", "has__reflected");
        effects = pf_rpg_list(translation, group, "else");
    }
    PF_RPG_ADD(translation, effects, NULL, key, points, "to", "self", "direct", direct);
}

static void write_damage(PfRpgTranslation *translation, const json_t *skill, PfNode *effects,
                         PfNode *scored)
{
    const json_t *damage = json_object_get(skill, "damage");
    const int type = pf_rpg_whole(damage, "type"), element = pf_rpg_whole(damage, "elementId");
    const int hit_type = pf_rpg_whole(skill, "hitType"), scope = scope_of(skill);
    if (type < HP_DAMAGE || type > MP_DRAIN)
        return;
    const char *lets = "", *amount = pf_rpg_translate_script(
                               translation, pf_rpg_text(damage, "formula"), effects, &lets);
    for (size_t i = 0; scored != NULL && type % 2 == 1 && i < effects->n_children; i++)
        pf_node_append(pf_rpg_list(translation, scored, "on_scored"),
                       pf_node_copy(effects->children[i]));
    if (amount == NULL)
        return;
    const bool recovers = type == HP_RECOVERY || type == MP_RECOVERY;
    amount = TIMES(amount, element < 0 ? attack_rate(translation)
                                       : pf_rpg_stat_for(translation, "b", "element_",
                                                         PF_RPG_ELEMENTS, element));
    amount =
        TIMES(amount, hit_type == CERTAIN ? NULL : STAT("b", hit_type == PHYSICAL ? "pdr" : "mdr"));
    amount = FORMAT("%s%s", lets, TIMES(amount, recovers ? STAT("b", "rec") : NULL));
    if (type % 2 == 1)
        PF_RPG_ADD(translation, effects, NULL, recovers ? "heal" : "damage", amount);
    if (type == HP_DRAIN)
        write_drain(translation, skill, effects, true);
    const bool raises = type == HP_RECOVERY && (scope == DEAD_ALLY || scope == ALL_DEAD);
    if (type % 2 == 1 && !raises)
        return;
    PF_RPG_ADD(translation, effects, NULL, "roll", amount);
    const char *points = named_formula(translation, recovers ? "rolled_gain" : "rolled_loss",
                                       varied(translation, "roll", !recovers));
    PF_RPG_ADD(translation, effects, NULL, "roll",
               recovers ? points : FORMAT("min(%s, b.mp)", points));
    PF_RPG_ADD(translation, effects, NULL, raises ? "revive" : "mp", recovers ? "roll" : "-roll",
               "if", "roll");
    if (type == MP_DRAIN)
        write_drain(translation, skill, effects, false);
}

static void write_added_state(PfRpgTranslation *translation, PfNode *effects, int id, double chance,
                              bool is_certain)
{
    const char *figure = pf_rpg_figure(translation, chance);
    for (int state = 1; id == 0 && state < pf_rpg_count(translation->project, PF_RPG_STATES);
         state++) {
        const char *own = pf_rpg_stat_for(translation, "a", "inflicts_", PF_RPG_STATES, state);
        if (own != NULL)
            pf_rpg_add_state(
                translation,
                (PfRpgEffect){
                    effects,
                    .chance =
                        TIMES(TIMES(TIMES(figure, own), pf_rpg_stat_for(translation, "b", "state_",
                                                                        PF_RPG_STATES, state)),
                              luck(translation)),
                    .times = pf_rpg_stat_for(translation, "a", "tries_", PF_RPG_STATES, state)},
                state);
    }
    if (id != 0)
        pf_rpg_add_state(
            translation,
            (PfRpgEffect){effects,
                          .chance =
                              !is_certain
                                  ? TIMES(TIMES(figure, pf_rpg_stat_for(translation, "b", "state_",
                                                                        PF_RPG_STATES, id)),
                                          luck(translation))
                              : chance < 1 ? pf_rpg_figure(translation, MAX(chance, 0))
                                           : NULL},
            id);
}

static void write_recovery(PfRpgTranslation *translation, const json_t *effect, PfNode *effects,
                           bool is_for_dead)
{
    const bool is_hp = pf_rpg_whole(effect, "code") == RECOVER_HP;
    const double share = pf_rpg_number(effect, "value1"), points = pf_rpg_number(effect, "value2");
    const char *amount = FORMAT(
        "floor(%s)",
        TIMES(TIMES(FORMAT("(b.max_%s * %s + %s)", is_hp ? "hp" : "mp",
                           pf_rpg_figure(translation, share), pf_rpg_figure(translation, points)),
                    STAT("b", "rec")),
              translation->entry.list == PF_RPG_ITEMS ? STAT("a", "pha") : NULL));
    if (!is_hp)
        PF_RPG_ADD(translation, effects, NULL, "mp", amount);
    else if (share < 0 || points < 0)
        pf_rpg_change_hp(translation, (PfRpgEffect){.effects = effects}, amount);
    else
        PF_RPG_ADD(translation, effects, NULL, "heal", amount, "direct", "false");
    if (is_hp && is_for_dead)
        PF_RPG_ADD(translation, effects, NULL, "revive", amount, "if", FORMAT("%s > 0", amount));
}

static void write_effect(PfRpgTranslation *translation, const json_t *skill, const json_t *effect,
                         PfNode *effects)
{
    const int code = pf_rpg_whole(effect, "code"), id = pf_rpg_whole(effect, "dataId");
    const double value = pf_rpg_number(effect, "value1");
    PfRpgEffect how = {.effects = effects};
    if (code == RECOVER_HP || code == RECOVER_MP) {
        write_recovery(translation, effect, effects,
                       scope_of(skill) == DEAD_ALLY || scope_of(skill) == ALL_DEAD);
    } else if (code == GAIN_TP) {
        pf_rpg_add_effect(translation, how, "tp", pf_rpg_figure(translation, (int)value));
    } else if (code == ADD_STATE) {
        write_added_state(translation, effects, id, value,
                          pf_rpg_whole(skill, "hitType") == CERTAIN);
    } else if (code == REMOVE_STATE) {
        how.chance = value < 1 ? pf_rpg_figure(translation, MAX(value, 0)) : NULL;
        pf_rpg_remove_state(translation, how, id);
    } else if (code == ADD_BUFF || code == ADD_DEBUFF) {
        if (code == ADD_DEBUFF)
            how.chance = TIMES(
                luck(translation),
                STAT("b", FORMAT("debuff_%s", pf_rpg_params[(unsigned)id % PF_RPG_N_PARAMS])));
        pf_rpg_add_buff(translation, how, id, code == ADD_BUFF, pf_rpg_figure(translation, value));
    } else if (code == REMOVE_BUFF || code == REMOVE_DEBUFF) {
        pf_rpg_clear_buff(translation, how, id, code == REMOVE_BUFF);
    } else if (code == ESCAPE) {
        pf_rpg_add_effect(translation, how, "kill", "target");
    } else if (code == GROW) {
        pf_rpg_grow(translation, how, id, (int)value);
    } else if (code == COMMON_EVENT || code == LEARN) {
        pf_rpg_remark(translation, code == LEARN ? "the skill that it teaches is not played"
                                                 : "its common event is not played");
    }
}

/** All that one hit does. @scored, unless NULL, gets what happens as Auto Battle weighs it. */
static void write_hit(PfRpgTranslation *translation, const json_t *skill, PfNode *node,
                      PfNode *scored)
{
    static const char *const tags[] = {"certain", "physical", "magical"};
    const int hit_type = CLAMP(pf_rpg_whole(skill, "hitType"), CERTAIN, MAGICAL);
    const json_t *damage = json_object_get(skill, "damage"), *effect;
    const char *evasion =
        hit_type == CERTAIN ? NULL : STAT("b", hit_type == PHYSICAL ? "eva" : "mev");
    const char *hits =
        FORMAT("min(%s, 1)", TIMES("skill.success_rate / 100",
                                   hit_type == PHYSICAL ? STAT("a", "hit") ?: "0" : NULL));
    hits = TIMES(hits, evasion != NULL ? FORMAT("clamp(1 - %s, 0, 1)", evasion) : NULL);
    const char *critical = pf_rpg_whole(damage, "critical") && STAT("a", "cri") != NULL
                               ? TIMES("a.cri", STAT("b", "cev") != NULL ? "(1 - b.cev)" : NULL)
                               : NULL;
    pf_rpg_put(translation, node, "tags", tags[hit_type]);
    pf_rpg_put(translation, node, "success_rate",
               pf_rpg_figure(translation, pf_rpg_number(skill, "successRate")));
    pf_rpg_put(translation, node, "variance",
               pf_rpg_figure(translation, pf_rpg_number(damage, "variance")));
    PF_RPG_ADD(translation, node, "formulas", "hit",
               named_formula(translation, FORMAT("%s_hit", tags[hit_type]), hits), "critical",
               critical);

    /* Under `then`, what is for the user is lost with a miss too. */
    PfNode *effects = pf_rpg_list(translation, pf_rpg_map(translation, node, "effects"), "then");
    write_damage(translation, skill, effects, scored);
    PF_RPG_EACH(effect, skill, "effects")
    write_effect(translation, skill, effect, effects);
    const char *gain = pf_rpg_figure(translation, pf_rpg_whole(skill, "tpGain"));
    if (translation->uses_tp && pf_rpg_whole(skill, "tpGain") != 0)
        PF_RPG_ADD(translation, effects, NULL, "tp",
                   STAT("a", "tcr") != NULL ? FORMAT("floor(%s * a.tcr)", gain) : gain, "to",
                   "self");
}

static const char *barred_by(PfRpgTranslation *translation, PfRpgEntry skill)
{
    const char *bar = pf_rpg_join(
        translation, pf_rpg_stat_for(translation, "a", "sealed_", PF_RPG_SKILLS, skill.id), " or ",
        pf_rpg_stat_for(translation, "a", "type_sealed_", PF_RPG_SKILL_TYPES,
                        pf_rpg_whole(skill.data, "stypeId")));
    const int first = pf_rpg_whole(skill.data, "requiredWtypeId1"),
              second = pf_rpg_whole(skill.data, "requiredWtypeId2");
    const char *weapons = pf_rpg_join(
        translation, pf_rpg_stat_for(translation, "a", "holds_", PF_RPG_WEAPON_TYPES, first),
        " or ", pf_rpg_stat_for(translation, "a", "holds_", PF_RPG_WEAPON_TYPES, second));
    if (first > 0 || second > 0 || has_effect(skill.data, ESCAPE, 0))
        bar = pf_rpg_join(translation, bar, " or ",
                          weapons != NULL && !has_effect(skill.data, ESCAPE, 0)
                              ? FORMAT("a.actor and not (%s)", weapons)
                              : "a.actor");
    for (int id = 2;
         skill.id == PF_RPG_ATTACK && id < pf_rpg_count(translation->project, PF_RPG_SKILLS); id++)
        bar = pf_rpg_join(translation, bar, " or ",
                          pf_rpg_stat_for(translation, "a", "attacks_by_", PF_RPG_SKILLS, id));
    return bar;
}

static void write_price(PfRpgTranslation *translation, PfRpgEntry skill, PfNode *node)
{
    if (skill.list == PF_RPG_ITEMS) {
        if (pf_rpg_whole(skill.data, "consumable"))
            PF_RPG_ADD(translation, node, "cost", FORMAT("stock_%s", skill.name), "1");
        PF_RPG_ADD(translation, node, "formulas", "score", "0");
        return;
    }
    const int mp = pf_rpg_whole(skill.data, "mpCost"), tp = pf_rpg_whole(skill.data, "tpCost");
    if (tp > 0)
        pf_rpg_use_tp(translation);
    if (mp > 0 || tp > 0)
        PF_RPG_ADD(translation, node, "cost", "mp",
                   mp <= 0 ? NULL : FORMAT(STAT("a", "mcr") ? "floor(%d * a.mcr)" : "%d", mp), "tp",
                   tp > 0 ? FORMAT("%d", tp) : NULL);
    const char *bar = barred_by(translation, skill);
    pf_rpg_put(translation, node, "requires", bar != NULL ? FORMAT("not (%s)", bar) : NULL);
}

/** All targets are drawn before the first is hit, so a second draw of one that falls is wasted. */
static void write_draws(PfRpgTranslation *translation, int count, const char *hit, PfNode *effects)
{
    if (pf_node_get(translation->helpers, "picked") == NULL)
        translation->n_found++;
    PF_RPG_ADD(translation, translation->helpers, "picked", "stacks", "4");
    for (int i = 0; i < count; i++)
        pf_rpg_put_random(translation, PF_RPG_ADD(translation, effects, NULL, "apply", "picked"),
                          "to", "enemy");
    PF_RPG_ADD(translation, effects, NULL, "use", hit, "to", "enemies", "times", "b.stacks(picked)",
               "if", "b.standing");
    PF_RPG_ADD(translation, effects, NULL, "remove", "picked", "to", "enemies");
}

static void write_skill(PfRpgTranslation *translation, PfRpgEntry skill, PfNode *skills)
{
    pf_rpg_begin(translation, skill);
    const bool is_attack = skill.list == PF_RPG_SKILLS && skill.id == PF_RPG_ATTACK;
    const int scope = is_attack ? ENEMY : scope_of(skill.data),
              speed = pf_rpg_whole(skill.data, "speed");
    if (scope != pf_rpg_whole(skill.data, "scope"))
        pf_rpg_remark(translation,
                      FORMAT("its scope is played as '%s'", pf_rpg_target_of(skill) ?: "enemy"));
    const char *haste = is_attack ? STAT("a", "attack_haste") : NULL;
    PfNode *node =
        PF_RPG_ADD(translation, skills, skill.name, "target", pf_rpg_target_of(skill), "priority",
                   pf_rpg_join(translation, FORMAT("%d", speed), " + ", haste));
    write_price(translation, skill, node);
    PfNode *hit = node;
    if ((scope >= ONE_AT_RANDOM && scope <= FOUR_AT_RANDOM) || scope == EVERYONE) {
        hit = pf_rpg_map(translation, skills, FORMAT("%s__hit", skill.name));
        if (scope == EVERYONE)
            PF_RPG_ADD(translation, node, "effects", "use", hit->key, "to", "everyone");
        else
            write_draws(translation, scope - ONE_AT_RANDOM + 1, hit->key,
                        pf_rpg_list(translation, node, "effects"));
    }
    const char *repeats = FORMAT("%d", CLAMP(pf_rpg_whole(skill.data, "repeats"), 1, 100));
    pf_rpg_put(translation, hit, "repeat",
               is_attack && STAT("a", "extra_attacks")
                   ? FORMAT("%s + max(a.extra_attacks, 0)", repeats)
                   : repeats);
    pf_rpg_put(translation, hit, "retarget", is_attack ? "never" : NULL);
    if (pf_rpg_whole(json_object_get(skill.data, "damage"), "type") % 2 == 0)
        PF_RPG_ADD(translation, node, "formulas", "score", "0");
    if (scope == NOBODY)
        pf_rpg_list(translation, node, "effects");
    else
        write_hit(translation, skill.data, hit, node);
    if (scope == NOBODY && json_array_size(json_object_get(skill.data, "effects")) > 0)
        pf_rpg_remark(translation, "it has no target, and its common event is not played");
    if (is_attack && STAT("b", "cnt") != NULL)
        write_hit(translation, skill.data, pf_rpg_map(translation, skills, "counterattack"), NULL);
}

void pf_rpg_write_skills(PfRpgTranslation *translation)
{
    static const char score[] = "let points = estimate; repeats * if(friendly, min(-points, "
                                "b.max_hp - b.hp) / b.max_hp, points / max(b.hp, 1))";
    PF_RPG_ADD(translation, translation->root, "skill_stats", "success_rate", "100", "variance",
               "0");
    PF_RPG_ADD(translation, translation->root, "formulas", "order",
               "if(a.can_act, a.agi_now + random(floor(5 + a.agi_now / 4)) + priority, 1000000000)",
               "damage", varied(translation, "amount", true), "healing",
               varied(translation, "amount", false), "score", score);
    PfNode *skills = pf_rpg_map(translation, translation->root, "skills");
    for (PfRpgList list = PF_RPG_SKILLS; list <= PF_RPG_ITEMS; list++)
        for (int id = 1; id < pf_rpg_count(translation->project, list); id++)
            if (translation->wanted[list][id])
                write_skill(translation, pf_rpg_entry(translation->project, list, id), skills);
}
