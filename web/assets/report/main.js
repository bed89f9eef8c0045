/* The report: a bar of tabs, and the view under each. */

import {aboutView} from "report/about.js";
import {readAddress, writeAddress} from "report/address.js";
import {changesView} from "report/changes.js";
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
 * @typedef {{cell?: number, cells?: number[], run?: number, place?: {x: number, y: number, radius?: number} | null,
 *     entities?: {name: string}[], kind?: string, measure?: string, value?: number, mode?: string}} Focus
 */

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(focus?: Focus) => unknown} show
 * @property {() => Record<string, string | number | undefined>} [settings] what the address holds of it
 * @property {(settings: import("report/address.js").Settings) => unknown} [restore] shows it as an address has it
 */

const ADDRESS_MILLISECONDS = 150;

/** What the views share. */
export class Report {
    /** @param {Excerpt} excerpt */
    constructor(excerpt) {
        this.excerpt = excerpt;
        this.notebook = new Notebook();
        /** @type {Map<string, View>} */
        this.views = new Map();
        this.tab = "";
        this.addressTimer = 0;
        if (overview.changes)
            this.views.set("Changes", changesView(this, overview.changes));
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

    /** @param {string} name @param {(view: View) => unknown} show */
    async display(name, show = view => view.show()) {
        const view = /** @type {View} */ (this.views.get(name));
        showTooltip(null);
        if (name !== this.tab)
            scrollTo(0, 0);
        this.tab = name;
        this.tabs.forEach(tab => tab.setAttribute("aria-selected", String(tab.name === name)));
        this.views.forEach(other => other.element.toggleAttribute("hidden", other !== view));
        await show(view);
    }

    /** @param {string} name @param {Focus} [focus] */
    async open(name, focus) {
        this.write();
        if (name !== this.tab)
            writeAddress({tab: name}, true);
        await this.display(name, view => view.show(focus));
        this.write();
    }

    write() {
        clearTimeout(this.addressTimer);
        writeAddress({tab: this.tab, ...this.views.get(this.tab)?.settings?.()}, false);
    }

    /** Brings the address up to date, once a slider has come to rest. */
    remember() {
        clearTimeout(this.addressTimer);
        this.addressTimer = setTimeout(() => this.write(), ADDRESS_MILLISECONDS);
    }

    followAddress() {
        const {tab = "", ...settings} = readAddress(), isKnown = this.views.has(tab);
        clearTimeout(this.addressTimer);
        return this.display(isKnown ? tab : [...this.views.keys()][0],
            view => isKnown && view.restore && Object.keys(settings).length > 0 ? view.restore(settings) : view.show());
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
    addEventListener("popstate", () => report.followAddress());
    await report.followAddress();
    performance.mark("ready");
}

addEventListener("unhandledrejection", event => toast(event.reason));
start();
