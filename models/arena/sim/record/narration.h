/* The events of a replay, as events.h lists them. Call these only when the run has a trace. */
#pragma once

#include "models/arena/sim/match/match.h"

void pf_arena_narrate_spawn(const PfArenaMatch *match, const PfArenaSeat *seat);
void pf_arena_narrate_move(const PfArenaMatch *match, const PfArenaSeat *seat);
void pf_arena_narrate_change(const PfArenaMatch *match, const PfArenaSeat *seat,
                             PfArenaBotState before);
void pf_arena_narrate_landing(const PfArenaMatch *match, const PfArenaMissile *missile,
                              bool has_hit);
void pf_arena_narrate_damage(const PfArenaMatch *match, const PfArenaSeat *shooter,
                             const PfArenaSeat *victim, int weapon, float damage);
void pf_arena_narrate_death(const PfArenaMatch *match, const PfArenaSeat *victim,
                            const PfArenaSeat *killer, const PfArenaBlow *blow);
void pf_arena_narrate_pickup(const PfArenaMatch *match, const PfArenaSeat *seat, int pickup);
void pf_arena_narrate_end(const PfArenaMatch *match, const PfArenaSeat *seat, const char *outcome,
                          double frags);
