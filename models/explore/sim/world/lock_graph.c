#include "models/explore/sim/world/lock_graph.h"

#include "models/level/sim/space/groups.h"

#include <string.h>

static const double NO_NUMBERS[PF_N_TRAITS];

static const double *numbers_of(const PfLockGraph *graph, uint32_t entity)
{
    return entity == PF_LOCK_NONE
               ? NO_NUMBERS
               : graph->settings->traits[graph->world->entities[entity].traits].numbers;
}

static uint32_t resources_in(const PfLockGraph *graph, uint32_t entity, PfExploreTrait first)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < graph->n_resources; i++)
        bits |= (uint32_t)(numbers_of(graph, entity)[first + i] > 0) << i;
    return bits;
}

/** A danger takes what it can, and asks for nothing. */
static uint32_t needs_of(const PfLockGraph *graph, uint32_t entity)
{
    if (entity != PF_LOCK_NONE && pf_is_danger(graph->world->entities[entity].base))
        return 0;
    return resources_in(graph, entity, PF_TRAIT_COSTS) |
           resources_in(graph, entity, PF_TRAIT_REQUIRES);
}

static bool bears_on_finishing(const PfLockGraph *graph, uint32_t index)
{
    const PfExploreEntity *entity = &graph->world->entities[index];
    if (entity->base == PF_TYPE_MANDATORY_GOAL || entity->base == PF_TYPE_FINAL_GOAL)
        return true;
    const bool is_passage = entity->base == PF_TYPE_DOOR || entity->base == PF_TYPE_LINK;
    const uint32_t changed =
        resources_in(graph, index, PF_TRAIT_GIVES) | resources_in(graph, index, PF_TRAIT_COSTS);
    return entity->is_reachable && !entity->lurks &&
           ((is_passage && needs_of(graph, index) != 0) || (changed & graph->needed) != 0);
}

static void find_needed(PfLockGraph *graph)
{
    uint32_t spent = 0;
    for (uint32_t before = PF_LOCK_NONE, round = 0; round == 0 || before != graph->needed;
         round++) {
        before = graph->needed;
        for (uint32_t i = 0; i < graph->world->n_entities; i++) {
            graph->needed |= bears_on_finishing(graph, i) ? needs_of(graph, i) : 0;
            spent |= resources_in(graph, i, PF_TRAIT_COSTS);
        }
    }
    for (uint32_t r = 0; r < graph->n_resources; r++) {
        double most = graph->settings->resources[r].start;
        for (uint32_t i = 0; i < graph->world->n_entities; i++)
            most += numbers_of(graph, i)[PF_TRAIT_GIVES + r];
        graph->limited |=
            (uint32_t)(most > graph->settings->resources[r].max) << r & spent & graph->needed;
    }
}

static uint32_t link_of(const PfLockGraph *graph, const PfOpenWay *way)
{
    return (uint32_t)graph->world->terrain.ways[way->way].entity;
}

void pf_lock_graph_join_door(const PfLockGraph *graph, uint32_t *groups, uint32_t door,
                             const double *counts)
{
    const PfExploreWorld *world = graph->world;
    const GArray *zones = world->door_zones[door];
    const uint32_t first_door = world->n_zones - world->n_doors;
    for (guint i = 1; i < zones->len; i++) {
        const uint32_t zone = g_array_index(zones, uint32_t, i);
        const uint32_t other = zone < first_door ? PF_LOCK_NONE : world->doors[zone - first_door];
        if (other == PF_LOCK_NONE || (counts == NULL ? !bears_on_finishing(graph, other)
                                                     : graph->move_of[other] == PF_LOCK_NONE ||
                                                           counts[graph->move_of[other]] > 0))
            pf_groups_join(groups, g_array_index(zones, uint32_t, 0), zone);
    }
}

