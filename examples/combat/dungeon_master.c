/*
 * A game's use of libplayfarm-encounter: it asks for medium fights, and learns from how they went.
 *
 *   playfarm encounter export encounters.h5 -o game.encounter
 *   cc dungeon_master.c $(pkg-config --cflags --libs playfarm-encounter) -o dungeon_master
 *   ./dungeon_master game.encounter
 */
#include <playfarm/encounter.h>
#include <stdio.h>

static void enlist(const PfEncounterModel *model, PfEncounterHero *heroes, const char *name,
                   PfEncounterHero hero)
{
    const int index = pf_encounter_find(model, PF_ENCOUNTER_HEROES, name);
    if (index >= 0)
        heroes[index] = hero;
}

static void announce(const PfEncounterModel *model, const uint16_t *group, float estimate)
{
    printf("%.2f:", estimate);
    for (size_t type = 0; type < pf_encounter_count(model, PF_ENCOUNTER_TYPES); type++)
        if (group[type] > 0)
            printf(" %d %s", group[type], pf_encounter_name(model, PF_ENCOUNTER_TYPES, type));
    putchar('\n');
}

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : "game.encounter";
    PfEncounterModel *model;
    const PfEncounterStatus status = pf_encounter_load_file(path, &model);
    if (status != PF_ENCOUNTER_OK) {
        fprintf(stderr, "%s: %s\n", path, pf_encounter_status_text(status));
        return 2;
    }

    PfEncounterHero heroes[PF_ENCOUNTER_MAX_HEROES] = {{0}};
    enlist(model, heroes, "knight", (PfEncounterHero){.hp = 250, .attack = 15});
    enlist(model, heroes, "ranger", (PfEncounterHero){.hp = 50, .attack = 30});
    enlist(model, heroes, "cleric", (PfEncounterHero){.hp = 125, .attack = 10});
    PfEncounterPlayer player = {0};
    const PfEncounterParty party = {.heroes = heroes, .player = &player};
    const PfEncounterWishes wishes = {.target = 1, .max_size = 8};
    PfEncounterGenerator generator;
    pf_encounter_seed(&generator, 1);

    for (int room = 0; room < 10; room++) {
        uint16_t group[PF_ENCOUNTER_MAX_TYPES];
        float estimate;
        if (pf_encounter_generate(model, &generator, &party, &wishes, group, &estimate) ==
            PF_ENCOUNTER_IMPOSSIBLE)
            break;
        announce(model, group, estimate);
        /* The fight would be played here. This player is hardly scratched, so the groups grow. */
        pf_encounter_learn(model, &player, &party, group, 0.2F);
    }
    pf_encounter_free(model);
    return 0;
}
