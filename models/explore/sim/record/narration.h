/* The events and sentences of a replay; see events.h. Telling them changes nothing in the run. */
#pragma once

#include "models/explore/sim/play.h"

/* These cost one test, and evaluate no argument, unless the run is a replay. */

/** An event about an entity, or PF_NO_ENTITY, with a sentence whose subject is the player. */
#define pf_tell(play, kind, entity, amount, ...)                      \
    do {                                                              \
        if (G_UNLIKELY((play)->run->trace != NULL))                   \
            pf_narrate_tell(play, kind, entity, amount, __VA_ARGS__); \
    } while (0)

/** Likewise, with no sentence. */
#define pf_note(play, kind, entity, amount) pf_tell(play, kind, entity, amount, "%s", "")

/* The rest are only for replays. */

void pf_narrate_tell(const PfExplorePlay *play, const char *kind, uint32_t entity, double amount,
                     const char *format, ...) G_GNUC_PRINTF(5, 6);

void pf_narrate_begin(PfExplorePlay *play);
void pf_narrate_tick(PfExplorePlay *play);
void pf_narrate_view(const PfExplorePlay *play, double range);

/** Explains the target that has just been drawn. */
void pf_narrate_choice(const PfExplorePlay *play);
void pf_narrate_route(const PfExplorePlay *play);
void pf_narrate_crossing(const PfExplorePlay *play, const PfWay *way);
void pf_narrate_blocked(const PfExplorePlay *play);
void pf_narrate_visit(const PfExplorePlay *play, uint32_t entity);
void pf_narrate_exchange(const PfExplorePlay *play, uint32_t entity, uint32_t resource,
                         double change);
void pf_narrate_end(PfExplorePlay *play);
