#include "models/combat/sim/rpg_maker/project.h"

#include "models/combat/sim/rules/loader.h"

enum { MOST_BYTES = 32 << 20, LONGEST_NAME = 60 };

static const struct {
    const char *source, *kind;
    bool shares_names; /* With the list before it. */
} lists[PF_RPG_N_LISTS] = {
    {"Actors", "actor", false},     {"Enemies", "enemy", true},    {"Classes", "class", false},
    {"Skills", "skill", false},     {"Items", "item", true},       {"States", "state", false},
    {"Weapons", "weapon", true},    {"Armors", "armor", true},     {"Troops", "troop", false},
    {"elements", "element", false}, {"skillTypes", "type", false}, {"weaponTypes", "type", false},
    {"equipTypes", "slot", false},
};

/* What the rules language, or the translation, has a use for. */
static const char *const reserved[] = {
    "table",       "columns", "ignore",   "where",         "all",           "none", "remove",
    "attack",      "enemies", "physical", "magical",       "certain",       "slip", "fragile",
    "interrupted", "picked",  "other",    "counterattack", "second_weapon", NULL};

double pf_rpg_number(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_true(value) ? 1 : CLAMP(json_number_value(value), -1e8, 1e8);
}

int pf_rpg_whole(const json_t *object, const char *key)
{
    return (int)pf_rpg_number(object, key);
}

int pf_rpg_whole_at(const json_t *array, size_t index)
{
    return (int)CLAMP(json_number_value(json_array_get(array, index)), -1e8, 1e8);
}

const char *pf_rpg_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key)) ?: "";
}

int pf_rpg_count(const PfRpgProject *project, PfRpgList list)
{
    return (int)json_array_size(project->lists[list]);
}

static const char *title_of(const json_t *data)
{
    return json_string_value(data) ?: pf_rpg_text(data, "name");
}

PfRpgEntry pf_rpg_entry(const PfRpgProject *project, PfRpgList list, int id)
{
    const json_t *data = id > 0 ? json_array_get(project->lists[list], (size_t)id) : NULL;
    if (list < PF_RPG_ELEMENTS ? !json_is_object(data) : data == NULL)
        return (PfRpgEntry){list, id, NULL, NULL};
    return (PfRpgEntry){list, id, data, project->names[list]->pdata[id]};
}

char *pf_rpg_describe(PfRpgEntry entry)
{
    const char *title = title_of(entry.data);
    return *title != '\0' ? g_strdup_printf("%s %d (%s)", lists[entry.list].kind, entry.id, title)
                          : g_strdup_printf("%s %d", lists[entry.list].kind, entry.id);
}

/** The first of a name keeps it, and later ones add their id. */
static char *new_name(PfRpgList list, int id, const char *title, GHashTable *taken)
{
    if (list == PF_RPG_SKILLS && id == PF_RPG_ATTACK)
        return g_strdup("attack");
    g_autofree char *slug = pf_slug(title, false);
    if (g_utf8_strlen(slug, -1) > LONGEST_NAME)
        *g_utf8_offset_to_pointer(slug, LONGEST_NAME) = '\0';
    GString *name = g_string_new(slug);
    if (*slug == '\0')
        g_string_printf(name, "%s_%d", lists[list].kind, id);
    else if (g_ascii_isdigit(*slug) || pf_formula_reserves(slug))
        g_string_printf(name, "%s_%s", lists[list].kind, slug);
    while (g_hash_table_contains(taken, name->str) || pf_name_index(name->str, reserved) >= 0)
        g_string_append_printf(name, "_%d", id);
    g_hash_table_add(taken, name->str);
    return g_string_free(name, false);
}

