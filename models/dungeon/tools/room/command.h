/* What the `room` commands share. */
#pragma once

#include "models/dungeon/sim/formats/files.h"
#include "models/tools.h"

typedef struct {
    char **settings;
    char *name, *output;
    gboolean as_json;
} PfRoomOptions;
extern PfRoomOptions pf_room_options;

/* --set and --json; and --room. */
extern const GOptionEntry pf_room_scoring_options[];
extern const GOptionEntry pf_room_choice_options[];

extern const PfCommand pf_room_suggest_command;

/** Splits each NAME=VALUE of @texts, which may be NULL, in place. Returns PfAssignment. */
GArray *pf_room_assignments(char **texts, const char *option, GError **error);

bool pf_room_given_overrides(PfRoomOverrides *overrides, GError **error);

/** Saves, and says on standard error what the format could not hold. */
bool pf_room_save(FILE *out, const PfDungeon *dungeon, const char *path, GError **error);
