/* What each enemy of the level stands for: a group of monsters, or a difficulty to generate. */
#pragma once

#include "models/combat/sim/game.h"
#include "models/explore/sim/rules/rules.h"

/** What one type or one entity says. Each list has a count for each of the game's monsters. */
typedef struct {
    char *owner;        /* For messages. */
    uint16_t *group;    /* Or NULL. */
    uint16_t *monsters; /* Those that a generated group may hold; NULL for all. */
    uint32_t parameter; /* A type's difficulty, or PF_NO_PARAMETER. */
    double difficulty;  /* An entity's own, or NAN. */
} PfFoeSource;

typedef struct {
    const PfRules *rules;
    const PfGame *game;
    PfFoeSource *sources; /* The types, then the entities. */
    size_t n_sources;
    uint32_t n_enemies;
} PfFoes;

/** With no group and no target, an enemy does its type's plain damage. */
typedef struct {
    const char *owner;
    const uint16_t *group, *monsters;
    double target; /* NAN unless the group is to be generated. */
} PfFoe;

/** Declares `types.*.group` and the like. Whether it succeeds or not, @foes needs clearing. */
bool pf_foes_declare(PfFoes *foes, const PfRules *rules, const PfGame *game, PfSetup *setup,
                     GError **error);
void pf_foes_clear(PfFoes *foes);

/** The first to give a group or a difficulty decides: the entity, its type, or what that is like.
 */
PfFoe pf_foe_of(const PfFoes *foes, uint32_t entity, const double *values, bool prefers_target);
