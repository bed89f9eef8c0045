#include "models/arena/tools/findings/thresholds.h"

const PfThreshold pf_arena_thresholds[] = {
    {"spawn-edge", 0.05, 0, 1000, "Frags less deaths a life by which a spawn may differ"},
    {"early-deaths", 0.05, 0, 1, "The share of lives by which a spawn's early deaths may be more"},
    {"dominance", 0.5, 0, 1, "The share of the frags that one weapon may make"},
    {"camping", 3, 1, 1000, "Frags for each death that one spot may yield"},
    {"deserted", 0.25, 0, 1, "The share of the mean presence below which floor is dead space"},
    {0},
};
