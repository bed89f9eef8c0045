/* The rows or columns of a matrix: a dimension's positions, ordered and perhaps binned. */

import {labelOf} from "report/excerpt.js";

/** @typedef {import("report/parts.js").Column} Column */

/** @typedef {{labels: string[], groupOf: number[], isNumeric: boolean}} Grouping -1 is in no group. */

const MOST_NUMBERS = 25, MOST_LABELS = 120, BINS = 16;

/** @param {number} rough */
function roundStep(rough) {
    const power = 10 ** Math.floor(Math.log10(rough));
    return power * ([1, 2, 5].find(factor => factor * power >= rough) || 10);
}

/**
 * The least value of each bin. Bins widen with the values where even ones would mostly stay empty.
 * @param {number[]} sorted
 */
function binStarts(sorted) {
    const low = sorted[0], high = sorted[sorted.length - 1], step = roundStep((high - low) / BINS);
    if (sorted[Math.floor(0.8 * sorted.length)] - low < (high - low) / 3 && low >= 0) {
        const marks = Array.from({length: BINS - 1}, (_, i) => Number(sorted[Math.floor((i + 1) * sorted.length / BINS)].toPrecision(2)));
        return [low, ...new Set(marks.filter(mark => mark > low && mark < high)), high];
    }
    const first = Math.floor(low / step);
    return Array.from({length: Math.ceil(high / step) - first + 1}, (_, i) => Number(((first + i) * step).toPrecision(12)));
}

/** @type {(column: Column) => Grouping} */
export function groupingOf({values}) {
    const distinct = [...new Set(values)].filter(value => value !== null);
    const isNumeric = typeof distinct[0] === "number";
    const sorted = isNumeric ? distinct.map(Number).sort((a, b) => a - b) : [];
    if (sorted.length > MOST_NUMBERS) {
        const starts = binStarts(sorted), ends = starts.splice(-1);
        return {isNumeric, labels: starts.map((start, i) => `${labelOf(Number(start.toPrecision(6)))}\u2013${labelOf(Number((starts[i + 1] ?? ends[0]).toPrecision(6)))}`),
            groupOf: values.map(value => value === null ? -1 : Math.max(starts.filter(start => start <= value).length - 1, 0))};
    }
    const order = isNumeric ? sorted : distinct, size = Math.ceil(order.length / MOST_LABELS);
    const groups = new Map(order.map((value, index) => [value, Math.floor(index / size)]));
    const labels = Array.from({length: Math.ceil(order.length / size)}, (_, group) =>
        labelOf(order[group * size]) + (size > 1 ? ` \u2026 ${labelOf(order[Math.min((group + 1) * size, order.length) - 1])}` : ""));
    return {isNumeric, labels, groupOf: values.map(value => groups.get(value) ?? -1)};
}

/** @type {(columns: Column[]) => Column} What best orders a dimension: itself, or a descriptor of its many cases. */
export function bestColumn(columns) {
    const [own] = columns, isBatch = own.values.length > 20 && (typeof own.values[0] === "string" || own.values[0] === 1);
    const variety = (/** @type {Column} */ column) => typeof column.values[0] !== "number" ? 0
        : new Set(column.values).size * (column.isDescriptor ? 1e6 : 1);
    return (isBatch || columns.some(column => column.isDescriptor && own.values.length > 8)) &&
        columns.slice(1).filter(column => new Set(column.values).size > 1 && variety(column) > 0)
            .sort((a, b) => variety(b) - variety(a))[0] || own;
}
