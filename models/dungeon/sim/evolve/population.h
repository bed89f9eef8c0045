/* The best rooms so far, fittest first, in memory that is allocated once. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double fitness;
    uint8_t *tiles;
} PfMember;

typedef struct {
    int size, capacity; /* The capacity may be set to anything up to the first one. */
    size_t stride;
    PfMember *members;
    uint8_t *memory;
} PfPopulation;

void pf_population_init(PfPopulation *population, int capacity, size_t stride);
void pf_population_clear(PfPopulation *population);

/** Copies @tiles in, if they are fit enough, and drops the worst room of a full population. */
void pf_population_offer(PfPopulation *population, const uint8_t *tiles, double fitness,
                         bool wins_ties);
