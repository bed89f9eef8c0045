/* What the map shows: the chosen cells' grids and entities, averaged, and their paths. */

import {unravel} from "report/excerpt.js";
import {measureNamed} from "report/parts.js";

/** @typedef {{level: import("models/level/page/level.js").Level, step: number, measures: Record<string, Numbers>, earlier?: Record<string, Numbers>}} CellMap */
/** @typedef {import("report/parts.js").Numbers} Numbers */
/** @typedef {{cell: number, run: number, outcome: string, points: Numbers}} Path Fours of time, x, y and health, which is -1 where she enters a link. */
/** @typedef {import("models/level/page/level.js").Grid & {values: Float64Array}} Grid */
/** @typedef {{outcome: string, from: number, until: number}} Filter */

/** @type {Filter} */
export const NO_FILTER = {outcome: "all", from: 0, until: Infinity};

/** @type {{titles: Record<string, string>, ofFinding: Record<string, string>}} What the model calls its grids, and which suits a kind of finding. */
export const grids = {titles: {heat: "Time spent", death_map: "Deaths", damage_map: "Damage"}, ofFinding: {}};

/** The grid that best shows a kind of finding. */
export const gridSuiting = (kind = "") => measureNamed(grids.ofFinding[kind])?.name ?? "heat";

/** @type {(a: import("models/level/page/level.js").Level, b: typeof a) => boolean} In its walls, and in all that stands on it. */
export const isSameLevel = (a, b) => a === b || (a.cells === b.cells && JSON.stringify({...a, cells: ""}) === JSON.stringify({...b, cells: ""}));

/** @type {(name: string, dimension: string) => (string | number | null)[]} A grid's slices along one dimension; none if it is not cut that way. */
export const slicesOf = (name, dimension) => measureNamed(name)?.dimensions.find(other => other.name === dimension)?.values || [];

/** @type {(maps: CellMap[], name: string, mode: string) => CellMap[]} In a comparison, those that have a partner, with the grid of that side. */
export function mapsIn(maps, name, mode) {
    return mode === "all" ? maps : maps.flatMap(map => {
        const now = map.measures[name], earlier = map.earlier?.[name];
        return earlier ? {...map, measures: {[name]: mode === "this" ? now : mode === "other" ? earlier : Float64Array.from(now, (value, i) => value - earlier[i])}} : [];
    });
}

/**
 * A stored grid, summed over the slices that pass the filter, as far as it has such slices.
 * @type {(maps: CellMap[], name: string, filter?: Filter) => Grid | null}
 */
export function gridOf(maps, name, {outcome, from, until} = NO_FILTER) {
    const dimensions = measureNamed(name)?.dimensions || [], slices = dimensions.slice(0, -2);
    const names = slices.map(slice => slice.name), lengths = slices.map(slice => slice.values.length);
    if (dimensions.length < 2 || maps.length === 0)
        return null;
    const [rows, columns] = dimensions.slice(-2).map(({values}) => values.length), size = rows * columns;
    const [{level, step}] = maps, hasFloors = names.includes("floor"), squares = (/** @type {number} */ tiles) => Math.ceil(tiles * level.tileSize / step);
    const grid = hasFloors ? {columns: squares(level.columns), rows: squares(level.rows)} : {columns, rows};
    const values = new Float64Array(grid.columns * grid.rows);
    for (let slice = 0; slice * size < maps[0].measures[name].length; slice++) {
        const at = unravel(slice, lengths).map((index, d) => slices[d].values[index]);
        const passes = at.every((value, d) => names[d] === "outcome" ? outcome === "all" || value === outcome
            : names[d] !== "time_slice" || (Number(value) >= from && Number(value) < until));
        const origin = level.floors?.find(floor => floor.name === String(at[names.indexOf("floor")]))?.origin ?? {x: 0, y: 0};
        const shift = Math.round(origin.y / step) * grid.columns + Math.round(origin.x / step);
        for (const {measures: {[name]: stored}} of passes ? maps : []) {
            for (let i = 0; i < size; i++)
                values[shift + Math.floor(i / columns) * grid.columns + i % columns] += (stored[slice * size + i] || 0) / maps.length;
        }
    }
    return {...grid, step, values};
}

/** @type {(path: Path, filter: Filter) => boolean} */
export const endsAs = (path, {outcome}) => outcome === "all" || path.outcome === outcome;

/** @type {(maps: CellMap[], name: string) => Map<string, number>} A measure by entity, over the cells that have it. */
export function byEntity(maps, name) {
    const labels = name in maps[0].measures ? measureNamed(name)?.dimensions[0].values || [] : [];
    return new Map(labels.map((label, index) => {
        const known = maps.map(map => map.measures[name][index]).filter(Number.isFinite);
        return [String(label), known.reduce((sum, value) => sum + value, 0) / known.length];
    }));
}
