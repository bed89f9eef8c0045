#include "models/arena/sim/rules/rulebook.h"

#include "common/base/asset.h"
#include "common/base/suggest.h"
#include "common/input/overlay.h"
#include "common/input/yaml.h"
#include "models/arena/sim/rules/settings.h"

#include <string.h>

enum { FORMAT = 1, MAX_ENTRIES = 2000 };

static const char STANDARD[] = "standard", WEAPONS[] = "weapons.";

struct PfRulebook {
    GArray *own, *all; /* Of PfAssignment: the user's file, and that laid over the standard. */
    GPtrArray *asked;
    GStringChunk *strings;
};

static const PfAssignment *find(const GArray *entries, const char *path)
{
    for (guint i = 0; i < entries->len; i++)
        if (g_ascii_strcasecmp(g_array_index(entries, PfAssignment, i).path, path) == 0)
            return &g_array_index(entries, PfAssignment, i);
    return NULL;
}

static bool flatten(PfRulebook *book, GArray *entries, const PfNode *node, const char *path,
                    GError **error)
{
    if (node->kind == PF_NODE_MAP && node->n_children > 0) {
        for (size_t i = 0; i < node->n_children; i++) {
            const PfNode *child = node->children[i];
            g_autofree char *longer = g_strconcat(path, *path ? "." : "", child->key, NULL);
            if (!flatten(book, entries, child, longer, error))
                return false;
        }
        return true;
    }
    if (node->kind != PF_NODE_SCALAR)
        return pf_refuse(error, node->place, "'%s' needs one value, or keys with values", path);
    if (entries->len == MAX_ENTRIES)
        return pf_refuse(error, node->place, "rules hold at most %d values", MAX_ENTRIES);
    if (find(entries, path) != NULL)
        return pf_refuse(error, node->place, "'%s' is given twice", path);
    const PfAssignment entry = {g_string_chunk_insert(book->strings, path),
                                g_string_chunk_insert(book->strings, node->text), node->place};
    g_array_append_val(entries, entry);
    return true;
}

/** Only a whole weapon can be removed, as every other rule needs a value. */
static bool check_removals(const PfRulebook *book, GError **error)
{
    for (guint i = 0; i < book->own->len; i++) {
        const PfAssignment *entry = &g_array_index(book->own, PfAssignment, i);
        if (g_ascii_strcasecmp(entry->text, "remove") == 0 &&
            !g_regex_match_simple("^weapons\\.[^.]+$", entry->path, G_REGEX_CASELESS, 0))
            return pf_refuse(error, entry->place, "'%s' needs a value", entry->path);
    }
    return true;
}

static bool lay_file(PfRulebook *book, PfNode *standard, const PfInput *input, GError **error)
{
    g_autoptr(PfNode) root = pf_yaml_parse(input->bytes, input->path, error);
    int64_t format = FORMAT;
    return root != NULL && pf_node_expect(root, PF_NODE_MAP, error) &&
           pf_node_integer(pf_node_get(root, "format"), FORMAT, FORMAT, &format, error) &&
           (root->n_children == 0 || flatten(book, book->own, root, "", error)) &&
           check_removals(book, error) && pf_node_overlay(standard, root, error);
}

