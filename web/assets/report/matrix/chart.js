/* A matrix as a table of coloured tiles, or as bars when it has one column. */

import {css, inkOn} from "shared/colours.js";
import {h} from "shared/dom.js";
import {brief, estimate} from "shared/format.js";
import {showTooltip} from "shared/widgets.js";

/** @typedef {import("report/matrix/blocks.js").Estimate} Estimate */

/**
 * @typedef {object} Chart
 * @property {{title: string, labels: string[], isNumeric: boolean}} rows
 * @property {{title: string, labels: string[]}} columns
 * @property {Estimate[]} estimates row by row
 * @property {import("shared/colours.js").Scale} scale
 * @property {(block: number) => string} classOf
 * @property {(block: number) => boolean} hasFailed some of its runs
 * @property {(block: number) => boolean} [isNoise] its colour is faded, and its number is not
 * @property {(block: number) => string[]} explain
 * @property {(block: number) => void} pick
 */

const MOST_NUMBERED = 18;

/** @type {(estimate: Estimate, scale: import("shared/colours.js").Scale, range: number[]) => HTMLElement[]} */
function barOf({mean, ci95}, scale, [low, high]) {
    /** @type {(from: number, to: number) => string} */
    const span = (from, to) => `left: ${100 * (Math.min(from, to) - low) / (high - low)}%; width: ${100 * Math.abs(to - from) / (high - low)}%`;
    const colour = scale.palette === "change" ? css(scale.colourAt(mean < 0 ? 0.15 : 0.85)) : "var(--accent)";
    return [
        h("span", "lane", h("i", {class: "bar", style: `${span(0, mean)}; background: ${colour}`}),
            ci95 > 0 && h("i", {class: "whisker", style: span(Math.max(mean - ci95, low), mean + ci95)})),
        h("span", "amount", estimate(mean, ci95)),
    ];
}

/** @type {(mean: number, chart: Chart) => string} To a fiftieth of the scale or finer, so that tiles are alike. */
function shorten(mean, {scale: {low, high}}) {
    const places = Math.ceil(-Math.log10((high - low) / 50));
    return places > 4 || Math.abs(mean) >= 1000 ? brief(mean) : (Number(mean.toFixed(Math.max(places, 0))) + 0).toFixed(Math.max(places, 0));
}

/** @type {(chart: Chart, block: number, range: number[] | null) => HTMLElement} */
function tileOf(chart, block, range) {
    const {mean} = chart.estimates[block], isEmpty = Number.isNaN(mean), isNoise = chart.isNoise?.(block);
    const colour = chart.scale.colour(isNoise ? mean / 4 : mean || 0);
    const explain = () => {
        const box = tile.getBoundingClientRect();
        showTooltip(chart.explain(block), range ? box.x + box.width / 2 : box.right - 8, box.bottom - 8);
    };
    const tile = h("button", {
        name: `block ${block}`, class: `${range ? "bars" : "tile"} ${isEmpty ? "empty" : chart.classOf(block)} ${isNoise ? "noise" : ""} ${chart.hasFailed(block) ? "failed" : ""}`, tabindex: -1,
        style: !range && !isEmpty && `background: ${css(colour)}; color: ${inkOn(colour)}`,
        onmouseenter: explain, onfocus: explain, onmouseleave: () => showTooltip(null), onblur: () => showTooltip(null),
        onclick: () => chart.pick(block),
    }, !isEmpty && (range ? barOf(chart.estimates[block], chart.scale, range) : chart.columns.labels.length <= MOST_NUMBERED && shorten(mean, chart)));
    return tile;
}

/** @param {Chart} chart */
export function chartOf(chart) {
    const {rows, columns} = chart, width = columns.labels.length, hasBars = !columns.title;
    const known = chart.estimates.filter(({mean}) => Number.isFinite(mean));
    const range = [Math.min(0, ...known.map(({mean, ci95}) => mean < 0 ? mean - (ci95 || 0) : 0)), Math.max(1e-12, ...known.map(({mean, ci95}) => mean + (ci95 || 0)))];
    const order = rows.labels.map((_, row) => rows.isNumeric && !hasBars ? rows.labels.length - 1 - row : row);
    const lines = order.map(row => columns.labels.map((_, column) => tileOf(chart, row * width + column, hasBars ? range : null)));
    const tiles = lines.flat();
    /** @param {EventTarget | null} entered Tab leaves the matrix, and comes back to the same tile. */
    const markEntry = entered => tiles.forEach(tile => tile.setAttribute("tabindex", tile === entered ? "0" : "-1"));
    markEntry(tiles.find(tile => tile.classList.contains("picked")) || tiles[0]);
    /** @param {KeyboardEvent} event */
    const onkeydown = event => {
        const step = {ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width}[event.key];
        if (step) {
            tiles[tiles.findIndex(tile => tile === event.target) + step]?.focus();
            event.preventDefault();
        }
    };
    const isUpright = width > MOST_NUMBERED || (width > 5 && columns.labels.some(label => label.length > 14));
    const style = `grid-template-columns: max-content repeat(${width}, minmax(${width > MOST_NUMBERED ? "12px" : "min-content"}, 1fr));` +
        `grid-template-rows: repeat(${order.length}, minmax(min-content, ${hasBars ? 44 : 96}px)) max-content`;
    return h("div", `chart ${isUpright ? "upright" : ""} ${width > 12 ? "dense" : ""}`, h("div", "y-title", rows.title),
        h("div", {class: "tiles", style, onkeydown, onfocusin: (/** @type {Event} */ event) => markEntry(event.target)},
            lines.flatMap((line, i) => [h("span", "y-label", rows.labels[order[i]]), ...line]),
            h("span", "corner"), columns.labels.map(label => h("span", "x-label", label.replace("\u2013", "\u2013\u200b")))),
        h("div", "x-title", columns.title));
}
