/* Party combat as a model of the farm. game.h and battle.h offer the same without the farm. */
#pragma once

#include "common/model/model.h"

extern const PfModel pf_combat_model;
