/* What a designer asks of generated groups, from the command line's words. */
#pragma once

#include "models/combat/sim/game.h"

#include <playfarm/encounter.h>

/** Each is NULL when absent. */
typedef struct {
    char **lists;     /* "brute,sniper_elite" */
    char **forbidden; /* "leader+sniper" */
    char *min_size, *max_size, *leader, *boss, *ratio, *tolerance;
} PfEncounterWishOptions;

typedef struct {
    PfEncounterWishes wishes; /* Without a target or allowed types. */
    GPtrArray *lists;         /* Of a bool for each type. There is at least one. */
    GArray *forbidden;
} PfEncounterWishList;

/** A name may be that of a type, a role, a rank or a variant. */
PfEncounterWishList *pf_wishes_read(const PfCombatGame *game, const PfEncounterWishOptions *options,
                                    GError **error);

void pf_wishes_free(PfEncounterWishList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfEncounterWishList, pf_wishes_free)

/* These leave @value as it is when @text is NULL. */
bool pf_option_number(const char *option, const char *text, double min, double max, double *value,
                      GError **error);
bool pf_option_integer(const char *option, const char *text, int64_t min, int64_t max,
                       int64_t *value, GError **error);
