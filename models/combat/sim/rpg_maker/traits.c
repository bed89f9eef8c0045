/* Traits become stats, which are declared only once something moves them from their default. */
#include "models/combat/sim/rpg_maker/translation.h"

#include "common/base/suggest.h"

enum {
    ELEMENT_RATE = 11,
    DEBUFF_RATE,
    STATE_RATE,
    STATE_RESIST,
    PARAM_RATE = 21,
    EXTRA_PARAM,
    SPECIAL_PARAM,
    ATTACK_ELEMENT = 31,
    ATTACK_STATE,
    ATTACK_SPEED,
    ATTACK_TIMES,
    ATTACK_SKILL,
    SEALED_TYPE = 42,
    ADDED_SKILL,
    SEALED_SKILL,
    EXTRA_ACTION = 61,
    FLAG,
};

static const char *const summed[] = {"hit", "eva", "cri", "cev", "mev", "mrf",
                                     "cnt", "hrg", "mrg", "trg", NULL};
static const char *const multiplied[] = {"tgr", "grd", "rec", "pha", "mcr",
                                         "tcr", "pdr", "mdr", NULL};
static const char *const flags[] = {"auto_battle", "guarding", "substitute", "preserve_tp", NULL};

/** What the traits of one bearer do to one stat. */
typedef struct {
    const char *stat;
    bool multiplies;
    double value;
} Change;

typedef struct {
    PfRpgTranslation *translation;
    PfNode *node;
    GArray *changes;
    const char *actions; /* A sum of chances, or NULL. */
} Writing;

const char *pf_rpg_usual_of(const char *stat)
{
    return pf_name_index(stat, summed) >= 0       ? "0"
           : pf_name_index(stat, multiplied) >= 0 ? "1"
                                                  : NULL;
}

bool pf_rpg_has_trait(const json_t *const *bearers, int code, int id)
{
    const json_t *trait;
    for (; *bearers != NULL; bearers++)
        PF_RPG_EACH(trait, *bearers, "traits")
    if (pf_rpg_whole(trait, "code") == code && pf_rpg_whole(trait, "dataId") == id)
        return true;
    return false;
}

static void add_change(Writing *writing, const char *stat, bool multiplies, double value)
{
    if (stat == NULL || value == multiplies)
        return;
    pf_rpg_declare_stat(writing->translation, stat, multiplies ? "1" : "0");
    for (guint i = 0; i < writing->changes->len; i++) {
        Change *known = &g_array_index(writing->changes, Change, i);
        if (g_str_equal(known->stat, stat)) {
            known->value =
                CLAMP(multiplies ? known->value * value : known->value + value, -1e9, 1e9);
            return;
        }
    }
    g_array_append_vals(writing->changes, &(Change){stat, multiplies, value}, 1);
}

static const char *nth(const char *const *names, int index)
{
    return index >= 0 && index < (int)g_strv_length((char **)names) ? names[index] : NULL;
}

/** NULL for a trait about something that the project does not have, which does nothing. */
static const char *named(const Writing *writing, const char *prefix, PfRpgList list, int id)
{
    const char *name = pf_rpg_entry(writing->translation->project, list, id).name;
    return name != NULL ? pf_rpg_join(writing->translation, prefix, "", name) : NULL;
}

static bool is_wanted(const Writing *writing, PfRpgList list, int id)
{
    return id > 0 && id < PF_RPG_MAX_ID && writing->translation->wanted[list][id];
}

static void add_skill(const Writing *writing, int id)
{
    PfRpgTranslation *translation = writing->translation;
    if (translation->entry.list == PF_RPG_STATES)
        pf_rpg_remark(translation, "the skills that it grants are not played");
    else if (translation->entry.list != PF_RPG_ENEMIES && id != PF_RPG_ATTACK &&
             pf_rpg_suits_battle(pf_rpg_entry(translation->project, PF_RPG_SKILLS, id)))
        pf_rpg_put(translation, pf_rpg_map(translation, writing->node, "skills"),
                   pf_rpg_need(translation, PF_RPG_SKILLS, id).name, "1");
}

