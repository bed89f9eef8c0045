/* What an entity does. Its type's parameters say so, unless its own properties in the level do. */
#pragma once

#include "models/explore/sim/rules/builtin_types.h"
#include "models/explore/sim/rules/resources.h"

typedef enum {
    PF_TRAIT_POISON,
    PF_TRAIT_POISON_TIME,
    PF_TRAIT_SPEED,
    PF_TRAIT_PATROL_RADIUS,
    PF_TRAIT_CHASE,
    PF_N_PLAIN_TRAITS,
    /* Each of these is followed by one number per resource. */
    PF_TRAIT_GIVES = PF_N_PLAIN_TRAITS,
    PF_TRAIT_COSTS = PF_TRAIT_GIVES + PF_MAX_RESOURCES,
    PF_TRAIT_REQUIRES = PF_TRAIT_COSTS + PF_MAX_RESOURCES,
    PF_N_TRAITS = PF_TRAIT_REQUIRES + PF_MAX_RESOURCES,
} PfExploreTrait;

typedef struct {
    PfExploreRange effect; /* Damage or healing. */
    double weights[PF_N_MOTIVES];
    double numbers[PF_N_TRAITS];
} PfExploreTraits;

/**
 * Declares `@prefix*` for the PfExploreTraits at @offset. A type that @inherits leaves everything
 * unset but the @weights that it has.
 */
bool pf_traits_declare(PfBinder *binder, PfSetup *setup, const char *prefix, size_t offset,
                       PfExploreBaseType base, bool inherits, const double *weights,
                       const PfExploreResources *resources, GError **error);

/** Reads what @entity states for itself; the rest is NAN. @found says whether there is any. */
bool pf_traits_read(const PfLevelEntity *entity, PfExploreBaseType base,
                    const PfExploreResources *resources, PfExploreTraits *traits, bool *found,
                    GError **error);

/** Takes from @parent what @traits does not set. */
void pf_traits_inherit(PfExploreTraits *traits, const PfExploreTraits *parent);

/** The radius shapes the world, so it is no bound trait. The path is that of a property. */
extern const PfParameterSpec pf_radius_spec;

/** Leaves @radius as it is unless @entity states its own. */
bool pf_traits_read_radius(const PfLevelEntity *entity, double *radius, GError **error);

/** The text of the property of @entity called @name, or NULL. */
const char *pf_traits_property(const PfLevelEntity *entity, const char *name);

/** Reads @text as the number @spec of @entity. Leaves @value as it is if @text is NULL. */
bool pf_traits_parse_number(const PfLevelEntity *entity, PfParameterSpec spec, const char *text,
                            double *value, GError **error);
