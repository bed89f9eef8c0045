/* The bots: what they may know, and how they choose. */
#include "tests/models/arena/contest.h"

SandboxSuite(arena_bots);

/** Judged apart from the model's senses, and more strictly. */
static bool is_concealed(const PfArenaMatch *match, const PfArenaSeat *enemy, PfVector at)
{
    const PfArenaFighter *bot = &match->seats[0].body;
    const float distance = pf_distance(bot->at, at);
    const bool is_behind = pf_dot(bot->facing, pf_between(bot->at, at)) < 0;
    return distance > pf_greater(enemy->noise, 2) &&
           (is_behind || !pf_line_is_clear(match->arena->terrain.opaque, bot->at, at));
}

/** Plays one tick twice, the second time with the enemy @elsewhere. */
static bool acts_alike(PfArenaMatch *match, PfVector elsewhere)
{
    const size_t size =
        offsetof(PfArenaMatch, missiles) + match->n_missiles * sizeof(PfArenaMissile);
    g_autofree void *saved = g_memdup2(match, size);
    const PfArenaSeat *bot = &match->seats[0];
    match->seats[1].body.at = elsewhere;
    match->seats[1].mind.plan.is_finished = true;
    pf_match_step(match);
    const PfArenaSeat other = *bot;
    memcpy(match, saved, size);
    pf_match_step(match);
    if (!pf_seat_is_alive(bot) || !pf_seat_is_alive(&other))
        return true;
    return pf_distance(bot->intent.to, other.intent.to) == 0 &&
           pf_distance(bot->intent.facing, other.intent.facing) == 0 &&
           pf_distance(bot->mind.beliefs[1].at, other.mind.beliefs[1].at) == 0 &&
           pf_distance(bot->mind.plan.goal, other.mind.plan.goal) == 0 &&
           bot->intent.fires == other.intent.fires && bot->intent.weapon == other.intent.weapon &&
           bot->mind.state == other.mind.state && bot->mind.threat == other.mind.threat &&
           bot->mind.random.state[0] == other.mind.random.state[0];
}

/** Returns at how many ticks moving a concealed enemy changed the bot. */
static int count_leaks(const char *brain)
{
    g_autoptr(Contest) played = contest(0, "brain=%s", brain);
    PfRandom random = pf_random_stream(1, 2, 3);
    int tried = 0, leaks = 0;
    for (int number = 0; number < 10; number++) {
        PfArenaMatch *match = contest_begin(played, number);
        const PfArenaSeat *enemy = &match->seats[1];
        while (match->tick < 2000) {
            const PfVector elsewhere =
                match->graph->spots[pf_random_below(&random, match->graph->n_spots)];
            if (match->dead == 0 && is_concealed(match, enemy, enemy->body.at) &&
                is_concealed(match, enemy, elsewhere)) {
                tried++;
                leaks += !acts_alike(match, elsewhere);
            } else {
                pf_match_step(match);
            }
        }
    }
    cr_assert_gt(tried, 2000);
    return leaks;
}

Test(arena_bots, moving_an_unseen_unheard_enemy_changes_nothing)
{
    cr_expect_eq(count_leaks("human"), 0);
    cr_expect_gt(count_leaks("classic"), 1000, "the test can tell a cheat");
}

typedef struct {
    PfTrace trace;
    int faults, flees_on_three_fronts;
    PfArenaBotState last[PF_ARENA_MAX_PLAYERS];
} Referee;

static void judge(PfTrace *trace, const PfEvent *event, const char *sentence G_GNUC_UNUSED)
{
    Referee *referee = (Referee *)trace;
    const PfArenaEvent *told = pf_arena_event(event);
    const PfArenaBotMind *mind = told->mind;
    PfArenaBotState *last = &referee->last[told->player];
    if (strcmp(event->kind, "spawn") == 0)
        *last = PF_BOT_DEAD;
    if (strcmp(event->kind, "move") != 0)
        return;
    const PfArenaBotStateRule *rules = mind->settings->states, *now = &rules[mind->state];
    referee->faults += mind->threat < now->from || mind->threat > now->to;
    referee->faults +=
        *last != PF_BOT_DEAD && MAX(now->from, rules[*last].from) >= MIN(now->to, rules[*last].to);
    referee->faults += mind->state == PF_BOT_FIND_AMMO && mind->threat > 2.0F / 3;
    referee->flees_on_three_fronts += mind->state == PF_BOT_FLEE &&
                                      mind->serving[PF_MOVING] == PF_BOT_FIND_HEALTH &&
                                      mind->serving[PF_FIRING] == PF_BOT_ENGAGE;
    *last = mind->state;
}

Test(arena_bots, states_keep_to_their_ranges_and_all_occur)
{
    g_autoptr(Contest) played = contest(0, "players=3");
    Referee referee = {.trace = {judge}};
    for (int number = 0; number < 20; number++)
        contest_play(played, number, &referee.trace);
    cr_expect_eq(referee.faults, 0);
    cr_expect_gt(referee.flees_on_three_fronts, 0);
    cr_expect_eq(
        contest_mean(played, "transitions", PF_BOT_FLEE * PF_BOT_N_STATES + PF_BOT_LOOK_FOR_ENEMY),
        0);
    for (size_t state = 0; state < PF_BOT_N_STATES; state++)
        cr_expect_gt(contest_mean(played, "state_time", 3 * state), 0, "%s",
                     pf_bot_state_names[state]);
    cr_expect_lt(contest_mean(played, "state_time", 3 * PF_BOT_ROAM),
                 0.03 * contest_total(played, "time"));
}

