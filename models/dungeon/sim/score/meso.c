#include "models/dungeon/sim/score/meso.h"

/** What lies beyond a node, as seen from the entrance. */
typedef struct {
    int16_t size;
    bool is_cut_off; /* By a bridge, and without a door. */
} Branch;

typedef struct {
    const PfDungeonStructure *structure;
    const PfRoomTargets *targets;
    PfDungeonMeso *meso;
    int n_ordered;
    int n_doors; /* Regions with one that have been met. */
    Branch branches[PF_ROOM_MAX_TILES];
} Finder;

static bool has_role(const PfDungeonMeso *meso, int region, PfDungeonMesoKind kind)
{
    return meso->regions[region].roles >> kind & 1;
}

static PfDungeonMesoPattern *add(PfDungeonMeso *meso, PfDungeonMesoKind kind, int region,
                                 double quality)
{
    meso->regions[region].roles |= (uint8_t)(1U << kind);
    meso->patterns[meso->n_patterns] =
        (PfDungeonMesoPattern){.kind = kind, .region = (int16_t)region, .quality = quality};
    return &meso->patterns[meso->n_patterns++];
}

static void add_room(PfDungeonMeso *meso, PfDungeonMesoKind kind, int region, double quality)
{
    meso->regions[region].bonus += add(meso, kind, region, quality)->quality;
}

static void find_rooms(Finder *finder, int index, bool has_entrance)
{
    const PfDungeonRegion *chamber = &finder->structure->regions[index];
    const PfRoomTargets *targets = finder->targets;
    if (chamber->treasures >= 2 && chamber->enemies == 0)
        add_room(finder->meso, PF_MESO_TREASURE_ROOM, index,
                 pf_peak(chamber->treasures, targets->treasure_room));
    if (chamber->has_boss ? !chamber->has_door : chamber->enemies >= 2 && chamber->treasures == 0)
        add_room(finder->meso, PF_MESO_GUARD_ROOM, index,
                 pf_ramp(chamber->enemies, targets->guard_room));
    if (chamber->has_boss ? chamber->has_door : has_entrance && chamber->enemies >= 1)
        add_room(finder->meso, PF_MESO_AMBUSH, index, pf_ramp(chamber->enemies, targets->ambush));
}

static void note_bridge(Finder *finder, int from, int link)
{
    const PfDungeonRegion *regions = finder->structure->regions;
    const PfDungeonRegionLink *bridge = &finder->structure->links[link];
    if (bridge->width == 1 && (regions[from].kind == PF_REGION_CHAMBER ||
                               regions[bridge->to].kind == PF_REGION_CHAMBER)) {
        add(finder->meso, PF_MESO_CHOKE_POINT, bridge->to, 0.5)->link = (int16_t)link;
        finder->meso->regions[from].roles |= 1U << PF_MESO_CHOKE_POINT;
    }
}

/** Returns the earliest position that @node's branch leads to, other than back along @way_back. */
static int visit(Finder *finder, int node, int way_back)
{
    const PfDungeonStructure *structure = finder->structure;
    PfDungeonMeso *meso = finder->meso;
    const int position = finder->n_ordered++, doors_before = finder->n_doors;
    meso->order[position] = (int16_t)node;
    meso->regions[node].position = (int16_t)position;
    finder->n_doors += structure->regions[node].has_door;

    int earliest = position;
    for (int link = structure->regions[node].first_link; link != PF_NO_EDGE;
         link = structure->links[link].next) {
        if (link == way_back)
            continue;
        const int to = structure->links[link].to;
        const int reach = meso->regions[to].position >= 0 ? meso->regions[to].position
                                                          : visit(finder, to, link ^ 1);
        earliest = MIN(earliest, reach);
    }
    const bool is_bridged = earliest == position && way_back != PF_NO_EDGE;
    if (is_bridged)
        note_bridge(finder, structure->links[way_back].to, way_back ^ 1);
    finder->branches[position] = (Branch){(int16_t)(finder->n_ordered - position),
                                          is_bridged && finder->n_doors == doors_before};
    return earliest;
}

