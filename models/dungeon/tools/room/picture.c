#include "models/dungeon/tools/room/picture.h"

#include "analysis/draw/figure.h"
#include "analysis/draw/text.h"
#include "models/dungeon/sim/plan.h"

#include <math.h>

/* The symbols of the legend: tiles, then these, then regions, then meso patterns. */
enum {
    ENTRANCE = PF_ROOM_TILE_KINDS,
    LOCK,
    LOST,
    REGIONS,
    MESO = REGIONS + PF_REGION_KINDS,
    SYMBOLS = MESO + PF_MESO_KINDS
};

static const struct {
    const char *label;
    int colour;
} symbols[SYMBOLS] = {{"floor", 0xf4f1ea},
                      {"wall", 0x39404e},
                      {"treasure", 0xe6a800},
                      {"enemy", 0xc8372d},
                      {"door", 0x8a5a2b},
                      {"boss", 0x7a1410},
                      {"entrance or start", 0x008a5e},
                      {"locked", 0x8b93a3},
                      {"out of reach", 0xff2d55},
                      {"chamber", 0xcfe5f7},
                      {"corridor", 0xfbe3b8},
                      {"turn", 0xc9ebcf},
                      {"intersection", 0xe3cff0},
                      {"filler", 0xf4f1ea},
                      {"treasure room", 0xc78f00},
                      {"guard room", 0x0065b0},
                      {"ambush", 0xd55e00},
                      {"guarded treasure", 0x9a3fb5},
                      {"dead end", 0x5d6675},
                      {"choke point", 0x1d2430}};

static void trace_cross(cairo_t *cairo, double reach)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        cairo_move_to(cairo, -reach, -reach * sign);
        cairo_line_to(cairo, reach, reach * sign);
    }
}

static void draw_symbol(cairo_t *cairo, double x, double y, double size, int symbol)
{
    cairo_save(cairo);
    cairo_new_path(cairo);
    cairo_translate(cairo, x, y);
    cairo_scale(cairo, size, size);
    cairo_set_line_width(cairo, symbol == MESO + PF_MESO_DEAD_END ? 0.03 : 0.08);
    pf_set_colour(cairo, PF_RGB(symbols[symbol].colour), 1);
    if (symbol == PF_ROOM_TILE_ENEMY || symbol == PF_ROOM_TILE_BOSS ||
        symbol == MESO + PF_MESO_CHOKE_POINT) {
        cairo_arc(cairo, 0, 0, symbol < MESO ? 0.28 : 0.38, 0, 2 * G_PI);
    } else if (symbol == PF_ROOM_TILE_TREASURE || symbol == ENTRANCE) {
        cairo_rotate(cairo, symbol == ENTRANCE ? 0 : G_PI / 4);
        cairo_rectangle(cairo, -0.25, -0.25, 0.5, 0.5);
    } else if (symbol == LOCK) {
        cairo_rectangle(cairo, -0.42, -0.42, 0.24, 0.24);
    } else if (symbol == LOST || symbol == MESO + PF_MESO_DEAD_END) {
        trace_cross(cairo, symbol == LOST ? 0.35 : 0.5);
    } else {
        const double half = symbol == PF_ROOM_TILE_DOOR ? 0.3 : 0.5;
        cairo_rectangle(cairo, -half, -half, 2 * half, 2 * half);
    }
    (symbol >= MESO || symbol == LOST || symbol == PF_ROOM_TILE_DOOR ? cairo_stroke
                                                                     : cairo_fill)(cairo);
    cairo_restore(cairo);
}

static void draw_key(cairo_t *cairo, double x, double y, const PfKey *key)
{
    draw_symbol(cairo, x, y, key->symbol == PF_ROOM_TILE_BOSS ? 24 : 14, key->symbol);
}

/** Makes a tile the unit, with @width x @height of them centred in @box. Restore afterwards. */
static void enter_grid(cairo_t *cairo, PfBox box, int width, int height)
{
    const double size = MAX(0.5, floor(2 * MIN(box.width / width, box.height / height)) / 2);
    cairo_save(cairo);
    cairo_translate(cairo, round(box.x + (box.width - size * width) / 2),
                    round(box.y + (box.height - size * height) / 2));
    cairo_scale(cairo, size, size);
}

static void mark(cairo_t *cairo, const PfRoom *room, int tile, int symbol)
{
    const PfRoomSpot spot = pf_room_spot(room, tile);
    draw_symbol(cairo, spot.x + 0.5, spot.y + 0.5, 1, symbol);
}

