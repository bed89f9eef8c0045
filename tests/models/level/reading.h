/* Reads levels in tests, as a model with three entity types would. */
#pragma once

#include "models/level/sim/level.h"
#include "tests/support/sandbox.h"

/**
 * @settings are lines of NAME=VALUE, without `level.`; the line "play" demands a start. A sealed
 * copy of the files must give the same level.
 */
PfLevel *read_level(const char *file, const char *settings);

/** Returns the message that refuses the level. */
const char *level_refusal(const char *file, const char *settings);

/** Rows parted by "/", with # for a wall, ~ for an obstacle and , for the dark. */
const char *sketch(const char *file, const char *settings);

/** Such as "bat enemy 1.5 2.5; coin item 3.5 0.5". */
const char *entities_of(const char *file, const char *settings);
