/* The rooms that a result of the dungeon model holds. */
#pragma once

#include "models/dungeon/tools/room/picture.h"
#include "models/tools.h"

/** The PfDungeonPanel of the best room of each cell that @where, which may be NULL, keeps: at
 * most 60.
 */
GArray *pf_result_best_rooms(const PfResult *result, char *const *where, GError **error);

/** The PfDungeonPanel of each filled bin, over all those cells. Bin y counts upwards, and cell y
 * down.
 */
GArray *pf_result_elites(const PfResult *result, char *const *where, GError **error);

/** The fittest room of those cells or, if @bin is not NULL, of that bin, with the job's locks. */
bool pf_result_room(const PfResult *result, char *const *where, const PfRoomSpot *bin, PfRoom *room,
                    GError **error);

/** The kinds "rooms" and "elites". */
extern const PfPictures pf_gallery_pictures;
