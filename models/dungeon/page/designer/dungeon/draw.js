/* Draws patterns, problems and playtests over a room. The pen's unit is a tile, from the room's top left corner. */

import {drawPlaytestGrid, drawPlaytestMarks} from "models/dungeon/page/designer/playtest/layer.js";
import {playtest} from "models/dungeon/page/designer/playtest/session.js";
import {drawRoom, fillTiles} from "models/dungeon/page/room/draw.js";
import {entityAt, sizeOf, spotsOf, tileAt} from "models/dungeon/page/room/tiles.js";
import {drawMarker} from "models/level/page/markers.js";
import {words} from "shared/format.js";
import {pageData} from "shared/server.js";
import {drawLabel} from "shared/surface.js";
import {isDark, themed} from "shared/theme.js";

/** @typedef {import("shared/map/view.js").Pen} Pen */
/** @typedef {import("models/dungeon/page/room/tiles.js").Room} Room */
/** @typedef {import("models/dungeon/page/room/tiles.js").Spot} Spot */
/** @typedef {{kind: string, tiles: Spot[]}} Pattern */

/** @type {Record<string, [colour: string, meaning: string]>} Larger patterns come first. */
export const PATTERN_LOOKS = {
    chamber: ["#0072b2", "Open floor, at least 3 by 3"],
    corridor: ["#009e73", "A passage one tile wide"],
    dead_end: ["#8c8c8c", "One way in, and no door beyond"],
    guard_room: ["#d55e00", "Two or more enemies, and no treasure"],
    treasure_room: ["#b8860b", "Two or more treasures, and no enemy"],
    ambush: ["#cc3d8a", "Enemies in the chamber where players come in"],
    guarded_treasure: ["#a64be0", "Reached only through a guard room"],
    choke_point: ["#d55e00", "Everyone who goes further passes this tile"],
};

const FURNISHED = ["guard_room", "treasure_room", "ambush", "guarded_treasure"];
const LABEL_WIDTH = 76, LABEL_HEIGHT = 13;

/** @type {(pen: Pen, left: number, top: number, unit?: number) => Pen} */
export const shifted = ({context, scale, x, y}, left, top, unit = 1) =>
    ({context, scale: scale * unit, x: at => x(left + at * unit), y: at => y(top + at * unit)});

/** @type {(pen: Pen, spots: Spot[], colour: string, width: number) => void} */
function outline({context, x, y}, spots, colour, width) {
    const inside = new Set(spots.map(String));
    context.beginPath();
    for (const [across, down] of spots) {
        for (const [right, below] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) {
            if (!inside.has(`${across + right},${down + below}`)) {
                context.moveTo(x(across + Number(right > 0)), y(down + Number(below > 0)));
                context.lineTo(x(across + Number(right >= 0)), y(down + Number(below >= 0)));
            }
        }
    }
    Object.assign(context, {strokeStyle: colour, lineWidth: width, lineCap: "square"}).stroke();
}

/** @type {(pen: Pen, room: Room, colour: string, width: number) => void} */
export function frame({context, scale, x, y}, room, colour, width) {
    const [columns, rows] = sizeOf(room);
    Object.assign(context, {strokeStyle: colour, lineWidth: width})
        .strokeRect(x(0) - width / 2, y(0) - width / 2, columns * scale + width, rows * scale + width);
}

/** @type {(tiles: Spot[]) => Spot} The one nearest to their centre. */
function middleOf(tiles) {
    const [x, y] = [0, 1].map(axis => tiles.reduce((sum, tile) => sum + tile[axis], 0) / tiles.length);
    return tiles.reduce((best, tile) => Math.hypot(tile[0] - x, tile[1] - y) < Math.hypot(best[0] - x, best[1] - y) ? tile : best);
}

