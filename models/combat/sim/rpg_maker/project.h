/* The database of an RPG Maker MV or MZ project, as its JSON files hold it. */
#pragma once

#include "common/input/inputs.h"

#include <jansson.h>

/** Each is a list by id. The last four lie in System.json, and hold only names. */
typedef enum {
    PF_RPG_ACTORS,
    PF_RPG_ENEMIES,
    PF_RPG_CLASSES,
    PF_RPG_SKILLS,
    PF_RPG_ITEMS,
    PF_RPG_STATES,
    PF_RPG_WEAPONS,
    PF_RPG_ARMORS,
    PF_RPG_TROOPS,
    PF_RPG_ELEMENTS,
    PF_RPG_SKILL_TYPES,
    PF_RPG_WEAPON_TYPES,
    PF_RPG_SLOTS,
    PF_RPG_N_LISTS,
} PfRpgList;

enum { PF_RPG_MAX_ID = 10000, PF_RPG_ATTACK = 1, PF_RPG_DEATH = 1, PF_RPG_N_PARAMS = 8 };

typedef struct {
    json_t *system, *lists[PF_RPG_N_LISTS];
    const char *paths[PF_RPG_N_LISTS];
    GPtrArray *names[PF_RPG_N_LISTS]; /* By id, as the rules call them. */
} PfRpgProject;

/** One entry of a list. Its data is NULL if there is none of that id. */
typedef struct {
    PfRpgList list;
    int id;
    const json_t *data;
    const char *name;
} PfRpgEntry;

/** Where under @folder the database lies, such as "data/"; or NULL if it is no project. */
const char *pf_rpg_find_data(PfInputs *inputs, PfPlace from, const char *folder);

PfRpgProject *pf_rpg_project_read(PfInputs *inputs, PfPlace from, const char *folder,
                                  GError **error);
void pf_rpg_project_free(PfRpgProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfRpgProject, pf_rpg_project_free)

/** One more than the highest id. */
int pf_rpg_count(const PfRpgProject *project, PfRpgList list);
PfRpgEntry pf_rpg_entry(const PfRpgProject *project, PfRpgList list, int id);

/** Such as "skill 8 (Heal)". */
char *pf_rpg_describe(PfRpgEntry entry);

/* These give 0 or "" for what is missing, or of another type. */
double pf_rpg_number(const json_t *object, const char *key);
int pf_rpg_whole(const json_t *object, const char *key);
int pf_rpg_whole_at(const json_t *array, size_t index);
const char *pf_rpg_text(const json_t *object, const char *key);

#define PF_RPG_EACH(item, object, key)                                                  \
    for (size_t item##_index = 0;                                                       \
         ((item) = json_array_get(json_object_get(object, key), item##_index)) != NULL; \
         item##_index++)
