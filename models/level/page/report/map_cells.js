/* What the map shows: the chosen cells' grids and entities, averaged, and their paths. */

import {unravel} from "report/excerpt.js";
import {measureNamed} from "report/parts.js";

/** @typedef {{level: import("models/level/page/level.js").Level, step: number, measures: Record<string, Numbers>}} CellMap */
/** @typedef {import("report/parts.js").Numbers} Numbers */
/** @typedef {{cell: number, run: number, outcome: string, points: Numbers, wounds: Numbers}} Path Fours of time, x, y, and health or its loss. */
/** @typedef {import("models/level/page/level.js").Grid & {values: Float64Array}} Grid */
/** @typedef {{outcome: string, from: number, until: number}} Filter */

/** @type {Filter} */
export const NO_FILTER = {outcome: "all", from: 0, until: Infinity};

/** @type {{titles: Record<string, string>, ofFinding: Record<string, string>}} What the model calls its grids, and which suits a kind of finding. */
export const grids = {titles: {heat: "Time spent", death_map: "Deaths", damage_map: "Damage"}, ofFinding: {}};

/** The grid that best shows a kind of finding. */
export const gridSuiting = (kind = "") => measureNamed(grids.ofFinding[kind])?.name ?? "heat";

/** @type {(a: CellMap, b: CellMap) => boolean} */
export const isSameGround = (a, b) => a.step === b.step && a.level.columns === b.level.columns && a.level.cells === b.level.cells;

/**
 * A stored grid, summed over the slices that pass the filter. Null if it is not sliced that way.
 * @type {(maps: CellMap[], name: string, filter?: Filter) => Grid | null}
 */
export function gridOf(maps, name, {outcome, from, until} = NO_FILTER) {
    const dimensions = measureNamed(name)?.dimensions || [], slices = dimensions.slice(0, -2);
    const names = slices.map(slice => slice.name), lengths = slices.map(slice => slice.values.length);
    if (dimensions.length < 2 || (outcome !== "all" && !names.includes("outcome")) ||
        ((from > 0 || until < Infinity) && !names.includes("time_slice")))
        return null;
    const [rows, columns] = dimensions.slice(-2).map(({values}) => values.length), size = rows * columns;
    const values = new Float64Array(size);
    for (let slice = 0; slice * size < maps[0].measures[name].length; slice++) {
        const passes = unravel(slice, lengths).map((index, d) => slices[d].values[index]).every((value, d) =>
            names[d] === "outcome" ? outcome === "all" || value === outcome
                : names[d] !== "time_slice" || (Number(value) >= from && Number(value) < until));
        for (const {measures: {[name]: stored}} of passes ? maps : []) {
            for (let i = 0; i < size; i++)
                values[i] += (stored[slice * size + i] || 0) / maps.length;
        }
    }
    return {columns, rows, step: maps[0].step, values};
}

/** @type {(path: Path, filter: Filter) => boolean} */
export const endsAs = (path, {outcome}) => outcome === "all" || path.outcome === outcome;

/** @type {Record<string, (path: Path) => ArrayLike<number>>} Fours of time, x, y and an amount. */
const TRACES = {
    heat: ({points}) => points.map((value, i) => i % 4 < 3 ? value : (points[i + 1] ?? points[i - 3]) - points[i - 3]),
    damage_map: ({wounds}) => wounds,
    death_map: ({points, outcome}) => outcome === "died" ? [...points.slice(-4, -1), 1] : [],
};

/** @param {string} name */
export const canTrace = name => Object.keys(TRACES).includes(name);

/**
 * The same grid worked out from replayed runs, for filters that the result is not sliced by.
 * @type {(map: CellMap, paths: Path[], name: string, filter: Filter) => Grid | null}
 */
export function gridOfPaths({level, step: fine}, paths, name, filter) {
    if (!canTrace(name) || paths.length === 0)
        return null;
    const step = 2 * (fine || level.tileSize), [columns, rows] = [level.columns, level.rows].map(side => Math.ceil(side * level.tileSize / step));
    const values = new Float64Array(columns * rows);
    for (const trace of paths.filter(path => endsAs(path, filter)).map(TRACES[name])) {
        for (let i = 0; i < trace.length; i += 4) {
            if (trace[i] >= filter.from && trace[i] < filter.until)
                values[Math.floor(trace[i + 2] / step) * columns + Math.floor(trace[i + 1] / step)] += trace[i + 3] / paths.length;
        }
    }
    return {columns, rows, step, values};
}

/** @type {(maps: CellMap[], name: string) => Map<string, number>} A measure by entity, over the cells that have it. */
export function byEntity(maps, name) {
    const labels = name in maps[0].measures ? measureNamed(name)?.dimensions[0].values || [] : [];
    return new Map(labels.map((label, index) => {
        const known = maps.map(map => map.measures[name][index]).filter(Number.isFinite);
        return [String(label), known.reduce((sum, value) => sum + value, 0) / known.length];
    }));
}
