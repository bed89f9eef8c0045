/*
 * A rules document on its way. It holds only what the party and the enemies can come to use, so it
 * is written again until a pass finds no skill, state or stat that the one before had not.
 */
#pragma once

#include "common/input/node.h"
#include "common/model/setup.h"
#include "models/combat/sim/rpg_maker/project.h"

typedef struct {
    const PfRpgProject *project;
    PfSetup *setup;
    bool is_mz;
    GArray *party; /* Of int: the actors' ids. */
    GStringChunk *texts;
    GError *error; /* The first. Writing goes on, so that the parts need not check. */

    /* These grow from pass to pass. */
    bool wanted[PF_RPG_N_LISTS][PF_RPG_MAX_ID];
    PfNode *stats, *helpers; /* With their defaults; and the statuses that are no states. */
    GHashTable *doubts;      /* From an entry's data to what of it is not played. */
    bool uses_tp;
    size_t n_found;

    bool is_last_pass; /* Only that one writes what is long, and leads to nothing more. */
    PfNode *root;
    PfRpgEntry entry; /* That is being translated. */
} PfRpgTranslation;

extern const char *const pf_rpg_params[PF_RPG_N_PARAMS + 1];

/* Texts last as long as the translation. */
const char *pf_rpg_format(PfRpgTranslation *translation, const char *format, ...)
    G_GNUC_PRINTF(2, 3);
const char *pf_rpg_figure(PfRpgTranslation *translation, double number);

/** Joins two texts, of which either may be NULL. */
const char *pf_rpg_join(PfRpgTranslation *translation, const char *first, const char *sign,
                        const char *second);

/* Each adds to @parent, in the place of the entry at hand. @key is NULL for an item of a list. */
PfNode *pf_rpg_map(PfRpgTranslation *translation, PfNode *parent, const char *key);
PfNode *pf_rpg_list(PfRpgTranslation *translation, PfNode *parent, const char *key);

/** Adds nothing if @text is NULL. */
void pf_rpg_put(PfRpgTranslation *translation, PfNode *parent, const char *key, const char *text);

/** Adds a map of the @pairs of key and text, which end with a NULL key. */
PfNode *pf_rpg_add_pairs(PfRpgTranslation *translation, PfNode *parent, const char *key,
                         const char *const *pairs);
#define PF_RPG_ADD(translation, parent, key, ...) \
    pf_rpg_add_pairs(translation, parent, key, (const char *const[]){__VA_ARGS__, NULL})

/** Finds what the entry at hand refers to, and notes that it is needed; or fails. */
PfRpgEntry pf_rpg_need(PfRpgTranslation *translation, PfRpgList list, int id);

/** Fails the translation for a fault of the entry at hand. */
void pf_rpg_fail(PfRpgTranslation *translation, const char *fault);

/** Says that something of the entry at hand is not played as the real engine would. */
void pf_rpg_remark(PfRpgTranslation *translation, const char *remark);

/** Makes @entry the one at hand, and remarks on the tags in its note. */
void pf_rpg_begin(PfRpgTranslation *translation, PfRpgEntry entry);

/** TP are only gained in a game in which something costs or reads them. */
void pf_rpg_use_tp(PfRpgTranslation *translation);

void pf_rpg_declare_stat(PfRpgTranslation *translation, const char *name, const char *usual);

/** "b.NAME" for the @unit "b", or NULL if nothing has that stat. */
const char *pf_rpg_stat_of(PfRpgTranslation *translation, const char *unit, const char *name);

/** Likewise for the stat that is PREFIX and the name of an entry. */
const char *pf_rpg_stat_for(PfRpgTranslation *translation, const char *unit, const char *prefix,
                            PfRpgList list, int id);

/* traits.c */

/** Gives a unit's @node the traits of its NULL-terminated @bearers. */
void pf_rpg_write_own_traits(PfRpgTranslation *translation, const json_t *const *bearers,
                             PfNode *node);

/** Likewise those of the item or state at hand, as changes. */
void pf_rpg_write_changes(PfRpgTranslation *translation, PfNode *node);

bool pf_rpg_has_trait(const json_t *const *bearers, int code, int id);

/** The default of one of the stats that formulas know by the editor's names, or NULL. */
const char *pf_rpg_usual_of(const char *stat);

/* states.c. Each adds to a list of @effects; @to, @condition and @chance may be NULL. */
typedef struct {
    PfNode *effects;
    const char *to, *condition, *chance, *times;
} PfRpgEffect;

/** Adds the map of an effect, led by @key. */
PfNode *pf_rpg_add_effect(PfRpgTranslation *translation, PfRpgEffect how, const char *key,
                          const char *text);
void pf_rpg_add_state(PfRpgTranslation *translation, PfRpgEffect how, int id);
void pf_rpg_remove_state(PfRpgTranslation *translation, PfRpgEffect how, int id);
void pf_rpg_add_buff(PfRpgTranslation *translation, PfRpgEffect how, int param, bool is_up,
                     const char *turns);
void pf_rpg_clear_buff(PfRpgTranslation *translation, PfRpgEffect how, int param, bool is_up);
void pf_rpg_grow(PfRpgTranslation *translation, PfRpgEffect how, int param, int points);

/** A gain or a loss that is no damage: it wakes nobody, and earns no TP. */
void pf_rpg_change_hp(PfRpgTranslation *translation, PfRpgEffect how, const char *points);
void pf_rpg_write_states(PfRpgTranslation *translation);

/* skills.c */
void pf_rpg_write_skills(PfRpgTranslation *translation);

/** The `target` of a skill in the rules, or NULL for an enemy. */
const char *pf_rpg_target_of(PfRpgEntry skill);

/** Whether @entry, a skill or an item, can be used in a battle. */
bool pf_rpg_suits_battle(PfRpgEntry entry);

/* battlers.c */
void pf_rpg_write_battlers(PfRpgTranslation *translation);

/** Adds a choice of unit by target rate, such as for the @group "enemy". */
void pf_rpg_put_random(PfRpgTranslation *translation, PfNode *parent, const char *key,
                       const char *group);

/** Adds the rules that make a basic attack, or what has taken its place, @on some unit or NULL. */
void pf_rpg_add_attacks(PfRpgTranslation *translation, PfNode *ai, const char *on);
