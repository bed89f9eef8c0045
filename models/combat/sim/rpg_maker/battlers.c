/* Actors with their classes and equipment, enemies with their actions, and troops. */
#include "models/combat/sim/rpg_maker/translation.h"

#include <string.h>

enum { WEAPON_SLOT = 1, MOST_SLOTS = 15, MOST_WORN = MOST_SLOTS + 3 };
enum { WEAPON_TYPE = 51, ARMOR_TYPE, SEALED_SLOT = 54, SLOT_TYPE };
enum { ON_TURN = 1, ON_HP, ON_MP, ON_STATE, ON_LEVEL, ON_SWITCH };

#define FORMAT(...) pf_rpg_format(translation, __VA_ARGS__)
#define ENTRY(list, id) pf_rpg_entry(translation->project, list, id)

void pf_rpg_put_random(PfRpgTranslation *translation, PfNode *parent, const char *key,
                       const char *group)
{
    const char *rate = pf_rpg_stat_of(translation, "b", "tgr"), *pick = FORMAT("random %s", group);
    if (rate != NULL)
        PF_RPG_ADD(translation, parent, key, "pick", pick, "by", rate);
    else
        pf_rpg_put(translation, parent, key, pick);
}

void pf_rpg_add_attacks(PfRpgTranslation *translation, PfNode *ai, const char *on)
{
    for (int id = 2; id < pf_rpg_count(translation->project, PF_RPG_SKILLS); id++) {
        const char *test = pf_rpg_stat_for(translation, "a", "attacks_by_", PF_RPG_SKILLS, id);
        const int scope = pf_rpg_whole(ENTRY(PF_RPG_SKILLS, id).data, "scope");
        if (test != NULL)
            PF_RPG_ADD(translation, ai, NULL, "use", ENTRY(PF_RPG_SKILLS, id).name, "if", test,
                       "on", scope == 1 ? on : NULL);
    }
    PF_RPG_ADD(translation, ai, NULL, "use", "attack", "on", on);
    PF_RPG_ADD(translation, ai, NULL, "wait", "1");
}

static void put_params(PfRpgTranslation *translation, PfNode *node, const json_t *params,
                       const char *sign)
{
    for (size_t i = 0; i < PF_RPG_N_PARAMS; i++) {
        const int value = pf_rpg_whole_at(params, i);
        if (value != 0 || sign == NULL)
            pf_rpg_put(translation, node, pf_rpg_params[i],
                       FORMAT("%s%d", value > 0 ? sign ?: "" : "", value));
    }
}

static int count_slots(const PfRpgTranslation *translation)
{
    return MIN(pf_rpg_count(translation->project, PF_RPG_SLOTS) - 1, MOST_SLOTS);
}

static bool may_hold(const json_t *const *bearers, PfRpgEntry item)
{
    const bool is_weapon = item.list == PF_RPG_WEAPONS;
    return item.data != NULL &&
           !pf_rpg_has_trait(bearers, SEALED_SLOT, pf_rpg_whole(item.data, "etypeId")) &&
           pf_rpg_has_trait(bearers, is_weapon ? WEAPON_TYPE : ARMOR_TYPE,
                            pf_rpg_whole(item.data, is_weapon ? "wtypeId" : "atypeId"));
}

