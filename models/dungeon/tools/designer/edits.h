/* Changes to how a dungeon's rooms hang together. The page paints tiles by itself. */
#pragma once

#include "models/dungeon/sim/dungeon.h"

#include <jansson.h>

/**
 * @edit is one of these, where rooms go by name:
 *
 *   {action: add, cell}                      {action: start, room, at}
 *   {action: remove | enable | disable, room}  {action: door, room, at}: makes or removes one
 *   {action: resize, room, size}             {action: connect, room, at, to: {room, at}}
 */
bool pf_design_edit(PfDungeon *dungeon, const json_t *edit, GError **error);
