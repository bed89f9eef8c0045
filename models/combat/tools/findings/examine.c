#include "models/combat/tools/findings/examine.h"

#include "models/combat/tools/findings/families/families.h"

enum { MOST_CELLS = 20000000 };

/* A family looks either at the cells, or along each axis in turn, or along one by name. */
static const struct {
    const char *kind;
    const char *measure;
    void (*find)(const PfCellValues *fights);
    void (*find_along)(const PfCellValues *fights, size_t axis);
    const char *axis;
} FAMILIES[] = {
    {"endless-fight", "timeout", .find = pf_find_endless_fights},
    {"coin-flip", "wipe", .find = pf_find_coin_flips},
    {"difficulty-cliff", "wipe", .find_along = pf_find_wipe_cliff},
    {"stronger-does-worse", "difficulty", .find_along = pf_find_inversion},
    {"dominant-build", "difficulty", .find_along = pf_find_dominant_build},
    {"misrated-monster", "difficulty", .find_along = pf_find_misrated_monsters},
    {"skill-is-pointless, experts-only, weak-script", "win", NULL, pf_find_player_gaps, "player"},
    {"safe-levels, troop-spike", "win", NULL, pf_find_troop_levels, "troop"},
};

static bool suits(const PfResultColumn *axis, const char *name)
{
    return name == NULL || g_str_equal(axis->name, name);
}

void pf_examine_fights(PfFindingsContext *context)
{
    if (context->result->n_cells > MOST_CELLS) {
        pf_findings_skip(context, PF_SEVERITY_HIGH,
                         "Not checked: the result has more than %s cells.",
                         pf_count_text(MOST_CELLS).text);
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(FAMILIES); i++) {
        bool applies = FAMILIES[i].axis == NULL;
        for (size_t axis = 0; axis < context->result->n_axes; axis++)
            applies |= suits(context->result->axes[axis], FAMILIES[i].axis);
        if (!applies || !pf_findings_can_check(context, FAMILIES[i].kind, FAMILIES[i].measure))
            continue;
        g_autoptr(PfCellValues) fights = pf_cell_values_new(context, FAMILIES[i].measure);
        if (fights != NULL && FAMILIES[i].find != NULL)
            FAMILIES[i].find(fights);
        for (size_t axis = 0; fights != NULL && axis < context->result->n_axes; axis++)
            if (FAMILIES[i].find_along != NULL &&
                suits(context->result->axes[axis], FAMILIES[i].axis))
                FAMILIES[i].find_along(fights, axis);
    }
    pf_find_skill_faults(context);
}