/** Lists the actor, its class and what it keeps of its first equipment. */
static void list_worn(PfRpgTranslation *translation, const json_t *actor, const json_t **bearers,
                      PfRpgEntry *worn)
{
    bearers[0] = actor;
    bearers[1] = pf_rpg_need(translation, PF_RPG_CLASSES, pf_rpg_whole(actor, "classId")).data;
    bearers[2] = NULL;
    const bool has_two = pf_rpg_has_trait(bearers, SLOT_TYPE, 1);
    for (int slot = 0; slot < count_slots(translation); slot++) {
        const int type = slot == 1 && has_two ? WEAPON_SLOT : slot + 1;
        worn[slot] = ENTRY(type == WEAPON_SLOT ? PF_RPG_WEAPONS : PF_RPG_ARMORS,
                           pf_rpg_whole_at(json_object_get(actor, "equips"), (size_t)slot));
        worn[slot].data = pf_rpg_whole(worn[slot].data, "etypeId") == type ? worn[slot].data : NULL;
    }
    for (bool has_dropped = true; has_dropped && bearers[1] != NULL;) {
        size_t count = 2;
        for (int slot = 0; slot < count_slots(translation); slot++)
            if (worn[slot].data != NULL)
                bearers[count++] = worn[slot].data;
        bearers[count] = NULL;
        has_dropped = false;
        for (int slot = 0; slot < count_slots(translation) && !has_dropped; slot++)
            if (worn[slot].data != NULL && !may_hold(bearers, worn[slot])) {
                worn[slot].data = NULL;
                has_dropped = true;
            }
    }
}

static void write_item(PfRpgTranslation *translation, PfRpgEntry item, const char *wearer)
{
    PfNode *items = pf_rpg_map(translation, translation->root, "equipment"),
           *node = (PfNode *)pf_node_get(items, item.name);
    if (node == NULL) {
        pf_rpg_begin(translation, item);
        node = PF_RPG_ADD(translation, items, item.name, "slot",
                          ENTRY(PF_RPG_SLOTS, pf_rpg_whole(item.data, "etypeId")).name);
        PfNode *changes = pf_rpg_map(translation, node, "changes");
        put_params(translation, changes, json_object_get(item.data, "params"), "+");
        pf_rpg_write_changes(translation, node);
        const char *type = ENTRY(PF_RPG_WEAPON_TYPES, pf_rpg_whole(item.data, "wtypeId")).name;
        pf_rpg_put(translation, changes, "bare_hands", item.list == PF_RPG_WEAPONS ? "=0" : NULL);
        if (type != NULL) {
            pf_rpg_declare_stat(translation, FORMAT("holds_%s", type), "0");
            pf_rpg_put(translation, changes, FORMAT("holds_%s", type), "+1");
        }
    }
    pf_rpg_put(translation, pf_rpg_list(translation, node, "for"), NULL, wearer);
}

/** Offers every item with a name that the actor could hold instead. */
static void write_equipment(PfRpgTranslation *translation, PfRpgEntry actor, PfNode *node)
{
    const json_t *bearers[MOST_WORN];
    PfRpgEntry worn[MOST_SLOTS] = {0};
    list_worn(translation, actor.data, bearers, worn);
    PfNode *slots = pf_rpg_map(translation, translation->root, "slots");
    for (int slot = 0; slot < count_slots(translation); slot++) {
        const char *sort = ENTRY(PF_RPG_SLOTS, slot + 1).name, *name = sort;
        pf_rpg_put(translation, slots, sort, sort);
        if (slot == 1 && pf_rpg_has_trait(bearers, SLOT_TYPE, 1))
            pf_rpg_put(translation, slots, name = "second_weapon",
                       ENTRY(PF_RPG_SLOTS, WEAPON_SLOT).name);
        if (worn[slot].data != NULL)
            PF_RPG_ADD(translation, node, "equipment", name, worn[slot].name);
    }
    for (PfRpgList list = PF_RPG_WEAPONS; list <= PF_RPG_ARMORS; list++)
        for (int id = 1; id < pf_rpg_count(translation->project, list); id++) {
            const PfRpgEntry item = ENTRY(list, id);
            const int type = pf_rpg_whole(item.data, "etypeId");
            bool is_offered = *pf_rpg_text(item.data, "name") != '\0';
            for (int slot = 0; slot < count_slots(translation); slot++)
                is_offered |= worn[slot].data == item.data;
            if (is_offered && type >= 1 && type <= count_slots(translation) &&
                may_hold(bearers, item))
                write_item(translation, item, actor.name);
        }
}

