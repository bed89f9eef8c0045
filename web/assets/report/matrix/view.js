/* The Matrix tab: one measure over two dimensions, with the others slid or averaged. */

import {Excerpt, labelOf, unravel} from "report/excerpt.js";
import {MOST_LABELS, average, changesOf, dealBlocks, groupsOf, pageOf} from "report/matrix/blocks.js";
import {chartOf} from "report/matrix/chart.js";
import {cellDetail, spreadOfCells} from "report/matrix/detail.js";
import {fitsMatrix, has, held, isServed, load, overview} from "report/parts.js";
import {Scale} from "shared/colours.js";
import {fill, h} from "shared/dom.js";
import {capital, counted, estimate, number, words} from "shared/format.js";
import {button, field, section, segments, select, slider} from "shared/widgets.js";

/** @typedef {import("report/matrix/blocks.js").Block} Block */

const MOST_TRIED = 12, FEW_CELLS = 5, MANY_CELLS = 1000;

export class MatrixView {
    /** @param {import("report/main.js").Report} report */
    constructor(report) {
        this.report = report;
        this.excerpt = report.excerpt;
        this.offered = overview.measures.filter((measure, index) => fitsMatrix(measure) && has("values", {measure: index}));
        this.measure = this.offered.find(measure => measure.kind === "scalar") || this.offered[0];
        this.mode = overview.compared ? "change" : "this";
        /** @type {Map<string, number>} The index that each slid dimension is held at. */
        this.pins = new Map();
        /** @type {Map<string, number>} The first label shown of each column that has too many. */
        this.pages = new Map();
        this.sides = {rows: "", columns: ""};
        /** @type {import("report/parts.js").Parts["values"]} */
        this.values = {};
        /** @type {Block[]} */
        this.blocks = [];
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
        if (!this.values.mean)
            await this.choose(await this.firstOfInterest());
        if (focus?.cell !== undefined) {
            if (isServed && this.excerpt.indexOf(focus.cell) < 0)
                await this.narrow(unravel(focus.cell, this.excerpt.lengths).map((at, a) => [Math.max(at - 5, 0), Math.min(at + 5, this.excerpt.lengths[a] - 1)]));
            this.pins.clear();
            this.entry = this.excerpt.indexOf(focus.cell) * this.width;
        }
        this.refresh();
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
            return {dimension, title: "", labels: [""], groupOf: [], isNumeric: false, count: 1};
        const {columns} = this.dimensions[dimension], [column] = columns.filter(other => other.name === name);
        const groups = groupsOf(column, Object.values(this.sides).every(side => columns.some(other => other.name === side)));
        return {dimension, title: words(name), ...pageOf(groups, this.pages.get(name) ?? 0), count: groups.labels.length,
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
                segments("compare", [["this", "This"], ["other", "That"], ["change", "Change"]], this.mode, mode => {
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

    draw() {
        const {values, measure, excerpt, width} = this, mode = values.otherMean ? this.mode : "this";
        const [means, ci95s] = mode === "change" ? changesOf(values) : mode === "other" ? [values.otherMean, values.otherCi95] : [values.mean, values.ci95];
        if (!means)
            return fill(this.stage, h("p", "soft", "This measure has too many values to show at once."));
        const rows = this.sideOf(this.sides.rows), columns = this.sideOf(this.sides.columns);
        const pins = this.dimensions.map(dimension => this.isFree(dimension) ? this.pins.get(dimension.columns[0].name) ?? -1 : -1);
        const blocks = this.blocks = dealBlocks(this.dimensions, rows, columns, pins);
        const estimates = blocks.map(block => average(block, means, ci95s));
        const scale = new Scale(mode === "change" ? "change" : "amount", estimates.map(({mean}) => mean));
        const noted = new Set(this.report.notebook.notes.map(({cell}) => cell ? excerpt.indexOf(cell.index) : -1));
        const cellsIn = (/** @type {number} */ block) => [...new Set(blocks[block].entries.map(entry => Math.floor(entry / width)))];
        const isNoise = (/** @type {number} */ block) => mode === "change" && !(Math.abs(estimates[block].mean) > estimates[block].ci95);
        const caption = {this: "", other: ` in ${overview.compared}`, change: `: change from ${overview.compared}`}[mode];
        fill(this.stage,
            h("div", "row", h("b", "grow", capital(measure.meaning || words(measure.name)) + caption),
                columns.title ? scale.legend(measure.units || "") : h("span", "small soft", measure.units)),
            chartOf({rows, columns, estimates, scale,
                classOf: block => [blocks[block].entries.includes(this.entry) && "picked", isNoise(block) && "noise",
                    noted.size > 0 && cellsIn(block).some(index => noted.has(index)) && "noted"].filter(Boolean).join(" "),
                hasFailed: () => false,
                explain: block => [estimate(estimates[block].mean, estimates[block].ci95, measure.units),
                    rows.title && `${rows.title}: ${rows.labels[Math.floor(block / columns.labels.length)]}`,
                    columns.title && `${columns.title}: ${columns.labels[block % columns.labels.length]}`,
                    `${counted(cellsIn(block).reduce((runs, index) => runs + excerpt.runs[index], 0), "run")} in ${counted(cellsIn(block).length, "cell")}`],
                pick: block => this.pick(blocks[block])}),
            h("p", "small soft", blocks.some(({entries}) => entries.length > 1) && "Each value is the average of the cells that fall there. ",
                measure.isApproximate && "Intervals are approximate: this measure has no range, so they may miss rare outcomes. ",
                mode === "change" && "Faded changes lie within their 95% interval. ",
                !isServed && overview.nCells > excerpt.runs.length && `This page holds ${number(excerpt.runs.length)} of ${counted(overview.nCells, "cell")}, evenly spread.`));
        this.describe();
    }

    /**
     * Opens a block's cell; if the page holds runs of one, then that.
     * @param {Block} block
     */
    pick({entries}) {
        const surveyed = new Set(held("survey").map(({cell}) => this.excerpt.indexOf(cell))), {width} = this;
        this.entry = entries.find(entry => surveyed.has(Math.floor(entry / width))) ??
            entries.find(entry => this.excerpt.runs[Math.floor(entry / width)] > 0) ?? entries[0] ?? -1;
        this.draw();
    }

    async describe() {
        const {entry, measure} = this, entries = this.blocks.find(block => block.entries.includes(entry))?.entries;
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
                h("div", "row", h("h3", "grow", `Cell ${number(at + 1)} of ${number(entries.length)} here`), stepper("\u2039", -1), stepper("\u203a", 1)), detail,
            entries.length >= FEW_CELLS && spreadOfCells(entries.map(other => this.values.mean?.[other] ?? NaN)));
        }
    }
}
