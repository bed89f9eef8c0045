#include "models/combat/tools/findings/thresholds.h"

const PfThreshold pf_combat_thresholds[] = {
    {"real-difference", 0.05, 0, 1, "The share of a party's lives by which two parties differ"},
    {"similar-strength", 0.1, 0, 10, "How much stronger a party may be, and still be a peer"},
    {"misrating", 1.5, 1, 1000, "The factor by which a monster may be off its rating"},
    {"coin-flip", 0.25, 0, 0.5, "How near to even a chance of a wipe is a matter of luck"},
    {"endless", 0.05, 0, 1, "The share of a fight's runs that may reach the time limit"},
    {"dominant-skill", 0.8, 0, 1, "The share of a party's damage that one skill may deal"},
    {"safe", 0.05, 0, 1, "The share of its fights that a party may fail to win, and be safe"},
    {"spike", 3, 0, 1000, "How many levels more than its neighbours make a troop a spike"},
    {0},
};
