/* The opening view: what is wrong, worst first, with the evidence a click away. */

import {editNote} from "report/notes/editor.js";
import {has, overview} from "report/parts.js";
import {fill, h} from "shared/dom.js";
import {capital, counted, estimate, words} from "shared/format.js";
import {button, segments} from "shared/widgets.js";

/** @typedef {import("report/parts.js").Finding} Finding */
/** @typedef {import("report/main.js").Report} Report */

const SEVERITIES = ["high", "medium", "low"], MOST_AFFECTED = 6;

/** @param {Finding["figures"][0]} figure */
function figureOf({name, value, ci95, units}) {
    const text = units === "share" ? `${estimate(100 * value, ci95 && 100 * ci95)}%` : estimate(value, ci95, units);
    return h("div", {}, h("dd", {}, text), h("dt", "small soft", words(name)));
}

/** @type {(report: Report, finding: Finding) => Promise<Partial<import("report/notes/note.js").Note>>} */
async function noteOf(report, {kind, severity, sentence, place, entities: [entity], cell: {index}}) {
    const spot = entity && entity.x !== null && entity.y !== null ? {x: entity.x, y: entity.y} : place;
    return {text: sentence, severity, category: "negative", tags: [kind], ground: await report.mapTab?.groundOf(index) ?? null,
        entity: entity ? {name: entity.name, type: entity.type} : null,
        place: spot && {x: spot.x, y: spot.y}, cell: report.excerpt.subjectOf(index)};
}

/** @type {(report: Report, finding: Finding) => HTMLElement} */
export function findingCard(report, finding) {
    const {run, affected} = finding, cell = finding.cell.index, focus = {...finding, cell, run: run ?? undefined};
    const mapTab = has("map", {cell}) && report.mapTab;
    const more = affected.length > MOST_AFFECTED ? ` and ${affected.length - MOST_AFFECTED} more` : "";
    return h("article", `card finding ${finding.severity}`,
        h("div", "stack grow",
            h("div", "row", h("span", `chip ${finding.severity}`, finding.severity), h("b", {}, capital(finding.kind.replace(/-/g, " ")))),
            h("p", "sentence", finding.sentence),
            h("dl", "figures", finding.figures.map(figureOf)),
            affected.length > 0 && h("p", "small soft", `Who: ${affected.slice(0, MOST_AFFECTED).join("; ")}${more}`),
            finding.kind === "failed-runs" && h("p", {}, h("code", {}, finding.replay)),
            h("div", "row actions",
                mapTab ? button("Show on the map", () => report.open(mapTab.name, focus), {class: "quiet"})
                    : report.views.has("Matrix") && button("Show in the matrix", () => report.open("Matrix", focus), {class: "quiet"}),
                run !== null && has("replay", {cell, run}) &&
                    button("Watch a run", () => report.open("Replays", focus), {class: "quiet", title: finding.replay}),
                button("Make a note", async () => editNote(report.notebook, await noteOf(report, finding)), {class: "quiet"}))),
        mapTab && h("div", {onclick: () => report.open(mapTab.name, focus)}, mapTab.thumbnail(focus)));
}

/** @type {(report: Report) => import("report/main.js").View} */
export function findingsView(report) {
    const {findings, remarks} = overview, list = h("div", "stack");
    /** @param {string} severity */
    const having = severity => findings.filter(finding => severity === "all" || finding.severity === severity);
    /** @param {string} severity */
    const showOnly = severity => fill(list, having(severity).map(finding => findingCard(report, finding)));
    const severe = having("high").length;
    const element = h("div", "sheet stack",
        h("div", "row",
            h("div", "grow",
                h("h2", {}, findings.length === 0 ? "No findings" : counted(findings.length, "finding") + (severe ? `, ${severe} severe` : "")),
                h("p", "soft", `From ${counted(overview.nRuns, "simulated run")}${findings.length > 1 ? ", worst first" : ""}.`)),
            new Set(findings.map(({severity}) => severity)).size > 1 && segments("severity", ["all", ...SEVERITIES].filter(severity => having(severity).length > 0)
                .map(severity => [severity, `${capital(severity)} ${having(severity).length}`]), "all", showOnly)),
        list,
        remarks.map(remark => h("p", "small soft", remark)));
    return {element, show() {
        if (findings.length === 0)
            fill(list, h("div", "card row", "See for yourself:", [...report.views.keys()].filter(name => name !== "Findings").slice(0, -2).map(name =>
                button(name, () => report.open(name), {name: `open ${name}`}))));
        else if (!list.hasChildNodes())
            showOnly("all");
    }};
}
