/* Two ways around an obstacle that are about as long, of which players take only one. */
#include "models/explore/tools/findings/families/families.h"

#include "models/explore/tools/findings/passage.h"
#include "models/explore/tools/findings/thresholds.h"
#include "models/level/sim/floors.h"

/** An obstacle with floor all around it: its outermost tiles, by PfSide. */
typedef struct {
    PfTile ends[PF_N_SIDES];
} Island;

typedef struct {
    PfExplorePassage passage;
    double arrival, length; /* Metres from the start to it, and through it to the goal. */
    double traffic;
} Route;

typedef struct {
    Route busy, quiet;
    PfEstimate share; /* Of the two routes' traffic, on the busy one. */
    double excess;    /* Players that would have to change sides to make them even. */
    size_t cell;
    uint32_t run; /* That takes the busy one. */
} Fork;

enum { RUNS_FOLLOWED = 240 };

/** A lane is at least this share of the shortest walk, and nearly all who pass take one of the two.
 */
static const double LEAST_LANE = 0.25, NEARLY_ALL = 0.85;

static const PfTile OUTWARDS[PF_N_SIDES] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

/** Returns false if the obstacle touches the level's edge. Of a flat side it takes the middle. */
static bool outline(const PfExploreFloor *walkable, const GArray *tiles, Island *island)
{
    for (PfSide side = 0; side < PF_N_SIDES; side++) {
        g_autoptr(GArray) rim = g_array_new(FALSE, FALSE, sizeof(size_t));
        int farthest = INT_MIN;
        for (guint i = 0; i < tiles->len; i++) {
            const PfTile tile = pf_floor_tile(walkable, g_array_index(tiles, size_t, i));
            const int out = tile.x * OUTWARDS[side].x + tile.y * OUTWARDS[side].y;
            if (out > farthest)
                g_array_set_size(rim, 0);
            farthest = MAX(farthest, out);
            if (out == farthest)
                g_array_append_val(rim, g_array_index(tiles, size_t, i));
        }
        const PfFindingPlace middle = pf_floor_place(walkable, rim);
        const PfTile end = pf_tile_at(walkable->world->terrain.solid,
                                      (PfVector){(float)middle.x, (float)middle.y});
        island->ends[side] = end;
        if (!pf_floor_contains(walkable,
                               (PfTile){end.x + OUTWARDS[side].x, end.y + OUTWARDS[side].y}))
            return false;
    }
    return true;
}

static Route route_past(const PfExploreVariant *variant, const Island *island, PfSide side,
                        const float *passed)
{
    const PfExploreFloor *walkable = variant->walkable;
    const PfTile end = island->ends[side], out = OUTWARDS[side];
    Route route = {pf_passage_through(walkable, (PfTile){end.x + out.x, end.y + out.y}, out),
                   INFINITY, INFINITY, 0};
    for (int n = 0; n < route.passage.length; n++) {
        const size_t tile = pf_passage_tile(walkable, route.passage, n);
        route.arrival = fmin(route.arrival, walkable->from_start[tile]);
        route.length = fmin(route.length, walkable->from_start[tile] + walkable->to_goal[tile]);
    }
    route.traffic = pf_passage_traffic(variant, route.passage, passed);
    return route;
}

/** Judges the routes past @side and the opposite side. Returns no excess unless they are lopsided.
 */
static Fork fork_at(const PfExploreVariant *variant, const Island *island, PfSide side,
                    const float *passed)
{
    const PfExploreFloor *walkable = variant->walkable;
    const Route a = route_past(variant, island, side, passed);
    const Route b = route_past(variant, island, side + 1, passed);
    const PfTile one = island->ends[side], other = island->ends[side + 1];
    const double breadth =
        (side == PF_EAST ? one.x - other.x + 1 : one.y - other.y + 1) * walkable->level->tile_size;
    const PfTile head = island->ends[side ^ 2], tail = island->ends[(side ^ 2) + 1];
    const double length =
        (side == PF_EAST ? head.y - tail.y + 1 : head.x - tail.x + 1) * walkable->level->tile_size;
    const double shortest = walkable->to_goal[pf_floor_index_at(walkable, walkable->world->start)];
    /* Side by side, not one after the other; and lanes, not open ground with a rock in it. */
    const bool are_rivals = fabs(a.arrival - b.arrival) < breadth &&
                            length >= LEAST_LANE * shortest &&
                            length >= 3 * fmax(pf_passage_width(walkable, a.passage),
                                               pf_passage_width(walkable, b.passage)) &&
                            fmax(pf_passage_width(walkable, a.passage),
                                 pf_passage_width(walkable, b.passage)) <= breadth &&
                            breadth > pf_variant_threshold(variant, PF_THRESHOLD_NARROW) &&
                            fmax(a.length, b.length) <=
                                (1 + pf_variant_threshold(variant, PF_THRESHOLD_DETOUR)) * shortest;

    Fork fork = {.busy = a.traffic > b.traffic ? a : b, .quiet = a.traffic > b.traffic ? b : a};
    const double total = a.traffic + b.traffic;
    fork.share =
        pf_share_of_runs(fork.busy.traffic / total, pf_variant_runs(variant) * fmin(total, 1));
    if (are_rivals && total > pf_variant_threshold(variant, PF_THRESHOLD_MOST) &&
        pf_surely_above(fork.share, pf_variant_threshold(variant, PF_THRESHOLD_LOPSIDED)))
        fork.excess = (fork.share.value - 0.5) * fmin(total, 1);
    return fork;
}

