#include "models/explore/tools/findings/examine.h"

#include "common/base/suggest.h"
#include "models/explore/tools/findings/families/families.h"
#include "models/explore/tools/findings/folding.h"
#include "models/explore/tools/findings/likeness.h"
#include "models/level/tools/cell_scenario.h"
#include "models/level/tools/tiles.h"

#include <string.h>

static const struct {
    const char *kinds;
    const char *measures;
    bool needs_entities;
    void (*find)(const PfExploreVariant *variant);
} FAMILIES[] = {
    {"unreachable", "missed", true, pf_find_unreachable},
    {"soft-lock", "", true, pf_find_soft_lock},
    {"lethal-combat", "entity_kills", true, pf_find_lethal_combat},
    {"hazard-attrition", "damage hazard_damage entity_damage entity_kills", true,
     pf_find_hazard_attrition},
    {"too-easy", "died lowest_health", false, pf_find_too_easy},
    {"scarce-healing", "damage healing healing_wasted", false, pf_find_scarce_healing},
    {"wasted-healing", "damage visited entity_healing entity_healing_wasted", true,
     pf_find_wasted_healing},
    {"hidden-goal", "seen seen_map", true, pf_find_hidden_goal},
    {"too-long and disorienting", "finished timeout finish_time backtracking seen", true,
     pf_find_slow_progress},
    {"repetitive", "", false, pf_find_repetitive},
    {"missed-content", "visited missed", true, pf_find_missed_content},
    {"unused-area", "passed_map", false, pf_find_unused_area},
    {"bottleneck", "passed_map damage_map", false, pf_find_bottleneck},
    {"lopsided-routes", "passed_map", false, pf_find_lopsided_routes},
};

typedef enum { LEVEL_AXIS, VARIANT_AXIS, PLAYER_AXIS } AxisRole;

typedef struct {
    PfFindingsContext *context;
    AxisRole roles[PF_RESULT_MAX_RANK];
    PfExploreFloor *walkable;
    GArray *viewpoints;
    double viewed_range;
} Sweep;

static bool is_about_player(const PfResultColumn *column)
{
    g_autofree char *head = g_ascii_strdown(column->name, (gssize)strcspn(column->name, "."));
    return strcmp(head, "profile") == 0 || strcmp(head, "profiles") == 0 ||
           pf_name_index(head, pf_motive_names) >= 0;
}

static AxisRole role_of(const PfResult *result, const PfResultColumn *axis)
{
    if (pf_axis_shapes_level(result, axis))
        return LEVEL_AXIS;
    bool sets_player = is_about_player(axis);
    for (guint i = 0; i < result->descriptors->len; i++) {
        const PfResultColumn *column = result->descriptors->pdata[i];
        if (column->dimension != axis || column->role != PF_COLUMN_PARAMETER)
            continue;
        if (!is_about_player(column))
            return VARIANT_AXIS;
        sets_player = true;
    }
    return sets_player ? PLAYER_AXIS : VARIANT_AXIS;
}

/** Returns the cells that lie along the axes of one role from cell 0. */
static GArray *offsets_of(const Sweep *sweep, AxisRole role)
{
    const PfResult *result = sweep->context->result;
    size_t total = 1;
    for (size_t axis = 0; axis < result->n_axes; axis++)
        total *= sweep->roles[axis] == role ? result->axes[axis]->length : 1;
    GArray *offsets = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < total; i++) {
        size_t rest = i, offset = 0;
        for (size_t axis = result->n_axes; axis-- > 0;) {
            if (sweep->roles[axis] != role)
                continue;
            offset += rest % result->axes[axis]->length * pf_axis_stride(result, axis);
            rest /= result->axes[axis]->length;
        }
        g_array_append_val(offsets, offset);
    }
    return offsets;
}

/** Where @cell lies along the axes of one role; "" if there is no choice. */
static const char *name_of(const Sweep *sweep, size_t cell, AxisRole role)
{
    const PfResult *result = sweep->context->result;
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(result, cell, indices);
    GString *name = g_string_new(NULL);
    for (size_t axis = 0; axis < result->n_axes; axis++) {
        if (sweep->roles[axis] != role || result->axes[axis]->length == 1)
            continue;
        const char *text = pf_findings_position(sweep->context, axis, indices[axis]);
        text += g_str_has_prefix(text, "profile = ") ? strlen("profile = ") : 0;
        g_string_append_printf(name, "%s%s", name->len > 0 ? ", " : "", text);
    }
    return pf_findings_keep(sweep->context, g_string_free(name, FALSE));
}

