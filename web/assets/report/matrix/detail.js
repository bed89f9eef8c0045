/* One cell of a matrix: its figures, how its runs are spread, and the runs worth watching. */

import {extensions} from "report/extensions.js";
import {failuresIn} from "report/matrix/failures.js";
import {editNote} from "report/notes/editor.js";
import {has, load, overview, serveCommand} from "report/parts.js";
import {h} from "shared/dom.js";
import {brief, counted, estimate, number, words} from "shared/format.js";
import {button, section, table} from "shared/widgets.js";

/** @typedef {import("report/parts.js").Measure} Measure */
/** @typedef {import("report/parts.js").Parts} Parts */
/** @typedef {{counts: number[], labels: string[], ends: string[]}} Histogram */

const BARS = 16;

/** @type {(numbers: ArrayLike<number>) => Histogram} */
function histogramOf(numbers) {
    const values = Array.from(numbers).filter(Number.isFinite).sort((a, b) => a - b);
    const low = values[0] ?? NaN, high = values[values.length - 1] ?? NaN, step = (high - low) / BARS || 1;
    const counts = Array(high > low ? BARS : 1).fill(0);
    values.forEach(value => counts[Math.min(Math.floor((value - low) / step), BARS - 1)]++);
    return {counts, ends: [brief(low), brief(high)],
        labels: counts.map((_, bar) => `${brief(low + bar * step)} to ${brief(Math.min(low + (bar + 1) * step, high))}`)};
}

/** @type {(measure: Measure, index: number, nCells: number, spread: Parts["spread"] | null, survey: Parts["survey"] | null) => Histogram | null} */
function runsHistogram({name, bins}, index, nCells, spread, survey) {
    /** @param {import("report/parts.js").Numbers} all */
    const own = all => all.subarray(index * (all.length / nCells), (index + 1) * (all.length / nCells));
    if (spread?.histogram && bins) {
        const labels = bins.values.map((centre, bin) => bin === 0 ? "less" : bin === bins.values.length - 1 ? "more" : brief(Number(centre)));
        return {counts: Array.from(own(spread.histogram)), labels, ends: [labels[1], labels[labels.length - 2]]};
    }
    const runs = spread?.kept ? own(spread.kept) : survey?.measures[name];
    return runs ? histogramOf(runs) : null;
}

/** @type {(histogram: Histogram, noun: string) => HTMLElement} */
function drawHistogram({counts, labels, ends}, noun) {
    const most = Math.max(...counts, 1);
    return section(`Distribution of ${counted(counts.reduce((sum, count) => sum + count), noun)}`,
        h("div", "histogram", counts.map((count, bar) =>
            h("i", {style: `height: ${100 * count / most}%`, title: `${labels[bar]}: ${counted(count, noun)}`}))),
        h("div", "row small soft", h("span", "grow", ends[0]), ends[1]));
}

/** @type {(report: import("report/main.js").Report, cell: number, survey: Parts["survey"] | null) => HTMLElement | HTMLElement[] | false | undefined} */
function runsOf(report, cell, survey) {
    if (!overview.kinds.includes("replay"))
        return survey?.telling.map(({label, run}) => h("p", "small soft", `${label}: run ${run}`));
    if (!survey)
        return h("p", "small soft", "This page holds no runs of this cell. For any run, use ", h("code", {}, serveCommand));
    return survey.telling.length > 0 &&
        section("Watch a run", h("div", "row", survey.telling.map(({label, run}) => button(label, () => report.open("Replays", {cell, run})))));
}

/** @param {number[]} means of the cells in one block */
export const spreadOfCells = means => drawHistogram(histogramOf(means), "cell");

/**
 * @param {import("report/main.js").Report} report
 * @param {import("report/excerpt.js").Excerpt} excerpt
 * @param {Measure} measure
 * @param {Parts["values"]} values
 * @param {number} entry among the values
 */
export async function cellDetail(report, excerpt, measure, {mean = new Float32Array(), ci95, count, otherMean, otherCi95}, entry) {
    const index = Math.floor(entry / (mean.length / excerpt.runs.length)), cell = excerpt.cellAt(index), name = excerpt.nameOf(cell);
    const {mapTab} = report, query = {measure: overview.measures.indexOf(measure), ...excerpt.query};
    const [spread, survey] = await Promise.all([load("spread", query), load("survey", {cell})]);
    const histogram = runsHistogram(measure, index, excerpt.runs.length, spread, survey);
    /** @type {string[][]} */
    const rows = [[words(measure.name), estimate(mean[entry], ci95?.[entry] ?? null, measure.units)]];
    if (otherMean)
        rows.push([`in ${overview.compared}`, estimate(otherMean[entry], otherCi95?.[entry] ?? null, measure.units)]);
    if (spread?.std)
        rows.push(["standard deviation", number(spread.std[entry])], ["least", number(spread.min[entry])], ["most", number(spread.max[entry])]);
    return h("div", "stack detail",
        h("div", {}, name.split(" \u00b7 ").map(part => h("p", {}, h("b", {}, part)))),
        table(null, [...rows, ["runs", number((count || [])[entry] ?? excerpt.runs[index])]]),
        excerpt.failed && h("p", "small", failuresIn(excerpt, measure, {mean, count}, [entry])),
        await extensions.cellDetail?.(report, cell),
        histogram && drawHistogram(histogram, "run"),
        runsOf(report, cell, survey),
        report.notebook.notes.filter(note => excerpt.cellOf(note) === cell).map(note =>
            button(note.text, () => editNote(report.notebook, note), {class: "jotted small"})),
        h("div", "row", button("Add a note", () => editNote(report.notebook, {cell: excerpt.subjectOf(cell)})),
            mapTab && has("map", {cell}) && button("Show on the map", () => report.open(mapTab.name, {cell}), {class: "quiet"})));
}
