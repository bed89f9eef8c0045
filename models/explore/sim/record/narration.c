#include "models/explore/sim/record/narration.h"

#include "common/base/number.h"
#include "models/explore/sim/events.h"
#include "models/level/sim/floors.h"

#include <string.h>

static PfVector position_of(const PfExplorePlay *play, uint32_t entity)
{
    for (uint32_t i = 0; pf_enemy_moves(&play->enemies, entity) && i < play->enemies.count; i++)
        if (play->enemies.movers[i].entity == entity)
            return play->enemies.movers[i].at;
    return pf_entity(play, entity)->at;
}

static PfExploreEvent event_at(const PfExplorePlay *play, const char *kind, uint32_t entity,
                               PfVector place, double amount)
{
    const bool is_entity = entity != PF_NO_ENTITY;
    return (PfExploreEvent){
        .event = {pf_seconds(play->tick), kind, "player",
                  is_entity ? pf_entity(play, entity)->name : NULL, play->body.at.x,
                  play->body.at.y, amount},
        .heading = pf_direction_heading(play->body.facing),
        .health = play->health.points,
        .entity = is_entity ? (int)entity : -1,
        .place_x = place.x,
        .place_y = place.y,
    };
}

static PfExploreEvent event_about(const PfExplorePlay *play, const char *kind, uint32_t entity,
                                  double amount)
{
    const PfVector place = entity != PF_NO_ENTITY ? position_of(play, entity) : play->body.at;
    return event_at(play, kind, entity, place, amount);
}

static void send(const PfExplorePlay *play, PfExploreEvent event, const char *sentence)
{
    play->run->trace->receive(play->run->trace, &event.event, sentence);
}

void pf_narrate_tell(const PfExplorePlay *play, const char *kind, uint32_t entity, double amount,
                     const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    send(play, event_about(play, kind, entity, amount), sentence);
}

void pf_narrate_view(const PfExplorePlay *play, double range)
{
    const PfVector angle = {(float)play->settings.sight_angle, 0};
    g_autofree char *sentence = g_strdup_printf(
        range < play->rules->sight_range ? "is in the dark, and sees %.0f m" : "sees %.0f m again",
        range);
    const bool is_news = play->tick > 0 || range < play->rules->sight_range;
    send(play, event_at(play, "view", PF_NO_ENTITY, angle, range), is_news ? sentence : "");
}

void pf_narrate_begin(PfExplorePlay *play)
{
    memset(play->record.told_marks, 0, play->map.patches->count);
    g_autoptr(GString) sentence = g_string_new("starts with");
    for (PfExploreMotive motive = 0; motive < PF_N_DRAWN; motive++)
        g_string_append_printf(sentence, "%s %s %.2f", motive > 0 ? "," : "",
                               pf_motive_names[motive], play->motives[motive]);
    send(play, event_about(play, "start", PF_NO_ENTITY, 0), sentence->str);
    for (PfExploreMotive motive = 0; motive < PF_N_DRAWN; motive++) {
        PfExploreEvent event = event_about(play, "motive", PF_NO_ENTITY, play->motives[motive]);
        event.event.target = pf_motive_names[motive];
        send(play, event, "");
    }
    pf_narrate_view(play, (float)play->rules->sight_range);
}

static void tell_map(PfExplorePlay *play)
{
    const PfExplorePatches *patches = play->map.patches;
    const PfVector at = play->body.at, diagonal = {1, 1};
    const float reach = (float)play->rules->sight_range + 2 * PF_PATCH_SIZE;
    const PfTile first = pf_patch_place(patches, pf_along(at, diagonal, -reach));
    const PfTile last = pf_patch_place(patches, pf_along(at, diagonal, reach));
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            const uint32_t patch = pf_patch_numbered(patches, (PfTile){x, y});
            const uint8_t state = play->map.marks[patch] & PF_MAP_STATE;
            if (state == play->record.told_marks[patch])
                continue;
            play->record.told_marks[patch] = state;
            const PfExploreMapMark mark = (PfExploreMapMark)__builtin_popcount(state);
            send(
                play,
                event_at(play, "map", PF_NO_ENTITY, pf_patch_centre(patches, (PfTile){x, y}), mark),
                "");
        }
    }
}

void pf_narrate_tick(PfExplorePlay *play)
{
    tell_map(play);
    pf_note(play, "move", PF_NO_ENTITY, pf_direction_heading(play->body.facing));
}

static void name_option(GString *text, const PfExplorePlay *play, const PfExploreOption *option)
{
    static const char *const PLACES[] = {
        [PF_AIM_AHEAD] = "the ground ahead",
        [PF_AIM_BEHIND] = "the ground behind",
        [PF_AIM_REMEMBERED_WAY] = "a way noticed earlier",
        [PF_AIM_SAME_PLACE] = "the same place",
        [PF_AIM_UNSEEN] = "unseen ground",
        [PF_AIM_UNWALKED] = "ground seen but not walked",
        [PF_AIM_ANYWHERE] = "nowhere in particular",
    };
    if (option->aim == PF_AIM_ENTITY)
        g_string_append(text, pf_entity(play, option->entity)->name);
    else
        g_string_append_printf(
            text, "%s at %s", PLACES[option->aim],
            pf_level_place_text(play->world->level, option->point.x, option->point.y).text);
}

