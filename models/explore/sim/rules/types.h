/* The entity types of a scenario, built in or the user's own, and their `types.*` parameters. */
#pragma once

#include "models/explore/sim/rules/traits.h"

enum { PF_MAX_TYPES = 256 };

typedef struct {
    PfBaseType base; /* What it is like; for a built-in type, itself. */
    double radius;
} PfType;

/** The built-in types come first, numbered as in PfBaseType. */
typedef struct {
    size_t count;
    GPtrArray *names;
    PfType *types;
    PfLevelType *for_level;
    PfBinder *binder; /* Of an array of PfTraits. */
} PfTypes;

typedef double PfWeights[PF_N_MOTIVES];

/** Whether it succeeds or not, @types needs clearing. */
bool pf_types_declare(PfTypes *types, PfSetup *setup, const PfResources *resources, GError **error);
void pf_types_clear(PfTypes *types);

/** Fills one element of @traits per type. */
bool pf_types_bind(const PfTypes *types, const double *values, PfTraits *traits, GError **error);
