/* Layers that draw a level's ground, and grids of values over it. Places are in metres. */

import {h} from "shared/dom.js";
import {contextOf, drawLabel} from "shared/surface.js";
import {isDark, themed} from "shared/theme.js";

/** @typedef {import("shared/map/view.js").Point} Point */
/** @typedef {import("shared/map/view.js").Layer} Layer */

/**
 * @typedef {object} Entity
 * @property {string} name
 * @property {string} type
 * @property {string} role goal, item, health, enemy, hazard, landmark, door, link or other
 * @property {number} x
 * @property {number} y
 * @property {{left: number, top: number, right: number, bottom: number} | null} area
 * @property {Point[]} patrol
 */

/**
 * @typedef {object} Level
 * @property {number} columns
 * @property {number} rows
 * @property {number} tileSize
 * @property {string} cells a digit for each, row by row: 1 blocks walking, 2 blocks sight, 4 is dark
 * @property {Entity[]} entities
 * @property {Point | null} start
 * @property {{name: string, corner: Point, origin: Point}[]} [floors] side by side, if there are several; a floor's stored grid starts at its origin
 * @property {{from: Point, to: Point, isSeam: boolean}[]} [links] at a seam, the ground goes on on another floor
 */

/** @typedef {{columns: number, rows: number, step: number, values: ArrayLike<number>}} Grid */

/** More metres than this in a tenth of a second are a link, and no walk. */
const LONGEST_STRIDE = 2, MOST_LINES = 60;

/** @type {(from: Point, to: Point, seconds?: number) => boolean} */
export const isLeap = (from, to, seconds = 0.1) => Math.hypot(to.x - from.x, to.y - from.y) > LONGEST_STRIDE * Math.max(10 * seconds, 1);

const BLOCKS_WALKING = 1, BLOCKS_SIGHT = 2, DARK = 4;

/**
 * A layer with a pixel for each square, which is painted again when the theme changes.
 * @param {{columns: number, rows: number, step: number}} squares
 * @param {() => (index: number) => number[] | null} colouring gives red, green, blue and opacity
 * @returns {Layer}
 */
function pixelLayer({columns, rows, step}, colouring) {
    const image = h("canvas", {width: columns, height: rows});
    /** @type {boolean | undefined} */
    let wasDark;
    return ({context, scale, x, y}) => {
        if (wasDark !== isDark()) {
            const pixels = new ImageData(columns, rows), colourOf = colouring();
            for (let i = 0; i < columns * rows; i++)
                pixels.data.set(colourOf(i) || [], 4 * i);
            contextOf(image).putImageData(pixels, 0, 0);
            wasDark = isDark();
        }
        context.imageSmoothingEnabled = scale * step < 1;
        context.drawImage(image, x(0), y(0), columns * step * scale, rows * step * scale);
    };
}

/** @type {(level: Level, nameOf: (flags: number) => string | null) => Layer} */
function terrainLayer(level, nameOf) {
    return pixelLayer({...level, step: level.tileSize}, () => {
        const colours = Array.from({length: 8}, (_, flags) => nameOf(flags)).map(name =>
            name === null ? null : [...[1, 3, 5].map(at => parseInt(themed(name).slice(at, at + 2), 16)), 255]);
        return index => colours[level.cells.charCodeAt(index) & 7];
    });
}

/** @param {Level} level */
function outlineOf({columns, rows, cells}) {
    /** @type {(x: number, y: number) => number} */
    const wall = (x, y) => x < 0 || y < 0 || x >= columns || y >= rows ? BLOCKS_SIGHT : cells.charCodeAt(y * columns + x) & BLOCKS_SIGHT;
    const outline = new Path2D();
    for (let y = 0; y <= rows; y++) {
        for (let x = 0; x <= columns; x++) {
            for (const [across, down] of wall(x, y) === wall(x - 1, y) && wall(x, y) === wall(x, y - 1) ? [] : [[1, 0], [0, 1]]) {
                if (wall(x, y) !== wall(x - down, y - across)) {
                    outline.moveTo(x, y);
                    outline.lineTo(x + across, y + down);
                }
            }
        }
    }
    return outline;
}

/** @type {(pen: import("shared/map/view.js").Pen, level: Level) => void} */
function drawFloorMarks({context, x, y}, {floors = [], links = []}) {
    const lines = links.filter(link => !link.isSeam);
    context.strokeStyle = context.fillStyle = themed("marker-link").split(" ")[0];
    context.lineWidth = 1;
    context.setLineDash([4, 4]);
    context.beginPath();
    for (const {from, to} of lines.length <= MOST_LINES ? lines : []) {
        context.moveTo(x(from.x), y(from.y));
        context.lineTo(x(to.x), y(to.y));
    }
    context.stroke();
    context.setLineDash([]);
    links.forEach(({to}) => context.fillRect(x(to.x) - 2, y(to.y) - 2, 4, 4));
    floors.forEach(({name, corner}) => drawLabel(context, name, x(corner.x) + 4 + 3.5 * name.length, y(corner.y) + 9));
}

/**
 * The floor goes beneath any grid, and the walls above it.
 * @param {Level} level
 * @returns {{floor: Layer, walls: Layer}}
 */
export function groundLayers(level) {
    const solid = terrainLayer(level, flags => flags & BLOCKS_SIGHT ? "wall" : flags & BLOCKS_WALKING ? "obstacle" : null);
    const outline = outlineOf(level);
    return {
        floor: terrainLayer(level, flags => flags & DARK ? "shade" : "floor"),
        walls(pen) {
            const {context} = pen, tile = pen.scale * level.tileSize;
            solid(pen);
            context.save();
            context.transform(tile, 0, 0, tile, pen.x(0), pen.y(0));
            context.lineWidth = Math.min(1 / tile, 0.5);
            context.strokeStyle = themed("edge");
            context.stroke(outline);
            context.restore();
            drawFloorMarks(pen, level);
        },
    };
}

/** @type {(grid: Grid, scale: import("shared/colours.js").Scale) => Layer} Zero is left clear. */
export function gridLayer(grid, scale) {
    return pixelLayer(grid, () => index => {
        const value = grid.values[index];
        return value ? [...scale.colour(value), 235] : null;
    });
}

/** @type {(level: Level, at: Point) => string} On one of several floors, from that floor's corner. */
export function whereOn({floors = []}, at) {
    const [floor] = floors.filter(({corner}) => corner.x <= at.x && corner.y <= at.y).sort((a, b) => b.corner.y - a.corner.y || b.corner.x - a.corner.x);
    const {x, y} = floor?.corner ?? {x: 0, y: 0};
    return `at ${Math.round(at.x - x)}, ${Math.round(at.y - y)} m${floor ? ` on ${floor.name}` : ""}`;
}

/** @type {(grid: Grid, at: Point) => number} NaN outside the grid. */
export function gridValue({columns, rows, step, values}, at) {
    const column = Math.floor(at.x / step), row = Math.floor(at.y / step);
    return column < 0 || row < 0 || column >= columns || row >= rows ? NaN : values[row * columns + column];
}

/** @type {(level: Level, from: Point, angle: number, range: number) => number} How far one can see. */
export function sightLength({columns, rows, tileSize, cells}, from, angle, range) {
    const step = tileSize / 3, across = Math.cos(angle), down = Math.sin(angle);
    for (let length = step; length < range; length += step) {
        const x = Math.floor((from.x + across * length) / tileSize), y = Math.floor((from.y + down * length) / tileSize);
        if (x < 0 || y < 0 || x >= columns || y >= rows || cells.charCodeAt(y * columns + x) & BLOCKS_SIGHT)
            return length;
    }
    return range;
}