static void write_class(PfRpgTranslation *translation, PfRpgEntry class, int max_level,
                        PfNode *node)
{
    pf_rpg_begin(translation, class);
    const json_t *learning, *params = json_object_get(class.data, "params");
    PF_RPG_EACH(learning, class.data, "learnings")
    {
        const int id = pf_rpg_whole(learning, "skillId"),
                  level = MAX(pf_rpg_whole(learning, "level"), 1);
        if (level > max_level || id == PF_RPG_ATTACK ||
            (ENTRY(PF_RPG_SKILLS, id).data != NULL &&
             !pf_rpg_suits_battle(ENTRY(PF_RPG_SKILLS, id))))
            continue;
        PfNode *skills = pf_rpg_map(translation, node, "skills");
        const char *name = pf_rpg_need(translation, PF_RPG_SKILLS, id).name;
        const PfNode *known = pf_node_get(skills, name);
        if (known == NULL || g_ascii_strtoll(known->text, NULL, 10) > level)
            pf_rpg_put(translation, skills, name, FORMAT("%d", level));
    }
    if ((int)json_array_size(json_array_get(params, 0)) <= max_level)
        pf_rpg_fail(translation, FORMAT("has no parameters for level %d", max_level));
    PfNode *growth = pf_rpg_map(translation, node, "growth");
    for (int level = 1; level <= max_level && translation->is_last_pass; level++) {
        PfNode *row = pf_rpg_map(translation, growth, FORMAT("%d", level));
        for (size_t i = 0; i < PF_RPG_N_PARAMS; i++)
            pf_rpg_put(translation, row, pf_rpg_params[i],
                       FORMAT("%d", pf_rpg_whole_at(json_array_get(params, i), (size_t)level)));
    }
}

static void write_actor(PfRpgTranslation *translation, PfRpgEntry actor)
{
    pf_rpg_begin(translation, actor);
    const PfRpgEntry class =
        pf_rpg_need(translation, PF_RPG_CLASSES, pf_rpg_whole(actor.data, "classId"));
    const int max_level = CLAMP(pf_rpg_whole(actor.data, "maxLevel"), 1, 1000);
    PfNode *node =
        PF_RPG_ADD(translation, pf_rpg_map(translation, translation->root, "heroes"), actor.name,
                   "actor", "1", "bare_hands", "1", "level",
                   FORMAT("%d", CLAMP(pf_rpg_whole(actor.data, "initialLevel"), 1, max_level)),
                   "max_level", FORMAT("%d", max_level), "target", "first enemy");
    pf_rpg_write_own_traits(translation, (const json_t *const[]){actor.data, class.data, NULL},
                            node);
    for (int id = 1; id < pf_rpg_count(translation->project, PF_RPG_ITEMS); id++)
        if (translation->wanted[PF_RPG_ITEMS][id])
            pf_rpg_put(translation, pf_rpg_map(translation, node, "skills"),
                       ENTRY(PF_RPG_ITEMS, id).name, "1");
    write_equipment(translation, actor, node);
    write_class(translation, class, max_level, node);
}

