/* Turns one object into the entities that it stands for. */
#pragma once

#include "models/level/sim/parsed_level.h"

typedef struct {
    PfParsedLevel *parsed;
    GArray *entities;
    GHashTable *names; /* Each name that is taken, with the last number put after it. */
    GHashTable *texts; /* The level's copy of each of the map's texts. */
    size_t n_copied;   /* Properties and points. */
} PfSpawner;

PfSpawner pf_spawner_start(PfParsedLevel *parsed);

/** @rule may be NULL. */
bool pf_spawn(PfSpawner *spawner, const PfMapObject *object, const PfTypeRule *rule,
              const PfLevelRequest *request, uint32_t type_index, GError **error);

/** Hands the entities to the parsed level's level. */
void pf_spawner_finish(PfSpawner *spawner);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfSpawner, pf_spawner_finish)
