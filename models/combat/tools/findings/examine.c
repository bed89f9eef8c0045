#include "models/combat/tools/findings/examine.h"

#include "models/combat/tools/findings/families/families.h"

enum { MOST_CELLS = 20000000 };

/* A family looks either at the cells, or along each axis in turn. */
static const struct {
    const char *kind;
    const char *measure;
    void (*find)(const PfCellValues *fights);
    void (*find_along)(const PfCellValues *fights, size_t axis);
} FAMILIES[] = {
    {"endless-fight", "timeout", .find = pf_find_endless_fights},
    {"coin-flip", "wipe", .find = pf_find_coin_flips},
    {"difficulty-cliff", "wipe", .find_along = pf_find_wipe_cliff},
    {"stronger-does-worse", "difficulty", .find_along = pf_find_inversion},
    {"dominant-build", "difficulty", .find_along = pf_find_dominant_build},
    {"misrated-monster", "difficulty", .find_along = pf_find_misrated_monsters},
};

void pf_examine_fights(PfFindingsContext *context)
{
    if (context->result->n_cells > MOST_CELLS) {
        pf_findings_skip(context, PF_SEVERITY_HIGH,
                         "Not checked: the result has more than %s cells.",
                         pf_count_text(MOST_CELLS).text);
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(FAMILIES); i++) {
        if (!pf_findings_can_check(context, FAMILIES[i].kind, FAMILIES[i].measure))
            continue;
        g_autoptr(PfCellValues) fights = pf_cell_values_new(context, FAMILIES[i].measure);
        if (fights != NULL && FAMILIES[i].find != NULL)
            FAMILIES[i].find(fights);
        for (size_t axis = 0; fights != NULL && axis < context->result->n_axes; axis++)
            if (FAMILIES[i].find_along != NULL)
                FAMILIES[i].find_along(fights, axis);
    }
}
