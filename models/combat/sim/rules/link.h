/* Where each parameter lives in the tables, so that a bind writes only what has changed. */
#pragma once

#include "common/model/model.h"
#include "models/combat/sim/tables.h"

#define PF_NO_PARAMETER UINT32_MAX

/** How a parameter's value is kept in the tables. */
typedef enum {
    PF_AS_REAL,    /* double */
    PF_AS_PERCENT, /* double, a hundredth of the value */
    PF_AS_COUNT,   /* int32_t; the value must be whole */
    PF_AS_FLAG,    /* int32_t */
    PF_AS_POINTS,  /* int32_t, rounded down */
    PF_AS_TIME,    /* PfCombatTime */
    PF_AS_LENGTH,  /* PfCombatLength */
} PfCombatStorage;

/** One field of the tables takes the value of @parameter or, while that is not set, of @fallback.
 */
typedef struct {
    uint32_t trigger; /* One of the two. */
    uint32_t parameter, fallback;
    uint32_t offset;
    PfCombatStorage storage;
} PfCombatLink;

typedef struct {
    GArray *all;      /* Of PfCombatLink, sorted by trigger once indexed. */
    uint32_t *starts; /* By trigger, with one more at the end. */
    uint32_t n_triggers;
} PfCombatLinks;

void pf_store(void *field, PfCombatStorage storage, double value);

void pf_links_add(PfCombatLinks *links, PfCombatLink link);
void pf_links_index(PfCombatLinks *links);
void pf_links_clear(PfCombatLinks *links);

/** The last of these that a binding has written to. */
typedef enum { PF_TOUCHED_WAVES, PF_TOUCHED_UNITS, PF_TOUCHED_RULES } PfCombatTouched;

PfCombatTouched pf_links_apply(const PfCombatLinks *links, const PfBinding *binding,
                               PfCombatTables *tables);
