/* The opening view of a comparison: what was changed, and what came of it. */

import {findingCard} from "report/findings.js";
import {has, measureNamed, overview} from "report/parts.js";
import {h} from "shared/dom.js";
import {capital, counted, estimate, number, words} from "shared/format.js";
import {button, section, table} from "shared/widgets.js";

/** @typedef {import("report/main.js").Report} Report */
/** @typedef {import("report/parts.js").Finding} Finding */

/**
 * What `playfarm diff --json` prints, with the earlier findings, and where each change lies in this result.
 * @typedef {object} Changes
 * @property {number} cells that both results have
 * @property {number} only_before
 * @property {number} only_after
 * @property {number} changed
 * @property {{name: string, before: string | null, after: string | null}[]} parameters
 * @property {{name: string, compared: number, changed: number, mean_change: number, mean_change_ci95: number | null}[]} measures
 * @property {{measure: string, cell: Record<string, string | number>, index: number, value: number, before: number, after: number,
 *     change: number, ci95: number | null}[]} changes
 * @property {Finding[]} [findings] if they could be checked
 * @property {number[]} mapped some cells that both have
 */

const MOST_ROWS = 12;

/** @type {(change: number, ci95: number | null) => string} */
const signed = (change, ci95) => (change > 0 ? "+" : "") + estimate(change, ci95);

/** @param {Changes} changes */
export function partnersOf({cells, only_before: before, only_after: after}) {
    return `The results have ${counted(cells, "cell")} in common${before + after > 0 ? ", and only those are compared" : ""}.` +
        (after > 0 ? ` ${number(after)} of the ${counted(overview.nCells, "cell")} here ${after === 1 ? "has" : "have"} no partner in ${overview.compared}.` : "") +
        (before > 0 ? ` ${counted(before, "cell")} there ${before === 1 ? "has" : "have"} none here.` : "");
}

/** @type {(report: Report, changes: Changes) => HTMLElement[]} */
function numbersOf(report, {measures, changes}) {
    /** @type {(label: string, focus: import("report/main.js").Focus & {measure: string}) => import("shared/dom.js").Child} */
    const link = (label, focus) => has("values", {measure: overview.measures.findIndex(({name}) => name === focus.measure)})
        ? button(label, () => report.open("Matrix", {...focus, mode: "change"}), {class: "link"}) : label;
    const moved = measures.filter(({changed}) => changed > 0).sort((a, b) => b.changed / b.compared - a.changed / a.compared);
    const ofEach = Math.ceil(MOST_ROWS / moved.length);
    const largest = moved.flatMap(({name}) => changes.filter(({measure}) => measure === name).slice(0, ofEach)).slice(0, MOST_ROWS);
    return moved.length === 0 ? [] : [
        h("div", "card largest", section("Largest changes", table(["Measure", "Where", "Before", "After", "Change"], largest.map(({measure, cell, index, value, ...figures}) =>
            [words(measure), link(Object.entries(cell).map(([name, label]) => `${words(name)}: ${label}`).join(" \u00b7 ") || "the only cell", {measure, cell: index, value}),
                number(figures.before), number(figures.after), signed(figures.change, figures.ci95)])))),
        h("div", "card moved", section("Measures that changed", table(["Measure", "Values that changed", "Mean change"], moved.map(measure =>
            [link(words(measure.name), {measure: measure.name}), `${number(measure.changed)} of ${number(measure.compared)}`,
                signed(measure.mean_change, measure.mean_change_ci95)])))),
    ];
}

/** @type {(findings: Finding[], others: Finding[]) => Finding[]} Those whose kind and subject the others lack. */
function without(findings, others) {
    /** @param {Finding} finding */
    const subjectOf = ({kind, entities}) => `${kind} ${entities[0]?.name}`;
    const known = new Set(others.map(subjectOf));
    return findings.filter(finding => !known.has(subjectOf(finding)));
}

/** @type {(report: Report, before: Finding[]) => HTMLElement[]} */
function findingsOf(report, before) {
    const came = without(overview.findings, before), went = without(before, overview.findings);
    return [
        h("div", "stack came", h("h3", {}, `Findings: ${came.length} new, ${went.length} gone, ${overview.findings.length - came.length} still there`),
            came.map(finding => findingCard(report, finding))),
        ...went.map(({kind, sentence}) => h("article", "card stack tight went",
            h("div", "row", h("span", "chip positive", "gone"), h("b", {}, capital(kind.replace(/-/g, " ")))), h("p", "soft", sentence))),
    ];
}

/** @type {(report: Report, cells: number[]) => HTMLElement | false} */
function mapsOf(report, cells) {
    const {mapTab} = report, [cell] = cells.filter(other => has("map", {cell: other}));
    const grids = overview.measures.filter(({kind}) => kind === "grid").slice(0, 3);
    return Boolean(mapTab) && cell !== undefined && grids.length > 0 && h("div", "card", section(`Maps, for ${report.excerpt.nameOf(cell)}`,
        h("div", "row maps", grids.map(({name}) => {
            const focus = {cell, measure: name, mode: "change"};
            return h("button", {name: `map ${name}`, onclick: () => report.open(mapTab?.name ?? "", focus)}, mapTab?.thumbnail(focus), capital(measureNamed(name)?.meaning || words(name)));
        })), h("p", "small soft", "Red is more than before, and blue less. Maps show differences as they are, noise included.")));
}

/** @type {(report: Report, changes: Changes) => import("report/main.js").View} */
export function changesView(report, changes) {
    const element = h("div", "sheet stack"), {parameters, changed, findings} = changes;
    return {element, show: () => element.hasChildNodes() || element.append(h("div", "stack",
        h("div", {}, h("h2", {}, changed > 0 ? `${counted(changed, "value")} changed beyond noise` : "No change beyond noise"),
            h("p", "soft partners", `From ${overview.compared} to ${overview.name}. ${partnersOf(changes)}`)),
        parameters.length > 0 && h("div", "card parameters", section("What differs in the jobs",
            table(["Setting", "Before", "After"], parameters.map(({name, before, after}) => [name, before ?? "not set", after ?? "not set"])))),
        numbersOf(report, changes), mapsOf(report, changes.mapped), findings && overview.isChecked && findingsOf(report, findings)))};
}
