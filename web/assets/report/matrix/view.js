/* The Matrix tab: one measure over two dimensions, with the others slid or averaged. */

import {indexIn} from "report/address.js";
import {partnersOf} from "report/changes.js";
import {Excerpt, labelOf, unravel} from "report/excerpt.js";
import {MOST_LABELS, average, blocksOf, groupsOf, pageOf, valuesIn} from "report/matrix/blocks.js";
import {chartOf} from "report/matrix/chart.js";
import {cellDetail, spreadOfCells} from "report/matrix/detail.js";
import {failuresIn} from "report/matrix/failures.js";
import {fitsMatrix, has, held, isServed, load, overview} from "report/parts.js";
import {Scale} from "shared/colours.js";
import {fill, h} from "shared/dom.js";
import {capital, counted, estimate, number, words} from "shared/format.js";
import {button, field, section, segments, select, slider} from "shared/widgets.js";

const MOST_TRIED = 12, FEW_CELLS = 5, MANY_CELLS = 1000;
const MODES = [["other", "Before"], ["this", "After"], ["change", "Change"], ["all", "All"]];

export class MatrixView {
    /** @param {import("report/main.js").Report} report */
    constructor(report) {
        this.report = report;
        this.excerpt = report.excerpt;
        this.offered = overview.measures.filter((measure, index) => fitsMatrix(measure) && has("values", {measure: index}));
        this.measure = this.offered.find(measure => measure.kind === "scalar") || this.offered[0];
        this.mode = overview.compared ? "change" : "all";
        /** @type {Map<string, number>} The index that each slid dimension is held at. */
        this.pins = new Map();
        /** @type {Map<string, number>} The first label shown of each column that has too many. */
        this.pages = new Map();
        this.sides = {rows: "", columns: ""};
        /** @type {import("report/parts.js").Parts["values"]} */
        this.values = {};
        /** @type {number[][]} The entries of each tile that have a value. */
        this.blocks = [];
        /** @type {ArrayLike<number>} Those that are shown. */
        this.means = [];
        this.entry = -1;

        this.controls = h("aside", "card stack");
        this.stage = h("div", "stage card");
        this.detail = h("aside", "card stack wide");
        this.element = h("div", "workspace", this.controls, this.stage, this.detail);
        report.notebook.addEventListener("change", () => this.element.hidden || this.draw());
        addEventListener("themechange", () => this.element.hidden || this.draw());
    }

    /** @returns {import("report/matrix/blocks.js").Dimension[]} */
    get dimensions() {
        return [...this.excerpt.axes, ...this.measure.dimensions.map(column => ({columns: [column], streams: null}))];
    }

    /** Entries to a cell. */
    get width() {
        return this.measure.dimensions.reduce((size, {values}) => size * values.length, 1);
    }

    /** @param {import("report/main.js").Focus} [focus] */
    async show(focus) {
        if (!this.measure)
            return fill(this.stage, overview.reductions.map(sentence => h("p", "soft", sentence)));
        const asked = this.offered.find(({name}) => name === focus?.measure);
        this.mode = focus?.mode ?? this.mode;
        if (asked || !this.values.mean)
            await this.choose(asked || await this.firstOfInterest());
        if (focus?.cell !== undefined) {
            if (isServed && this.excerpt.indexOf(focus.cell) < 0)
                await this.narrow(unravel(focus.cell, this.excerpt.lengths).map((at, a) => [Math.max(at - 5, 0), Math.min(at + 5, this.excerpt.lengths[a] - 1)]));
            this.pins.clear();
            this.entry = this.excerpt.indexOf(focus.cell) * this.width + (focus.value ?? 0);
            this.turnToEntry();
        }
        this.refresh();
        this.stage.querySelector(".picked")?.scrollIntoView({block: "nearest", inline: "nearest"});
    }

    /** Turns to the pages of labels that the picked entry is on. */
    turnToEntry() {
        const indices = unravel(this.entry, this.dimensions.map(({columns}) => columns[0].values.length));
        for (const name of this.entry < 0 ? [] : Object.values(this.sides)) {
            const {dimension, allGroups} = this.sideOf(name);
            this.pages.set(name, MOST_LABELS * Math.floor(Math.max(allGroups[indices[dimension]] ?? 0, 0) / MOST_LABELS));
        }
    }

