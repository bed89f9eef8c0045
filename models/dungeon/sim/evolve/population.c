#include "models/dungeon/sim/evolve/population.h"

void pf_population_init(PfDungeonPopulation *population, int capacity, size_t stride)
{
    *population = (PfDungeonPopulation){.capacity = capacity,
                                        .stride = stride,
                                        .members = g_new(PfDungeonMember, capacity),
                                        .memory = g_malloc_n((size_t)capacity, stride)};
    for (int i = 0; i < capacity; i++)
        population->members[i].tiles = population->memory + (size_t)i * stride;
}

void pf_population_clear(PfDungeonPopulation *population)
{
    g_free(population->members);
    g_free(population->memory);
}

void pf_population_offer(PfDungeonPopulation *population, const uint8_t *tiles, double fitness,
                         bool wins_ties)
{
    PfDungeonMember *members = population->members;
    int rank = 0;
    for (int end = population->size; rank < end;) {
        const int middle = (rank + end) / 2;
        if (wins_ties ? members[middle].fitness > fitness : members[middle].fitness >= fitness)
            rank = middle + 1;
        else
            end = middle;
    }
    if (rank >= population->capacity)
        return;
    population->size += population->size < population->capacity;
    uint8_t *slot = members[population->size - 1].tiles;
    memmove(members + rank + 1, members + rank,
            (size_t)(population->size - 1 - rank) * sizeof *members);
    members[rank] = (PfDungeonMember){fitness, memcpy(slot, tiles, population->stride)};
}
