/* A grid of elites with its scales. Every dimension runs from 0 to 1. */

import {h} from "shared/dom.js";
import {brief} from "shared/format.js";

/** @type {(bin: number, count: number) => HTMLElement} */
const tick = (bin, count) => h("span", "tick", `${brief(bin / count, 2)}\u2013\u200b${brief((bin + 1) / count, 2)}`);

/** @type {(columns: number, rows: number, make: (x: number, y: number) => HTMLElement) => HTMLElement[]} For a grid with one more of each. y counts upwards. */
export function binsOf(columns, rows, make) {
    const across = [...Array(columns).keys()];
    return [...[...Array(rows).keys()].reverse().flatMap(y => [tick(y, rows), ...across.map(x => make(x, y))]), h("span"), ...across.map(x => tick(x, columns))];
}
