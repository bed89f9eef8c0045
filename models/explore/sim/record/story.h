/* The events and sentences of a replay; see events.h. Telling them changes nothing in the run. */
#pragma once

#include "models/explore/sim/play.h"

/* These cost one test, and evaluate no argument, unless the run is a replay. */

/** An event about an entity, or PF_NO_ENTITY, with a sentence whose subject is the player. */
#define pf_tell(play, kind, entity, amount, ...)                    \
    do {                                                            \
        if (G_UNLIKELY((play)->run->trace != NULL))                 \
            pf_story_tell(play, kind, entity, amount, __VA_ARGS__); \
    } while (0)

/** Likewise, with no sentence. */
#define pf_note(play, kind, entity, amount) pf_tell(play, kind, entity, amount, "%s", "")

/* The rest are only for replays. */

void pf_story_tell(const PfPlay *play, const char *kind, uint32_t entity, double amount,
                   const char *format, ...) G_GNUC_PRINTF(5, 6);

void pf_story_begin(PfPlay *play);
void pf_story_tick(PfPlay *play);
void pf_story_view(const PfPlay *play, double range);

/** Explains the target that has just been drawn. */
void pf_story_choice(const PfPlay *play);
void pf_story_route(const PfPlay *play);
void pf_story_blocked(const PfPlay *play);
void pf_story_visit(const PfPlay *play, uint32_t entity);
void pf_story_exchange(const PfPlay *play, uint32_t entity, uint32_t resource, double change);
void pf_story_end(PfPlay *play);
