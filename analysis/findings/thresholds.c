#include "analysis/findings/thresholds.h"

#include "common/base/number.h"
#include "common/base/suggest.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    double fallback, min, max;
    const char *help;
} Spec;

static const Spec SPECS[PF_N_THRESHOLDS] = {
    {"noticeable", 0.2, 0, 1, "The share of players that is too many to ignore"},
    {"most", 0.5, 0, 1, "The share of players, enemies or floor that makes a thing the rule"},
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
    {"large-area", 0.1, 0, 1, "The share of the floor that is a large part of a level"},
    {"narrow", 3, 0, 1000, "The greatest width in metres of a narrow passage"},
    {"detour", 0.25, 0, 10, "How much longer than the shortest a route may be, and still compete"},
    {"lopsided", 0.75, 0.5, 1, "The share of the traffic that one of two routes may take"},
    {"cliff", 0.5, 0, 1, "The rise in the chance of a wipe that one step may bring"},
    {"real-difference", 0.05, 0, 1, "The share of a party's lives by which two parties differ"},
    {"similar-strength", 0.1, 0, 10, "How much stronger a party may be, and still be a peer"},
    {"misrating", 1.5, 1, 1000, "The factor by which a monster may be off its rating"},
    {"coin-flip", 0.25, 0, 0.5, "How near to even a chance of a wipe is a matter of luck"},
    {"endless", 0.05, 0, 1, "The share of a fight's runs that may reach the time limit"},
    {"spawn-edge", 0.05, 0, 1000, "Frags less deaths a life by which a spawn may differ"},
    {"early-deaths", 0.05, 0, 1, "The share of lives by which a spawn's early deaths may be more"},
    {"dominance", 0.5, 0, 1, "The share of the frags that one weapon may make"},
    {"camping", 3, 1, 1000, "Frags for each death that one spot may yield"},
    {"deserted", 0.25, 0, 1, "The share of the mean presence below which floor is dead space"},
};

static bool parse_one(const char *text, double *values, GError **error)
{
    const PfPlace place = pf_place("--threshold", 0);
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    if (g_strv_length(parts) != 2)
        return pf_refuse(error, place, "'%s' should be NAME=VALUE, as in intended-length=300",
                         text);
    const char *names[PF_N_THRESHOLDS + 1] = {0};
    for (size_t i = 0; i < PF_N_THRESHOLDS; i++)
        names[i] = SPECS[i].name;
    const char *name = g_strdelimit(g_strstrip(parts[0]), "_", '-');
    const int index = pf_name_index(name, names);
    if (index < 0)
        return pf_refuse_unknown(error, place, "threshold", name, names);
    const Spec *spec = &SPECS[index];
    double *value = &values[index];
    if (!pf_number_parse(g_strstrip(parts[1]), value) || *value < spec->min || *value > spec->max)
        return pf_refuse(error, place, "%s must be a number from %s to %s, not '%s'", spec->name,
                         pf_number_text(spec->min).text, pf_number_text(spec->max).text, parts[1]);
    return true;
}

bool pf_thresholds_parse(char *const *texts, double values[PF_N_THRESHOLDS], GError **error)
{
    for (size_t i = 0; i < PF_N_THRESHOLDS; i++)
        values[i] = SPECS[i].fallback;
    for (; texts != NULL && *texts != NULL; texts++)
        if (!parse_one(*texts, values, error))
            return false;
    return true;
}

void pf_thresholds_print(void)
{
    for (const Spec *spec = SPECS; spec < SPECS + PF_N_THRESHOLDS; spec++)
        printf("%-16s %5s  %s\n", spec->name,
               isnan(spec->fallback) ? "-" : pf_number_text(spec->fallback).text, spec->help);
}
