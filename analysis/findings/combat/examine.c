#include "analysis/findings/combat/examine.h"

#include "analysis/findings/combat/families/families.h"

enum { MOST_CELLS = 20000000 };

/* A family looks either at the cells, or along each axis in turn. */
static const struct {
    const char *kind;
    const char *measure;
    void (*find)(const PfMatchups *fights);
    void (*find_along)(const PfMatchups *fights, size_t axis);
} FAMILIES[] = {
    {"endless-fight", "timeout", .find = pf_find_endless_fights},
    {"coin-flip", "wipe", .find = pf_find_coin_flips},
    {"difficulty-cliff", "wipe", .find_along = pf_find_cliff},
    {"stronger-does-worse", "difficulty", .find_along = pf_find_inversion},
    {"dominant-build", "difficulty", .find_along = pf_find_dominant_build},
    {"misrated-monster", "difficulty", .find_along = pf_find_misrated_monsters},
};

void pf_examine_fights(PfInquiry *inquiry)
{
    if (inquiry->result->n_cells > MOST_CELLS) {
        pf_inquiry_skip(inquiry, PF_SEVERITY_HIGH,
                        "Not checked: the result has more than %s cells.",
                        pf_count_text(MOST_CELLS).text);
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(FAMILIES); i++) {
        if (!pf_inquiry_can_check(inquiry, FAMILIES[i].kind, FAMILIES[i].measure))
            continue;
        g_autoptr(PfMatchups) fights = pf_matchups_new(inquiry, FAMILIES[i].measure);
        if (fights != NULL && FAMILIES[i].find != NULL)
            FAMILIES[i].find(fights);
        for (size_t axis = 0; fights != NULL && axis < inquiry->result->n_axes; axis++)
            if (FAMILIES[i].find_along != NULL)
                FAMILIES[i].find_along(fights, axis);
    }
}