/** Rewards @treasure and its guards if every way from it to @mouth meets a guard room. */
static void find_guards(Finder *finder, int treasure, int mouth, double quality)
{
    const PfDungeonStructure *structure = finder->structure;
    PfDungeonMeso *meso = finder->meso;
    int16_t met[PF_ROOM_MAX_TILES];
    PfRoomTileSet seen = {0};
    int n_met = 0;
    met[n_met++] = (int16_t)treasure;
    pf_tile_set_add(&seen, treasure);
    for (int i = 0; i < n_met; i++) {
        if (has_role(meso, met[i], PF_MESO_GUARD_ROOM))
            continue;
        if (met[i] == mouth)
            return;
        for (int link = structure->regions[met[i]].first_link; link != PF_NO_EDGE;
             link = structure->links[link].next) {
            if (!pf_tile_set_has(&seen, structure->links[link].to))
                met[n_met++] = structure->links[link].to;
            pf_tile_set_add(&seen, structure->links[link].to);
        }
    }
    add_room(meso, PF_MESO_GUARDED_TREASURE, treasure, quality);
    for (int i = 0; i < n_met; i++)
        if (has_role(meso, met[i], PF_MESO_GUARD_ROOM))
            meso->regions[met[i]].bonus += quality;
}

static void add_dead_end(Finder *finder, int position, double badness)
{
    enum {
        FILLING = 1 << PF_MESO_TREASURE_ROOM | 1 << PF_MESO_GUARD_ROOM | 1 << PF_MESO_CHOKE_POINT
    };
    PfDungeonMeso *meso = finder->meso;
    const int16_t *members = meso->order + position;
    const int16_t size = finder->branches[position].size;
    int filled = 0, enemies = 0;
    for (int i = 0; i < size; i++) {
        filled += (meso->regions[members[i]].roles & FILLING) != 0;
        enemies += finder->structure->regions[members[i]].enemies;
        meso->dead_end_tiles += finder->structure->regions[members[i]].area;
    }
    const double quality =
        0.5 * pf_near((double)filled / size, finder->targets->filledness) + 0.5 * (1 - badness);
    add(meso, PF_MESO_DEAD_END, members[0], quality)->n_regions = size;
    for (int i = 0; i < size; i++) {
        meso->regions[members[i]].bonus += quality;
        if (has_role(meso, members[i], PF_MESO_TREASURE_ROOM))
            find_guards(finder, members[i], members[0],
                        pf_ramp(enemies, finder->targets->guarded_treasure));
    }
}

void pf_find_meso(const PfDungeonFrame *frame, const PfDungeonStructure *structure,
                  const PfRoomObjective *objective, PfDungeonMeso *meso)
{
    Finder finder; /* Its branches are written before they are read. */
    finder.structure = structure;
    finder.targets = &objective->targets;
    finder.meso = meso;
    finder.n_ordered = finder.n_doors = meso->n_patterns = meso->dead_end_tiles = 0;
    for (int i = 0; i < structure->n_regions; i++)
        meso->regions[i] = (PfDungeonMesoRegion){.position = -1};

    for (int i = 0; i < structure->n_regions && structure->regions[i].kind == PF_REGION_CHAMBER;
         i++)
        if (structure->regions[i].depth != PF_FAR)
            find_rooms(&finder, i, structure->regions[i].depth == 0);
    for (int i = 0; i < structure->n_roots; i++)
        visit(&finder, structure->region_of[structure->roots[i]], PF_NO_EDGE);

    /* Eddy sees no dead ends without an exit, and takes their badness off their quality. */
    const bool is_eddy = objective->scoring == PF_SCORING_EDDY;
    if (is_eddy && frame->n_doors - structure->lost_exits <= 1)
        return;
    for (int position = 0; position < finder.n_ordered;) {
        const Branch branch = finder.branches[position];
        if (branch.is_cut_off)
            add_dead_end(&finder, position, is_eddy ? objective->targets.badness : 0);
        position += branch.is_cut_off ? branch.size : 1;
    }
}