static void write_condition(PfRpgTranslation *translation, const json_t *action, PfNode *rule)
{
    const int type = pf_rpg_whole(action, "conditionType");
    const int first = pf_rpg_whole(action, "conditionParam1"),
              second = pf_rpg_whole(action, "conditionParam2");
    const int late = !translation->is_mz; /* MV chooses before it counts the turn. */
    const char *test = NULL;
    if (type == ON_TURN && second <= 0) {
        test = FORMAT("round == %d", first + late);
    } else if (type == ON_TURN) {
        test = FORMAT("round >= %d and mod(round, %d) == %d", MAX(first, 1) + late, second,
                      (first + late) % second);
    } else if (type == ON_HP || type == ON_MP) {
        const char *share = type == ON_HP ? "hp / max_hp" : "mp / max(max_mp, 1)";
        test = FORMAT("%s >= %s and %s <= %s", share,
                      pf_rpg_figure(translation, pf_rpg_number(action, "conditionParam1")), share,
                      pf_rpg_figure(translation, pf_rpg_number(action, "conditionParam2")));
    } else if (type == ON_STATE) {
        test = first > PF_RPG_DEATH && first < PF_RPG_MAX_ID &&
                       translation->wanted[PF_RPG_STATES][first]
                   ? FORMAT("has(%s)", ENTRY(PF_RPG_STATES, first).name)
                   : "false";
    } else if (type == ON_LEVEL) {
        PF_RPG_ADD(translation, pf_rpg_map(translation, rule, "if"), "any_enemy", "if",
                   FORMAT("min(b.level, b.max_level) >= %d", first));
    } else if (type == ON_SWITCH) {
        const PfParameterSpec spec = {FORMAT("switches.%d", first), PF_KIND__NUMBER,
                                      "1 if this switch of the game is on", .max = 1};
        double is_on = 0;
        if (translation->error == NULL)
            pf_setup_read_number(translation->setup, &spec, &is_on, &translation->error);
        test = is_on > 0 ? NULL : "false";
    }
    pf_rpg_put(translation, rule, "if", test);
}

static void write_action(PfRpgTranslation *translation, const json_t *action, PfNode *options)
{
    const int id = pf_rpg_whole(action, "skillId");
    if (ENTRY(PF_RPG_SKILLS, id).data != NULL && !pf_rpg_suits_battle(ENTRY(PF_RPG_SKILLS, id)))
        return;
    const PfRpgEntry skill = pf_rpg_need(translation, PF_RPG_SKILLS, id);
    const char *rating = FORMAT("%d", MAX(pf_rpg_whole(action, "rating"), 0));
    PfNode *rule = PF_RPG_ADD(translation, options, NULL, "use", skill.name, "weight", rating);
    write_condition(translation, action, rule);
    const char *target = pf_rpg_target_of(skill);
    if (g_strcmp0(target, "ally") == 0 || g_strcmp0(target, "all allies") == 0)
        pf_rpg_put_random(translation, rule, "on", "ally");
    if (target == NULL || strstr(target, "fallen") == NULL)
        return;
    PfNode *wasted = PF_RPG_ADD(translation, options, NULL, "wait", "1", "weight",
                                rating); /* With nobody to raise. */
    write_condition(translation, action, wasted);
    const PfNode *test = pf_node_get(wasted, "if");
    pf_rpg_put(translation, wasted, "if",
               pf_rpg_join(translation,
                           FORMAT("not fallen and mp >= %d", pf_rpg_whole(skill.data, "mpCost")),
                           " and ", test != NULL ? test->text : NULL));
}

static void write_enemy(PfRpgTranslation *translation, PfRpgEntry enemy)
{
    pf_rpg_begin(translation, enemy);
    PfNode *node =
        pf_rpg_map(translation, pf_rpg_map(translation, translation->root, "monsters"), enemy.name);
    put_params(translation, node, json_object_get(enemy.data, "params"), NULL);
    pf_rpg_write_own_traits(translation, (const json_t *const[]){enemy.data, NULL}, node);
    pf_rpg_put_random(translation, node, "target", "enemy");
    PfNode *ai = pf_rpg_list(translation, node, "ai"),
           *group = PF_RPG_ADD(translation, ai, NULL, "spread", "3");
    PfNode *options = pf_rpg_list(translation, group, "one_of");
    const json_t *action;
    PF_RPG_EACH(action, enemy.data, "actions")
    write_action(translation, action, options);
    PF_RPG_ADD(translation, ai, NULL, "wait", "1");
}

static const char *doubt_about(const PfRpgTranslation *translation, const json_t *enemy)
{
    const char *doubt = g_hash_table_lookup(translation->doubts, enemy);
    const json_t *action;
    PF_RPG_EACH(action, enemy, "actions")
    doubt = doubt
                ?: g_hash_table_lookup(translation->doubts,
                                       ENTRY(PF_RPG_SKILLS, pf_rpg_whole(action, "skillId")).data);
    return doubt;
}

