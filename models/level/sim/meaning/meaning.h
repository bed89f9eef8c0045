/* The steps from a map's layers and objects to a level's tiles, entities and start, in order. */
#pragma once

#include "models/level/sim/parsed_level.h"

/** Lists the ways in which the map might mark walls, and takes one if it is plainly meant. */
void pf_parsed_level_find_walls(PfParsedLevel *parsed);

/** Makes the parsed level's level. */
bool pf_parsed_level_terrain(PfParsedLevel *parsed, const PfLevelRequest *request, GError **error);

/** Whether the object's own type or name makes it an entity or the start. */
bool pf_parsed_level_is_entity(const PfParsedLevel *parsed, const PfLevelRequest *request,
                               const PfMapObject *object);

/** Whether a node of a mesh is baked: it is not ignored, and no entity other than a link. */
bool pf_is_part_of_ground(const PfLevelSettings *settings, const PfLevelRequest *request,
                          const PfMapObject *node);

/** Adds the entities and links, and collects the objects that are starts. */
bool pf_parsed_level_entities(PfParsedLevel *parsed, const PfLevelRequest *request, GError **error);

bool pf_parsed_level_start(PfParsedLevel *parsed, bool is_needed, GError **error);

/** Walls up unpainted canvas, once it is known what stands where. */
void pf_parsed_level_canvas(PfParsedLevel *parsed);

/** Keeps what an RPG Maker map's tiles say of random encounters. */
void pf_parsed_level_zoning(PfParsedLevel *parsed);

/** Whether editors commonly use @word for where the player begins. */
bool pf_is_start_word(const char *word);

/** Returns the index of the type with this name or alias, or -1. */
int pf_level_find_type(const PfLevelRequest *request, const char *name);