    settings() {
        /** @type {(prefix: string, chosen: Map<string, number>, least: number) => object} */
        const each = (prefix, chosen, least) => Object.fromEntries([...chosen].filter(([, at]) => at >= least).map(([name, at]) => [prefix + name, at]));
        return !this.values.mean ? {} : {measure: this.measure.name, ...this.sides, ...overview.compared && {mode: this.mode}, ...this.excerpt.query,
            ...each("at.", this.pins, 0), ...each("from.", this.pages, 1), picked: this.entry < 0 ? undefined : this.entry};
    }

    /** @param {import("report/address.js").Settings} settings */
    async restore(settings) {
        const measure = this.offered.find(({name}) => name === settings.measure);
        if (!measure)
            return this.show();
        const window = isServed ? settings.window?.split(",").map(range => range.split("-").map(Number)) : undefined;
        await this.choose(measure, window ? await Excerpt.load(window) : this.report.excerpt);
        const columns = this.dimensions.flatMap(dimension => dimension.columns);
        for (const side of /** @type {const} */ (["rows", "columns"]))
            this.sides[side] = [...columns.map(({name}) => name), ""].find(name => name === settings[side]) ?? this.sides[side];
        this.pins = new Map(columns.map(({name, values}) => [name, indexIn(settings[`at.${name}`], values.length)]));
        this.pages = new Map(columns.map(({name, values}) => [name, indexIn(settings[`from.${name}`], values.length, 0)]));
        this.mode = MODES.find(([mode]) => mode === settings.mode)?.[0] ?? this.mode;
        this.entry = indexIn(settings.picked, this.values.mean?.length ?? 0);
        return this.show();
    }

    /** The first measure that is not the same everywhere. */
    async firstOfInterest() {
        for (const measure of this.offered.slice(0, MOST_TRIED)) {
            const {mean} = await load("values", {measure: overview.measures.indexOf(measure)}) || {};
            const known = Array.from(mean || []).filter(Number.isFinite);
            if (known.some(value => value !== known[0]))
                return measure;
        }
        return this.measure;
    }

    /** @param {import("report/parts.js").Measure} measure */
    async choose(measure, excerpt = this.excerpt) {
        const values = await load("values", {measure: overview.measures.indexOf(measure), ...excerpt.query});
        const isAlike = this.values.mean && JSON.stringify(measure.dimensions) === JSON.stringify(this.measure.dimensions);
        this.entry = isAlike && excerpt === this.excerpt ? this.entry : -1;
        [this.measure, this.excerpt, this.values] = [measure, excerpt, values || {}];
        if (!isAlike)
            this.chooseSides();
        this.refresh();
    }

    /** @param {number[][]} [window] */
    async narrow(window) {
        this.pins.clear();
        this.pages.clear();
        await this.choose(this.measure, await Excerpt.load(window));
    }

    chooseSides() {
        const all = this.dimensions, nAxes = this.excerpt.axes.length;
        const size = (/** @type {typeof all[0]} */ dimension) => dimension.columns[0].values.length;
        const pair = [...all.slice(nAxes), ...all.slice(0, nAxes).sort((a, b) => size(b) - size(a))].filter(dimension => size(dimension) > 1)
            .slice(0, 2).sort((a, b) => all.indexOf(a) - all.indexOf(b)).map(({columns, best}) => columns.find(({name}) => name === best) || columns[0]);
        const room = (/** @type {typeof pair[0]} */ {values}) => typeof values[0] === "string" ? values.length : 0;
        pair.sort((a, b) => room(b) - room(a));
        this.sides = {rows: pair[0]?.name ?? "", columns: pair[1]?.name ?? ""};
    }

    /** @param {string} name */
    sideOf(name) {
        const dimension = this.dimensions.findIndex(({columns}) => columns.some(column => column.name === name));
        if (dimension < 0)
            return {dimension, title: "", labels: [""], groupOf: [], allGroups: [], isNumeric: false, count: 1};
        const {columns} = this.dimensions[dimension], [column] = columns.filter(other => other.name === name);
        const groups = groupsOf(column, Object.values(this.sides).every(side => columns.some(other => other.name === side)));
        return {dimension, title: words(name), ...pageOf(groups, this.pages.get(name) ?? 0), count: groups.labels.length, allGroups: groups.groupOf,
            isNumeric: Boolean(column.groups) && column.values.some(value => typeof value === "number")};
    }

    /** @param {string} name */
    pagerOf(name) {
        const {count, title} = this.sideOf(name);
        const firsts = Array.from({length: Math.ceil(count / MOST_LABELS)}, (_, page) => page * MOST_LABELS);
        return count > MOST_LABELS && field(`${title}: ${counted(count, "value")}`, select(`${name} page`,
            firsts.map(first => [String(first), `${number(first + 1)} to ${number(Math.min(first + MOST_LABELS, count))}`]),
            String(this.pages.get(name) ?? 0), first => {
                this.pages.set(name, Number(first));
                this.draw();
            }));
    }

