#include "models/explore/tools/findings/thresholds.h"

#include <math.h>

const PfThreshold pf_explore_thresholds[] = {
    {"nearby", 10, 0, 86400, "Seconds of walking within which two things are near each other"},
    {"real-harm", 50, 0, 1e6, "Health lost in a run that counts as being hurt"},
    {"heavy-blow", 50, 0, 1e6, "A beginner's loss of health in one fight that makes it heavy"},
    {"recovery", 0.5, 0, 1, "The share of their lost health that the hurt should get back"},
    {"waste", 0.75, 0, 1, "The share of an item's healing that may go unused"},
    {"comfort", 75, 0, 100, "Health above which a player feels no threat"},
    {"intended-length", NAN, 0.1, 86400, "Seconds that a level should take; else its time_limit"},
    {"direct-share", 0.5, 0, 1, "The share of that length which the shortest walk may take"},
    {"exposure", 0.25, 0, 1, "The share of the approach to a goal from which it should show"},
    {"retracing", 0.33, 0, 1, "The share of back-tracking that means going in circles"},
    {"copies", 3, 2, 100, "How often a place must occur to feel repeated"},
    {"unused", 0.05, 0, 1, "The share of players below which ground is unused"},
    {"narrow", 3, 0, 1000, "The greatest width in metres of a narrow passage"},
    {"detour", 0.25, 0, 10, "How much longer than the shortest a route may be, and still compete"},
    {"lopsided", 0.75, 0.5, 1, "The share of the traffic that one of two routes may take"},
    {0},
};
