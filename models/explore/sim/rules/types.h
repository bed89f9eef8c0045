/* The entity types of a scenario, built in or the user's own, and their `types.*` parameters. */
#pragma once

#include "models/explore/sim/rules/traits.h"

enum { PF_MAX_TYPES = 256 };

typedef struct {
    PfExploreBaseType base; /* What it is like; for a built-in type, itself. */
    double radius;
} PfExploreType;

/** The built-in types come first, numbered as in PfExploreBaseType. */
typedef struct {
    size_t count;
    GPtrArray *names;
    PfExploreType *types;
    PfLevelType *for_level;
    PfBinder *binder; /* Of an array of PfExploreTraits. */
} PfExploreTypes;

typedef double PfExploreWeights[PF_N_MOTIVES];

/** Whether it succeeds or not, @types needs clearing. */
bool pf_types_declare(PfExploreTypes *types, PfSetup *setup, const PfExploreResources *resources,
                      GError **error);
void pf_types_clear(PfExploreTypes *types);

/** Fills one element of @traits per type. */
bool pf_types_bind(const PfExploreTypes *types, const double *values, PfExploreTraits *traits,
                   GError **error);
