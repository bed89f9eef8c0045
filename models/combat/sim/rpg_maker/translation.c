#include "models/combat/sim/rpg_maker/translation.h"

#include "common/base/number.h"

#include <string.h>

const char *const pf_rpg_params[PF_RPG_N_PARAMS + 1] = {"mhp", "mmp", "atk", "def",
                                                        "mat", "mdf", "agi", "luk"};

const char *pf_rpg_format(PfRpgTranslation *translation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(translation->texts, text);
}

const char *pf_rpg_figure(PfRpgTranslation *translation, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.9f", number);
    char *end = text + strlen(text);
    while (end[-1] == '0')
        end--;
    return g_string_chunk_insert_len(translation->texts, text, end - text - (end[-1] == '.'));
}

const char *pf_rpg_join(PfRpgTranslation *translation, const char *first, const char *sign,
                        const char *second)
{
    return first == NULL || second == NULL
               ? first ?: second
               : pf_rpg_format(translation, "%s%s%s", first, sign, second);
}

static PfPlace place_of(const PfRpgTranslation *translation)
{
    return (PfPlace){translation->project->paths[translation->entry.list], 0};
}

static PfNode *find_or_add(PfRpgTranslation *translation, PfNode *parent, PfNodeKind kind,
                           const char *key)
{
    PfNode *known = key != NULL ? (PfNode *)pf_node_get(parent, key) : NULL;
    return known ?: pf_node_append(parent, pf_node_new(kind, place_of(translation), key, NULL));
}

PfNode *pf_rpg_map(PfRpgTranslation *translation, PfNode *parent, const char *key)
{
    return find_or_add(translation, parent, PF_NODE_MAP, key);
}

PfNode *pf_rpg_list(PfRpgTranslation *translation, PfNode *parent, const char *key)
{
    return find_or_add(translation, parent, PF_NODE_LIST, key);
}

void pf_rpg_put(PfRpgTranslation *translation, PfNode *parent, const char *key, const char *text)
{
    if (text != NULL)
        (key != NULL ? pf_node_put : pf_node_append)(
            parent, pf_node_new(PF_NODE_SCALAR, place_of(translation), key, text));
}

PfNode *pf_rpg_add_pairs(PfRpgTranslation *translation, PfNode *parent, const char *key,
                         const char *const *pairs)
{
    PfNode *map = pf_rpg_map(translation, parent, key);
    for (; *pairs != NULL; pairs += 2)
        pf_rpg_put(translation, map, pairs[0], pairs[1]);
    return map;
}

void pf_rpg_fail(PfRpgTranslation *translation, const char *fault)
{
    g_autofree char *entry = pf_rpg_describe(translation->entry);
    if (translation->error == NULL)
        pf_error_set(&translation->error, PF_ERROR_INPUT, place_of(translation), "%s %s", entry,
                     fault);
}

PfRpgEntry pf_rpg_need(PfRpgTranslation *translation, PfRpgList list, int id)
{
    PfRpgEntry entry = pf_rpg_entry(translation->project, list, id);
    if (entry.data == NULL) {
        g_autofree char *missing = pf_rpg_describe(entry);
        pf_rpg_fail(
            translation,
            pf_rpg_format(translation, "refers to %s, which the project does not have", missing));
        entry.name = "none";
    } else if (!translation->wanted[list][id]) {
        translation->wanted[list][id] = true;
        translation->n_found++;
    }
    return entry;
}

void pf_rpg_remark(PfRpgTranslation *translation, const char *remark)
{
    g_autofree char *entry = pf_rpg_describe(translation->entry);
    const char *sentence = pf_rpg_format(translation, "%s: %s", entry, remark);
    PfNode *notes = pf_rpg_list(translation, translation->root, "notes");
    if (notes->n_children == 0 ||
        !g_str_equal(notes->children[notes->n_children - 1]->text, sentence))
        pf_rpg_put(translation, notes, NULL, sentence);
    translation->n_found += (size_t)g_hash_table_insert(
        translation->doubts, (void *)translation->entry.data, (void *)sentence);
}

void pf_rpg_begin(PfRpgTranslation *translation, PfRpgEntry entry)
{
    translation->entry = entry;
    const char *tag = strchr(pf_rpg_text(entry.data, "note"), '<');
    if (tag != NULL && strchr(tag, '>') != NULL)
        pf_rpg_remark(translation, "its note has tags for a plugin, which are not played");
}

void pf_rpg_declare_stat(PfRpgTranslation *translation, const char *name, const char *usual)
{
    if (pf_node_get(translation->stats, name) != NULL)
        return;
    pf_rpg_put(translation, translation->stats, name, usual);
    translation->n_found++;
}

const char *pf_rpg_stat_of(PfRpgTranslation *translation, const char *unit, const char *name)
{
    return pf_node_get(translation->stats, name) != NULL
               ? pf_rpg_format(translation, "%s.%s", unit, name)
               : NULL;
}

const char *pf_rpg_stat_for(PfRpgTranslation *translation, const char *unit, const char *prefix,
                            PfRpgList list, int id)
{
    const char *name = pf_rpg_entry(translation->project, list, id).name;
    return name != NULL
               ? pf_rpg_stat_of(translation, unit, pf_rpg_join(translation, prefix, "", name))
               : NULL;
}

void pf_rpg_use_tp(PfRpgTranslation *translation)
{
    translation->n_found += !translation->uses_tp;
    translation->uses_tp = true;
}
