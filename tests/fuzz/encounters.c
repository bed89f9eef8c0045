#include "tests/fuzz/targets.h"

#include "models/combat/tools/encounter/fit/outline.h"
#include "models/combat/tools/encounter/matrix/table.h"
#include "models/combat/tools/encounter/thesis/neighbours.h"

/* Without a right checksum, no mutant would get past the seal. */
static GByteArray *resealed(GBytes *bytes)
{
    GByteArray *file = g_bytes_unref_to_array(g_bytes_ref(bytes));
    if (file->len >= sizeof(PfEncounterSeal))
        ((PfEncounterSeal *)file->data)->checksum =
            pf_checksum(file->data + sizeof(PfEncounterSeal), file->len - sizeof(PfEncounterSeal));
    return file;
}

static void play_a_game(const PfEncounterModel *model, PfEncounterPlayer *player)
{
    PfEncounterHero heroes[PF_ENCOUNTER_MAX_HEROES] = {{250, 15}};
    const PfEncounterParty party = {.heroes = heroes, .player = player};
    uint16_t group[PF_ENCOUNTER_MAX_TYPES] = {1};
    PfEncounterGenerator generator;
    pf_encounter_seed(&generator, 1);
    pf_encounter_outside(model, &party, group);
    pf_encounter_learn(model, player, &party, group, 0.5F);
    pf_encounter_generate(model, &generator, &party,
                          &(PfEncounterWishes){.target = 0.5F, .max_size = 8, .ratio = 1}, group,
                          NULL);
    pf_encounter_find(model, PF_ENCOUNTER_STYLES, "smart");
}

static PfEncounterStatus load(const GByteArray *file, PfEncounterModel **model)
{
    return pf_encounter_load(file->data, file->len, model);
}

bool accepts_model_or_player(const Target *target, GBytes *bytes)
{
    g_autoptr(GByteArray) file = resealed(bytes);
    g_autoptr(PfEncounterModel) model = NULL;
    PfEncounterPlayer player = {0};
    PfEncounterStatus status = load(file, &model);
    if (status == PF_ENCOUNTER_FOREIGN) {
        g_autoptr(GByteArray) sound = g_bytes_unref_to_array(target_read(target->samples[0]));
        load(sound, &model);
        status = pf_encounter_load_player(model, file->data, file->len, &player);
    }
    if (status == PF_ENCOUNTER_OK)
        play_a_game(model, &player);
    return status == PF_ENCOUNTER_OK;
}

bool accepts_fights(const Target *target, GBytes *bytes)
{
    static PfEncounterMatrixSource *source;
    g_autofree char *matrix = target_path(target->samples[0]);
    if (source == NULL)
        source = pf_source_open(matrix, NULL, NULL);
    g_autoptr(PfSheet) sheet = pf_sheet_parse(bytes, "fights", NULL);
    g_autoptr(PfEncounterFights) fights =
        sheet ? pf_fights_of_sheet(source, sheet, source->values, PF_TABLE_OF_RESULTS, NULL) : NULL;
    if (fights == NULL)
        return false;
    g_autoptr(PfEncounterModel) outline = pf_model_outline(source, fights, NULL);
    g_autoptr(PfEncounterNeighbours) neighbours = pf_neighbours_new(fights, 0);
    pf_neighbours_learn(neighbours, pf_fight_facts(fights, 0), PF_THESIS_RATE);
    return true;
}

bool accepts_overrides(G_GNUC_UNUSED const Target *target, GBytes *bytes)
{
    g_autoptr(GByteArray) file =
        g_bytes_unref_to_array(target_read("tests/formats/1/game.encounter"));
    g_autoptr(PfEncounterModel) plain = NULL;
    load(file, &plain);
    g_autofree char *path = target_file(bytes);
    g_autoptr(PfEncounterModel) model = pf_model_with_pins(plain, path, NULL);
    if (model != NULL)
        play_a_game(model, &(PfEncounterPlayer){0});
    return model != NULL;
}
