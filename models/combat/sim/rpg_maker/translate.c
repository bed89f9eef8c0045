#include "models/combat/sim/rpg_maker/translate.h"

#include "models/combat/sim/rpg_maker/translation.h"

#define FORMAT(...) pf_rpg_format(translation, __VA_ARGS__)
#define STAT(unit, name) pf_rpg_stat_of(translation, unit, name)

static bool read_version(PfRpgTranslation *translation, GError **error)
{
    static const char *const versions[] = {"mv", "mz", NULL};
    const PfParameterSpec spec = {
        "rpg_maker.version", PF_KIND__CHOICE, "Whose rules of battle apply",
        .number = json_object_get(translation->project->system, "advanced") != NULL,
        .choices = versions};
    double version = 0;
    const bool is_read = pf_setup_read_number(translation->setup, &spec, &version, error);
    translation->is_mz = version == 1;
    return is_read;
}

static bool read_party(PfRpgTranslation *translation, GError **error)
{
    const char *usual = NULL;
    const json_t *members = json_object_get(translation->project->system, "partyMembers");
    for (size_t i = 0; i < MIN(json_array_size(members), 4); i++)
        usual = pf_rpg_join(translation, usual, " ", FORMAT("%d", pf_rpg_whole_at(members, i)));
    PfAssignment given =
        pf_setup_read_text(translation->setup, &(PfParameterSpec){"actors", PF_KIND__TEXT,
                                                                  "The party: ids, such as 1 2 3 4",
                                                                  .text = usual ?: "1"});
    given.place = given.place.file != NULL
                      ? given.place
                      : (PfPlace){translation->project->paths[PF_RPG_SLOTS], 0};
    g_auto(GStrv) words = g_strsplit_set(given.text, " ,+", -1);
    for (char **word = words; *word != NULL; word++) {
        guint64 id = 0;
        if (**word == '\0')
            continue;
        if (!g_ascii_string_to_unsigned(*word, 10, 1, PF_RPG_MAX_ID - 1, &id, NULL) ||
            pf_rpg_entry(translation->project, PF_RPG_ACTORS, (int)id).data == NULL)
            return pf_refuse(error, given.place,
                             "the project has no actor %s; write ids, as in 'actors: 1 2 3 4'",
                             *word);
        if (translation->wanted[PF_RPG_ACTORS][id])
            return pf_refuse(error, given.place, "actor %s is in the party twice", *word);
        translation->wanted[PF_RPG_ACTORS][id] = true;
        g_array_append_vals(translation->party, &(int){(int)id}, 1);
    }
    return translation->party->len > 0 || pf_refuse(error, given.place, "'actors' is empty");
}

static void write_resources(PfRpgTranslation *translation)
{
    PfNode *resources = PF_RPG_ADD(translation, translation->root, "resources", "mp", "mmp_now");
    PF_RPG_ADD(translation, resources, "tp", "max", translation->uses_tp ? "100" : "0", "start",
               STAT("a", "preserve_tp") != NULL ? "if(preserve_tp, 0, random(25))" : "random(25)");
    for (int id = 1;
         id < pf_rpg_count(translation->project, PF_RPG_ITEMS) && translation->error == NULL;
         id++) {
        const PfRpgEntry item = pf_rpg_entry(translation->project, PF_RPG_ITEMS, id);
        if (!pf_rpg_suits_battle(item) || *pf_rpg_text(item.data, "name") == '\0')
            continue;
        const PfParameterSpec spec = {FORMAT("items.%s", item.name), PF_KIND__INTEGER,
                                      "How many the party has", .max = 999};
        double count = 0;
        if (pf_setup_read_number(translation->setup, &spec, &count, &translation->error) &&
            count > 0)
            PF_RPG_ADD(translation, resources,
                       FORMAT("stock_%s", pf_rpg_need(translation, PF_RPG_ITEMS, id).name), "max",
                       pf_rpg_figure(translation, count), "shared", "true");
    }
}

