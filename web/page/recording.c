#include "web/page/recording.h"

#include "analysis/json.h"
#include "models/arena/sim/events.h"
#include "models/explore/sim/events.h"

#include <math.h>

static void add(PfRecording *recording, const char *name, json_t *value)
{
    if (json_object_get(recording->columns, name) == NULL)
        json_object_set_new(recording->columns, name, json_array());
    json_array_append_new(json_object_get(recording->columns, name), value);
}

static json_t *hundredths(double value)
{
    return pf_json_number(round(value * 100) / 100);
}

static void add_explore_details(PfRecording *recording, const PfEvent *event)
{
    const PfExploreEvent *details = pf_explore_event(event);
    const bool is_elsewhere = details->place_x != event->x || details->place_y != event->y;
    add(recording, "heading", pf_json_number(round(details->heading)));
    add(recording, "health", hundredths(details->health));
    add(recording, "entity", json_integer(details->entity));
    add(recording, "placeX", is_elsewhere ? hundredths(details->place_x) : json_null());
    add(recording, "placeY", is_elsewhere ? hundredths(details->place_y) : json_null());
}

static void add_arena_details(PfRecording *recording, const PfEvent *event)
{
    static const char *const FACULTIES[PF_N_FACULTIES] = {"moving", "aiming", "firing"};
    const PfArenaEvent *details = pf_arena_event(event);
    const PfArenaSettings *settings = details->mind->settings;
    add(recording, "player", json_integer(details->player));
    add(recording, "team", json_integer(details->team));
    add(recording, "heading", pf_json_number(round(pf_direction_heading(details->body->facing))));
    add(recording, "health", hundredths(details->body->health / settings->body.health));
    add(recording, "armour", hundredths(details->body->armour / settings->body.max_armour));
    add(recording, "weapon", pf_json_text(details->weapon));
    add(recording, "placeX", hundredths(details->place.x));
    add(recording, "placeY", hundredths(details->place.y));
    for (PfFaculty faculty = 0; faculty < PF_N_FACULTIES; faculty++) {
        const PfBotState state = details->mind->serving[faculty];
        add(recording, FACULTIES[faculty],
            state != details->mind->state ? json_string(pf_bot_state_names[state]) : json_null());
    }
}

bool pf_tells_explore_events(const char *model)
{
    return g_str_equal(model, "explore") || g_str_equal(model, "logs");
}

static void record(PfTrace *trace, const PfEvent *event, const char *sentence)
{
    PfRecording *recording = (PfRecording *)trace;
    if (recording->n_events++ >= PF_RECORDING_MAX_EVENTS)
        return;
    add(recording, "time", pf_json_number(round(event->time * 1000) / 1000));
    add(recording, "kind", pf_json_text(event->kind));
    add(recording, "actor", pf_json_text(event->actor));
    add(recording, "target", pf_json_text(event->target));
    add(recording, "x", hundredths(event->x));
    add(recording, "y", hundredths(event->y));
    add(recording, "amount", hundredths(event->amount));
    add(recording, "text", pf_json_text(sentence));
    if (recording->add_details != NULL)
        recording->add_details(recording, event);
}

PfRecording *pf_recording_new(const char *model)
{
    PfRecording *recording = g_new(PfRecording, 1);
    *recording = (PfRecording){.trace = {record}, .columns = json_pack("{s:[]}", "time")};
    if (pf_tells_explore_events(model))
        recording->add_details = add_explore_details;
    else if (g_str_equal(model, "arena"))
        recording->add_details = add_arena_details;
    return recording;
}

void pf_recording_free(PfRecording *recording)
{
    if (recording != NULL)
        json_decref(recording->columns);
    g_free(recording);
}
