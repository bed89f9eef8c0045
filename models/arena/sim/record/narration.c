#include "models/arena/sim/record/narration.h"

#include "models/arena/sim/events.h"

static const char *name_of(const PfArenaSeat *seat)
{
    static const char *const NAMES[PF_ARENA_MAX_PLAYERS] = {
        "player 1",  "player 2",  "player 3",  "player 4",  "player 5",  "player 6",
        "player 7",  "player 8",  "player 9",  "player 10", "player 11", "player 12",
        "player 13", "player 14", "player 15", "player 16"};
    return NAMES[seat->player];
}

static const char *weapon_name(const PfArenaMatch *match, int weapon)
{
    return match->rules->weapons->pdata[weapon];
}

static PfArenaEvent event_of(const PfArenaMatch *match, const PfArenaSeat *seat, const char *kind,
                             const char *target, double amount)
{
    const PfVector at = seat->body.at;
    const PfArenaSettings *settings = seat->mind.settings;
    PfArenaEvent told = {{(double)match->tick / PF_ARENA_TICKS_PER_SECOND, kind, name_of(seat),
                          target, at.x, at.y, amount},
                         seat->player,
                         seat->profile->team,
                         weapon_name(match, seat->body.weapon),
                         pf_direction_heading(seat->body.facing),
                         seat->body.health / settings->body.health,
                         seat->body.armour / settings->body.max_armour,
                         .mind = &seat->mind,
                         at.x,
                         at.y};
    for (PfArenaFaculty faculty = 0; faculty < PF_N_FACULTIES; faculty++)
        if (seat->mind.serving[faculty] != seat->mind.state)
            told.serving[faculty] = pf_bot_state_names[seat->mind.serving[faculty]];
    return told;
}

static void set_place(PfArenaEvent *told, PfVector place)
{
    told->place_x = place.x;
    told->place_y = place.y;
}

/** For what happens too often to deserve a sentence. */
static void note(const PfArenaMatch *match, const PfArenaEvent *told)
{
    match->run->trace->receive(match->run->trace, &told->event, "");
}

void pf_arena_narrate_spawn(const PfArenaMatch *match, const PfArenaSeat *seat)
{
    const char *spawn = match->arena->spawns[seat->spawn].name;
    const PfArenaEvent told = event_of(match, seat, "spawn", spawn, 0);
    pf_trace(match->run->trace, &told.event, "%s spawns at %s", name_of(seat), spawn);
}

void pf_arena_narrate_move(const PfArenaMatch *match, const PfArenaSeat *seat)
{
    const PfArenaEvent told =
        event_of(match, seat, "move", pf_bot_state_names[seat->mind.state], seat->mind.threat);
    note(match, &told);
}

void pf_arena_narrate_change(const PfArenaMatch *match, const PfArenaSeat *seat,
                             PfArenaBotState before)
{
    const char *state = pf_bot_state_names[seat->mind.state];
    const PfArenaEvent told = event_of(match, seat, "state", state, seat->mind.threat);
    pf_trace(match->run->trace, &told.event, "%s goes from %s to %s at threat %.2f", name_of(seat),
             pf_bot_state_names[before], state, seat->mind.threat);
}

void pf_arena_narrate_landing(const PfArenaMatch *match, const PfArenaMissile *missile,
                              bool has_hit)
{
    const PfArenaSeat *seat = &match->seats[missile->seat];
    const PfVector end = pf_along(missile->from, missile->direction, missile->flown);
    PfArenaEvent told = event_of(match, seat, "shot", weapon_name(match, missile->weapon), has_hit);
    told.event.x = end.x;
    told.event.y = end.y;
    set_place(&told, missile->from);
    note(match, &told);
}

void pf_arena_narrate_damage(const PfArenaMatch *match, const PfArenaSeat *shooter,
                             const PfArenaSeat *victim, int weapon, float damage)
{
    PfArenaEvent told = event_of(match, shooter, "damage", name_of(victim), damage);
    set_place(&told, victim->body.at);
    pf_trace(match->run->trace, &told.event, "%s deals %.0f to %s with the %s", name_of(shooter),
             damage, name_of(victim), weapon_name(match, weapon));
}

void pf_arena_narrate_death(const PfArenaMatch *match, const PfArenaSeat *victim,
                            const PfArenaSeat *killer, const PfArenaBlow *blow)
{
    PfArenaEvent told = event_of(match, victim, "death", name_of(killer), 0);
    set_place(&told, blow->from);
    pf_trace(match->run->trace, &told.event, "%s is killed by %s's %s", name_of(victim),
             name_of(killer), weapon_name(match, blow->weapon));
}

void pf_arena_narrate_pickup(const PfArenaMatch *match, const PfArenaSeat *seat, int pickup)
{
    const PfArenaPickup *taken = &match->arena->pickups[pickup];
    PfArenaEvent told =
        event_of(match, seat, "take", taken->name, pf_pickup_rule(taken, match->settings).respawn);
    set_place(&told, taken->at);
    pf_trace(match->run->trace, &told.event, "%s takes %s", name_of(seat), taken->name);
}

void pf_arena_narrate_end(const PfArenaMatch *match, const PfArenaSeat *seat, const char *outcome,
                          double frags)
{
    const PfArenaEvent told = event_of(match, seat, "end", outcome, frags);
    pf_trace(match->run->trace, &told.event, "%s ends with %.0f frags: a %s", name_of(seat), frags,
             outcome);
}