static void find_rooms(PfLockGraph *graph)
{
    const PfExploreWorld *world = graph->world;
    graph->n_zones = MAX(world->n_zones, 2);
    graph->rooms = pf_groups_new(graph->n_zones);
    g_autofree uint32_t *areas = g_new(uint32_t, graph->n_zones);
    for (uint32_t i = 0; i < world->n_doors; i++)
        if (!bears_on_finishing(graph, world->doors[i]))
            pf_lock_graph_join_door(graph, graph->rooms, world->doors[i], NULL);
    for (uint32_t zone = 0; zone < graph->n_zones; zone++)
        areas[zone] = pf_group_of(graph->rooms, zone);
    g_autoptr(GHashTable) free_ways =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (uint32_t i = 0; i < world->n_ways; i++) {
        const uint64_t from = areas[world->ways[i].from_area], to = areas[world->ways[i].to_area];
        const uint64_t there = from << 32 | to, back = to << 32 | from;
        if (needs_of(graph, link_of(graph, &world->ways[i])) != 0)
            continue;
        g_hash_table_add(free_ways, g_memdup2(&there, sizeof there));
        if (g_hash_table_contains(free_ways, &back))
            pf_groups_join(graph->rooms, (uint32_t)from, (uint32_t)to);
    }
    for (uint32_t zone = 0; zone < graph->n_zones; zone++)
        graph->rooms[zone] = pf_group_of(graph->rooms, zone);
}

uint32_t pf_lock_graph_room_at(const PfLockGraph *graph, PfVector point)
{
    return graph->world->zones != NULL ? graph->rooms[pf_world_zone(graph->world, point)] : 1;
}

static uint32_t add_move(PfLockGraph *graph, uint32_t entity, PfExploreBaseType base, uint32_t room,
                         uint32_t exit)
{
    const double *numbers = numbers_of(graph, entity);
    const size_t exchanges = (PF_N_TRAITS - PF_TRAIT_GIVES) * sizeof(double);
    for (guint i = 0; base != PF_TYPE_DOOR && i < graph->n_moves; i++) {
        PfLockMove *same = &graph->moves[i];
        if (same->base == base && same->room == room && same->exit == exit &&
            memcmp((const char *)(same->numbers + PF_TRAIT_GIVES),
                   (const char *)(numbers + PF_TRAIT_GIVES), exchanges) == 0) {
            same->count++;
            return i;
        }
    }
    const bool is_risky = base == PF_TYPE_LINK ||
                          (resources_in(graph, entity, PF_TRAIT_COSTS) & graph->needed) != 0 ||
                          (resources_in(graph, entity, PF_TRAIT_GIVES) & graph->limited) != 0;
    graph->moves[graph->n_moves] =
        (PfLockMove){entity, base, room, exit, 1, numbers, is_risky && base != PF_TYPE_FINAL_GOAL};
    return graph->n_moves++;
}

static void list_moves(PfLockGraph *graph)
{
    const PfExploreWorld *world = graph->world;
    graph->moves = g_new0(PfLockMove, world->n_entities + world->n_ways);
    graph->move_of = g_new(uint32_t, world->n_entities + 1);
    for (uint32_t i = 0; i < world->n_entities; i++) {
        const PfExploreEntity *entity = &world->entities[i];
        const uint32_t room =
            entity->is_reachable ? pf_lock_graph_room_at(graph, entity->stand) : 0;
        graph->move_of[i] = entity->base != PF_TYPE_LINK && bears_on_finishing(graph, i)
                                ? add_move(graph, i, entity->base, room, PF_LOCK_NONE)
                                : PF_LOCK_NONE;
    }
    for (uint32_t i = 0; i < world->n_ways; i++) {
        const PfOpenWay *way = &world->ways[i];
        const uint32_t link = link_of(graph, way), from = graph->rooms[way->from_area],
                       to = graph->rooms[way->to_area];
        if (from == to && resources_in(graph, link, PF_TRAIT_COSTS) == 0)
            continue;
        const uint32_t move = add_move(graph, link, PF_TYPE_LINK, from, to);
        if (link != PF_LOCK_NONE)
            graph->move_of[link] = move;
    }
}

bool pf_lock_move_supplies(const PfLockGraph *graph, const PfLockMove *move)
{
    return (resources_in(graph, move->entity, PF_TRAIT_GIVES) & graph->needed) != 0;
}

void pf_lock_graph_init(PfLockGraph *graph, const PfExploreWorld *world,
                        const PfExploreRules *rules, const PfExploreSettings *settings)
{
    *graph = (PfLockGraph){world, settings, .n_resources = rules->resources.names->len};
    find_needed(graph);
    find_rooms(graph);
    list_moves(graph);
}

void pf_lock_graph_clear(PfLockGraph *graph)
{
    g_free(graph->rooms);
    g_free(graph->move_of);
    g_free(graph->moves);
}
