#include "models/combat/tools/encounter/thesis/matrix_file.h"

#include "common/base/atomic_file.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

enum { N_HEROES = 3, FIRST_COUNT = 21 };

static const char *const heroes[N_HEROES] = {"ranger", "cleric", "knight"};

static const struct {
    const char *name, *path;
} fields[PF_THESIS_FIELDS] = {
    {"Test Index", ""},
    {"Monster Tier", ""},
    {"Party config", ""},
    {"Party Strength", ""},
    {"Max HP lost", "observed.difficulty"},
    {"HP lost", ""},
    {"Ranger killed", ""},
    {"Cleric killed", ""},
    {"Knight killed", ""},
    {"Ranger attack", "heroes.ranger.attack"},
    {"Ranger HP", "heroes.ranger.hp"},
    {"Ranger Max HP lost", ""},
    {"Ranger HP lost", ""},
    {"Cleric attack", "heroes.cleric.attack"},
    {"Cleric HP", "heroes.cleric.hp"},
    {"Cleric Max HP lost", ""},
    {"Cleric HP lost", ""},
    {"Knight attack", "heroes.knight.attack"},
    {"Knight HP", "heroes.knight.hp"},
    {"Knight Max HP lost", ""},
    {"Knight HP lost", ""},
    {"Minion Count", "enemies.minion"},
    {"Brute Count", "enemies.brute"},
    {"Brute elite Count", "enemies.brute_elite"},
    {"Brute boss Count", "enemies.brute_boss"},
    {"Leader Count", NULL},
    {"Leader elite Count", "enemies.leader_elite"},
    {"Leader boss Count", "enemies.leader_boss"},
    {"Lurker Count", "enemies.lurker"},
    {"Lurker elite Count", "enemies.lurker_elite"},
    {"Lurker boss Count", "enemies.lurker_boss"},
    {"Sniper Count", "enemies.sniper"},
    {"Sniper elite  Count", "enemies.sniper_elite"},
    {"Sniper boss Count", "enemies.sniper_boss"},
};

bool pf_is_thesis_name(const char *path)
{
    return g_regex_match_simple("\\.(txt|csv|dat)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool pf_is_thesis_sheet(const PfSheet *sheet)
{
    return pf_sheet_columns(sheet) >= PF_THESIS_FIELDS &&
           g_ascii_strcasecmp(pf_sheet_name(sheet, 0), fields[0].name) == 0;
}

const char *pf_thesis_field_path(size_t field)
{
    return field < PF_THESIS_FIELDS ? fields[field].path : "";
}

/** Where the game's heroes and the types of its count fields are in ours; -1 for none. */
typedef struct {
    int heroes[N_HEROES];
    int types[PF_THESIS_FIELDS];
} Places;

static bool find_places(const PfEncounterMatrixSource *source, const PfEncounterFights *fights,
                        Places *places, GError **error)
{
    const PfCombatGame *game = source->game;
    const PfPlace place = pf_place(source->path, 0);
    memset(places, -1, sizeof *places);
    for (int i = 0; i < N_HEROES; i++) {
        for (uint32_t hero = 0; hero < game->n_heroes; hero++)
            if (g_str_equal(game->heroes[hero].name, heroes[i]))
                places->heroes[i] = (int)hero;
        if (places->heroes[i] < 0 || game->n_heroes != N_HEROES)
            return pf_refuse(error, place, "a Matrix.txt is for a knight, a ranger and a cleric");
    }
    for (uint32_t type = 0; type < game->n_types; type++) {
        g_autofree char *path = g_strconcat("enemies.", game->types[type].name, NULL);
        size_t field = FIRST_COUNT;
        while (field < PF_THESIS_FIELDS && g_strcmp0(fields[field].path, path) != 0)
            field++;
        if (field < PF_THESIS_FIELDS)
            places->types[field] = (int)type;
        for (size_t i = 0; field == PF_THESIS_FIELDS && i < fights->length; i++)
            if (pf_fight_group(fights, i)[type] > 0)
                return pf_refuse(error, place, "a Matrix.txt has no field for the monster '%s'",
                                 game->types[type].name);
    }
    return true;
}

/** Half of what the group costs. */
static long tier_of(const PfEncounterMatrixSource *source, const uint16_t *group)
{
    double cost = 0;
    for (uint32_t type = 0; type < source->game->n_types; type++) {
        int32_t kind = source->game->tables->types[type].first;
        cost += group[type] * pf_battle_stat(source->battle, kind, PF_STAT_COST) /
                pf_battle_stat(source->battle, kind, PF_STAT_PACK);
    }
    return lround(ceil(cost / 2));
}

/** The game reads only strength, difficulty and counts. Each hero is given a third of the harm. */
static void write_row(FILE *file, const PfEncounterMatrixSource *source,
                      const PfEncounterFights *fights, size_t row, const Places *places)
{
    const PfEncounterFightFacts *facts = pf_fight_facts(fights, row);
    const PfEncounterHero *party = pf_fight_party(fights, row).heroes;
    const uint16_t *group = pf_fight_group(fights, row);
    const double harm = round(facts->difficulty * 1e4) / 1e4;
    const double share = round(harm / N_HEROES * 1e4) / 1e4;
    const int killed = harm >= N_HEROES;
    fprintf(file, "%zu;%ld;playfarm;%.7g;%.7g;%.7g;%d;%d;%d", row, tier_of(source, group),
            facts->strength, harm, harm, killed, killed, killed);
    for (int i = 0; i < N_HEROES; i++)
        fprintf(file, ";%.7g;%.0f;%.7g;%.7g", party[places->heroes[i]].attack,
                party[places->heroes[i]].hp, share, share);
    for (size_t field = FIRST_COUNT; field < PF_THESIS_FIELDS; field++)
        fprintf(file, ";%d", places->types[field] >= 0 ? group[places->types[field]] : 0);
    fputc('\n', file);
}

bool pf_thesis_write(PfEncounterMatrixSource *source, const PfEncounterFights *fights,
                     const char *path, GError **error)
{
    Places places;
    if (!find_places(source, fights, &places, error))
        return false;
    g_autoptr(PfAtomicFile) output =
        pf_atomic_file_new(path, &(PfOutputKind){.noun = "a game's matrix"}, error);
    if (output == NULL)
        return false;
    FILE *file = fopen(output->temporary, "w");
    if (file == NULL)
        return pf_fail(error, "cannot write %s: %s", path, g_strerror(errno));
    fputs("sep=;\n", file);
    for (size_t field = 0; field < PF_THESIS_FIELDS; field++)
        fprintf(file, "%s%c", fields[field].name, field + 1 < PF_THESIS_FIELDS ? ';' : '\n');
    for (size_t row = 0; row < fights->length; row++)
        write_row(file, source, fights, row, &places);
    const bool failed = ferror(file);
    if (fclose(file) != 0 || failed)
        return pf_fail(error, "cannot write %s: %s", path, g_strerror(errno));
    return pf_atomic_file_commit(output, error);
}