    refresh() {
        const names = this.dimensions.flatMap(({columns}) => columns).filter(({values}) => values.some(value => value !== values[0]));
        /** @type {(side: "rows" | "columns", label: string) => HTMLElement} */
        const sideList = (side, label) => field(label, select(side,
            [["", "none"], ...names.map(({name}) => [name, words(name)])], this.sides[side], name => {
                const other = side === "rows" ? "columns" : "rows";
                this.sides[other] = name && this.sides[other] === name ? this.sides[side] : this.sides[other];
                this.sides[side] = name;
                this.refresh();
            }));
        fill(this.controls,
            field("Measure", select("measure", this.offered.map(({name}) => [name, words(name)]), this.measure.name,
                name => this.choose(this.offered.filter(measure => measure.name === name)[0]))),
            sideList("rows", "Rows"), this.pagerOf(this.sides.rows), sideList("columns", "Columns"), this.pagerOf(this.sides.columns),
            this.dimensions.filter(dimension => this.isFree(dimension)).map(({columns}) => this.sliderOf(columns[0])),
            this.values.otherMean && section(`Against ${overview.compared}`,
                segments("compare", MODES.slice(0, overview.changes?.only_after ? 4 : 3), this.mode, mode => {
                    this.mode = mode;
                    this.draw();
                })),
            isServed && overview.nCells > MANY_CELLS && this.windowControls());
        this.draw();
    }

    /** @param {import("report/matrix/blocks.js").Dimension} dimension */
    isFree({columns}) {
        return columns[0].values.length > 1 && !columns.some(({name}) => name === this.sides.rows || name === this.sides.columns);
    }

    /** @param {import("report/parts.js").Column} column */
    sliderOf({name, values}) {
        const text = (index = this.pins.get(name) ?? -1) => `${words(name)}: ${index < 0 ? "all, averaged" : labelOf(values[index])}`;
        const caption = h("span", {}, text());
        return h("label", "field", caption, slider(name, {min: -1, max: values.length - 1}, this.pins.get(name) ?? -1, index => {
            this.pins.set(name, index);
            caption.textContent = text();
            this.draw();
        }));
    }

    windowControls() {
        const inputs = this.excerpt.axes.map(({length, first, span, columns}) => [first, first + span - 1].map((value, end) =>
            h("input", {type: "number", class: "grow", name: `${columns[0].name} ${end ? "to" : "from"}`, min: 0, max: length - 1, value})));
        return section("Look closer",
            h("p", "small soft", `${number(this.excerpt.runs.length)} of ${counted(overview.nCells, "cell")} are shown. Narrow each axis by position, counting from 0.`),
            inputs.map((ends, a) => field(words(this.excerpt.axes[a].columns[0].name), h("div", "row", ends))),
            h("div", "row", button("Narrow", () => this.narrow(inputs.map(ends => ends.map(end => end.valueAsNumber)))), button("All", () => this.narrow())));
    }

    /** Without a partner, a measure is shown whole. */
    get shownMode() {
        return this.values.otherMean ? this.mode : "all";
    }