PfRulebook *pf_rulebook_read(PfSetup *setup, GError **error)
{
    g_autoptr(PfRulebook) book = g_new(PfRulebook, 1);
    *book = (PfRulebook){g_array_new(false, false, sizeof(PfAssignment)),
                         g_array_new(false, false, sizeof(PfAssignment)),
                         g_ptr_array_new_with_free_func(g_free), g_string_chunk_new(4096)};
    pf_rulebook_take(book, "format");
    const PfAsset *asset = pf_asset_find("models/arena/sim/assets/standard.yaml");
    g_autoptr(GBytes) standard = g_bytes_new_static(asset->data, asset->size);
    g_autoptr(PfNode) root = pf_yaml_parse(standard, STANDARD, error);
    const PfAssignment rules = pf_setup_read_text(
        setup, &(PfParameterSpec){"rules", PF_KIND__PATH, "A file of changes to the standard rules",
                                  .text = STANDARD});
    if (g_ascii_strcasecmp(rules.text, STANDARD) != 0) {
        const PfInput *input =
            pf_inputs_open(pf_setup_inputs(setup), rules.place, rules.text, error);
        if (input == NULL || !lay_file(book, root, input, error))
            return NULL;
    }
    const PfNode *weapons = pf_node_get(root, "weapons");
    if (weapons->kind == PF_NODE_MAP && weapons->n_children == 0) {
        pf_error_set(error, PF_ERROR_INPUT, g_array_index(book->own, PfAssignment, 0).place,
                     "these rules have 0 weapons; there must be 1 to %d", PF_ARENA_MAX_WEAPONS);
        return NULL;
    }
    return flatten(book, book->all, root, "", error) ? g_steal_pointer(&book) : NULL;
}

void pf_rulebook_free(PfRulebook *book)
{
    g_array_unref(book->all);
    g_array_unref(book->own);
    g_ptr_array_unref(book->asked);
    g_string_chunk_free(book->strings);
    g_free(book);
}

/** Returns NULL unless @entry belongs to a weapon. */
static char *weapon_of(const PfAssignment *entry)
{
    if (g_ascii_strncasecmp(entry->path, WEAPONS, strlen(WEAPONS)) != 0)
        return NULL;
    const char *name = entry->path + strlen(WEAPONS);
    return g_strndup(name, strcspn(name, "."));
}

static bool list_weapons(const GArray *entries, GPtrArray *names, GError **error)
{
    for (guint i = 0; i < entries->len; i++) {
        const PfAssignment *entry = &g_array_index(entries, PfAssignment, i);
        g_autofree char *name = weapon_of(entry);
        if (name == NULL || pf_name_index(name, pf_name_list(names)) >= 0)
            continue;
        if (*name == '\0')
            return pf_refuse(error, entry->place, "a weapon needs a name");
        g_ptr_array_add(names, g_steal_pointer(&name));
    }
    return true;
}

GPtrArray *pf_rulebook_weapons(PfRulebook *book, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    if (!list_weapons(book->all, names, error))
        return NULL;
    if (names->len == 0 || names->len > PF_ARENA_MAX_WEAPONS) {
        pf_error_set(error, PF_ERROR_INPUT, g_array_index(book->own, PfAssignment, 0).place,
                     "these rules have %u weapons; there must be 1 to %d", names->len,
                     PF_ARENA_MAX_WEAPONS);
        return NULL;
    }
    return g_steal_pointer(&names);
}

PfPlace pf_rulebook_weapon_place(const PfRulebook *book, const char *name)
{
    for (guint i = 0; i < book->own->len; i++) {
        const PfAssignment *entry = &g_array_index(book->own, PfAssignment, i);
        g_autofree char *weapon = weapon_of(entry);
        if (weapon != NULL && g_ascii_strcasecmp(weapon, name) == 0)
            return entry->place;
    }
    return PF_NOWHERE;
}

const PfAssignment *pf_rulebook_take(PfRulebook *book, const char *path)
{
    g_ptr_array_add(book->asked, g_strdup(path));
    return find(book->all, path);
}

bool pf_rulebook_check_all_taken(PfRulebook *book, GError **error)
{
    const char *const *asked = pf_name_list(book->asked);
    for (guint i = 0; i < book->own->len; i++) {
        const PfAssignment *entry = &g_array_index(book->own, PfAssignment, i);
        if (pf_name_index(entry->path, asked) < 0 && find(book->all, entry->path) != NULL)
            return pf_refuse_unknown(error, entry->place, "rule", entry->path, asked);
    }
    return true;
}
