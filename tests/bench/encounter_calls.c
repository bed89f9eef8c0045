/* Prints the CPU microseconds of an estimate, a generated group, a hopeless search and a lesson. */
#include <playfarm/encounter.h>
#include <stdio.h>
#include <time.h>

enum { ROUNDS = 500, ESTIMATES = 100000 };

static double microseconds_each(clock_t start, int count)
{
    return 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC / count;
}

int main(int argc, char **argv)
{
    PfEncounterModel *model;
    if (argc != 2 || pf_encounter_load_file(argv[1], &model) != PF_ENCOUNTER_OK)
        return 2;
    const PfEncounterHero heroes[] = {{370, 31}, {90, 54}, {205, 18}};
    const PfEncounterParty party = {.heroes = heroes};
    uint16_t group[PF_ENCOUNTER_MAX_TYPES] = {4, 1, 1, 0, 1};
    clock_t start = clock();
    for (int i = 0; i < ESTIMATES; i++)
        pf_encounter_estimate(model, &party, group);
    printf("%f\n", microseconds_each(start, ESTIMATES));

    PfEncounterGenerator generator;
    pf_encounter_seed(&generator, 1);
    const PfEncounterWishes wishes[] = {{.target = 1}, {.target = 4, .ratio = 9}};
    for (int w = 0; w < 2; w++) {
        start = clock();
        for (int i = 0; i < ROUNDS; i++)
            pf_encounter_generate(model, &generator, &party, &wishes[w], group, NULL);
        printf("%f\n", microseconds_each(start, ROUNDS));
    }

    PfEncounterPlayer player = {0};
    start = clock();
    for (int i = 0; i < ROUNDS; i++)
        pf_encounter_learn(model, &player, &party, group, 1);
    printf("%f\n", microseconds_each(start, ROUNDS));
    pf_encounter_free(model);
    return 0;
}
