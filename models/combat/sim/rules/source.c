/* Finds a rules document, and lays it over the one that it extends. */
#include "models/combat/sim/rules/loader.h"

#include "common/base/asset.h"
#include "common/input/overlay.h"
#include "common/input/yaml.h"
#include "models/combat/sim/rpg_maker/project.h"
#include "models/combat/sim/rpg_maker/translate.h"

#include <string.h>

enum { MAX_DEPTH = 8 };

static const char *const built_in[] = {"thesis-quest", "thesis-quest-final", NULL};

static PfNode *parse_named(PfSetup *setup, const char *name, PfPlace from, GError **error)
{
    const int game = pf_name_index(name, built_in);
    if (game >= 0) {
        g_autofree char *path =
            g_strdup_printf("models/combat/sim/assets/games/%s.yaml", built_in[game]);
        const PfAsset *asset = pf_asset_find(path);
        g_autoptr(GBytes) bytes = g_bytes_new_static(asset->data, asset->size);
        return pf_yaml_parse(bytes, built_in[game], error);
    }
    PfInputs *inputs = pf_setup_inputs(setup);
    if (pf_rpg_find_data(inputs, from, name) != NULL)
        return pf_rpg_translate(setup, from, name, error);
    const PfInput *input = pf_inputs_open(inputs, from, name, error);
    if (input != NULL)
        return pf_yaml_parse(input->bytes, input->path, error);
    if (strpbrk(name, "./") == NULL) {
        g_clear_error(error);
        pf_refuse_unknown(error, from, "built-in game", name, built_in);
    }
    return NULL;
}

static PfNode *read_document(PfSetup *setup, const char *name, PfPlace from, int depth,
                             GError **error)
{
    if (depth > MAX_DEPTH) {
        pf_error_set(error, PF_ERROR_INPUT, from,
                     "rules extend each other more than %d deep; does one extend itself?",
                     MAX_DEPTH);
        return NULL;
    }
    g_autoptr(PfNode) document = parse_named(setup, name, from, error);
    if (document == NULL || !pf_node_expect(document, PF_NODE_MAP, error))
        return NULL;
    const PfNode *extends = pf_node_get(document, "extends");
    if (extends == NULL)
        return g_steal_pointer(&document);
    if (!pf_node_expect(extends, PF_NODE_SCALAR, error))
        return NULL;

    g_autoptr(PfNode) base = read_document(setup, extends->text, extends->place, depth + 1, error);
    if (base == NULL || !pf_node_overlay(base, document, error))
        return NULL;
    return g_steal_pointer(&base);
}

PfNode *pf_read_source(PfSetup *setup, PfAssignment rules, GError **error)
{
    return read_document(setup, rules.text, rules.place, 0, error);
}
