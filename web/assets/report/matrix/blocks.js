/* A matrix's numbers: the cells that fall in each block, averaged as analysis/matrix/average.c does. */

import {labelOf} from "report/excerpt.js";
import {overview} from "report/parts.js";

/** @typedef {import("report/parts.js").Numbers} Numbers */
/** @typedef {{columns: import("report/parts.js").Column[], streams: number[] | null, best?: string | null}} Dimension */
/** @typedef {import("report/parts.js").Groups & {dimension: number}} Side */
/** @typedef {{mean: number, ci95: number}} Estimate */

/** @typedef {{entries: number[], sharing: number[]}} Block For each entry, how many in the block share its random streams. */

const STOPPING_BIAS = 0.15;

/** Labels to a page. */
export const MOST_LABELS = 120;

/** @type {(column: import("report/parts.js").Column, isCoarse?: boolean) => import("report/parts.js").Groups} */
export const groupsOf = ({values, groups, coarseGroups}, isCoarse) =>
    isCoarse && coarseGroups || groups || {labels: values.map(labelOf), groupOf: [...values.keys()]};

/** @type {(groups: import("report/parts.js").Groups, first: number) => import("report/parts.js").Groups} */
export const pageOf = ({labels, groupOf}, first) => ({labels: labels.slice(first, first + MOST_LABELS),
    groupOf: groupOf.map(group => group >= first && group < first + MOST_LABELS ? group - first : -1)});

/** @type {(streams: number[] | null, places: number[]) => number[]} */
function sharingAlong(streams, places) {
    /** @type {Map<string, number>} */
    const sizes = new Map();
    const families = streams ? places.map((place, index) => `${place} ${streams[index]}`) : [];
    families.forEach(family => sizes.set(family, (sizes.get(family) || 0) + 1));
    return places.map((_, index) => sizes.get(families[index]) || 1);
}

/**
 * Sorts the entries of a measure into blocks, row by row.
 * @param {Dimension[]} dimensions
 * @param {Side} rows
 * @param {Side} columns
 * @param {number[]} pins the one index kept of each dimension, or -1 for all
 * @returns {Block[]}
 */
export function blocksOf(dimensions, rows, columns, pins) {
    const width = columns.labels.length;
    const places = dimensions.map(({columns: [own]}, d) => own.values.map((_, index) => {
        const row = rows.dimension === d ? rows.groupOf[index] : 0, column = columns.dimension === d ? columns.groupOf[index] : 0;
        return row < 0 || column < 0 || (pins[d] >= 0 && pins[d] !== index) ? -1 : row * width + column;
    }));
    const sharings = dimensions.map(({streams}, d) => sharingAlong(streams, places[d]));
    /** @type {Block[]} */
    const blocks = Array.from({length: rows.labels.length * width}, () => ({entries: [], sharing: []}));
    /** @type {(d: number, entry: number, block: number, sharing: number) => void} */
    const descend = (d, entry, block, sharing) => {
        if (d === dimensions.length) {
            blocks[block].entries.push(entry);
            blocks[block].sharing.push(sharing);
            return;
        }
        places[d].forEach((place, index) => place < 0 ||
            descend(d + 1, entry * places[d].length + index, block + place, sharing * sharings[d][index]));
    };
    descend(0, 0, 0, 1);
    return blocks;
}

/** @type {(block: Block, means: Numbers, ci95s?: Numbers, stopsEarly?: boolean) => Estimate} */
export function average({entries, sharing}, means, ci95s, stopsEarly = overview.stopsEarly) {
    let count = 0, sum = 0, ciSum = 0, ciSquares = 0, sharingSum = 0, low = Infinity, high = -Infinity, lacksIntervals = false;
    entries.forEach((entry, i) => {
        if (Number.isNaN(means[entry]))
            return;
        const ci95 = ci95s ? ci95s[entry] : NaN;
        count++;
        sum += means[entry];
        lacksIntervals = lacksIntervals || Number.isNaN(ci95);
        ciSum += ci95 || 0;
        ciSquares += sharing[i] * ci95 * ci95 || 0;
        sharingSum += sharing[i];
        low = Math.min(low, means[entry]);
        high = Math.max(high, means[entry]);
    });
    const mean = sum / count, ofOne = ciSum / count, independent = count * count / sharingSum;
    const known = Math.min(Math.sqrt(ciSquares) / count + (stopsEarly ? STOPPING_BIAS * ofOne : 0), ofOne);
    if (!lacksIntervals)
        return {mean, ci95: known};
    // Where cells have no interval, all the spread between them is taken to be noise.
    const variance = entries.reduce((squares, entry) => squares + ((means[entry] - mean) ** 2 || 0), 0) / (count - 1);
    const fromSpread = Math.hypot(2 * Math.sqrt(variance / independent), 4 * (high - low) / independent);
    return {mean, ci95: independent >= 2 && high > low ? Math.max(known, fromSpread) : NaN};
}

/**
 * The means and intervals to show. Each side of a comparison keeps only what the other has too.
 * @type {(values: import("report/parts.js").Parts["values"], mode: string) => (Numbers | undefined)[]}
 */
export function valuesIn({mean, ci95, otherMean, otherCi95, changeCi95}, mode) {
    if (!mean || !otherMean || mode === "all")
        return [mean, ci95];
    const change = Float64Array.from(mean, (value, i) => value - otherMean[i]);
    if (mode === "change")
        return [change, changeCi95 ?? change.map((_, i) => Math.hypot(ci95?.[i] ?? NaN, otherCi95?.[i] ?? NaN))];
    const [means, ci95s] = mode === "other" ? [otherMean, otherCi95] : [mean, ci95];
    return [change.map((difference, i) => Number.isNaN(difference) ? NaN : means[i]), ci95s];
}