    draw() {
        const {measure, excerpt, width, shownMode: mode} = this, [means, ci95s] = valuesIn(this.values, mode);
        if (!means)
            return fill(this.stage, h("p", "soft", "This measure has too many values to show at once."));
        const rows = this.sideOf(this.sides.rows), columns = this.sideOf(this.sides.columns);
        const pins = this.dimensions.map(dimension => this.isFree(dimension) ? this.pins.get(dimension.columns[0].name) ?? -1 : -1);
        const blocks = blocksOf(this.dimensions, rows, columns, pins), estimates = blocks.map(block => average(block, means, ci95s));
        const scale = new Scale(mode === "change" ? "change" : "amount", estimates.map(({mean}) => mean));
        const noted = new Set(this.report.notebook.notes.map(note => this.report.excerpt.cellOf(note)).filter(cell => cell >= 0).map(cell => excerpt.indexOf(cell)));
        const failures = blocks.map(({entries}) => mode === "other" ? "" : failuresIn(excerpt, measure, this.values, entries));
        const caption = {other: ` in ${overview.compared}`, change: `: change from ${overview.compared}`}[mode] ?? "";
        const {scrollLeft = 0, scrollTop = 0} = this.stage.querySelector(".tiles") || {};
        [this.means, this.blocks] = [means, blocks.map(({entries}) => entries.filter(entry => !Number.isNaN(means[entry])))];
        fill(this.stage,
            h("div", "row", h("b", "grow", capital(measure.meaning || words(measure.name)) + caption),
                columns.title ? scale.legend(measure.units || "") : h("span", "small soft", measure.units)),
            chartOf({rows, columns, estimates, scale,
                hasFailed: block => failures[block] !== "",
                isNoise: block => mode === "change" && !(Math.abs(estimates[block].mean) > estimates[block].ci95),
                classOf: block => [this.blocks[block].includes(this.entry) && "picked",
                    noted.size > 0 && blocks[block].entries.some(entry => noted.has(Math.floor(entry / width))) && "noted"].filter(Boolean).join(" "),
                explain: block => [estimate(estimates[block].mean, estimates[block].ci95, measure.units),
                    rows.title && `${rows.title}: ${rows.labels[Math.floor(block / columns.labels.length)]}`,
                    columns.title && `${columns.title}: ${columns.labels[block % columns.labels.length]}`, this.basisOf(this.blocks[block]), failures[block]],
                pick: block => this.pick(this.blocks[block], estimates[block].mean)}),
            this.smallPrint());
        this.stage.querySelector(".tiles")?.scrollTo(scrollLeft, scrollTop);
        this.describe();
    }

    /** @param {number[]} entries Only runs that have the value count: a hero is not in every fight. */
    basisOf(entries) {
        /** @type {Map<number, number>} */
        const runs = new Map();
        for (const entry of entries) {
            const index = Math.floor(entry / this.width);
            runs.set(index, Math.max(runs.get(index) ?? 0, (this.values.count || [])[entry] ?? this.excerpt.runs[index]));
        }
        const cells = counted(runs.size, "cell");
        return this.shownMode === "other" ? cells : `${counted([...runs.values()].reduce((sum, count) => sum + count, 0), "run")} in ${cells}`;
    }

    smallPrint() {
        const {excerpt, shownMode: mode} = this, {changes} = overview;
        return h("p", "small soft", this.blocks.some(entries => entries.length > 1) && "Each value is the average of the cells that fall there. ",
            this.measure.isApproximate && "Intervals are approximate: this measure has no range, so they may miss rare outcomes. ",
            excerpt.failed && mode !== "other" && "Red corners mark where runs failed, which the means leave out. ",
            mode === "change" && "Faded changes lie within their 95% interval. ",
            changes && mode !== "all" && changes.only_after + changes.only_before > 0 && `${partnersOf(changes)} `,
            !isServed && overview.nCells > excerpt.runs.length && `This page holds ${number(excerpt.runs.length)} of ${counted(overview.nCells, "cell")}, evenly spread.`);
    }

    /** @type {(entries: number[], mean: number) => void} Opens the cell that is most like its block. */
    pick(entries, mean) {
        const surveyed = new Set(held("survey").map(({cell}) => this.excerpt.indexOf(cell)));
        const distance = (/** @type {number} */ entry) => Math.abs(this.means[entry] - mean) - (surveyed.has(Math.floor(entry / this.width)) ? 1e-9 : 0);
        this.entry = entries.reduce((best, entry) => distance(entry) < distance(best) ? entry : best, entries[0] ?? -1);
        this.draw();
    }

    async describe() {
        const {entry, measure} = this, entries = this.blocks.find(block => block.includes(entry));
        this.report.remember();
        if (!entries)
            return fill(this.detail, h("p", "soft", "Click a cell to see how its runs are spread, to watch one, or to add a note."));
        const at = entries.indexOf(entry), detail = await cellDetail(this.report, this.excerpt, measure, this.values, entry);
        /** @type {(label: string, step: number) => HTMLElement} */
        const stepper = (label, step) => button(label, () => {
            this.entry = entries[(at + step + entries.length) % entries.length];
            this.describe();
        }, {"aria-label": step > 0 ? "Next cell" : "Previous cell"});
        if (entry === this.entry && measure === this.measure) {
            fill(this.detail, entries.length > 1 &&
                h("div", "row", h("h3", "grow", `Cell ${number(at + 1)} of the ${number(entries.length)} averaged`), stepper("\u2039", -1), stepper("\u203a", 1)), detail,
            entries.length >= FEW_CELLS && spreadOfCells(entries.map(other => this.means[other])));
        }
    }
}