/** Patterns are outlined at different depths, so that all of a chamber's show. */
static void outline(cairo_t *cairo, const PfRoom *room, const PfRoomTileSet *tiles, int tile,
                    PfDungeonMesoKind kind)
{
    const PfRoomSpot spot = pf_room_spot(room, tile);
    const double reach = kind >= PF_MESO_AMBUSH ? 0.36 : 0.45;
    for (PfRoomSide side = 0; side < PF_NO_SIDE; side++) {
        const PfRoomSpot other = pf_spot_beside(spot, side);
        if (pf_room_contains(room, other) && pf_tile_set_has(tiles, pf_room_index(room, other)))
            continue;
        const double dx = other.x - spot.x, dy = other.y - spot.y;
        const double x = spot.x + 0.5 + reach * dx, y = spot.y + 0.5 + reach * dy;
        pf_draw_line(cairo, x - dy / 2, y - dx / 2, x + dy / 2, y + dx / 2, 0.09,
                     PF_RGB(symbols[MESO + kind].colour));
    }
}

static void draw_meso(cairo_t *cairo, const PfDungeonScore *score)
{
    for (int i = 0; i < score->scorer.meso.n_patterns; i++) {
        const PfDungeonMesoPattern *pattern = &score->scorer.meso.patterns[i];
        const PfRoomTileSet tiles = pf_score_pattern_tiles(score, pattern);
        for (int tile = 0; tile < pf_room_area(&score->room); tile++) {
            if (pf_tile_set_has(&tiles, tile) && pattern->kind >= PF_MESO_DEAD_END)
                mark(cairo, &score->room, tile, MESO + (int)pattern->kind);
            else if (pf_tile_set_has(&tiles, tile))
                outline(cairo, &score->room, &tiles, tile, pattern->kind);
        }
    }
}

static void draw_tiles(cairo_t *cairo, const PfRoom *room, const PfDungeonScore *score)
{
    const PfDungeonStructure *structure = score == NULL ? NULL : &score->scorer.structure;
    for (int i = 0; i < pf_room_area(room); i++)
        mark(cairo, room, i,
             room->tiles[i] == PF_ROOM_TILE_WALL ? PF_ROOM_TILE_WALL
             : structure == NULL                 ? PF_ROOM_TILE_FLOOR
                                 : REGIONS + structure->regions[structure->region_of[i]].kind);
    if (score != NULL)
        draw_meso(cairo, score);
    PfRoomSpot centres[PF_ROOM_MAX_BOSSES];
    for (int i = pf_room_bosses(room, centres) - 1; i >= 0; i--)
        draw_symbol(cairo, centres[i].x + 0.5, centres[i].y + 0.5, 4.5, PF_ROOM_TILE_BOSS);
    for (int i = 0; i < pf_room_area(room); i++) {
        if (room->tiles[i] > PF_ROOM_TILE_WALL && room->tiles[i] != PF_ROOM_TILE_BOSS)
            mark(cairo, room, i, room->tiles[i]);
        if (room->locked[i])
            mark(cairo, room, i, LOCK);
        if (structure != NULL && structure->lost_tiles > 0 && pf_tile_set_has(&structure->lost, i))
            mark(cairo, room, i, LOST);
    }
}

void pf_draw_room(cairo_t *cairo, PfBox box, const PfRoom *room, const PfDungeonScore *score)
{
    enter_grid(cairo, box, room->width + 1, room->height + 1);
    cairo_translate(cairo, 0.5, 0.5);
    pf_draw_box(cairo, (PfBox){-0.2, -0.2, room->width + 0.4, room->height + 0.4},
                PF_RGB(symbols[PF_ROOM_TILE_WALL].colour));
    draw_tiles(cairo, room, score);
    if (pf_room_entrance(room) != PF_NO_TILE)
        mark(cairo, room, pf_room_entrance(room), ENTRANCE);
    cairo_restore(cairo);
}

/** The legend ends before the symbol @end. */
static bool save(PfFigure figure, int end, const char *path, GError **error)
{
    PfKey keys[SYMBOLS];
    for (int i = PF_ROOM_TILE_WALL; i < end; i++)
        keys[figure.legend.n_keys++] =
            (PfKey){symbols[i].label, PF_RGB(symbols[i].colour), draw_key, i};
    figure.legend.keys = keys;
    figure.n_panels = 1;
    return pf_figure_save(&figure, path, error);
}

static void draw_score(cairo_t *cairo, PfBox box, size_t index G_GNUC_UNUSED, const void *data)
{
    pf_draw_room(cairo, box, &((const PfDungeonScore *)data)->room, data);
}

bool pf_score_picture(const PfDungeonScore *score, const char *title, const char *path,
                      GError **error)
{
    g_autofree char *rating =
        score->rating.is_feasible
            ? g_strdup_printf("Feasible, with a fitness of %.3f", score->rating.fitness)
            : g_strdup_printf("Infeasible: %s", score->flaws[0].reason);
    return save((PfFigure){.title = title,
                           .subtitle = rating,
                           .panel_width = 520,
                           .panel_height = 480,
                           .draw_panel = draw_score,
                           .data = score},
                SYMBOLS, path, error);
}

