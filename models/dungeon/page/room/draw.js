/* Draws a room's tiles. The pen's unit is a tile, from the room's top left corner. */

import {bossesOf, isLocked, sizeOf, spotsOf} from "models/dungeon/page/room/tiles.js";
import {drawMarker} from "models/level/page/markers.js";
import {Surface} from "shared/surface.js";
import {isDark, themed} from "shared/theme.js";

/** @typedef {import("shared/map/view.js").Pen} Pen */
/** @typedef {import("models/dungeon/page/room/tiles.js").Room} Room */
/** @typedef {import("models/dungeon/page/room/tiles.js").Spot} Spot */

/** @type {Record<string, string>} */
const ROLES = {E: "enemy", T: "item", D: "door"};

/** @type {(pen: Pen, spots: Spot[], colour: string) => void} */
export function fillTiles({context, x, y}, spots, colour) {
    context.fillStyle = colour;
    for (const [across, down] of spots) {
        const left = Math.round(x(across)), top = Math.round(y(down));
        context.fillRect(left, top, Math.round(x(across + 1)) - left, Math.round(y(down + 1)) - top);
    }
}

/** @type {(pen: Pen, spot: Spot, colour: string) => void} */
export function drawPadlock({context, scale, x, y}, [across, down], colour) {
    const size = Math.max(scale / 4.5, 4), left = x(across + 1) - 1.4 * size, top = y(down) + 0.8 * size;
    context.beginPath();
    context.arc(left + size / 2, top, size / 3, Math.PI, 0);
    Object.assign(context, {strokeStyle: colour, fillStyle: colour, lineWidth: size / 6}).stroke();
    context.fillRect(left, top, size, 0.75 * size);
}

/** @type {(pen: Pen, role: string, spot: Spot, size?: number) => void} */
export function drawSymbol({context, scale, x, y}, role, [across, down], size = 1) {
    drawMarker(context, role, x(across + 0.5), y(down + 0.5), size * Math.max(0.28 * scale, Math.min(0.45 * scale, 4.5)));
}

/** @type {(pen: Pen, room: Room, beneath?: () => void) => void} `beneath` draws on the floor. */
export function drawRoom(pen, room, beneath = undefined) {
    const spots = spotsOf(room), {tiles} = room;
    fillTiles(pen, spots, themed("floor"));
    if (pen.scale > 20)
        fillTiles(pen, spots.filter(([x, y]) => (x + y) % 2), `${themed("wall")}26`);
    beneath?.();
    fillTiles(pen, spots.filter(([x, y]) => tiles[y][x] === "#"), isDark() ? themed("edge") : "#39414f");
    fillTiles(pen, spots.filter(([x, y]) => tiles[y][x] === "B"), "#e0293c33");
    for (const [x, y] of spots) {
        if (ROLES[tiles[y][x]] && pen.scale > 5)
            drawSymbol(pen, ROLES[tiles[y][x]], [x, y]);
        else if (ROLES[tiles[y][x]])
            fillTiles(pen, [[x, y]], themed({E: "bad", T: "accent"}[tiles[y][x]] ?? "warn"));
        if (isLocked(room, [x, y]) && pen.scale > 9)
            drawPadlock(pen, [x, y], tiles[y][x] === "#" ? "#fff" : themed("ink"));
    }
    bossesOf(room).forEach(centre => drawSymbol(pen, "enemy", centre, 3));
}

/** @type {(label: string, room: Room) => HTMLCanvasElement} */
export function thumbnail(label, room) {
    const {canvas} = new Surface(label, (context, width, height) => {
        const [columns, rows] = sizeOf(room), scale = Math.min(width / columns, height / rows);
        drawRoom({context, scale, x: x => width / 2 + (x - columns / 2) * scale, y: y => height / 2 + (y - rows / 2) * scale}, room);
    });
    canvas.removeAttribute("tabindex");
    return canvas;
}