/** A parameter with its rates and buffs, rounded and within its limits. */
static const char *in_force(PfRpgTranslation *translation, int param)
{
    const char *name = pf_rpg_params[param], *value = name;
    value =
        STAT("a", FORMAT("%s_rate", name)) != NULL ? FORMAT("%s * %s_rate", value, name) : value;
    value = STAT("a", FORMAT("%s_buff", name)) != NULL
                ? FORMAT("%s * (1 + %s_buff / 4)", value, name)
                : value;
    if (translation->is_mz)
        return FORMAT("round(max(%s, %d))", value, param == 0);
    return FORMAT("round(clamp(%s, %d, %s))", value, param != 1,
                  param == 0   ? "if(actor, 9999, 999999)"
                  : param == 1 ? "9999"
                               : "999");
}

static void write_stats(PfRpgTranslation *translation)
{
    PfNode *stats = PF_RPG_ADD(translation, translation->root, "stats", "actor", "0", "bare_hands",
                               "0", "max_level", "1");
    for (int param = 0; param < PF_RPG_N_PARAMS; param++)
        pf_rpg_put(translation, stats, pf_rpg_params[param], "0");
    for (int param = 0; param < PF_RPG_N_PARAMS; param++)
        pf_rpg_put(translation, stats, param == 0 ? "hp" : FORMAT("%s_now", pf_rpg_params[param]),
                   in_force(translation, param));
    for (size_t i = 0; i < translation->stats->n_children; i++)
        pf_node_append(stats, pf_node_copy(translation->stats->children[i]));
}

static void write_reactions(PfRpgTranslation *translation, PfNode *all)
{
    static const char covers[] = "substitute and can_act and victim.hp < victim.max_hp / 4 and not "
                                 "(victim.substitute or skill.is(certain) or reaction)";
    if (STAT("a", "cnt") != NULL) {
        PfNode *counter = pf_rpg_add_effect(
            translation,
            (PfRpgEffect){pf_rpg_list(translation, all, "on_targeted"),
                          .condition = "cnt and skill.is(physical) and can_act and not reaction",
                          .chance = "cnt"},
            "then", NULL);
        PF_RPG_ADD(translation, counter, NULL, "cancel", "true");
        PF_RPG_ADD(translation, counter, NULL, "use", "counterattack");
    }
    if (STAT("a", "mrf") != NULL) {
        PfNode *reflect = pf_rpg_add_effect(
            translation,
            (PfRpgEffect){pf_rpg_list(translation, all, "on_targeted"),
                          .condition = "mrf and skill.is(magical)", .chance = "mrf"},
            "then", NULL);
        pf_rpg_map(translation, translation->helpers, "has__reflected");
        PF_RPG_ADD(translation, reflect, NULL, "remove", "has__reflected", "to", "allies");
        PF_RPG_ADD(translation, reflect, NULL, "apply", "has__reflected", "to", "self");
        PF_RPG_ADD(translation, reflect, NULL, "redirect", "target");
    }
    if (STAT("a", "substitute") != NULL)
        PF_RPG_ADD(translation, all, "on_ally_targeted", "redirect", "self", "if", covers);
    if (translation->uses_tp)
        PF_RPG_ADD(translation, all, "on_hurt", "tp",
                   FORMAT("if(type == slip, 0, floor(50 * amount / max_hp%s))",
                          STAT("a", "tcr") != NULL ? " * tcr" : ""),
                   "to", "self");
    const char *is_immortal =
        pf_rpg_stat_for(translation, "a", "resists_", PF_RPG_STATES, PF_RPG_DEATH);
    if (is_immortal != NULL)
        PF_RPG_ADD(translation, all, "on_lethal", "heal", "1", "to", "self", "if", is_immortal);
}

