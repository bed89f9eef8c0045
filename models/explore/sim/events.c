#include "models/explore/sim/events.h"

const PfEventField pf_explore_event_fields[] = {
    {"heading", PF_FIELD_NUMBER, offsetof(PfExploreEvent, heading)},
    {"health", PF_FIELD_NUMBER, offsetof(PfExploreEvent, health)},
    {"entity", PF_FIELD_INTEGER, offsetof(PfExploreEvent, entity)},
    {"place_x", PF_FIELD_NUMBER, offsetof(PfExploreEvent, place_x)},
    {"place_y", PF_FIELD_NUMBER, offsetof(PfExploreEvent, place_y)},
    {0},
};
