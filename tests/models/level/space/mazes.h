/* Random levels for the tests of sight and movement. */
#pragma once

#include "common/base/random.h"
#include "models/level/sim/space/obstacles.h"

#include <criterion/criterion.h>

/** Scattered walls and long ones, of a size, a density and a tile size that @random picks. */
PfLevel *random_maze(PfRandom *random);

/** A point in an open tile. Every other one is a tile's centre, whose lines graze corners. */
PfVector random_open_point(const PfObstacles *obstacles, PfRandom *random);
