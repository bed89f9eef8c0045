/* What an entity does. Its type's parameters say so, unless its own properties in the level do. */
#pragma once

#include "models/explore/rules/builtin_types.h"
#include "models/explore/rules/resources.h"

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
} PfTrait;

typedef struct {
    PfRange effect; /* Damage or healing. */
    double numbers[PF_N_TRAITS];
} PfTraits;

/** Where a type's traits come from. */
typedef struct {
    bool has_effect;
    PfRangeParameter effect;
    size_t count;
    struct {
        PfTrait trait;
        uint32_t parameter;
    } numbers[PF_N_TRAITS];
} PfTraitParameters;

/** Declares `@prefix*`. A type that @inherits leaves everything unset. */
bool pf_traits_declare(PfTraitParameters *parameters, PfSetup *setup, const char *prefix,
                       PfBaseType base, bool inherits, const PfResources *resources,
                       GError **error);

/** Changes those of @traits that @values set. */
bool pf_traits_bind(const PfTraitParameters *parameters, const double *values, PfTraits *traits,
                    GError **error);

/** Reads what @entity states for itself; the rest is NAN. @found says whether there is any. */
bool pf_traits_read(const PfLevelEntity *entity, PfBaseType base, const PfResources *resources,
                    PfTraits *traits, bool *found, GError **error);

/** Changes those of @traits that @own sets. */
void pf_traits_overlay(PfTraits *traits, const PfTraits *own);

/** The radius shapes the world, so it is no bound trait. The path is that of a property. */
extern const PfParameterSpec pf_radius_spec;

/** Leaves @radius as it is unless @entity states its own. */
bool pf_traits_read_radius(const PfLevelEntity *entity, double *radius, GError **error);

/** The text of the property of @entity called @name, or NULL. */
const char *pf_traits_property(const PfLevelEntity *entity, const char *name);

/** Reads @text as the number @spec of @entity. Leaves @value as it is if @text is NULL. */
bool pf_traits_parse_number(const PfLevelEntity *entity, PfParameterSpec spec, const char *text,
                            double *value, GError **error);