static void write_regeneration(PfRpgTranslation *translation, PfNode *all)
{
    PfNode *effects = pf_rpg_list(translation, all, "on_round_end");
    if (STAT("a", "hrg") != NULL)
        pf_rpg_change_hp(translation, (PfRpgEffect){effects, .condition = "hrg"},
                         pf_rpg_whole(translation->project->system, "optSlipDeath")
                             ? "floor(max_hp * hrg)"
                             : "max(floor(max_hp * hrg), 1 - hp)");
    if (STAT("a", "mrg") != NULL)
        PF_RPG_ADD(translation, effects, NULL, "mp", "floor(max_mp * mrg)", "if", "mrg");
    if (STAT("a", "trg") != NULL && translation->uses_tp)
        PF_RPG_ADD(translation, effects, NULL, "tp", "floor(100 * trg)", "if", "trg");
    if (effects->n_children == 0)
        pf_node_remove(all, "on_round_end");
}

static void write_document(PfRpgTranslation *translation)
{
    const json_t *system = translation->project->system;
    translation->entry = (PfRpgEntry){PF_RPG_SKILLS, PF_RPG_ATTACK, NULL, NULL};
    pf_node_free(translation->root);
    PfNode *root = translation->root = pf_node_new(
        PF_NODE_MAP, (PfPlace){translation->project->paths[PF_RPG_SLOTS], 0}, NULL, NULL);
    pf_rpg_need(translation, PF_RPG_SKILLS, PF_RPG_ATTACK);
    static const char *const head[][2] = {{"time", "turns"},
                                          {"order", "declared"},
                                          {"time_limit", "100"},
                                          {"party_strength", "sqrt(hp * max(atk_now, mat_now))"},
                                          {"enemy_rating", "sqrt(hp * max(atk_now, mat_now))"}};
    pf_rpg_put(translation, root, "name", pf_rpg_text(system, "gameTitle"));
    for (size_t i = 0; i < G_N_ELEMENTS(head); i++)
        pf_rpg_put(translation, root, head[i][0], head[i][1]);
    if (pf_rpg_whole(system, "battleSystem") != 0)
        pf_rpg_put(translation, pf_rpg_list(translation, root, "notes"), NULL,
                   "the project has time-progress battles, which are played in turns");
    pf_rpg_put(translation, pf_rpg_list(translation, root, "damage_types"), NULL, "slip");
    write_stats(translation);
    write_resources(translation);
    write_reactions(translation, pf_rpg_map(translation, root, "defaults"));
    write_regeneration(translation, pf_rpg_map(translation, root, "defaults"));
    pf_rpg_write_skills(translation);
    pf_rpg_write_states(translation);
    pf_rpg_write_battlers(translation);
}

static PfNode *translate(PfRpgTranslation *translation, GError **error)
{
    if (!read_version(translation, error) || !read_party(translation, error))
        return NULL;
    while (translation->error == NULL && !translation->is_last_pass) {
        const size_t n_found = translation->n_found;
        write_document(translation);
        translation->is_last_pass = n_found == translation->n_found;
    }
    write_document(translation);
    if (translation->error == NULL)
        return g_steal_pointer(&translation->root);
    g_propagate_error(error, translation->error);
    return NULL;
}

PfNode *pf_rpg_translate(PfSetup *setup, PfPlace from, const char *folder, GError **error)
{
    g_autoptr(PfRpgProject) project =
        pf_rpg_project_read(pf_setup_inputs(setup), from, folder, error);
    if (project == NULL)
        return NULL;
    g_autoptr(GArray) party = g_array_new(false, false, sizeof(int));
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    g_autoptr(PfNode) stats = pf_node_new(PF_NODE_MAP, PF_NOWHERE, NULL, NULL);
    g_autoptr(PfNode) helpers = pf_node_new(PF_NODE_MAP, PF_NOWHERE, NULL, NULL);
    g_autoptr(GHashTable) doubts = g_hash_table_new(NULL, NULL);
    PfRpgTranslation translation = {project,         setup,          .party = party,
                                    .texts = texts,  .stats = stats, .helpers = helpers,
                                    .doubts = doubts};
    PfNode *document = translate(&translation, error);
    pf_node_free(translation.root);
    return document;
}
