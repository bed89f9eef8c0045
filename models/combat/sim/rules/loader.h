/* What the readers of a rules file's sections share. Each returns false with the error set. */
#pragma once

#include "common/base/suggest.h"
#include "common/input/node.h"
#include "models/combat/sim/game.h"

typedef struct {
    PfParameterSpec spec; /* Its path is the stat's name. */
    const PfNode *usual;  /* What the game gives units that say nothing, or NULL. */
    uint32_t traits;      /* See stats.c. */
    bool is_word, is_in_use;
    bool is_share; /* So a change of "+10%" adds to it. */
    const char **choices;
} PfCombatStatRule;

typedef struct {
    PfCombatGame *game;
    PfCombatTables *tables; /* NULL until the sheets have been read. */
    PfSetup *setup;
    GError **error;
    PfNode *root;
    GHashTable *paths;          /* A node's dotted path, which names its parameter. */
    GHashTable *columns;        /* The column that a node came from, if it came from a sheet. */
    GHashTable *compiled;       /* The table entry made from a node that several units share. */
    const char *reader_of_roll; /* The origin of a formula that names it, or NULL. */
    GHashTable *formulas;       /* Likewise what formulas.c has made of one. */
    GPtrArray *tags;            /* The name of each bit of PfCombatTags. */
    GPtrArray *unit_names;      /* All that a tag may be, once it is first asked for. */
    GPtrArray *words;           /* Their names, from word 1. */
    GHashTable *word_ids;
    GArray *stats; /* Of PfCombatStatRule. */
    GHashTable *stat_ids;
    GPtrArray *resources, *unit_keys;
    GArray *items;  /* Of PfCombatItem. */
    GArray *layers; /* Of PfCombatLayers, by kind. */
    int32_t n_damage_types, first_resistance;
    int32_t first_status, first_constant; /* Among the features, and among the numbers. */
    int depth;                            /* Of named formulas that name others. */
    bool uses_levels;
} PfCombatLoader;

typedef struct {
    const PfNode *node;
    const char *slot;
    int32_t feature;
} PfCombatItem;

/* source.c: the document, with what it extends. */
PfNode *pf_read_source(PfSetup *setup, PfAssignment rules, GError **error);

/* expand.c: turns the tables that the document names into entries like any other. */
bool pf_expand_sheets(PfCombatLoader *loader);

/* The sections, in the order of reading. */
bool pf_declare_stats(PfCombatLoader *loader);
bool pf_read_words(PfCombatLoader *loader);
bool pf_read_lookups(PfCombatLoader *loader);
bool pf_read_arena(PfCombatLoader *loader);
bool pf_name_skills(PfCombatLoader *loader);
bool pf_add_statuses(PfCombatLoader *loader);
bool pf_read_formulas(PfCombatLoader *loader);
bool pf_read_skills(PfCombatLoader *loader);
bool pf_read_statuses(PfCombatLoader *loader);
bool pf_read_equipment(PfCombatLoader *loader);
bool pf_read_players(PfCombatLoader *loader);
bool pf_read_heroes(PfCombatLoader *loader);
bool pf_read_monsters(PfCombatLoader *loader);
bool pf_read_waves(PfCombatLoader *loader);
bool pf_read_days(PfCombatLoader *loader);
bool pf_read_troops(PfCombatLoader *loader);
bool pf_read_descriptors(PfCombatLoader *loader);
bool pf_offer_levels(PfCombatLoader *loader);
bool pf_check_formulas(PfCombatLoader *loader);

/** The keys that a hero, or a type of monster, has beyond those of any layer. */
extern const char *const pf_hero_keys[], *const pf_monster_keys[];
extern const char *const pf_skill_keys[];

/** From PF_CHOOSER_RANDOM on. */
extern const char *const pf_chooser_names[];

/* arena.c */
bool pf_read_zone(PfCombatLoader *loader, const PfNode *letter, PfPlace place, char fallback,
                  int32_t *zone);