/** @type {(pen: Pen, room: Room, patterns: Pattern[]) => void} Outlines and names them; from afar, only the furnished ones. */
export function drawPatterns(pen, room, patterns) {
    const isNear = pen.scale > 20, isBare = !playtest.result || playtest.layer === "none";
    const shown = Object.keys(PATTERN_LOOKS).filter(kind => isNear || isBare || FURNISHED.includes(kind))
        .flatMap(kind => patterns.filter(pattern => pattern.kind === kind));
    for (const {kind, tiles} of shown) {
        if (isBare && kind !== "chamber")
            fillTiles(pen, tiles, `${PATTERN_LOOKS[kind][0]}1c`);
        outline(pen, tiles, PATTERN_LOOKS[kind][0], isNear ? 2 : 1.5);
    }
    /** @type {{x: number, y: number}[]} */
    const labels = [];
    const symbols = spotsOf(room).filter(spot => /[ETB]/.test(tileAt(room, spot) ?? "") || entityAt(room, spot)).map(([x, y]) => ({x: pen.x(x + 0.5), y: pen.y(y + 0.5)}));
    /** @param {{x: number, y: number}} at */
    const isClear = at => labels.every(({x, y}) => Math.abs(x - at.x) >= LABEL_WIDTH || Math.abs(y - at.y) >= LABEL_HEIGHT) &&
        symbols.every(({x, y}) => Math.abs(x - at.x) >= LABEL_WIDTH / 2 + 0.35 * pen.scale || Math.abs(y - at.y) >= LABEL_HEIGHT / 2 + 0.35 * pen.scale);
    for (const {kind, tiles} of shown.filter(({kind}) => isNear || (pen.scale > 9 && FURNISHED.includes(kind)))) {
        const [across, down] = middleOf(tiles);
        const at = [...tiles].sort(([x, y], [u, v]) => Math.hypot(x - across, y - down) - Math.hypot(u - across, v - down))
            .flatMap(([x, y]) => [0.5, 0.15, 0.85].map(below => ({x: pen.x(x + 0.5), y: pen.y(y + below)}))).find(isClear);
        if (!at)
            continue;
        labels.push(at);
        drawLabel(pen.context, words(kind), at.x, at.y, isDark() ? themed("ink") : PATTERN_LOOKS[kind][0]);
    }
}

/** @type {(pen: Pen, problems: {tiles: Spot[]}[]) => void} */
export function drawProblems(pen, problems) {
    for (const {tiles} of problems) {
        fillTiles(pen, tiles, `${themed("bad")}66`);
        outline(pen, tiles, themed("bad"), 2);
    }
}

/** @type {(pen: Pen, room: Room, layer: import("shared/map/view.js").Layer, margin: number) => void} */
function drawFromLevel(pen, room, layer, margin) {
    const corner = playtest.result?.corners[room.name], [width, height] = sizeOf(room), {context} = pen;
    if (!corner)
        return;
    context.save();
    context.beginPath();
    context.rect(pen.x(-margin), pen.y(-margin), (width + 2 * margin) * pen.scale, (height + 2 * margin) * pen.scale);
    context.clip();
    layer(shifted(pen, -corner[0], -corner[1], 1 / playtest.result.level.tileSize));
    context.restore();
}

/** @type {(pen: Pen, room: Room) => void} */
export const drawPlayedRoom = (pen, room) => drawRoom(pen, room, () => drawFromLevel(pen, room, drawPlaytestGrid, 0));

/** @type {(pen: Pen, room: Room) => void} The players' goal, what they miss, and the finding in hand. */
export function drawPlayedMarks(pen, room) {
    drawFromLevel(pen, room, level => {
        for (const {role, x, y} of playtest.result.level.entities) {
            if (role === "goal")
                drawMarker(pen.context, role, level.x(x), level.y(y), Math.max(0.22 * pen.scale, 5));
        }
        drawPlaytestMarks(level);
    }, 0.8);
}

/** @type {Record<string, string>} */
const ROLES = pageData().types;

/** @type {(pen: Pen, room: Room) => void} */
export function drawEntities({context, scale, x, y}, {entities = []}) {
    entities.forEach(({type, at}) => drawMarker(context, ROLES[type] ?? "other", x(at[0] + 0.5), y(at[1] + 0.5), Math.max(0.3 * scale, 2)));
}