static GArray *players_of(const Sweep *sweep, size_t first_cell)
{
    g_autoptr(GArray) offsets = offsets_of(sweep, PLAYER_AXIS);
    GArray *players = g_array_new(FALSE, FALSE, sizeof(PfExploreVariantPlayer));
    for (guint i = 0; i < offsets->len; i++) {
        PfExploreVariantPlayer player = {.cell = first_cell + g_array_index(offsets, size_t, i)};
        pf_findings_read(sweep->context, "runs", "", player.cell, 1, &player.runs);
        player.name = name_of(sweep, player.cell, PLAYER_AXIS);
        player.name = *player.name != '\0' ? player.name : "all players";
        if (player.runs > 0)
            g_array_append_val(players, player);
    }
    return players;
}

static void examine_variant(Sweep *sweep, size_t first_cell)
{
    PfFindingsContext *context = sweep->context;
    g_autoptr(GArray) players = players_of(sweep, first_cell);
    if (players->len == 0)
        return;
    PfExploreVariant variant = {.context = context,
                                .walkable = sweep->walkable,
                                .players = (const PfExploreVariantPlayer *)players->data,
                                .n_players = players->len};
    for (size_t axis = 0; axis < context->result->n_axes; axis++)
        variant.is_paired |= sweep->roles[axis] == PLAYER_AXIS && context->streams->is_paired[axis];
    if (pf_variant_open(&variant)) {
        if (sweep->viewpoints == NULL || sweep->viewed_range != variant.sight_range) {
            g_clear_pointer(&sweep->viewpoints, g_array_unref);
            sweep->viewpoints = pf_viewpoints_of(sweep->walkable, variant.sight_range);
            sweep->viewed_range = variant.sight_range;
        }
        variant.viewpoints = sweep->viewpoints;
        if (sweep->walkable->n_floor > PF_MOST_VIEWS)
            pf_findings_skip(context, PF_SEVERITY_MEDIUM,
                             "Partly checked: repetitive. The floor has over %s tiles.",
                             pf_count_text(PF_MOST_VIEWS).text);
        const guint first = context->findings->list->len;
        for (size_t i = 0; i < G_N_ELEMENTS(FAMILIES); i++)
            if ((sweep->walkable->level->n_entities > 0 || !FAMILIES[i].needs_entities) &&
                pf_findings_can_check(context, FAMILIES[i].kinds, FAMILIES[i].measures))
                FAMILIES[i].find(&variant);
        pf_fold_findings(&variant, first);
    }
    pf_variant_close(&variant);
}

/** A level's variants share their findings: each is told once, where it is worst. */
static void merge_variants(const Sweep *sweep, guint first, guint n_variants)
{
    GPtrArray *list = sweep->context->findings->list;
    for (guint i = first; i < list->len; i++) {
        guint count = 1;
        for (guint j = list->len - 1; j > i; j--) {
            PfFinding *kept = list->pdata[i], *other = list->pdata[j];
            if (strcmp(kept->kind, other->kind) != 0 || g_strcmp0(kept->cause, other->cause) != 0)
                continue;
            if (pf_finding_is_worse(other, kept)) {
                list->pdata[i] = other;
                list->pdata[j] = kept;
            }
            g_ptr_array_remove_index(list, j);
            count++;
        }
        PfFinding *finding = list->pdata[i];
        pf_finding_name_tiles(finding, sweep->walkable->level);
        const char *level = name_of(sweep, finding->cell, LEVEL_AXIS);
        if (*level != '\0')
            pf_finding_say(finding, " The level is that of %s.", level);
        if (n_variants > 1)
            pf_finding_say(finding, " This is with %s; it shows in %u of %u variants.",
                           name_of(sweep, finding->cell, VARIANT_AXIS), count, n_variants);
    }
}

void pf_examine_levels(PfFindingsContext *context)
{
    Sweep sweep = {.context = context};
    for (size_t axis = 0; axis < context->result->n_axes; axis++)
        sweep.roles[axis] = role_of(context->result, context->result->axes[axis]);
    g_autoptr(PfCellScenarios) scenarios =
        pf_cell_scenarios_new(context->model, context->result, &context->error);
    g_autoptr(GArray) levels = offsets_of(&sweep, LEVEL_AXIS);
    g_autoptr(GArray) variants = offsets_of(&sweep, VARIANT_AXIS);
    for (guint level = 0; level < levels->len && context->error == NULL; level++) {
        const size_t cell = g_array_index(levels, size_t, level);
        PfScenario *scenario = pf_cell_scenario(scenarios, cell, &context->error);
        if (scenario == NULL)
            return;
        g_autoptr(PfExploreFloor) walkable = sweep.walkable = pf_floor_new(scenario);
        const guint first = context->findings->list->len;
        for (guint variant = 0; variant < variants->len; variant++)
            examine_variant(&sweep, cell + g_array_index(variants, size_t, variant));
        merge_variants(&sweep, first, variants->len);
        g_clear_pointer(&sweep.viewpoints, g_array_unref);
    }
}
