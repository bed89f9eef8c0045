/* The cells in hand. An index counts within the excerpt; a cell or a position, within the result. */

import {load} from "report/parts.js";
import {words} from "shared/format.js";

/** @typedef {import("report/parts.js").Axis} Axis */

/** @type {(value: string | number | null) => string} */
export const labelOf = value => typeof value === "number" ? String(Number(value.toPrecision(10))) : value ?? "none";

/** @type {(number: number, lengths: number[]) => number[]} Row-major. */
export function unravel(number, lengths) {
    const indices = lengths.map(() => 0);
    for (let i = lengths.length - 1; i >= 0; i--) {
        indices[i] = number % lengths[i];
        number = Math.floor(number / lengths[i]);
    }
    return indices;
}

/** @type {(indices: number[], lengths: number[]) => number} */
export const ravel = (indices, lengths) => indices.reduce((number, index, i) => number * lengths[i] + index, 0);

/** @type {<Item>(items: Item[], most: number) => Item[]} Evenly. */
export const spread = (items, most) => items.length <= most ? items : Array.from({length: most}, (_, i) => items[Math.floor(i * items.length / most)]);

export class Excerpt {
    /**
     * @param {import("report/parts.js").Parts["excerpt"]} part
     * @param {Record<string, string>} query what asks a server for these same cells
     */
    constructor({axes, runs, failed}, query) {
        this.axes = axes;
        this.runs = runs;
        this.failed = failed?.some(count => count > 0) ? failed : undefined;
        this.query = query;
        this.lengths = axes.map(axis => axis.length);
        this.counts = axes.map(axis => axis.columns[0].values.length);
        this.positions = axes.map(({first, span}, a) => Array.from({length: this.counts[a]},
            (_, index) => first + Math.floor(index * (span - 1) / Math.max(this.counts[a] - 1, 1))));
        this.isWhole = this.counts.every((count, a) => count === this.lengths[a]);
        /** @type {Map<string, number[]> | null} The axis and position of each part of a cell's name. */
        this.named = null;
    }

    /** @param {number[][]} [window] the first and last position of each axis */
    static async load(window) {
        /** @type {Record<string, string>} */
        const query = window ? {window: window.map(range => range.join("-")).join()} : {};
        const part = await load("excerpt", query);
        return new Excerpt(/** @type {import("report/parts.js").Parts["excerpt"]} */ (part), query);
    }

    /** @param {number} index */
    cellAt(index) {
        return ravel(unravel(index, this.counts).map((at, a) => this.positions[a][at]), this.lengths);
    }

    /** @type {(cell: number) => number[]} Along each axis; -1 where the excerpt passes it over. */
    indicesOf(cell) {
        return unravel(cell, this.lengths).map((position, a) => this.positions[a].indexOf(position));
    }

    /** @type {(cell: number) => number} -1 if it is not in the excerpt. */
    indexOf(cell) {
        const indices = this.indicesOf(cell);
        return indices.includes(-1) ? -1 : ravel(indices, this.counts);
    }

    /** @type {(chosen: number[]) => number[]} The cells with runs, at the index chosen along each axis or, for -1, at any. */
    playedCells(chosen) {
        return chosen.reduce((indices, only, a) => indices.flatMap(index => (only < 0 ? [...this.positions[a].keys()] : [only])
            .map(at => index * this.counts[a] + at)), [0]).filter(index => this.runs[index] > 0).map(index => this.cellAt(index));
    }

    /** @param {number} cell */
    nameOf(cell) {
        const positions = unravel(cell, this.lengths);
        return this.indicesOf(cell).map((index, a) => {
            const [{name, values}] = this.axes[a].columns;
            return `${words(name)}: ${index < 0 ? `#${positions[a]}` : labelOf(values[index])}`;
        }).join(" \u00b7 ") || "the only cell";
    }

    /** @param {number} cell */
    subjectOf(cell) {
        return {index: cell, name: this.nameOf(cell)};
    }

    /** @type {(note: {cell: {index: number, name: string} | null}) => number} Wherever that cell now lies; -1 if it is not here. */
    cellOf({cell}) {
        if (!cell || (cell.index < ravel(this.lengths.map(length => length - 1), this.lengths) + 1 && this.nameOf(cell.index) === cell.name))
            return cell?.index ?? -1;
        const named = this.named = this.named || new Map(this.axes.flatMap(({columns: [{name, values}]}, a) =>
            values.map((value, index) => [`${words(name)}: ${labelOf(value)}`, [a, this.positions[a][index]]])));
        const found = cell.name.split(" \u00b7 ").map(part => named.get(part) || [-1]).sort(([a], [b]) => a - b);
        return found.length === this.axes.length && found.every(([axis], a) => axis === a) ? ravel(found.map(([, position]) => position), this.lengths) : -1;
    }
}