static void explain_appeal(GString *text, const PfExplorePlay *play, uint32_t entity)
{
    const uint8_t type = pf_entity(play, entity)->type;
    const double *weights = play->settings.traits[type].weights, *motives = play->desire.motives;
    const float appeal = pf_desire_appeal(play, entity);
    PfExploreMotive strongest = 0;
    for (PfExploreMotive motive = 1; motive < PF_N_MOTIVES; motive++)
        if (weights[motive] * motives[motive] > weights[strongest] * motives[strongest])
            strongest = motive;
    const double most = weights[strongest] * motives[strongest];
    g_string_append_printf(text, ", %s; appeal %.2f",
                           play->memory.entries[entity].is_in_view ? "in sight" : "from memory",
                           appeal);
    if (appeal - play->desire.by_type[type] > MAX(most, 0))
        g_string_append(text, ", mostly for what it gives");
    else if (appeal > 0)
        g_string_append_printf(text, ", mostly to %s", pf_motive_names[strongest]);
}

static void explain_draw(GString *text, const PfExplorePlay *play)
{
    const PfExploreChoice *choice = &play->choice;
    const PfExploreOption *chosen = &choice->target.chosen, *rival = NULL;
    float total = 0;
    for (const PfExploreOption *option = choice->options;
         option < choice->options + choice->n_options; option++) {
        total += pf_choice_weight(choice, option->score);
        const bool is_chosen = option->entity == chosen->entity &&
                               pf_is_within(option->point, chosen->point, PF_SAME_POINT);
        if (!is_chosen && (rival == NULL || option->score > rival->score))
            rival = option;
    }
    g_string_append_printf(text, "; score %.2f", chosen->score);
    if (rival == NULL) {
        g_string_append(text, ", and nothing else comes close");
        return;
    }
    g_string_append_printf(text, " against %.2f for ", rival->score);
    name_option(text, play, rival);
    g_string_append_printf(text, "; chance %.0f%%",
                           100 * pf_choice_weight(choice, chosen->score) / total);
}

void pf_narrate_choice(const PfExplorePlay *play)
{
    const PfExploreOption *chosen = &play->choice.target.chosen;
    g_autoptr(GString) text = g_string_new("heads for ");
    name_option(text, play, chosen);
    if (pf_floor_of(play->world->level, chosen->point) == play->body.floor)
        g_string_append_printf(text, ", %.0f m away", pf_distance(play->body.at, chosen->point));
    if (chosen->aim == PF_AIM_ENTITY)
        explain_appeal(text, play, chosen->entity);
    explain_draw(text, play);
    send(play, event_at(play, "target", chosen->entity, chosen->point, chosen->score), text->str);
}

void pf_narrate_route(const PfExplorePlay *play)
{
    const PfExploreRoute *route = &play->route;
    const bool avoids = play->is_standard && play->danger_map.n_dangers > 0;
    const char *sentence = avoids ? "plans a way around danger" : "keeps to known ground";
    for (uint32_t i = 0; i < route->n_waypoints; i++) {
        const PfVector waypoint = route->waypoints[route->n_waypoints - 1 - i];
        send(play, event_at(play, "waypoint", PF_NO_ENTITY, waypoint, i), i == 0 ? sentence : "");
    }
}

void pf_narrate_crossing(const PfExplorePlay *play, const PfWay *way)
{
    const uint32_t link = (uint32_t)way->entity;
    g_autofree char *sentence =
        link == PF_NO_ENTITY
            ? g_strdup("")
            : g_strdup_printf("takes %s to %s", pf_entity(play, link)->name,
                              pf_level_place_text(play->world->level, way->to.x, way->to.y).text);
    send(play, event_at(play, "link", link, way->to, way->time), sentence);
}

void pf_narrate_blocked(const PfExplorePlay *play)
{
    const PfExploreTarget *target = &play->choice.target;
    send(play, event_at(play, "blocked", target->entity, target->point, 0), "finds no way there");
}

void pf_narrate_visit(const PfExplorePlay *play, uint32_t entity)
{
    const PfExploreBaseType type = pf_entity(play, entity)->base;
    const bool is_sought = entity == play->choice.target.entity;
    const char *verb = pf_is_enemy(type)        ? "fights"
                       : type == PF_TYPE_HAZARD ? "walks into"
                       : type == PF_TYPE_DOOR   ? "opens"
                                                : "visits";
    pf_narrate_tell(play, "visit", entity, 0, "%s %s%s", verb, pf_entity(play, entity)->name,
                    is_sought ? "" : " on the way");
}

void pf_narrate_exchange(const PfExplorePlay *play, uint32_t entity, uint32_t resource,
                         double change)
{
    PfExploreEvent event = event_about(play, change > 0 ? "gain" : "spend", entity, fabs(change));
    event.resource = play->rules->resources.names->pdata[resource];
    g_autofree char *sentence = g_strdup_printf("%ss %s %s, and has %s", event.event.kind,
                                                pf_number_text(fabs(change)).text, event.resource,
                                                pf_number_text(play->carried[resource]).text);
    send(play, event, sentence);
}

void pf_narrate_end(PfExplorePlay *play)
{
    static const char *const ENDINGS[PF_N_ENDINGS] = {"finished", "dead", "out of time", "stuck"};
    pf_narrate_tick(play);
    pf_narrate_tell(play, "end", PF_NO_ENTITY, 0, "ends %s, after %.0f m and %.0f visits",
                    ENDINGS[play->ending], *pf_record_scalar(&play->record, PF_DISTANCE),
                    *pf_record_scalar(&play->record, PF_VISITS));
}
