/* Notes as numbered pins on the map. */

import {font} from "shared/surface.js";
import {themed} from "shared/theme.js";

/** @typedef {import("models/level/page/level.js").Level} Level */

/** @typedef {{note: import("report/notes/note.js").Note, number: number, x: number, y: number, lift: number}} Pin Its head is `lift` pixels above its place. */

const RADIUS = 9, LIFT = 22;

/** @type {Record<string, string>} */
const COLOURS = {negative: "bad", neutral: "ink", positive: "good"};

/** @type {(level: Level) => number} A hash of the level's cells. */
export function groundOf({cells}) {
    let hash = 0;
    for (let i = 0; i < cells.length; i++)
        hash = Math.imul(hash, 31) + cells.charCodeAt(i) | 0;
    return hash;
}

/**
 * Where a note belongs on a level, or null. An entity is found by its name, wherever it has been moved to.
 * @type {(note: import("report/notes/note.js").Note, level: Level, ground: number, known: Set<number>) => {x: number, y: number} | null}
 */
export function placeOf({entity, place, ground: own}, level, ground, known) {
    const isHere = (own ?? ground) === ground;
    if (!entity)
        return isHere ? place : null;
    const found = (isHere || !known.has(own ?? ground)) && level.entities.find(({name}) => name === entity.name);
    return found ? {x: found.x, y: found.y} : null;
}

/** @type {(notebook: import("report/notes/notebook.js").Notebook, level: Level, known: Set<number>) => Pin[]} Those on one place are stacked. */
export function pinsOf({notes}, level, known) {
    const ground = groundOf(level), heights = new Map();
    return notes.flatMap((note, index) => {
        const place = placeOf(note, level, ground, known);
        if (!place)
            return [];
        const spot = `${place.x} ${place.y}`;
        heights.set(spot, (heights.get(spot) || 0) + 1);
        return {...place, note, number: index + 1, lift: LIFT * heights.get(spot)};
    });
}

/** @type {(pins: Pin[]) => import("shared/map/view.js").Layer} */
export function pinLayer(pins) {
    return ({context, x, y}) => [...pins].reverse().forEach(pin => {
        const head = y(pin.y) - pin.lift;
        context.beginPath();
        context.arc(x(pin.x), head, RADIUS, 0.78 * Math.PI, 0.22 * Math.PI);
        context.lineTo(x(pin.x), head + LIFT - 4);
        context.closePath();
        context.lineWidth = 3;
        context.strokeStyle = themed("card");
        context.stroke();
        context.fillStyle = themed(COLOURS[pin.note.category]);
        context.fill();
        context.font = font(11, 700);
        context.textAlign = "center";
        context.fillStyle = themed("card");
        context.fillText(String(pin.number), x(pin.x), head + 4);
    });
}
