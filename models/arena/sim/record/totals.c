/* The end of a match: who won, and the measures that are ratios of counts. */
#include "models/arena/sim/record/recorder.h"

#include "models/arena/sim/record/narration.h"

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : PF_ABSENT;
}

/** The entropy in bits of the state that is changed to, given the state that is left. */
static double choice_entropy(const PfArenaPlayerTally *tally)
{
    double nats = 0, total = 0;
    for (PfArenaBotState from = 0; from < PF_BOT_DEAD; from++) {
        const int *counts = tally->transitions[from];
        double row = 0;
        for (PfArenaBotState to = 0; to < PF_BOT_DEAD; to++)
            row += counts[to];
        for (PfArenaBotState to = 0; to < PF_BOT_DEAD; to++)
            nats += counts[to] > 0 ? counts[to] * pf_log(row / counts[to]) : 0;
        total += row;
    }
    return ratio(nats / G_LN2, total);
}

/** Takes the busiest spots out of @presence one by one. */
static double crowding(int *presence, int n_spots)
{
    double total = 0, busiest = 0;
    for (int spot = 0; spot < n_spots; spot++)
        total += presence[spot];
    for (int left = MAX(n_spots / 10, 1); left > 0; left--) {
        int top = 0;
        for (int spot = 1; spot < n_spots; spot++)
            top = presence[spot] > presence[top] ? spot : top;
        busiest += presence[top];
        presence[top] = 0;
    }
    return busiest / total;
}

/** Returns the team that is ahead of all others, or 0. */
static int leading_team(const PfArenaMatch *match)
{
    int leader = 0, count = 0;
    for (int team = 1; team <= PF_ARENA_MAX_PLAYERS; team++) {
        if (match->scores[team] == match->top_score) {
            leader = team;
            count++;
        }
    }
    return count == 1 ? leader : 0;
}

static void record_outcome(PfArenaMatch *match)
{
    double *const *values = match->recorder->values;
    const bool is_timeout = match->top_score < match->settings->frag_limit;
    const int leader = leading_team(match);
    *values[PF_AM_TIMEOUT] = is_timeout;
    *values[PF_AM_DRAW] = !is_timeout && leader == 0;
    *values[PF_AM_TIME] = (double)match->tick / PF_ARENA_TICKS_PER_SECOND;
    for (const PfArenaSeat *seat = match->seats; seat < match->seats + match->n_seats; seat++) {
        const int team = seat->profile->team;
        values[PF_AM_LEAD][seat->player] = team == leader;
        values[PF_AM_WIN][seat->player] = team == leader && !is_timeout;
        const char *outcome = is_timeout                                ? "timeout"
                              : team == leader                          ? "win"
                              : match->scores[team] == match->top_score ? "draw"
                                                                        : "loss";
        if (match->run->trace != NULL)
            pf_arena_narrate_end(match, seat, outcome, values[PF_AM_FRAGS][seat->player]);
    }
}

static void record_player(PfArenaMatch *match, const PfArenaSeat *seat)
{
    double *const *values = match->recorder->values;
    const int player = seat->player;
    const PfArenaPlayerTally *tally = &match->recorder->players[player];
    const double lived =
        match->tick - values[PF_AM_STATE_TIME][PF_BOT_DEAD * match->n_seats + player];
    values[PF_AM_ACCURACY][player] = ratio(tally->hits, tally->landed);
    values[PF_AM_THREAT][player] /= lived;
    values[PF_AM_MULTITASKING][player] /= lived;
    values[PF_AM_CHOICE_ENTROPY][player] = choice_entropy(tally);
    values[PF_AM_POOR_CHOICES][player] = (double)seat->mind.n_poor_choices / seat->mind.n_choices;
}

static void record_spawn(PfArenaMatch *match, int spawn)
{
    double *const *values = match->recorder->values;
    const double lives = values[PF_AM_SPAWN_LIVES][spawn];
    double starters = 0, winners = 0;
    for (int player = 0; player < match->n_seats; player++) {
        if (match->recorder->players[player].first_spawn == spawn) {
            starters++;
            winners += values[PF_AM_WIN][player];
        }
    }
    values[PF_AM_SPAWN_WIN][spawn] = ratio(winners, starters);
    values[PF_AM_SPAWN_EDGE][spawn] = ratio(values[PF_AM_SPAWN_EDGE][spawn], lives);
    values[PF_AM_EARLY_DEATH_SHARE][spawn] = ratio(values[PF_AM_EARLY_DEATHS][spawn], lives);
}

static void ticks_to_seconds(double *times, int count)
{
    for (int i = 0; i < count; i++)
        times[i] /= PF_ARENA_TICKS_PER_SECOND;
}

void pf_arena_record_end(PfArenaMatch *match)
{
    double *const *values = match->recorder->values;
    const int n_weapons = match->settings->n_weapons;
    record_outcome(match);
    *values[PF_AM_CROWDING] = crowding(match->recorder->presence, match->graph->n_spots);
    double frags = 0;
    for (int i = 0; i < match->n_seats; i++) {
        record_player(match, &match->seats[i]);
        frags += values[PF_AM_FRAGS][i];
    }
    for (int spawn = 0; spawn < match->arena->n_spawns; spawn++)
        record_spawn(match, spawn);
    for (int weapon = 0; weapon < n_weapons; weapon++)
        values[PF_AM_WEAPON_KILL_SHARE][weapon] = ratio(values[PF_AM_WEAPON_KILLS][weapon], frags);
    ticks_to_seconds(values[PF_AM_WEAPON_TIME], n_weapons);
    ticks_to_seconds(values[PF_AM_STATE_TIME], PF_BOT_N_STATES * match->n_seats);
    ticks_to_seconds(values[PF_AM_GROUP_TIME], PF_BOT_N_GROUPS * match->n_seats);
    ticks_to_seconds(values[PF_AM_THREAT_TIME], PF_N_THREAT_LEVELS);
    for (int level = 0; level < PF_N_THREAT_LEVELS; level++)
        values[PF_AM_CHANGE_RATE][level] =
            ratio(values[PF_AM_STATE_CHANGES][level], values[PF_AM_THREAT_TIME][level]);
}