typedef struct {
    PfTrace trace;
    int flights, hidden_flights, plans, detours;
} Scout;

static void scout(PfTrace *trace, const PfEvent *event, const char *sentence G_GNUC_UNUSED)
{
    Scout *seen = (Scout *)trace;
    const PfArenaBotMind *mind = pf_arena_event(event)->mind;
    if (strcmp(event->kind, "state") != 0)
        return;
    seen->plans++;
    seen->detours += mind->plan.is_detour;
    if (mind->state == PF_BOT_FLEE && mind->sees_foe) {
        seen->flights++;
        seen->hidden_flights +=
            !pf_line_is_clear(mind->graph->arena->terrain.opaque, mind->plan.goal, mind->foe->at);
    }
}

static Scout scouted(const char *settings)
{
    g_autoptr(Contest) played = contest(0, "%s", settings);
    Scout seen = {.trace = {scout}};
    for (int number = 0; number < 3; number++)
        contest_play(played, number, &seen.trace);
    return seen;
}

Test(arena_bots, flight_leads_out_of_sight_and_only_novices_take_wrong_turns)
{
    const Scout expert = scouted("skill=1 choices.detours=0");
    const Scout novice = scouted("skill=0 choices.detours=0"), varied = scouted("skill=1");
    cr_expect_gt(novice.flights, 20);
    cr_expect_eq(novice.hidden_flights, novice.flights);
    cr_expect_eq(expert.detours, 0);
    cr_expect_gt(novice.detours, novice.plans / 20);
    cr_expect_gt(varied.detours, varied.plans / 20);
}

Test(arena_bots, a_replay_plays_the_same_match)
{
    g_autoptr(Contest) plain = contest(0, "players=3");
    g_autoptr(Contest) traced = contest(2, "players=3");
    Referee referee = {.trace = {judge}};
    contest_play(plain, 5, NULL);
    contest_play(traced, 5, &referee.trace);
    cr_expect_arr_eq(plain->values, traced->values, plain->scenario->n_values * sizeof(double));
}

Test(arena_bots, threat_hurries_choices_and_a_few_are_poor)
{
    g_autoptr(Contest) played = contest(40, "players=2");
    cr_expect_geq(contest_mean(played, "change_rate", 2),
                  2 * contest_mean(played, "change_rate", 0));
    cr_expect_gt(contest_mean(played, "poor_choices", 0), 0.002);
    cr_expect_lt(contest_mean(played, "poor_choices", 0), 0.05);
}

Test(arena_bots, wins_rise_with_skill)
{
    double last = -1;
    for (int quarter = 0; quarter <= 4; quarter++) {
        g_autoptr(Contest) played = contest(100, "frag_limit=3 player.1.skill=%g", quarter / 4.0);
        cr_expect_gt(contest_mean(played, "win", 0), last);
        last = contest_mean(played, "win", 0);
    }
    cr_expect_gt(last, 0.8);
}

Test(arena_bots, the_careful_flee_more_and_the_reckless_fight_more)
{
    g_autoptr(Contest) played = contest(
        20, "player.1.caution=1 player.1.aggression=0 player.2.caution=0 player.2.aggression=1");
    const size_t flee = 2 * PF_BOT_FLEE, engage = 2 * PF_BOT_ENGAGE;
    cr_expect_gt(contest_mean(played, "state_time", flee),
                 3 * contest_mean(played, "state_time", flee + 1));
    cr_expect_gt(contest_mean(played, "state_time", engage + 1),
                 1.5 * contest_mean(played, "state_time", engage));
}

Test(arena_bots, classic_bots_are_more_predictable_and_crowd_more)
{
    g_autoptr(Contest) human = contest(30, "brain=human");
    g_autoptr(Contest) classic = contest(30, "brain=classic");
    cr_expect_gt(contest_mean(human, "choice_entropy", 0),
                 contest_mean(classic, "choice_entropy", 0) + 0.4);
    cr_expect_lt(contest_total(human, "crowding"), contest_total(classic, "crowding"));
}

Test(arena_bots, darkness_hides_and_shots_are_heard)
{
    const char *night = text_of("%s body.dark_sight=0 body.speed=0.1 time_limit=20 "
                                "player.1.brain=classic",
                                contest_level("S,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,S\n"));
    write_file("spawns.csv", "name,type,x,y\na,spawn,1,0\nb,spawn,20,0\n");
    write_file("level.txt", ",,,,,,,,,,,,,,,,,,,,,,\n");
    g_autoptr(Contest) played = contest(0, "%s level.entities=spawns.csv", night);
    PfArenaMatch *match = contest_begin(played, 0);
    const int human = match->seats[0].player == 1 ? 0 : 1;
    const PfArenaBelief *belief = &match->seats[human].mind.beliefs[1 - human];
    const float *confidence = &match->seats[human].mind.confidences[1 - human];
    while (match->tick < 50)
        pf_match_step(match);
    cr_expect_leq(*confidence, 0);

    match->seats[1 - human].noise = 25;
    pf_match_step(match);
    cr_expect(*confidence == 1 && match->positions.seen[human] == 0);
    const float error = pf_distance(belief->at, match->seats[1 - human].body.at);
    cr_expect(error > 0.05F && error < 6, "%f", error);
    while (match->tick < 90)
        pf_match_step(match);
    cr_expect_float_eq(*confidence, 1 - 3.9 / 8.5, 0.01);
}
