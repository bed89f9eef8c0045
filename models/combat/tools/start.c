#include "models/combat/tools/start.h"

#include "common/base/folder.h"
#include "common/input/yaml.h"
#include "models/combat/sim/rpg_maker/translate.h"

#include <errno.h>
#include <string.h>

static const char ADVICE[] =
    "# Every troop against every level. Save in the editor, and run it again:\n"
    "#   playfarm run job.yaml -o result.h5\n"
    "#   playfarm plot result.h5 -o troops.png\n"
    "# Under params, `actors: 1 2 3 4` chooses the party, `items.NAME: 3` stocks it, and `player` "
    "is\n"
    "# auto, attack, random, greedy or planner. `playfarm check` lists what is not played.\n";

static PfNode *add(PfNode *parent, const char *key, const char *text)
{
    return pf_node_append(parent,
                          pf_node_new(text ? PF_NODE_SCALAR : PF_NODE_MAP, PF_NOWHERE, key, text));
}

/** Dense where a level counts most, and up to the highest that all of the party can reach. */
static void add_levels(PfNode *sweep, const PfNode *rules)
{
    static const int levels[] = {1,  2,  3,  4,  5,  6,  7,  8,  10, 12, 14,
                                 16, 18, 20, 25, 30, 35, 40, 50, 60, 75, 99};
    const PfNode *heroes = pf_node_get(rules, "heroes");
    size_t most = 1;
    for (size_t i = 0; i < heroes->n_children; i++)
        most = MAX(most, pf_node_get(heroes->children[i], "growth")->n_children);
    PfNode *list = pf_node_append(sweep, pf_node_new(PF_NODE_LIST, PF_NOWHERE, "level", NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(levels) && (size_t)levels[i] <= most; i++) {
        g_autofree char *text = g_strdup_printf("%d", levels[i]);
        add(list, NULL, text);
    }
}

/** What has shaped a rules file is no parameter of it. */
static PfNode *new_job(const char *source, const PfNode *rules, const PfSetup *setup, bool as_rules)
{
    PfNode *job = pf_node_new(PF_NODE_MAP, PF_NOWHERE, NULL, NULL);
    add(job, "model", "combat");
    add(job, "runs", "200");
    PfNode *measures = pf_node_append(job, pf_node_new(PF_NODE_LIST, PF_NOWHERE, "measures", NULL));
    for (const char *const *name =
             (const char *[]){"win", "wipe", "timeout", "difficulty", "duration", "deaths", NULL};
         *name != NULL; name++)
        add(measures, NULL, *name);
    PfNode *params = add(job, "params", NULL), *sweep = add(job, "sweep", NULL);
    add(params, "rules", source);
    size_t count = 0;
    const PfAssignment *given = pf_setup_assignments(setup, &count);
    for (size_t i = 0; i < count; i++)
        if (!as_rules || pf_setup_find(setup, given[i].path) < 0)
            pf_node_put(params,
                        pf_node_new(PF_NODE_SCALAR, PF_NOWHERE, given[i].path, given[i].text));
    add(add(sweep, "troop", NULL), "each", "all");
    add_levels(sweep, rules);
    return job;
}

static bool write_document(const char *path, const char *comment, const PfNode *document,
                           GError **error)
{
    g_autofree char *body = pf_yaml_format(document), *text = g_strconcat(comment, body, NULL);
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents(path, text, -1, &failure) ||
           pf_refuse(error, PF_NOWHERE, "%s", failure->message);
}

char *pf_start_project_job(const char *project, char **settings, bool as_rules, const char *folder,
                           GError **error)
{
    g_auto(GStrv) words = g_strdupv(settings);
    g_autoptr(GArray) given = g_array_new(false, false, sizeof(PfAssignment));
    for (char **word = words; word != NULL && *word != NULL; word++) {
        char *equals = strchr(*word, '=');
        if (equals == NULL) {
            pf_refuse(error, PF_NOWHERE, "write '--set %s' as PATH=VALUE", *word);
            return NULL;
        }
        *equals = '\0';
        g_array_append_vals(given, &(PfAssignment){*word, equals + 1, PF_NOWHERE}, 1);
    }
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    g_autoptr(PfSetup) setup = pf_setup_new((PfAssignment *)given->data, given->len, inputs);
    g_autoptr(PfNode) rules = pf_rpg_translate(setup, PF_NOWHERE, project, error);
    g_autofree char *path = g_build_filename(folder, "job.yaml", NULL);
    g_autofree char *rules_path = g_build_filename(folder, "rules.yaml", NULL);
    if (rules == NULL)
        return NULL;
    const char *taken = g_file_test(path, G_FILE_TEST_EXISTS)                     ? path
                        : as_rules && g_file_test(rules_path, G_FILE_TEST_EXISTS) ? rules_path
                                                                                  : NULL;
    if (taken != NULL || g_mkdir_with_parents(folder, 0777) != 0) {
        pf_refuse(error, pf_place(taken ?: folder, 0), "%s; choose another folder",
                  taken != NULL ? "this file exists" : g_strerror(errno));
        return NULL;
    }
    g_autofree char *source = as_rules ? g_strdup("rules.yaml") : pf_path_from(folder, project);
    g_autoptr(PfNode) job = new_job(source, rules, setup, as_rules);
    return (!as_rules || write_document(rules_path, "# Translated from an RPG Maker project.\n",
                                        rules, error)) &&
                   write_document(path, ADVICE, job, error)
               ? g_steal_pointer(&path)
               : NULL;
}
