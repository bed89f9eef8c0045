/* What the dungeon folder adds to the program. */
#include "models/tools.h"

#include "models/dungeon/sim/model.h"
#include "models/dungeon/tools/report.h"
#include "models/dungeon/tools/room/result_rooms.h"

extern const PfCommand pf_room_command, pf_design_command;

const PfModelTools pf_dungeon_tools = {
    .model = &pf_dungeon_model,
    .commands = (const PfCommand *const[]){&pf_room_command, &pf_design_command, NULL},
    .pictures = &pf_gallery_pictures,
    .report = &pf_dungeon_views,
};
