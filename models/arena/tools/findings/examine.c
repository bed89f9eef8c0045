#include "models/arena/tools/findings/examine.h"

#include "models/arena/sim/arena.h"
#include "models/arena/tools/findings/arena_cell.h"
#include "models/level/tools/cell_scenario.h"
#include "models/level/tools/tiles.h"

#include <string.h>

enum { MOST_AFFECTED = 20 };

static const struct {
    const char *kind, *measures;
    void (*find)(const PfArenaCell *arena_cell);
} FAMILIES[] = {
    {"unfair-spawn", "spawn_edge", pf_find_favoured_spawn},
    {"unfair-spawn", "early_death_share", pf_find_deadly_spawn},
    {"dominant-weapon", "weapon_kill_share weapon_time", pf_find_dominant_weapon},
    {"camping-spot", "kill_map death_map heat", pf_find_camping_spot},
    {"dead-space", "heat", pf_find_dead_space},
};

static const char *subject_of(const PfFinding *finding)
{
    return finding->entities->len > 0 ? g_array_index(finding->entities, PfFindingEntity, 0).name
                                      : "";
}

static bool are_about_the_same(const PfFinding *a, const PfFinding *b)
{
    if (strcmp(a->kind, b->kind) != 0 || strcmp(subject_of(a), subject_of(b)) != 0)
        return false;
    return a->entities->len > 0 || hypot(a->place.x - b->place.x, a->place.y - b->place.y) <=
                                       a->place.radius + b->place.radius;
}

static void name_cell(PfFindingsContext *context, PfFinding *finding)
{
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(context->result, finding->cell, indices);
    g_autoptr(GString) name = g_string_new(NULL);
    for (size_t axis = 0; axis < context->result->n_axes; axis++)
        g_string_append_printf(name, "%s%s", axis > 0 ? ", " : "",
                               pf_findings_position(context, axis, indices[axis]));
    if (name->len > 0)
        pf_finding_affects(finding, name->str);
}

/** Joins the newest finding to an earlier one about the same thing, keeping the worse. */
static void merge_newest(GPtrArray *list)
{
    const guint newest = list->len - 1;
    for (guint i = 0; i < newest; i++) {
        PfFinding *kept = list->pdata[i], *other = list->pdata[newest];
        if (!are_about_the_same(kept, other))
            continue;
        if (pf_finding_is_worse(other, kept)) {
            list->pdata[newest] = kept;
            list->pdata[i] = other;
            kept = other;
            other = list->pdata[newest];
        }
        for (guint j = 0; j < other->affected->len && kept->affected->len < MOST_AFFECTED; j++)
            if (other->cell != kept->cell || j > 0)
                pf_finding_affects(kept, other->affected->pdata[j]);
        g_ptr_array_remove_index(list, newest);
        return;
    }
}

static void examine_cell(const PfArenaCell *arena_cell)
{
    GPtrArray *list = arena_cell->context->findings->list;
    for (size_t i = 0; i < G_N_ELEMENTS(FAMILIES); i++) {
        const guint before = list->len;
        if (pf_findings_can_check(arena_cell->context, FAMILIES[i].kind, FAMILIES[i].measures))
            FAMILIES[i].find(arena_cell);
        if (list->len == before)
            continue;
        PfFinding *finding = list->pdata[before];
        finding->cell = arena_cell->cell;
        name_cell(arena_cell->context, finding);
        pf_finding_name_tiles(finding, arena_cell->arena->level);
        merge_newest(list);
    }
}

static bool share_a_level(const PfResult *result, size_t cell, size_t other)
{
    size_t first[PF_RESULT_MAX_RANK], second[PF_RESULT_MAX_RANK];
    pf_result_locate(result, cell, first);
    pf_result_locate(result, other, second);
    for (size_t axis = 0; axis < result->n_axes; axis++)
        if (first[axis] != second[axis] && pf_axis_shapes_level(result, result->axes[axis]))
            return false;
    return true;
}

void pf_examine_matches(PfFindingsContext *context)
{
    const PfResult *result = context->result;
    g_autoptr(PfCellScenarios) scenarios =
        pf_cell_scenarios_new(context->model, result, &context->error);
    g_autoptr(PfScenario) scenario = NULL;
    for (size_t cell = 0; cell < result->n_cells && context->error == NULL; cell++) {
        if (cell == 0 || !share_a_level(result, cell, cell - 1)) {
            g_clear_pointer(&scenario, pf_scenario_free);
            scenario = pf_cell_scenario(scenarios, cell, &context->error);
        }
        double runs = 0;
        pf_findings_read(context, "runs", "", cell, 1, &runs);
        if (scenario != NULL && runs > 0)
            examine_cell(&(PfArenaCell){context, pf_arena_level(scenario->data), cell, runs});
    }
}
