#include "models/level/tools/tiles.h"

#include "models/level/sim/floors.h"

#include <math.h>

void pf_finding_name_tiles(PfFinding *finding, const PfLevel *level)
{
    if (!isnan(finding->place.radius))
        finding->tile =
            g_strdup(pf_level_place_text(level, finding->place.x, finding->place.y).text);
    for (guint i = 0; i < finding->entities->len; i++) {
        PfFindingEntity *entity = &g_array_index(finding->entities, PfFindingEntity, i);
        if (!isnan(entity->x))
            entity->tile = g_strdup(pf_level_place_text(level, entity->x, entity->y).text);
    }
}