typedef struct {
    const PfDungeon *dungeon;
    const PfRoomOverrides *overrides;
    const PfDungeonFloorPlan *plan;
    const PfDungeonTraversal *traversal;
} World;

static void draw_world(cairo_t *cairo, PfBox box, size_t index G_GNUC_UNUSED, const void *data)
{
    const World *world = data;
    const PfDungeonFloorPlan *plan = world->plan;
    enter_grid(cairo, box, plan->width, plan->height);
    pf_draw_box(cairo, (PfBox){0, 0, plan->width, plan->height}, PF_INK);
    for (int y = 0; y < plan->height; y++)
        for (int x = 0; x < plan->width; x++)
            if (plan->tiles[y * plan->width + x] == PF_ROOM_TILE_FLOOR)
                draw_symbol(cairo, x + 0.5, y + 0.5, 1, PF_ROOM_TILE_FLOOR);
    for (int i = 0; i < pf_dungeon_size(world->dungeon); i++) {
        if (pf_dungeon_room(world->dungeon, i)->is_disabled)
            continue;
        g_autofree PfDungeonScore *score =
            pf_traversal_score(world->traversal, world->dungeon, i, world->overrides, NULL);
        score->scorer.structure.lost = world->traversal->rooms[i].flaw.tiles;
        score->scorer.structure.lost_tiles = world->traversal->rooms[i].has_flaw;
        cairo_translate(cairo, plan->corners[i].x, plan->corners[i].y);
        draw_tiles(cairo, &score->room, score);
        if (world->traversal->start.room == i)
            mark(cairo, &score->room, pf_room_index(&score->room, world->traversal->start.at),
                 ENTRANCE);
        cairo_translate(cairo, -plan->corners[i].x, -plan->corners[i].y);
    }
    cairo_restore(cairo);
}

bool pf_dungeon_picture(const PfDungeon *dungeon, const PfRoomOverrides *overrides,
                        const char *title, const char *path, GError **error)
{
    g_autoptr(PfDungeonFloorPlan) plan = pf_floor_plan_new(dungeon, PF_NOWHERE, error);
    if (plan == NULL)
        return false;
    g_autofree PfDungeonTraversal *traversal = pf_traversal_dungeon(dungeon);
    const World world = {dungeon, overrides, plan, traversal};
    const double tile = MIN(22, 2400.0 / MAX(plan->width, plan->height));
    return save((PfFigure){.title = title,
                           .subtitle = traversal->is_feasible
                                           ? "Everything can be reached from the start"
                                           : "Infeasible",
                           .footnote = plan->stuck_link >= 0
                                           ? "Some links would cross others, and are not drawn."
                                           : NULL,
                           .panel_width = tile * plan->width,
                           .panel_height = tile * plan->height,
                           .draw_panel = draw_world,
                           .data = &world},
                SYMBOLS, path, error);
}

enum { FRAME = 190, CAPTION = 24 };

static void draw_gallery(cairo_t *cairo, PfBox box, size_t index G_GNUC_UNUSED, const void *data)
{
    const GArray *panels = data;
    PfTextStyle style = pf_text_aligned(PF_TEXT_LABEL, PF_ALIGN_CENTRE);
    style.max_width = FRAME - 4;
    for (guint i = 0; i < panels->len; i++) {
        const PfDungeonPanel *panel = &g_array_index(panels, PfDungeonPanel, i);
        const PfBox frame = {box.x + panel->cell.x * FRAME,
                             box.y + panel->cell.y * (FRAME + CAPTION), FRAME, FRAME};
        g_autofree char *caption = g_utf8_make_valid(panel->caption, -1);
        pf_draw_room(cairo, frame, &panel->room, NULL);
        pf_draw_text(cairo, frame.x + FRAME / 2.0, frame.y + FRAME + 6, caption, style);
    }
}

void pf_gallery_arrange(GArray *panels)
{
    const int columns = (int)ceil(sqrt(1.5 * panels->len));
    for (int i = 0; i < (int)panels->len; i++)
        g_array_index(panels, PfDungeonPanel, i).cell = (PfRoomSpot){i % columns, i / columns};
}

bool pf_gallery_picture(const GArray *panels, const char *title, const char *subtitle,
                        const char *path, GError **error)
{
    PfRoomSpot last = {0};
    for (guint i = 0; i < panels->len; i++) {
        const PfRoomSpot cell = g_array_index(panels, PfDungeonPanel, i).cell;
        last = (PfRoomSpot){MAX(last.x, cell.x), MAX(last.y, cell.y)};
    }
    return save((PfFigure){.title = title,
                           .subtitle = subtitle,
                           .panel_width = (last.x + 1) * FRAME,
                           .panel_height = (last.y + 1) * (FRAME + CAPTION),
                           .draw_panel = draw_gallery,
                           .data = panels},
                LOST, path, error);
}
