/* encounter_calls FILE CALL COUNT: makes one kind of call, and prints its CPU microseconds. */
#include <playfarm/encounter.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int main(int argc, char **argv)
{
    PfEncounterModel *model;
    if (argc != 4 || pf_encounter_load_file(argv[1], &model) != PF_ENCOUNTER_OK)
        return 2;
    const long count = strtol(argv[3], NULL, 10);
    const int estimates = strcmp(argv[2], "estimate") == 0, learns = strcmp(argv[2], "learn") == 0;
    const PfEncounterWishes usual = {.target = 1}, hopeless = {.target = 4, .ratio = 9};
    const PfEncounterWishes *wishes = strcmp(argv[2], "hopeless") == 0 ? &hopeless : &usual;
    const PfEncounterHero heroes[] = {{370, 31}, {90, 54}, {205, 18}};
    const PfEncounterParty party = {.heroes = heroes};
    uint16_t group[PF_ENCOUNTER_MAX_TYPES] = {4, 1, 1, 0, 1};
    PfEncounterPlayer player = {0};
    PfEncounterGenerator generator;
    pf_encounter_seed(&generator, 1);

    const clock_t start = clock();
    for (long i = 0; i < count; i++) {
        if (estimates)
            pf_encounter_estimate(model, &party, group);
        else if (learns)
            pf_encounter_learn(model, &player, &party, group, 1);
        else
            pf_encounter_generate(model, &generator, &party, wishes, group, NULL);
    }
    printf("%f\n", 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC / (double)count);
    pf_encounter_free(model);
    return 0;
}