/* formulas.c: a skill's `formulas`, or the game's. */
bool pf_read_formula_roles(PfCombatLoader *loader, const PfNode *map, PfCombatFormula *formulas);

/* skills.c */
bool pf_find_skill(PfCombatLoader *loader, const PfNode *name, int32_t *skill);
bool pf_find_projectile(PfCombatLoader *loader, const PfNode *name, int32_t *projectile);
bool pf_find_damage_type(PfCombatLoader *loader, const char *name, PfPlace place,
                         PfCombatWord *type);

/* effects.c */
typedef struct {
    const char *name;     /* Of the skill, status or unit that they belong to. */
    bool is_direct;       /* Their damage is, unless it says otherwise. */
    bool has_two_parties; /* They are a trigger's, so whom they help is not obvious. */
    bool may_turn_aside, is_in_aura;
} PfCombatEffectOwner;

/** Leaves @effects as it is when @list is NULL. */
bool pf_read_effects(PfCombatLoader *loader, const PfNode *list, PfCombatEffectOwner owner,
                     PfCombatSpan *effects);

/* features.c */
PfCombatFeature *pf_add_feature(PfCombatLoader *loader, const char *name, PfPlace place);
bool pf_find_status(PfCombatLoader *loader, const PfNode *name, int32_t *feature);

/** Lists @feature in the measure of uptime. */
void pf_label_status(PfCombatLoader *loader, PfCombatFeature *feature, const char *label);

/** Adds the keys that units, items and statuses all have: the triggers and `immune`. */
void pf_list_feature_keys(GPtrArray *keys);

/** Reads those keys of @map, and its `skills`. */
bool pf_read_feature(PfCombatLoader *loader, const PfNode *map, PfCombatFeature *feature);

/** A feature's changes are consecutive, so add all of them before any other's. */
PfCombatChange *pf_add_change(PfCombatLoader *loader, PfCombatFeature *feature, int32_t stat,
                              PfOperation operation, PfPlace place);

/** Reads a @map, which may be NULL, of changes by stat. */
bool pf_read_changes(PfCombatLoader *loader, const PfNode *map, PfCombatFeature *feature);

/* selectors.c */
bool pf_read_tests(PfCombatLoader *loader, const PfNode *node, PfCombatSpan *tests);
bool pf_read_tags(PfCombatLoader *loader, const PfNode *names, PfCombatTags *tags);
const char *const *pf_all_unit_names(PfCombatLoader *loader);
bool pf_find_tag(PfCombatLoader *loader, const char *name, PfPlace place, int32_t *bit);
bool pf_find_mark(PfCombatLoader *loader, const char *name, PfPlace place, PfCombatMark *mark);
bool pf_read_selector(PfCombatLoader *loader, const PfNode *node, int32_t *selector);
bool pf_add_selector(PfCombatLoader *loader, PfCombatSelector selector, PfPlace place,
                     int32_t *index);

/* behaviours.c. Either node may be NULL. Only a status may turn a unit on its allies. */
bool pf_read_behaviour(PfCombatLoader *loader, const PfNode *target, const PfNode *ai,
                       bool may_turn, PfPlace place);

/** Adds the rule that uses @skill on whom it suits. */
bool pf_add_natural_rule(PfCombatLoader *loader, PfCombatSkill *skill, PfPlace place);

/* stats.c */
static inline PfCombatStatRule *pf_stat_rule(const PfCombatLoader *loader, int32_t stat)
{
    return &g_array_index(loader->stats, PfCombatStatRule, stat);
}

/** Returns -1 for none. */
int32_t pf_stat_named(const PfCombatLoader *loader, const char *name);
bool pf_find_stat(PfCombatLoader *loader, const char *name, PfPlace place, int32_t *stat);

/** Notes that the rules give or change @stat somewhere. */
void pf_use_stat(PfCombatLoader *loader, int32_t stat);

/** A unit takes each key from the first of its layers that has it. */
typedef struct {
    const PfNode *variant, *unit, *role, *defaults;
} PfCombatLayers;

