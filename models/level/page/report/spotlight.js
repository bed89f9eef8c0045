/* Pointing at a finding's place: on the map, and in a small picture of its own. */

import {groundLayers} from "models/level/page/level.js";
import {drawMarker} from "models/level/page/markers.js";
import {valueLayers} from "models/level/page/report/dots.js";
import {gridOf, gridSuiting, mapsIn} from "models/level/page/report/map_cells.js";
import {load} from "report/parts.js";
import {Scale} from "shared/colours.js";
import {Surface} from "shared/surface.js";
import {themed} from "shared/theme.js";

/** @typedef {import("report/main.js").Focus} Focus */
/** @typedef {import("shared/map/view.js").Layer} Layer */

/** @type {(level: import("models/level/page/level.js").Level, focus: Focus) => import("models/level/page/level.js").Entity[]} */
const entitiesIn = (level, {entities = []}) => level.entities.filter(entity => entities.some(({name}) => name === entity.name));

/** @type {(level: import("models/level/page/level.js").Level, focus: Focus, radius: number) => Layer} Rings of at least `radius` pixels. */
export function spotlightLayer(level, focus, radius) {
    const spots = [...radius > 0 ? entitiesIn(level, focus) : [], ...focus.place ? [focus.place] : []];
    return ({context, scale, x, y}) => spots.forEach(spot => {
        context.beginPath();
        context.arc(x(spot.x), y(spot.y), Math.max(("radius" in spot && spot.radius || 0) * scale, radius || 9), 0, 2 * Math.PI);
        for (const [width, colour] of [[4, "floor"], [2, "accent"]]) {
            context.lineWidth = Number(width);
            context.strokeStyle = themed(String(colour));
            context.stroke();
        }
    });
}

/** @param {Focus & {cell: number}} focus */
export function thumbnail(focus) {
    const surface = new Surface("Where it is", () => {});
    surface.canvas.tabIndex = -1;
    load("map", {cell: focus.cell}).then(map => {
        if (!map)
            return;
        const {level} = map, ground = groundLayers(level), name = focus.measure ?? gridSuiting(focus.kind);
        const grid = gridOf(mapsIn([map], name, focus.mode ?? "all"), name);
        const values = grid ? valueLayers(name, grid, new Scale(focus.mode ? "change" : "heat", grid.values), ground.walls, 12) : [ground.walls];
        const across = level.columns * level.tileSize, down = level.rows * level.tileSize;
        surface.paint = (context, width, height) => {
            const scale = Math.min((width - 12) / across, (height - 12) / down);
            /** @type {import("shared/map/view.js").Pen} */
            const pen = {context, scale, x: x => width / 2 + (x - across / 2) * scale, y: y => height / 2 + (y - down / 2) * scale};
            for (const layer of [ground.floor, ...values, spotlightLayer(level, focus, 0)]) {
                context.save();
                layer(pen);
                context.restore();
            }
            entitiesIn(level, focus).forEach(({role, x, y}) => drawMarker(context, role, pen.x(x), pen.y(y), 4.5));
        };
        surface.draw();
    });
    return surface.canvas;
}
