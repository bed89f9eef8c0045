/* Which cells the Level tab shows, and loading their maps and paths. */

import {isSameLevel} from "models/level/page/report/map_cells.js";
import {groundOf} from "models/level/page/report/pins.js";
import {labelOf, spread} from "report/excerpt.js";
import {held, isServed, load, overview} from "report/parts.js";
import {counted, heading} from "shared/format.js";
import {field, select} from "shared/widgets.js";

/** @typedef {import("models/level/page/report/map_cells.js").CellMap} CellMap */

const MOST_CELLS = 30, MOST_WALKED = 6, MOST_OPTIONS = 2000, ALL = -1, SOME = -2;

export class CellChoice {
    /** @param {import("report/excerpt.js").Excerpt} excerpt */
    constructor(excerpt) {
        this.excerpt = excerpt;
        /** The cells whose maps a file holds. */
        this.cells = held("map").map(({cell}) => cell).sort((a, b) => a - b);
        /** The index chosen along each axis. */
        this.indices = excerpt.axes.map(() => ALL);
        /** @type {number[]} The cells that a link has asked for; with none, the indices decide. */
        this.only = [];
        /** @type {Promise<{cell: number, map: CellMap, ground: number}[]> | null} */
        this.survey = null;
    }

    /** @param {number[]} cells */
    take(cells) {
        const each = cells.map(cell => this.excerpt.indicesOf(cell));
        this.indices = each[0].map((first, a) => {
            const distinct = new Set(each.map(indices => indices[a])).size;
            return distinct === 1 ? first : distinct === this.excerpt.lengths[a] ? ALL : SOME;
        });
        this.only = cells;
    }

    /** @param {number[]} indices */
    matching(indices) {
        return isServed ? this.excerpt.playedCells(indices)
            : this.cells.filter(cell => this.excerpt.indicesOf(cell).every((index, a) => indices[a] < 0 || indices[a] === index));
    }

    /** Maps from all over the result, in which to look for a note's subject. */
    sample() {
        this.survey = this.survey || Promise.all(spread(this.matching(this.indices.map(() => ALL)), MOST_CELLS).map(async cell => {
            const map = await load("map", {cell});
            return {cell, map, ground: groundOf(map.level)};
        }));
        return this.survey;
    }

    /** The chosen cells that share the first one's level. */
    async gather() {
        const {only, indices, excerpt} = this;
        const wanted = only.length || indices.reduce((count, index, a) => count * (index < 0 ? excerpt.lengths[a] : 1), 1);
        const cells = spread(only.length > 0 ? only.filter(cell => isServed || this.cells.includes(cell)) : this.matching(indices), MOST_CELLS);
        /** @type {CellMap[]} */
        const maps = await Promise.all(cells.map(cell => load("map", {cell})));
        const isAlike = maps.map(map => map.step === maps[0].step && isSameLevel(map.level, maps[0].level)), alike = cells.filter((_, i) => isAlike[i]);
        const walks = await Promise.all(spread(alike, isServed ? MOST_WALKED : MOST_CELLS).map(cell => load("paths", {cell})));
        const others = alike.length < cells.length ? "; the others have another version of the level" : "";
        const source = alike.length !== 1 ? `Per run, averaged over ${alike.length < wanted ? `${alike.length} of the` : only.length > 0 ? "the finding's" : "all"} ${counted(wanted, "cell")}${others}.`
            : overview.nCells === 1 ? "Per run." : `Per run, for ${excerpt.nameOf(alike[0])}${others}.`;
        return {maps: maps.filter((_, i) => isAlike[i]), paths: walks.flatMap(walk => walk?.paths || []), source};
    }

    /** @param {() => void} onChange */
    controls(onChange) {
        return this.excerpt.axes.map(({columns: [{name, values}]}, a) => values.length > 1 && field(heading(name),
            select(name, [...this.indices[a] === SOME ? [[String(SOME), "Those of the finding"]] : [], [String(ALL), "All"],
                ...this.offeredAlong(a).map(index => [String(index), labelOf(values[index])])], String(this.indices[a]), index => {
                this.indices = this.indices.map((old, other) => Math.max(other === a ? Number(index) : old, ALL));
                this.only = [];
                onChange();
            })));
    }

    /** @param {number} a */
    offeredAlong(a) {
        const {excerpt} = this;
        const indices = isServed ? [...spread([...excerpt.positions[a].keys()], MOST_OPTIONS), this.indices[a]] : this.cells.map(cell => excerpt.indicesOf(cell)[a]);
        return [...new Set(indices)].filter(index => index >= 0).sort((first, second) => first - second);
    }
}
