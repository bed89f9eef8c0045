/* The report: a bar of tabs, and the view under each. */

import {aboutView} from "report/about.js";
import {Excerpt} from "report/excerpt.js";
import {extensions} from "report/extensions.js";
import {findingsView} from "report/findings.js";
import {MatrixView} from "report/matrix/view.js";
import {Notebook} from "report/notes/notebook.js";
import {NotesView} from "report/notes/view.js";
import {fitsMatrix, offers, overview} from "report/parts.js";
import {ReplayView} from "report/replay/view.js";
import {h, isTyping} from "shared/dom.js";
import {counted} from "shared/format.js";
import {themeButton} from "shared/theme.js";
import {button, showTooltip, toast} from "shared/widgets.js";

/**
 * What one view asks another to show.
 * @typedef {{cell?: number, run?: number, place?: {x: number, y: number, radius?: number} | null,
 *     entities?: {name: string}[], kind?: string, ground?: number | null}} Focus
 */

/** @typedef {{element: HTMLElement, show: (focus?: Focus) => unknown}} View */

/** What the views share. */
export class Report {
    /** @param {Excerpt} excerpt */
    constructor(excerpt) {
        this.excerpt = excerpt;
        this.notebook = new Notebook();
        /** @type {Map<string, View>} */
        this.views = new Map();
        if (overview.isChecked)
            this.views.set("Findings", findingsView(this));
        /** @type {import("report/extensions.js").MapTab | undefined} */
        this.mapTab = undefined;
        for (const [name, make] of extensions.tabs) {
            const view = make(this);
            if (view)
                this.views.set(name, view);
            this.mapTab = this.mapTab || view?.mapTab;
        }
        if (overview.measures.some(fitsMatrix))
            this.views.set("Matrix", new MatrixView(this));
        if (offers("replay"))
            this.views.set("Replays", new ReplayView(this));
        this.views.set("Notes", new NotesView(this)).set("About", aboutView());
        this.tabs = [...this.views.keys()].map((name, index) =>
            button(name, () => this.open(name), {role: "tab", title: `Key ${index + 1}`}));
    }

    /** @param {string} name @param {Focus} [focus] */
    async open(name, focus) {
        showTooltip(null);
        this.tabs.forEach(tab => tab.setAttribute("aria-selected", String(tab.name === name)));
        this.views.forEach((view, other) => view.element.toggleAttribute("hidden", other !== name));
        await this.views.get(name)?.show(focus);
    }
}

/** @param {Report} report */
function layOut(report) {
    const facts = [overview.model, counted(overview.nCells, "cell"), counted(overview.nRuns, "run")];
    document.body.append(
        h("header", "top-bar",
            h("h1", {}, overview.name),
            h("nav", {class: "tabs", role: "tablist"}, report.tabs),
            h("span", "grow"),
            !overview.isComplete && h("span", "chip medium", "partial result"),
            h("span", "small soft", facts.join(" \u00b7 ")),
            themeButton()),
        h("main", {}, [...report.views].map(([name, view]) => Object.assign(view.element, {id: name.toLowerCase()}))));
    addEventListener("keydown", event => {
        if (!isTyping(event) && !event.ctrlKey && !event.metaKey && !event.altKey)
            report.tabs[Number(event.key) - 1]?.click();
    });
}

async function start() {
    const report = new Report(await Excerpt.load());
    layOut(report);
    await report.open([...report.views.keys()][0]);
    performance.mark("ready");
}

addEventListener("unhandledrejection", event => toast(event.reason));
start();
