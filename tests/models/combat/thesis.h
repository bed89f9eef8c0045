/* Scenes in Thesis Quest. */
#pragma once

#include "tests/models/combat/stage.h"

/* Maps for one monster: within everyone's reach, and across the arena. */
#define CLOSE "arena: |\n  ..R..\n  ..KC.\n  ..m..\n  .....\n  .....\n  .....\n"
#define FAR "arena: |\n  R.K...........\n  C............m\n"

/** Gives the heroes these rules in place of the simple player's. */
#define HEROES(knight, ranger, cleric)                                     \
    "players: {simple: {knight: {ai: [" knight "]}, ranger: {ai: [" ranger \
    "]}, cleric: {ai: [" cleric "]}}}\n"

#define IDLE "{wait: 100}"
#define ONCE(rule) "{" rule ", if: {before: 0.001}}, " IDLE

#define APRIL "extends: thesis-quest\ntime_limit: 12\n"
#define FINAL "extends: thesis-quest-final\ntime_limit: 12\n"

/** Settings with which no hero dies. */
#define TOUGH " heroes.knight.hp=10000 heroes.ranger.hp=10000 heroes.cleric.hp=10000"
