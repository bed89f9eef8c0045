/* The best rooms so far, fittest first, in memory that is allocated once. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double fitness;
    uint8_t *tiles;
} PfDungeonMember;

typedef struct {
    int size, capacity; /* The capacity may be set to anything up to the first one. */
    size_t stride;
    PfDungeonMember *members;
    uint8_t *memory;
} PfDungeonPopulation;

void pf_population_init(PfDungeonPopulation *population, int capacity, size_t stride);
void pf_population_clear(PfDungeonPopulation *population);

/** Copies @tiles in, if they are fit enough, and drops the worst room of a full population. */
void pf_population_offer(PfDungeonPopulation *population, const uint8_t *tiles, double fitness,
                         bool wins_ties);
