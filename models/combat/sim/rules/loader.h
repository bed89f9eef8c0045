/* What the readers of a rules file's sections share. Each returns false with the error set. */
#pragma once

#include "common/base/suggest.h"
#include "common/input/node.h"
#include "models/combat/sim/game.h"

typedef struct {
    PfCombatGame *game;
    PfCombatTables *tables;
    PfSetup *setup;
    GError **error;
    PfNode *root;
    GHashTable *paths;    /* A node's dotted path, which names its parameter. */
    GHashTable *columns;  /* The column that a node came from, if it came from a sheet. */
    GHashTable *compiled; /* The table entry made from a node that several units share. */
    GPtrArray *tags;      /* The name of each bit of PfCombatTags. */
    GPtrArray *damage_types;
    const char *roles[PF_COMBAT_MAX_HEROES]; /* Of the heroes. */
    uint64_t stats_in_use;
} PfCombatLoader;

/** A number in the rules, and the member of a table entry that holds it. */
typedef struct {
    const char *key;
    size_t offset;
    PfCombatStorage storage;
    double min, max;
    double fallback; /* If it is not written. */
    const char *help;
} PfCombatField;

#define PF_MEMBER(type, member) #member, offsetof(type, member)

enum { PF_MAX_POINTS = 100000000, PF_MAX_FACTOR = 1000, PF_MAX_CELLS = 1000 };

/* source.c: the document, with what it extends. */
PfNode *pf_read_source(PfInputs *inputs, PfAssignment rules, GError **error);

/* sheets.c: turns the tables that the document names into entries like any other. */
bool pf_expand_sheets(PfCombatLoader *loader);

/* The sections. */
bool pf_read_arena(PfCombatLoader *loader);
bool pf_read_skills(PfCombatLoader *loader);
bool pf_read_heroes(PfCombatLoader *loader);
bool pf_read_monsters(PfCombatLoader *loader);
bool pf_read_waves(PfCombatLoader *loader);

/** The keys that a hero, or a type of monster, has beyond those of any layer. */
extern const char *const pf_hero_keys[], *const pf_monster_keys[];

/* arena.c */
bool pf_read_zone(PfCombatLoader *loader, const PfNode *letter, PfPlace place, char fallback,
                  int32_t *zone);

/* skills.c */
bool pf_find_skill(PfCombatLoader *loader, const PfNode *name, int32_t *skill);
bool pf_find_projectile(PfCombatLoader *loader, const PfNode *name, int32_t *projectile);
bool pf_find_damage_type(PfCombatLoader *loader, const char *name, PfPlace place, int32_t *type);

/* effects.c */
bool pf_read_effects(PfCombatLoader *loader, const PfNode *list, int32_t skill,
                     PfCombatSpan *effects);

/* amounts.c: "2d6+3", "2 x attack" or "10%". A unit's own stat can have dice and a number only. */
bool pf_read_amount(PfCombatLoader *loader, const PfNode *node, const PfCombatField *field,
                    bool of_unit, const char *own_path, void *entry);

/* selectors.c */
bool pf_read_tests(PfCombatLoader *loader, const PfNode *map, PfCombatSpan *tests);
bool pf_read_tags(PfCombatLoader *loader, const PfNode *names, PfCombatTags *tags);
bool pf_read_selector(PfCombatLoader *loader, const PfNode *node, int32_t *selector);
bool pf_add_selector(PfCombatLoader *loader, PfCombatSelector selector, PfPlace place,
                     int32_t *index);

/* behaviours.c. Either node may be NULL. Behaviours are finished once all tags are known. */
bool pf_read_behaviour(PfCombatLoader *loader, const PfNode *target, const PfNode *ai,
                       PfPlace place);
void pf_finish_behaviour(PfCombatTables *tables, PfCombatBehaviour *behaviour, PfCombatTags tags);

/* stats.c. A unit takes each key from the first of its layers that has it. */
typedef struct {
    const PfNode *variant, *unit, *role, *defaults;
} PfCombatLayers;

const PfNode *pf_layers_get(const PfCombatLayers *layers, const char *key);

/** Finds the role and the defaults behind @unit. */
bool pf_find_layers(PfCombatLoader *loader, const PfNode *unit, PfCombatLayers *layers);

/** The keys that any layer may have, then @more, then NULL. */
GPtrArray *pf_unit_keys(const char *const *more);
bool pf_check_unit_keys(PfCombatLoader *loader, const PfNode *map, const char *const *more);
bool pf_is_number_stat(const char *key);
bool pf_read_kind(PfCombatLoader *loader, const PfCombatLayers *layers, bool is_hero,
                  PfCombatKind *kind);

/* fields.c */
void pf_name_nodes(PfCombatLoader *loader, const PfNode *node, const char *path);
const char *pf_path_of(const PfCombatLoader *loader, const PfNode *node);
const char *pf_keep_text(PfCombatLoader *loader, const char *text);

/** Adds the column to an error about a cell of a sheet. Returns false. */
bool pf_blame(PfCombatLoader *loader, const PfNode *node);

/** Declares @text, or the field's fallback if that is NULL, as a parameter; and links it. */
bool pf_declare_field(PfCombatLoader *loader, const char *path, const char *text, PfPlace place,
                      const PfCombatField *field, const char *own_path, void *entry);

/** Says of the parameter at @path that it is one number of the amount whose path is a step shorter.
 */
void pf_mark_part(PfCombatLoader *loader, const char *path, PfOperation takes);

/** Declares PREFIX.KEY, which the rules do not write, and returns its index. */
uint32_t pf_offer_field(PfCombatLoader *loader, const char *prefix, const PfCombatField *field,
                        void *entry);

/**
 * Reads @node into @entry, or gives the fallback if it is NULL. A parameter at @own_path, unless
 * that is NULL, can override the value for this entry alone.
 */
bool pf_read_field(PfCombatLoader *loader, const PfNode *node, const PfCombatField *field,
                   const char *own_path, void *entry);

/** Reads @fields, which end with a keyless one, from a map that may also have @other_keys. */
bool pf_read_fields(PfCombatLoader *loader, const PfNode *map, const PfCombatField *fields,
                    const char *const *other_keys, void *entry);

/** Leaves @index as it is when @node is NULL. */
bool pf_read_word(PfCombatLoader *loader, const PfNode *node, const char *what,
                  const char *const *words, int32_t *index);

/** Finds the entry of the top-level @section that @name names. */
const PfNode *pf_find_entry(PfCombatLoader *loader, const char *section, const char *what,
                            const PfNode *name, int32_t *index);

/** Takes @count entries of a table that has @used of @limit. */
bool pf_reserve(PfCombatLoader *loader, int32_t *used, size_t count, int32_t limit,
                const char *what, PfPlace place, PfCombatSpan *span);

static inline size_t pf_entry_count(const PfNode *map)
{
    return map != NULL ? map->n_children : 0;
}