static void read_state_trait(Writing *writing, int code, int id, double value)
{
    PfRpgTranslation *translation = writing->translation;
    if (code == ATTACK_STATE && value != 0 &&
        pf_rpg_need(translation, PF_RPG_STATES, id).data != NULL) {
        add_change(writing, named(writing, "inflicts_", PF_RPG_STATES, id), false, value);
        add_change(writing, named(writing, "tries_", PF_RPG_STATES, id), false, 1);
    } else if (code == STATE_RATE && is_wanted(writing, PF_RPG_STATES, id)) {
        add_change(writing, named(writing, "state_", PF_RPG_STATES, id), true, value);
    } else if (code == STATE_RESIST &&
               (id == PF_RPG_DEATH || is_wanted(writing, PF_RPG_STATES, id))) {
        add_change(writing, named(writing, "resists_", PF_RPG_STATES, id), false, 1);
        if (id != PF_RPG_DEATH && translation->entry.list == PF_RPG_STATES)
            pf_rpg_put(translation, pf_rpg_list(translation, writing->node, "immune"), NULL,
                       named(writing, "", PF_RPG_STATES, id));
    }
}

static void read_trait(Writing *writing, int code, int id, double value)
{
    PfRpgTranslation *translation = writing->translation;
    const char *param = nth(pf_rpg_params, id);
    switch (code) {
    case ELEMENT_RATE:
        add_change(writing, named(writing, "element_", PF_RPG_ELEMENTS, id), true, value);
        break;
    case DEBUFF_RATE:
        add_change(writing, param ? pf_rpg_join(translation, "debuff_", "", param) : NULL, true,
                   value);
        break;
    case PARAM_RATE:
        add_change(writing, param ? pf_rpg_join(translation, param, "", "_rate") : NULL, true,
                   value);
        break;
    case EXTRA_PARAM:
        add_change(writing, nth(summed, id), false, value);
        break;
    case SPECIAL_PARAM:
        add_change(writing, nth(multiplied, id), true, value);
        break;
    case ATTACK_ELEMENT:
        add_change(writing,
                   pf_rpg_stat_for(translation, "b", "element_", PF_RPG_ELEMENTS, id)
                       ? named(writing, "with_", PF_RPG_ELEMENTS, id)
                       : "with_other",
                   false, 1);
        break;
    case ATTACK_SPEED:
        add_change(writing, "attack_haste", false, value);
        break;
    case ATTACK_TIMES:
        add_change(writing, "extra_attacks", false, value);
        break;
    case ATTACK_SKILL:
        if (!translation->is_mz || translation->entry.list == PF_RPG_ENEMIES || id == PF_RPG_ATTACK)
            return;
        add_skill(writing, id);
        if (is_wanted(writing, PF_RPG_SKILLS, id))
            add_change(writing, named(writing, "attacks_by_", PF_RPG_SKILLS, id), false, 1);
        return;
    case SEALED_TYPE:
        add_change(writing, named(writing, "type_sealed_", PF_RPG_SKILL_TYPES, id), false, 1);
        break;
    case ADDED_SKILL:
        add_skill(writing, id);
        break;
    case SEALED_SKILL:
        add_change(writing, named(writing, "sealed_", PF_RPG_SKILLS, id), false, 1);
        break;
    case EXTRA_ACTION:
        writing->actions = pf_rpg_join(
            translation, writing->actions, " + ",
            pf_rpg_format(translation, "chance(%s)", pf_rpg_figure(translation, value)));
        return;
    case FLAG:
        add_change(writing, nth(flags, id), false, 1);
        break;
    default:
        read_state_trait(writing, code, id, value);
    }
}

static void write_traits(PfRpgTranslation *translation, const json_t *const *bearers, PfNode *node,
                         bool as_changes)
{
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
    Writing writing = {translation, node, changes, NULL};
    const json_t *trait;
    for (; *bearers != NULL; bearers++)
        PF_RPG_EACH(trait, *bearers, "traits")
    read_trait(&writing, pf_rpg_whole(trait, "code"), pf_rpg_whole(trait, "dataId"),
               pf_rpg_number(trait, "value"));
    if (as_changes && (changes->len > 0 || writing.actions != NULL))
        node = pf_rpg_map(translation, node, "changes");
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        const char *sign = !as_changes          ? ""
                           : change->multiplies ? "* "
                           : change->value > 0  ? "+"
                                                : "";
        pf_rpg_put(translation, node, change->stat,
                   pf_rpg_join(translation, sign, "", pf_rpg_figure(translation, change->value)));
    }
    if (writing.actions != NULL)
        pf_rpg_put(translation, node, "actions",
                   pf_rpg_join(translation, as_changes ? "+" : "1 + ", "", writing.actions));
}

void pf_rpg_write_own_traits(PfRpgTranslation *translation, const json_t *const *bearers,
                             PfNode *node)
{
    write_traits(translation, bearers, node, false);
}

void pf_rpg_write_changes(PfRpgTranslation *translation, PfNode *node)
{
    write_traits(translation, (const json_t *const[]){translation->entry.data, NULL}, node, true);
}
