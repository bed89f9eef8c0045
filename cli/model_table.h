/*
 * The table of models. MODEL(name) brings in pf_name_model from the model's sim/, and pf_name_tools
 * from its tools/. TOOLS(name) is for a folder that has no simulation of its own.
 */
#pragma once

// clang-format off
#define PF_MODEL_TABLE(MODEL, TOOLS) \
    MODEL(combat) \
    TOOLS(level) \
    MODEL(explore) \
    MODEL(dungeon) \
    MODEL(arena) \
    MODEL(logs)
// clang-format on