/* Other tools may write "150" for 150, which would count as 0. Event pages are not played. */
static bool check_numbers(json_t *value, const char *key, const PfInput *file, GError **error)
{
    static const char NUMBERS[] =
        " autoRemovalTiming chanceByDamage classId code conditionParam1 conditionParam2"
        " conditionType dataId elementId enemyId equips etypeId hitType initialLevel level"
        " maxLevel maxTurns minTurns mpCost occasion params partyMembers rating repeats"
        " restriction scope skillId speed stypeId successRate tpCost tpGain type value value1"
        " value2 variance wtypeId ";
    if (json_is_string(value)) {
        g_autofree char *word = g_strconcat(" ", key, " ", NULL);
        return strstr(NUMBERS, word) == NULL ||
               pf_refuse(error, pf_place(file->path, 0),
                         "'%s' is the text \"%.40s\", where RPG Maker writes a number", key,
                         json_string_value(value));
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!check_numbers(json_array_get(value, i), key, file, error))
            return false;
    const char *name;
    json_t *member;
    json_object_foreach(value, name, member)
    {
        if (!g_str_equal(name, "pages") && !g_str_equal(name, "terms") &&
            !check_numbers(member, name, file, error))
            return false;
    }
    return true;
}

static json_t *read_json(const PfInput *file, json_type type, GError **error)
{
    size_t length = 0;
    const char *text = file != NULL ? pf_file_text(file->bytes, file->path, &length, error) : NULL;
    if (text == NULL)
        return NULL;
    json_error_t failure = {.text = "it is over 32 MiB"};
    json_t *root =
        length <= MOST_BYTES ? json_loadb(text, length, JSON_DECODE_INT_AS_REAL, &failure) : NULL;
    if (root != NULL && json_typeof(root) == type && json_array_size(root) <= PF_RPG_MAX_ID) {
        if (!check_numbers(root, "", file, error))
            g_clear_pointer(&root, json_decref);
        return root;
    }
    pf_error_set(error, PF_ERROR_INPUT,
                 pf_place(file->path, root == NULL ? (uint32_t)MAX(failure.line, 0) : 0),
                 "this is not what RPG Maker writes (%s); save the project again",
                 root == NULL ? failure.text : "it has another shape, or over 9,999 entries");
    json_decref(root);
    return NULL;
}

const char *pf_rpg_find_data(PfInputs *inputs, PfPlace from, const char *folder)
{
    static const char *const places[] = {"data/", "www/data/", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *file = g_strconcat(places[i], "System.json", NULL);
        if (pf_inputs_open_within(inputs, from, folder, file, NULL) != NULL)
            return places[i];
    }
    return NULL;
}

PfRpgProject *pf_rpg_project_read(PfInputs *inputs, PfPlace from, const char *folder,
                                  GError **error)
{
    const char *data = pf_rpg_find_data(inputs, from, folder);
    if (data == NULL) {
        pf_refuse(error, from, "'%s' is no RPG Maker MV or MZ project: it has no data/System.json",
                  folder);
        return NULL;
    }
    g_autoptr(PfRpgProject) project = g_new0(PfRpgProject, 1);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (PfRpgList list = 0; list < PF_RPG_N_LISTS; list++) {
        const bool is_own = list < PF_RPG_ELEMENTS;
        g_autofree char *name =
            g_strconcat(data, is_own ? lists[list].source : "System", ".json", NULL);
        const PfInput *file = pf_inputs_open_within(inputs, from, folder, name, error);
        if (!is_own && project->system == NULL)
            project->system = read_json(file, JSON_OBJECT, error);
        project->lists[list] =
            is_own ? read_json(file, JSON_ARRAY, error)
                   : json_incref(json_object_get(project->system, lists[list].source));
        if ((is_own ? project->lists[list] : project->system) == NULL)
            return NULL;
        project->paths[list] = file->path;
        project->names[list] = g_ptr_array_new_with_free_func(g_free);
        if (!lists[list].shares_names)
            g_hash_table_remove_all(taken);
        for (int id = 0; id < pf_rpg_count(project, list); id++)
            g_ptr_array_add(project->names[list],
                            new_name(list, id,
                                     title_of(json_array_get(project->lists[list], (size_t)id)),
                                     taken));
    }
    return g_steal_pointer(&project);
}

void pf_rpg_project_free(PfRpgProject *project)
{
    if (project == NULL)
        return;
    for (PfRpgList list = 0; list < PF_RPG_N_LISTS; list++) {
        json_decref(project->lists[list]);
        g_clear_pointer(&project->names[list], g_ptr_array_unref);
    }
    json_decref(project->system);
    g_free(project);
}
