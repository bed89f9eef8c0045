#include "models/arena/sim/events.h"

const PfEventField pf_arena_event_fields[] = {
    {"player", PF_FIELD_INTEGER, offsetof(PfArenaEvent, player)},
    {"team", PF_FIELD_INTEGER, offsetof(PfArenaEvent, team)},
    {"heading", PF_FIELD_NUMBER, offsetof(PfArenaEvent, heading)},
    {"health", PF_FIELD_NUMBER, offsetof(PfArenaEvent, health)},
    {"armour", PF_FIELD_NUMBER, offsetof(PfArenaEvent, armour)},
    {"weapon", PF_FIELD_TEXT, offsetof(PfArenaEvent, weapon)},
    {"place_x", PF_FIELD_NUMBER, offsetof(PfArenaEvent, place_x)},
    {"place_y", PF_FIELD_NUMBER, offsetof(PfArenaEvent, place_y)},
    {"moving", PF_FIELD_TEXT, offsetof(PfArenaEvent, serving[0])},
    {"aiming", PF_FIELD_TEXT, offsetof(PfArenaEvent, serving[1])},
    {"firing", PF_FIELD_TEXT, offsetof(PfArenaEvent, serving[2])},
    {0},
};
