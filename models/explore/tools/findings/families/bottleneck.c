/* A narrow passage that is the only way between two large parts of a level. */
#include "models/explore/tools/findings/families/families.h"

#include "models/explore/tools/findings/passage.h"
#include "models/explore/tools/findings/thresholds.h"

static const PfTile AXES[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

typedef struct {
    PfPassage passage;
    double beyond; /* The share of the floor that lies behind it. */
} Neck;

static PfPassage narrowest_through(const PfSite *site, PfTile tile)
{
    PfPassage best = pf_passage_through(site, tile, AXES[0]);
    for (size_t i = 1; i < G_N_ELEMENTS(AXES); i++) {
        const PfPassage passage = pf_passage_through(site, tile, AXES[i]);
        if (pf_passage_width(site, passage) < pf_passage_width(site, best))
            best = passage;
    }
    return best;
}

static PfTile towards_start(const PfSite *site, PfTile tile)
{
    PfTile best = tile;
    for (int y = tile.y - 1; y <= tile.y + 1; y++)
        for (int x = tile.x - 1; x <= tile.x + 1; x++)
            if (pf_site_is_floor(site, (PfTile){x, y}) && (x == tile.x || y == tile.y) &&
                site->from_start[pf_site_index(site, (PfTile){x, y})] <
                    site->from_start[pf_site_index(site, best)])
                best = (PfTile){x, y};
    return best;
}

/** The narrowest cut of each narrow stretch on the way to the goal, or to the farthest spot. */
static GArray *narrows_on_the_way(const PfStudy *study)
{
    const PfSite *site = study->site;
    size_t end = pf_site_index_at(site, site->world->start);
    for (size_t i = 0; i < site->n_tiles; i++)
        end =
            isfinite(site->from_start[i]) && site->from_start[i] > site->from_start[end] ? i : end;
    if (site->final_goals->len > 0)
        end = pf_site_stand(site, g_array_index(site->final_goals, uint32_t, 0));

    GArray *narrows = g_array_new(FALSE, FALSE, sizeof(PfPassage));
    double narrowest = INFINITY; /* Of the present stretch. */
    PfTile tile = pf_site_tile(site, end);
    for (size_t left = site->n_floor; left > 0 && site->from_start[pf_site_index(site, tile)] > 0;
         left--, tile = towards_start(site, tile)) {
        const PfPassage passage = narrowest_through(site, tile);
        const double width = pf_passage_width(site, passage);
        if (width > pf_study_threshold(study, PF_THRESHOLD_NARROW)) {
            narrowest = INFINITY;
        } else if (width < narrowest) {
            g_array_set_size(narrows, narrows->len + (isinf(narrowest) != 0));
            g_array_index(narrows, PfPassage, narrows->len - 1) = passage;
            narrowest = width;
        }
    }
    return narrows;
}

static double share_beyond(const PfSite *site, PfPassage passage)
{
    g_autofree bool *taken = pf_site_walls(site);
    for (int n = 0; n < passage.length; n++)
        taken[pf_passage_tile(site, passage, n)] = true;
    g_autoptr(GArray) before =
        pf_site_flood(site, pf_site_index_at(site, site->world->start), taken);
    return 1 - (before->len + (double)passage.length) / (double)site->n_floor;
}

static double damage_part(const PfStudy *study, PfFindingPlace place)
{
    g_autofree float *damage = pf_study_grid(study, "damage_map");
    const PfVector centre = {(float)place.x, (float)place.y};
    double near = 0, all = 0;
    for (size_t i = 0; i < study->site->n_tiles; i++) {
        all += damage[i];
        if (pf_is_within(pf_site_centre(study->site, i), centre,
                         (float)(place.radius + study->speed)))
            near += damage[i];
    }
    return all > 0 ? near / all : 0;
}

void pf_find_bottleneck(const PfStudy *study)
{
    const PfSite *site = study->site;
    g_autoptr(GArray) narrows = narrows_on_the_way(study);
    g_autofree float *passed = pf_study_grid(study, "passed_map");
    Neck best = {.beyond = 0};
    for (size_t i = 0; i < narrows->len; i++) {
        const PfPassage passage = g_array_index(narrows, PfPassage, i);
        const Neck neck = {passage, share_beyond(site, passage)};
        if (fabs(neck.beyond - 0.5) < fabs(best.beyond - 0.5))
            best = neck;
    }
    const double smaller = fmin(best.beyond, 1 - best.beyond);
    if (smaller <= pf_study_threshold(study, PF_THRESHOLD_LARGE_AREA))
        return;
    const PfFindingPlace place = pf_passage_place(site, best.passage);
    const double width = pf_passage_width(site, best.passage), harm = damage_part(study, place);
    const bool hurts = harm > pf_study_threshold(study, PF_THRESHOLD_MOST);
    PfFinding *finding =
        pf_finding_raise(study->context, "bottleneck", hurts ? PF_SEVERITY_MEDIUM : PF_SEVERITY_LOW,
                         smaller, "A passage %.2g m wide is the only way to %s of the floor.",
                         width, pf_share_text(best.beyond).text);
    if (hurts)
        pf_finding_say(finding, " Players take %s of their damage there.",
                       pf_share_text(harm).text);
    pf_finding_figure(finding, "width", pf_exactly(width), "m");
    pf_finding_figure(finding, "floor_beyond", pf_exactly(best.beyond), "share");
    pf_finding_figure(finding, "pass_it",
                      pf_study_share(study, pf_passage_traffic(study, best.passage, passed)),
                      "share");
    finding->place = place;
    pf_study_blame_all(study, finding, "finished", 0);
    finding->example = (PfExampleRun){"finished", 0, 1};
}