bool pf_read_stats(PfCombatLoader *loader, const PfCombatLayers *layers, int32_t kind);

/* units.c */
const PfNode *pf_layers_get(const PfCombatLayers *layers, const char *key);

/** Finds the role and the defaults behind @unit. */
bool pf_find_layers(PfCombatLoader *loader, const PfNode *unit, PfCombatLayers *layers);

/** Adds the keys of a layer that are no stats. */
void pf_list_layer_keys(GPtrArray *keys);

/** The keys that any layer may have, then @more, then NULL. */
GPtrArray *pf_unit_keys(const PfCombatLoader *loader, const char *const *more);
bool pf_check_unit_keys(PfCombatLoader *loader, const PfNode *map, const char *const *more);
bool pf_read_kind(PfCombatLoader *loader, const PfCombatLayers *layers, int32_t kind);

/** Whether a unit has this name, role, rank or tag. */
bool pf_unit_bears(const PfCombatLayers *layers, const char *name);

/** Gives a kind the tags of its names, once the rules have tested for all that they will. */
void pf_tag_kinds(PfCombatLoader *loader);

/* equipment.c */
bool pf_read_slots(PfCombatLoader *loader, const PfCombatLayers *layers, bool is_hero,
                   PfCombatKind *kind);

/* names.c */
void pf_name_nodes(PfCombatLoader *loader, const PfNode *node, const char *path);
const char *pf_path_of(const PfCombatLoader *loader, const PfNode *node);
const char *pf_keep_text(PfCombatLoader *loader, const char *text);

/** "Cave Troll" becomes "cave_troll"; @with_signs, "Sword +1" becomes "sword_plus_1". */
char *pf_slug(const char *text, bool with_signs);

/** Finds @text among the NULL-terminated @names, as it is or as a sheet's row would be named. */
int pf_find_name(const char *text, const char *const *names);

/** Adds the column to an error about a cell of a sheet. Returns false. */
bool pf_blame(PfCombatLoader *loader, const PfNode *node);

/** Refuses a key of @map that cannot be part of a parameter's path. */
bool pf_check_names(PfCombatLoader *loader, const PfNode *map);

/** Leaves @index as it is when @node is NULL. */
bool pf_read_word(PfCombatLoader *loader, const PfNode *node, const char *what,
                  const char *const *words, int32_t *index);

/** The keys of @map, which may be NULL, then NULL. Free only the array. */
const char **pf_keys_of(const PfNode *map);

/** Finds the entry of the top-level @section that @name names. */
const PfNode *pf_find_entry(PfCombatLoader *loader, const char *section, const char *what,
                            const PfNode *name, int32_t *index);

PfCombatWord pf_intern_word(PfCombatLoader *loader, const char *name);

/** Returns 0 for none. */
PfCombatWord pf_word_named(const PfCombatLoader *loader, const char *name);
bool pf_find_word(PfCombatLoader *loader, const char *name, PfPlace place, const char *what,
                  PfCombatWord *word);

/** Adds to a @list that must be the latest of the tables' lists. */
bool pf_append_to_list(PfCombatLoader *loader, PfCombatSpan *list, int32_t entry, PfPlace place);

/** Lists the word @name, and then those of the `tags` of @map. */
bool pf_list_own_words(PfCombatLoader *loader, const char *name, const PfNode *map,
                       PfCombatSpan *words);

/** Takes @count entries of a table that has @used of @limit. */
bool pf_reserve(PfCombatLoader *loader, int32_t *used, size_t count, size_t limit, const char *what,
                PfPlace place, PfCombatSpan *span);

#define PF_RESERVE(loader, table, count, what, place, span)                                        \
    pf_reserve(loader, &(loader)->tables->n_##table, count, G_N_ELEMENTS((loader)->tables->table), \
               what, place, span)

static inline size_t pf_entry_count(const PfNode *map)
{
    return map != NULL ? map->n_children : 0;
}
