/* The events of a replay, as events.h lists them. Call these only when the run has a trace. */
#pragma once

#include "models/arena/sim/match/match.h"

void pf_comment_spawn(const PfDeathmatch *match, const PfSeat *seat);
void pf_comment_move(const PfDeathmatch *match, const PfSeat *seat);
void pf_comment_change(const PfDeathmatch *match, const PfSeat *seat, PfBotState before);
void pf_comment_landing(const PfDeathmatch *match, const PfMissile *missile, bool has_hit);
void pf_comment_damage(const PfDeathmatch *match, const PfSeat *shooter, const PfSeat *victim,
                       int weapon, float damage);
void pf_comment_death(const PfDeathmatch *match, const PfSeat *victim, const PfSeat *killer,
                      const PfBlow *blow);
void pf_comment_pickup(const PfDeathmatch *match, const PfSeat *seat, int pickup);
void pf_comment_end(const PfDeathmatch *match, const PfSeat *seat, const char *outcome,
                    double frags);
