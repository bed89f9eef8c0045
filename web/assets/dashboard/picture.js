/* A job's matrix or heatmap, which fills in as the job runs. */

import {chartOf} from "report/matrix/chart.js";
import {Scale, css} from "shared/colours.js";
import {fill, h} from "shared/dom.js";
import {estimate, failedRuns, words} from "shared/format.js";
import {call} from "shared/server.js";
import {Surface} from "shared/surface.js";
import {themed} from "shared/theme.js";
import {field, select, showTooltip} from "shared/widgets.js";

/** @typedef {{title: string, labels: string[], isNumeric: boolean}} Side */

/**
 * @typedef {object} Figures
 * @property {{measures: string[], axes: string[]}} choices
 * @property {string} measure
 * @property {string | null} units
 * @property {boolean} isMap
 * @property {boolean} isBehind a large job is fetched seldom, so there is more to come
 * @property {Side} x
 * @property {Side} y
 * @property {string | null} panel
 * @property {(number | null)[][]} tiles row by row: mean and interval, then, where runs failed, their share and the mean's range with them
 * @property {string} remark
 */

const NARROW_PIXELS = 560;

/** @type {(figures: Figures, scale: Scale) => HTMLElement} */
function heatmapOf({measure, x, y, tiles}, scale) {
    const columns = x.labels.length, rows = y.labels.length;
    const {canvas} = new Surface(words(measure), (context, width, height) => {
        const size = Math.min(width / columns, height / rows), left = (width - size * columns) / 2;
        tiles.forEach(([mean], i) => {
            context.fillStyle = mean === null ? themed("well") : css(scale.colour(mean));
            context.fillRect(Math.floor(left + i % columns * size), Math.floor(Math.floor(i / columns) * size), Math.ceil(size), Math.ceil(size));
        });
    });
    return h("div", {class: "heatmap", style: `aspect-ratio: ${columns} / ${rows}`}, canvas);
}

/** @type {(figures: Figures, scale: Scale) => HTMLElement} */
function matrixOf({x, y, tiles, units}, scale) {
    const [rows, columns] = (y.title ? [y, x] : [x, y]).map(side => ({...side, title: words(side.title)})), width = columns.labels.length;
    const estimates = tiles.map(([mean, ci95]) => ({mean: mean ?? NaN, ci95: ci95 ?? NaN}));
    return chartOf({rows, columns, estimates, scale, pick: () => undefined,
        classOf: () => "", hasFailed: tile => tiles[tile].length > 2,
        explain(tile) {
            const [mean, ci95, share, low, high] = tiles[tile];
            return [mean === null ? "No value yet" : estimate(mean, ci95, units),
                rows.title && `${rows.title}: ${rows.labels[Math.floor(tile / width)]}`, columns.title && `${columns.title}: ${columns.labels[tile % width]}`,
                share ? failedRuns(share, low ?? NaN, high ?? NaN) : ""];
        }});
}

export class Picture {
    constructor() {
        this.query = {job: "", measure: "", x: "", y: ""};
        this.stamp = "";
        this.shown = "";
        this.isLoading = false;
        /** @type {Figures | undefined} */
        this.figures = undefined;
        this.controls = h("div", "row choices");
        this.stage = h("div", "stack picture");
        this.element = h("div", "stack", this.controls, this.stage);
        addEventListener("themechange", () => this.draw());
    }

    /** @param {import("dashboard/farm.js").Job} [job] */
    follow(job) {
        if ((job?.id ?? "") !== this.query.job) {
            this.query = {job: job?.id ?? "", measure: "", x: "", y: ""};
            this.figures = undefined;
            fill(this.controls);
            fill(this.stage, job && job.cells > 0 && h("p", "soft", "Fetching what is finished\u2026"));
        }
        this.stamp = job?.cells ? `${job.state} ${job.runs_done}` : "";
        this.load();
    }

    /** @returns {Promise<void>} */
    async load() {
        const query = String(new URLSearchParams(this.query)), size = this.element.clientWidth < NARROW_PIXELS ? "&narrow=1" : "";
        const wanted = `${query}${size} ${this.stamp}`;
        if (this.isLoading || !this.stamp || wanted === this.shown)
            return;
        this.isLoading = true;
        const answer = await call(`picture?${query}${size}`).then(response => response.json()).catch(error => ({trouble: error.message}));
        this.isLoading = false;
        if (query !== String(new URLSearchParams(this.query)))
            return this.load();
        if (answer.trouble)
            return fill(this.stage, h("p", "soft", answer.trouble));
        [this.shown, this.figures] = [answer.isBehind ? "" : wanted, answer];
        if (!this.controls.hasChildNodes())
            this.offerChoices(answer);
        this.draw();
    }

    /** @param {Figures} figures */
    offerChoices({choices, measure}) {
        /** @type {(key: "measure" | "x" | "y", label: string, options: string[][], chosen?: string) => HTMLElement} */
        const list = (key, label, options, chosen = "") => field(label, select(key, options, chosen, name => {
            this.query[key] = name;
            this.load();
        }));
        const named = (/** @type {string[]} */ names) => names.map(name => [name, words(name)]);
        const axes = [["", "automatic"], ...named(choices.axes)];
        fill(this.controls, list("measure", "Measure", named(choices.measures), measure),
            choices.axes.length > 1 && [list("x", "Columns", axes), list("y", "Rows", axes)]);
    }

    draw() {
        const {figures} = this;
        if (!figures)
            return;
        const scale = new Scale(figures.isMap ? "heat" : "amount", figures.tiles.map(([mean]) => mean ?? NaN));
        const scrolled = this.stage.querySelector(".tiles")?.scrollLeft ?? 0;
        showTooltip(null);
        this.stage.style.setProperty("--rows", String((figures.y.title ? figures.y : figures.x).labels.length));
        fill(this.stage,
            h("div", "row", h("b", "grow", [words(figures.measure), figures.panel].filter(Boolean).join(" at ")), figures.y.title && scale.legend(figures.units || "")),
            (figures.isMap ? heatmapOf : matrixOf)(figures, scale),
            h("p", "small soft", figures.remark, !figures.isMap && figures.tiles.some(tile => tile.length > 2) && " Red corners mark where runs failed."));
        this.stage.querySelector(".tiles")?.scrollTo(scrolled, 0);
    }
}
