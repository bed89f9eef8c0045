#include "models/explore/sim/play.h"

#include "models/explore/sim/action/visits.h"
#include "models/explore/sim/record/narration.h"

void pf_play_equip(PfExplorePlay *play, const PfExploreLayout *layout)
{
    play->ground.search = pf_path_search_new(play->world->terrain.solid);
    pf_senses_init(&play->senses, play->world);
    pf_health_init(&play->health, play->world);
    pf_doors_init(&play->doors, play->world);
    pf_access_init(&play->access, play->world);
    pf_enemies_init(&play->enemies, play->world);
    pf_memory_init(&play->memory, play->world);
    pf_map_init(&play->map, play->world->patches);
    pf_danger_map_init(&play->danger_map, play->world);
    pf_choice_init(&play->choice, play->world);
    pf_route_init(&play->route, play->world);
    pf_record_init(&play->record, layout, play->world);
}

void pf_play_unequip(PfExplorePlay *play)
{
    pf_path_search_free(play->ground.search);
    pf_senses_clear(&play->senses);
    pf_health_clear(&play->health);
    pf_doors_clear(&play->doors);
    pf_access_clear(&play->access);
    pf_locks_free(play->locks);
    pf_enemies_clear(&play->enemies);
    pf_memory_clear(&play->memory);
    pf_map_clear(&play->map);
    pf_danger_map_clear(&play->danger_map);
    pf_choice_clear(&play->choice);
    pf_route_clear(&play->route);
    pf_record_clear(&play->record);
}

void pf_play_configure(PfExplorePlay *play)
{
    play->is_standard = play->settings.behaviour == PF_STANDARD;
    pf_body_configure(play);
    pf_senses_configure(play);
    pf_doors_configure(play);
    pf_access_configure(play);
    g_clear_pointer(&play->locks, pf_locks_free);
    if (play->is_standard && (play->world->n_ways > 0 || play->rules->resources.names->len > 0))
        play->locks = pf_locks_new(play->world, play->rules, &play->settings);
    if (play->locks != NULL && !pf_locks_can_trap(play->locks))
        g_clear_pointer(&play->locks, pf_locks_free);
    pf_enemies_configure(play);
    pf_record_configure(play);
}

static void begin(PfExplorePlay *play, PfRun *run)
{
    play->run = run;
    play->random = run->random;
    play->tick = 0;
    play->ending = PF_TIMED_OUT;
    play->is_over = false;
    play->mandatory_left = play->world->n_mandatory;
    for (PfExploreMotive motive = 0; motive < PF_N_DRAWN; motive++)
        play->motives[motive] = pf_range_draw(play->settings.motives[motive], &play->random);
    for (guint i = 0; i < play->rules->resources.names->len; i++)
        play->carried[i] = play->settings.resources[i].start;

    pf_body_begin(play);
    pf_health_begin(play);
    if (run->trace != NULL)
        pf_narrate_begin(play);
    pf_record_begin(play);
    pf_senses_begin(play);
    pf_doors_begin(play);
    pf_enemies_begin(play);
    pf_ambush_begin(play);
    pf_memory_begin(play);
    /* This wipes the last player's dangers from her lattice, so it goes first. */
    pf_danger_map_begin(play);
    const uint32_t lattice = play->is_standard ? pf_random_below(&play->random, PF_N_LATTICES) : 0;
    pf_map_begin(&play->map, &play->world->patches[lattice]);
    pf_hunch_begin(play);
    pf_desire_begin(play);
    if (play->campaign != NULL)
        pf_campaign_begin(play);
    pf_choice_begin(play);
    pf_access_begin(play);
    pf_route_stop(&play->route);
}

/** Everything that happens at one instant. */
static void perceive_and_meet(PfExplorePlay *play)
{
    if (play->enemies.count > 0)
        pf_enemies_move(play);
    pf_senses_look(play);

    const uint32_t walked = pf_patch_under(play->map.patches, play->body.at);
    if (walked != play->map.last_walked)
        pf_map_walk(&play->map, walked);
    const uint32_t patch = pf_patch_under(play->world->patches, play->body.at);
    if (play->world->first_touchable[patch] != play->world->first_touchable[patch + 1])
        pf_visit_touched(play, patch);
    if (G_UNLIKELY(play->rules->lurkers->len > 0) && play->is_standard && !play->is_over)
        pf_ambush_step(play);
    if (play->health.n_poisons > 0)
        pf_health_suffer_poison(play);
}

void pf_play_run(PfExplorePlay *play, PfRun *run)
{
    begin(play, run);
    for (; play->tick < play->settings.ticks; play->tick++) {
        perceive_and_meet(play);
        if (!play->is_over && play->body.crossing_ticks == 0)
            pf_route_keep_up(play);
        if (play->is_over)
            break;
        if (play->tick >= play->choice.next_tick)
            pf_choice_decide(play);
        if (run->trace != NULL)
            pf_narrate_tick(play);

        play->record.trail[play->tick] = play->body.at;
        pf_body_move(play);
    }
    pf_record_end(play);
    if (run->trace != NULL)
        pf_narrate_end(play);
}