typedef struct {
    PfTrace trace;
    PfLevelRect lanes[2]; /* Busy and quiet. */
    int first;            /* Of those that she enters, or -1. */
} Follower;

static PfLevelRect lane_of(const PfExploreVariant *variant, PfExplorePassage passage)
{
    const PfVector a =
        pf_floor_centre(variant->walkable, pf_passage_tile(variant->walkable, passage, 0));
    const PfVector b = pf_floor_centre(
        variant->walkable, pf_passage_tile(variant->walkable, passage, passage.length - 1));
    const PfLevelRect cut = {{pf_lesser(a.x, b.x), pf_lesser(a.y, b.y)},
                             {pf_greater(a.x, b.x), pf_greater(a.y, b.y)}};
    return pf_rect_widened(cut, (float)fmax(variant->walkable->level->tile_size / 2,
                                            variant->speed / PF_TICKS_PER_SECOND));
}

static void follow(PfTrace *trace, const PfEvent *event, const char *sentence G_GNUC_UNUSED)
{
    Follower *follower = (Follower *)trace;
    const PfVector at = {(float)event->x, (float)event->y};
    for (int lane = 0; lane < 2 && follower->first < 0; lane++)
        if (pf_is_within(pf_rect_nearest(follower->lanes[lane], at), at, 1e-3F))
            follower->first = lane;
}

/** Replays runs to count who takes which lane first. Returns false if that is not lopsided. */
static bool confirm(const PfExploreVariant *variant, Fork *fork)
{
    PfFindingsContext *context = variant->context;
    double counts[2] = {0}, total = 0;
    for (size_t player = 0;
         context->playback != NULL && player < MIN(variant->n_players, RUNS_FOLLOWED); player++) {
        const PfExploreVariantPlayer *own = &variant->players[player];
        if (pf_playback_seek(context->playback, own->cell, NULL, &context->error) == NULL)
            return false;
        for (uint32_t run = 0; run < fmin(own->runs, RUNS_FOLLOWED / (double)variant->n_players);
             run++, total++) {
            Follower follower = {
                {follow},
                {lane_of(variant, fork->busy.passage), lane_of(variant, fork->quiet.passage)},
                -1};
            if (pf_playback_run(context->playback, run, &follower.trace, &context->error) == NULL)
                return false;
            if (follower.first >= 0 && counts[follower.first]++ == 0 && follower.first == 0) {
                fork->cell = own->cell;
                fork->run = run;
            }
        }
    }
    const double finished = pf_variant_mean(variant, NULL, "finished", 0).value;
    fork->share = pf_share_of_runs(counts[0] / total, total);
    return counts[0] + counts[1] > NEARLY_ALL * finished * total &&
           pf_surely_above(fork->share, pf_variant_threshold(variant, PF_THRESHOLD_LOPSIDED));
}

static void raise_fork(const PfExploreVariant *variant, const Fork *fork)
{
    const PfFindingPlace busy = pf_passage_place(variant->walkable, fork->busy.passage);
    const PfFindingPlace quiet = pf_passage_place(variant->walkable, fork->quiet.passage);
    PfFinding *finding = pf_finding_raise(
        variant->context, "lopsided-routes", PF_SEVERITY_LOW, fork->excess,
        "Of two routes to the goal, the one through %s draws %s of players. The one "
        "through %s is neglected, though it is %.0f m against %.0f m.",
        pf_level_place_text(variant->walkable->level, busy.x, busy.y).text,
        pf_share_text(fork->share.value).text,
        pf_level_place_text(variant->walkable->level, quiet.x, quiet.y).text, fork->quiet.length,
        fork->busy.length);
    pf_finding_figure(finding, "on_the_busy_route", fork->share, "share");
    pf_finding_figure(finding, "busy_route", pf_exactly(fork->busy.length), "m");
    pf_finding_figure(finding, "quiet_route", pf_exactly(fork->quiet.length), "m");
    finding->place = quiet;
    pf_variant_name_everyone(variant, finding, "finished", 0);
    finding->cell = fork->cell;
    finding->run = fork->run;
}

void pf_find_lopsided_routes(const PfExploreVariant *variant)
{
    const PfExploreFloor *walkable = variant->walkable;
    if (walkable->final_goals->len == 0)
        return;
    g_autofree float *passed = pf_variant_grid(variant, "passed_map");
    g_autofree bool *taken = pf_floor_walls(walkable);
    for (size_t i = 0; i < walkable->n_tiles; i++)
        taken[i] = !taken[i];
    Fork worst = {.excess = 0};
    for (size_t i = 0; i < walkable->n_tiles; i++) {
        g_autoptr(GArray) tiles =
            taken[i] ? NULL
                     : pf_flood_tiles(walkable->level->width, walkable->level->height, i, taken);
        Island island;
        if (tiles == NULL || !outline(walkable, tiles, &island))
            continue;
        for (PfSide side = PF_EAST; side < PF_N_SIDES; side += 2) {
            const Fork fork = fork_at(variant, &island, side, passed);
            worst = fork.excess > worst.excess ? fork : worst;
        }
    }
    if (worst.excess > 0 && confirm(variant, &worst))
        raise_fork(variant, &worst);
}
