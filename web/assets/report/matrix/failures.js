/* What the runs that failed could have done to a mean, as in analysis/matrix/matrix.c. */

import {failedRuns} from "shared/format.js";

/**
 * @param {import("report/excerpt.js").Excerpt} excerpt
 * @param {import("report/parts.js").Measure} measure
 * @param {import("report/parts.js").Parts["values"]} values
 * @param {number[]} entries those that are averaged, with any that have no value
 * @returns {string} empty if no run of theirs failed
 */
export function failuresIn({runs, failed}, {range}, {mean, count}, entries) {
    const indexOf = (/** @type {number} */ entry) => Math.floor(entry * runs.length / (mean?.length ?? 1));
    if (!failed || !mean || !entries.some(entry => failed[indexOf(entry)] > 0))
        return "";
    const cells = entries.map(entry => {
        const index = indexOf(entry), lost = failed[index], given = Number.isNaN(mean[entry]) ? 0 : count?.[entry] ?? runs[index] - lost;
        return [lost / runs[index], ...range.map(end => (given * (mean[entry] || 0) + lost * (end ?? NaN)) / (given + lost))];
    });
    const [share, low, high] = [0, 1, 2].map(figure => {
        const known = cells.map(cell => cell[figure]).filter(Number.isFinite);
        return known.reduce((sum, value) => sum + value, 0) / known.length;
    });
    return failedRuns(share, low, high);
}