static void write_troop(PfRpgTranslation *translation, PfRpgEntry troop)
{
    pf_rpg_begin(translation, troop);
    const char *members = NULL, *doubt = NULL;
    const json_t *part;
    bool has_hidden = false, has_events = false;
    PF_RPG_EACH(part, troop.data, "members")
    {
        const PfRpgEntry enemy = ENTRY(PF_RPG_ENEMIES, pf_rpg_whole(part, "enemyId"));
        has_hidden |= enemy.data != NULL && pf_rpg_whole(part, "hidden");
        if (enemy.data == NULL || pf_rpg_whole(part, "hidden"))
            continue;
        members = pf_rpg_join(translation, members, " + ",
                              pf_rpg_need(translation, PF_RPG_ENEMIES, enemy.id).name);
        doubt = doubt ?: doubt_about(translation, enemy.data);
    }
    PF_RPG_EACH(part, troop.data, "pages")
    has_events |= json_array_size(json_object_get(part, "list")) > 1;
    if (members == NULL)
        return;
    if (has_events || has_hidden)
        pf_rpg_remark(translation,
                      !has_hidden ? "its event pages are not played"
                      : has_events
                          ? "its event pages are not played, and its hidden members stay hidden"
                          : "its hidden members stay hidden");
    doubt = g_hash_table_lookup(translation->doubts, troop.data) ?: doubt;
    const bool is_timed = pf_rpg_whole(translation->project->system, "battleSystem") != 0;
    const char *title = pf_rpg_text(troop.data, "name");
    PF_RPG_ADD(translation, pf_rpg_map(translation, translation->root, "troops"), troop.name, "id",
               FORMAT("%d", troop.id), "title", *title != '\0' ? title : NULL, "monsters", members,
               "note",
               doubt
                   ?: is_timed ? "it is played in turns"
                               : NULL);
}

static void write_players(PfRpgTranslation *translation)
{
    PfNode *players = pf_rpg_map(translation, translation->root, "players");
    PfNode *ai =
        pf_rpg_list(translation,
                    pf_rpg_map(translation, pf_rpg_map(translation, players, "auto"), "all"), "ai");
    PF_RPG_ADD(translation, ai, NULL, "by_score", "1");
    PF_RPG_ADD(translation, ai, NULL, "wait", "1");
    ai = pf_rpg_list(translation,
                     pf_rpg_map(translation, pf_rpg_map(translation, players, "attack"), "all"),
                     "ai");
    const char *is_auto = pf_rpg_stat_of(translation, "a", "auto_battle");
    if (is_auto != NULL) {
        PF_RPG_ADD(translation, ai, NULL, "by_score", "1", "if", is_auto);
        PF_RPG_ADD(translation, ai, NULL, "wait", "1", "if", is_auto);
    }
    pf_rpg_add_attacks(translation, ai, "random enemy");
}

void pf_rpg_write_battlers(PfRpgTranslation *translation)
{
    for (guint i = 0; i < translation->party->len; i++)
        write_actor(translation, ENTRY(PF_RPG_ACTORS, g_array_index(translation->party, int, i)));
    for (int id = 1; id < pf_rpg_count(translation->project, PF_RPG_TROOPS); id++)
        if (ENTRY(PF_RPG_TROOPS, id).data != NULL)
            write_troop(translation, ENTRY(PF_RPG_TROOPS, id));
    for (int id = 1; id < pf_rpg_count(translation->project, PF_RPG_ENEMIES); id++)
        if (translation->wanted[PF_RPG_ENEMIES][id] ||
            *pf_rpg_text(ENTRY(PF_RPG_ENEMIES, id).data, "name") != '\0')
            write_enemy(translation, ENTRY(PF_RPG_ENEMIES, id));
    write_players(translation);
}
