/* What a fitted model holds. It is one block of memory, which is also its file. */
#pragma once

#include <playfarm/encounter.h>

enum {
    PF_FIRST_LAYER = 64,
    PF_SECOND_LAYER = 32,
    PF_MODEL_MAX_PINS = 4096,
    PF_MODEL_MAX_NAME_BYTES = 1 << 20,
};

/** Starts a model's file and a player's. */
typedef struct {
    char magic[8];
    uint32_t format;
    uint32_t checksum; /* Of all that follows the seal. */
} PfEncounterSeal;

typedef struct {
    uint32_t n_heroes, n_types, n_settings, n_styles, n_pins;
    uint32_t name_bytes;
} PfEncounterModelShape;

typedef struct {
    PfEncounterSeal seal;
    PfEncounterModelShape shape;
    uint8_t source[32]; /* A digest of what it was fitted to. */
} PfEncounterModelHeader;

typedef struct {
    float rating, hp, attack;
    float ratio;
    uint32_t role;    /* The same number for types that share one. */
    uint32_t at_most; /* Of its role in a group; 0 for no limit. */
    uint32_t is_leader, is_boss;
} PfEncounterMonster;

/** What the matrix held of one input. Empty, with low above high, if it was always absent. */
typedef struct {
    float low, high;
} PfEncounterCover;

/** A designer's own value for a group, against parties within a range of sum(HP x attack). */
typedef struct {
    float difficulty;
    float min_strength, max_strength;
} PfEncounterPin;

/** All of the network but the weights of its inputs. */
typedef struct {
    float first_bias[PF_FIRST_LAYER];
    float second[PF_FIRST_LAYER][PF_SECOND_LAYER];
    float second_bias[PF_SECOND_LAYER];
    float last[PF_SECOND_LAYER];
    float last_bias;
} PfEncounterLayers;

enum { PF_PARTY_TOTALS = 4, PF_HERO_INPUTS = 3, PF_GROUP_TOTALS = 4 };
enum {
    PF_MAX_INPUTS = PF_PARTY_TOTALS + PF_HERO_INPUTS * PF_ENCOUNTER_MAX_HEROES +
                    PF_ENCOUNTER_MAX_SETTINGS + PF_ENCOUNTER_MAX_STYLES + PF_GROUP_TOTALS +
                    PF_ENCOUNTER_MAX_TYPES
};

/** Where each sort of input starts. The party's totals and then its heroes come first. */
typedef struct {
    uint32_t settings, styles, group, counts, end;
} PfEncounterInputPlaces;

struct PfEncounterModel {
    PfEncounterModelShape shape;
    PfEncounterInputPlaces at;
    size_t size;

    /* These point into the block, in this order. */
    PfEncounterModelHeader *header;
    PfEncounterMonster *monsters;
    float *settings;          /* The job's own values; NaN where it has none. */
    PfEncounterCover *covers; /* By input. */
    float (*first)[PF_FIRST_LAYER];
    PfEncounterLayers *layers;
    PfEncounterPin *pins;
    uint16_t *pinned_groups;
    char *names; /* List by list, each ended by a NUL. */
};

/** Returns a zeroed model, or NULL without memory. @shape is within the limits. */
PfEncounterModel *pf_model_new(PfEncounterModelShape shape);

/** Makes the block at model->header a valid file of model->size bytes. */
void pf_model_seal(PfEncounterModel *model);

/** FNV-1a. */
uint32_t pf_checksum(const void *bytes, size_t size);
