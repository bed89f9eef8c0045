#include "tests/fuzz/targets.h"

#include "common/input/inputs.h"

#include <sys/mman.h>
#include <unistd.h>

#define OWN "tests/fuzz/samples/"
#define STORED "tests/formats/1/"
#define BELL "examples/combat/drowned-bell/"
#define LEVELS "examples/explore/levels/"

#define FIGHT(params) \
    "{model: combat, params: {" params "}, sweep: {enemies: {budgets: 6, sample: 1}}}"
#define WALK(level) "{model: explore, params: {time_limit: 3, level: {" level "}}}"
#define RPG_MAKER(file)                                                        \
    accepts_file, .samples = {"examples/combat/rpg-maker/data/" file ".json"}, \
                  .job = "{model: combat, params: {rules: ., troop: 3, level: 5}}"
#define IN_A_CORNER "start: {x: 1, y: 1}"
#define PATHOS(params)                                                                          \
    "{model: explore, params: {" params ", time_limit: 3, level: {map: level.txt, " IN_A_CORNER \
    "}}}"

const Target targets[] = {
    {"job", accepts_file, .samples = {OWN "job.yaml"}},
    {"table", accepts_file, .samples = {OWN "table.csv"},
     .job = "{model: combat, sweep: {a: {table: table.csv}}}"},
    {"workbook", accepts_workbook, .samples = {OWN "worksheet.xml"}},
    {"rules", accepts_file,
     .samples = {BELL "rules.yaml", "models/combat/sim/assets/games/thesis-quest.yaml"},
     .job = FIGHT("rules: rules.yaml")},
    {"mechanics", accepts_file, .samples = {"examples/combat/d20/rules.yaml"},
     .job = FIGHT("rules: rules.yaml, day: three_fights, breakdown: true")},
    {"formulas", accepts_file, .samples = {OWN "formulas.yaml"},
     .job = FIGHT("rules: formulas.yaml")},
    {"rpg_skills", RPG_MAKER("Skills")},
    {"rpg_enemies", RPG_MAKER("Enemies")},
    {"rpg_troops", RPG_MAKER("Troops")},
    {"rpg_actors", RPG_MAKER("Actors")},
    {"rpg_classes", RPG_MAKER("Classes")},
    {"rpg_states", RPG_MAKER("States")},
    {"rpg_system", RPG_MAKER("System")},
    {"rpg_map", accepts_file, .samples = {OWN "rpg-maps/Map001.json"},
     .job = WALK("map: System.json")},
    {"units", accepts_file, .samples = {BELL "monsters.csv"}, .job = FIGHT("rules: rules.yaml")},
    {"tiled", accepts_file, .samples = {LEVELS "keep/keep.tmx", OWN "level.tmj"},
     .job = WALK("map: keep.tmx, walls.layer: Collision")},
    {"tileset", accepts_file, .samples = {LEVELS "keep/keep.tsx"},
     .job = WALK("map: keep.tmx, walls.layer: Collision, obstacles.type: water")},
    {"ldtk", accepts_file, .samples = {OWN "level.ldtk"},
     .job = WALK("map: level.ldtk, walls.layer: Collision, " IN_A_CORNER)},
    {"grid", accepts_grid, .samples = {OWN "level.txt", OWN "level.map", OWN "level.png"},
     .job = WALK("map: level.txt, " IN_A_CORNER)},
    {"entities", accepts_file, .samples = {LEVELS "cove/entities.csv", OWN "only-a-start.csv"},
     .job = WALK("map: cove.txt, legend: legend.txt, entities: entities.csv")},
    {"legend", accepts_file, .samples = {LEVELS "cove/legend.txt"},
     .job = WALK("map: cove.txt, legend: legend.txt, entities: entities.csv")},
    {"world", accepts_file, .samples = {OWN "maps.world"},
     .job = WALK("map: maps.world, walls.layer: Collision, " IN_A_CORNER)},
    {"links", accepts_file, .samples = {OWN "floors/links.csv", OWN "floors/no-links.csv"},
     .job = "{model: explore, params: {time_limit: 3, resources.key.start: 0, level: {floors: "
            "{cellar: hall.txt, hall: hall.txt}, entities: links.csv}}}"},
    {"baked-mesh", accepts_baked_mesh, .samples = {OWN "baked.variant"}, .job = WALK("map: a.obj"),
     .make_sample = make_baked_mesh},
    {"pairs", accepts_pairs, .samples = {OWN "pairs.csv"}},
    {"weights", accepts_file, .samples = {OWN "weights.csv"},
     .job = PATHOS("weights_file: weights.csv")},
    {"profiles", accepts_file, .samples = {OWN "agents.profiles"},
     .job = PATHOS("profiles_file: agents.profiles, profile: careful")},
    {"arena", accepts_file,
     .samples = {OWN "arena/rules.yaml", "models/arena/sim/assets/standard.yaml"},
     .job = "{model: arena, params: {rules: rules.yaml, time_limit: 3, level: {map: yard.txt, "
            "legend: {S: spawn}}}}"},
    {"config", accepts_config, .samples = {OWN "simulators.yaml"}},
    {"output", accepts_output, .samples = {OWN "output.txt"}, .job = OWN "command.yaml"},
    {"positions", accepts_output, .samples = {OWN "positions.csv"}, .job = OWN "positions.yaml"},
    {"manifest", accepts_manifest, .samples = {OWN "floors"}, .make_sample = make_manifest},
    {"view", accepts_view, .samples = {OWN "view.txt"}},
    {"targets", accepts_targets, .samples = {OWN "targets.csv"},
     .job = "{model: combat, sweep: {enemies.brute: [1, 2, 3]}}"},
    {"keys", accepts_keys, .samples = {STORED "test.pub"}},
    {"report", accepts_route,
     .samples = {OWN "values.request", OWN "excerpt.request", OWN "survey.request",
                 OWN "notes.request"}},
    {"dungeon", accepts_file,
     .samples = {OWN "dungeons/grid.dungeon", OWN "dungeons/room.map", OWN "dungeons/room-a_0.xml",
                 OWN "dungeons/dungeon.xml", "examples/dungeon/crypt.dungeon"},
     .job = WALK("map: grid.dungeon")},
    {"logs", accepts_file, .samples = {OWN "log.csv", OWN "pathos.csv"},
     .job = "{model: logs, params: {logs.1: log.csv}}"},
    {"encounter", accepts_model_or_player,
     .samples = {STORED "game.encounter", STORED "default.player"}},
    {"fights", accepts_fights, .samples = {OWN "Matrix.txt", OWN "fights.csv"}},
    {"overrides", accepts_overrides, .samples = {OWN "overrides.csv"}},
    {"simulator", accepts_simulator, .samples = {OWN "simulator.jsonl"}},
    {"designer", accepts_request, .samples = {OWN "dungeon-request.json", OWN "map-request.json"}},
    {"packed-job", accepts_packed_job, .samples = {OWN "job.yaml"}, .make_sample = make_packed_job},
    {"sums", accepts_sums, .samples = {OWN "job.yaml"}, .make_sample = make_sums},
    {0},
};

char *target_path(const char *relative)
{
    return g_build_filename(g_getenv("PLAYFARM_SOURCE"), relative, NULL);
}

GBytes *target_read(const char *relative)
{
    g_autofree char *path = target_path(relative);
    return pf_file_read(path, PF_NOWHERE, NULL);
}

GPtrArray *target_samples(const Target *target)
{
    GPtrArray *samples = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (const char *const *path = target->samples; *path != NULL; path++)
        g_ptr_array_add(samples,
                        target->make_sample ? target->make_sample(target) : target_read(*path));
    return samples;
}

char *target_file(GBytes *bytes)
{
    static int file = -1;
    if (file < 0)
        file = memfd_create("target", 0);
    const gsize size = g_bytes_get_size(bytes);
    g_assert(ftruncate(file, 0) == 0 &&
             pwrite(file, g_bytes_get_data(bytes, NULL), size, 0) == (ssize_t)size);
    return g_strdup_printf("/proc/self/fd/%d", file);
}
