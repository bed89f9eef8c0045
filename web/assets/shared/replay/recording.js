/* A run's events, as web/page/recording.h writes them, and what every viewer does with them. */

import {h} from "shared/dom.js";
import {clock} from "shared/format.js";
import {drawLabel} from "shared/surface.js";
import {themed} from "shared/theme.js";

/** @typedef {Record<string, unknown[]>} Recording A column for each property of the events. */

/**
 * @typedef {object} RunEvent
 * @property {number} time
 * @property {string} kind
 * @property {string} actor
 * @property {string} target
 * @property {number} x
 * @property {number} y
 * @property {number} amount
 * @property {string} text
 */

/**
 * What a model's module makes of some runs. The player gives it a map, a clock and a panel.
 * @typedef {object} Viewer
 * @property {number} duration in seconds
 * @property {import("shared/map/view.js").Point | null} extent of its map, if it has one
 * @property {(pen: import("shared/map/view.js").Pen, time: number) => void} draw
 * @property {(time: number) => import("shared/dom.js").Child[]} describe
 * @property {() => RunEvent[]} events of the run in front, for the story and the marks on the clock
 * @property {(map: import("shared/map/view.js").MapView, at: import("shared/map/view.js").Point, time: number) => void} [click]
 * @property {(time: number) => string} [clock] words a moment, where the game does not count seconds
 * @property {() => HTMLElement} [controls] go above the description, and are rebuilt only after a click
 */

const STORY_LINES = 14, FLOAT_SECONDS = 1.6, CROWDED_SECONDS = 0.5;

/** @type {(recording: Recording) => any[]} */
export function eventsOf(recording) {
    const columns = Object.entries(recording);
    return recording.time.map((_, index) => Object.fromEntries(columns.map(([name, column]) => [name, column[index]])));
}

/** @type {(events: {time: number}[], time: number) => number} How many have happened by then. */
export function countUntil(events, time) {
    let low = 0, high = events.length;
    while (low < high) {
        const middle = (low + high) >> 1;
        [low, high] = events[middle].time <= time ? [middle + 1, high] : [low, middle];
    }
    return low;
}

/** @type {(events: RunEvent[], time: number, when?: (time: number) => string) => HTMLElement} The latest sentences, newest first. */
export function storyUntil(events, time, when = clock) {
    const lines = [];
    for (let i = countUntil(events, time) - 1; i >= 0 && lines.length < STORY_LINES; i--) {
        if (events[i].text)
            lines.push(h("li", {}, h("time", {}, when(events[i].time)), events[i].text));
    }
    return h("ol", "story", lines);
}

/**
 * Lets recent damage and healing rise as numbers.
 * @template {RunEvent} Event
 * @param {import("shared/map/view.js").Pen} pen
 * @param {Event[]} events
 * @param {number} time
 * @param {(event: Event) => import("shared/map/view.js").Point | undefined} placeOf
 */
export function drawHealthChanges({context, x, y}, events, time, placeOf) {
    const changes = events.slice(countUntil(events, time - FLOAT_SECONDS), countUntil(events, time))
        .filter(event => (event.kind === "damage" || event.kind === "heal") && event.amount >= 0.5);
    for (const [index, event] of changes.entries()) {
        const at = placeOf(event), age = (time - event.time) / FLOAT_SECONDS, isHeal = event.kind === "heal";
        const lane = changes.slice(0, index).filter(other => other.target === event.target && event.time - other.time < CROWDED_SECONDS).length;
        context.globalAlpha = Math.min(2 - 2 * age, 1);
        if (at) {
            drawLabel(context, `${isHeal ? "+" : "\u2212"}${Math.round(event.amount)}`, x(at.x) + (isHeal ? -1 : 1) * (16 + 22 * lane),
                y(at.y) - 24 - 34 * age, themed(isHeal ? "good" : "bad"), 15);
        }
    }
    context.globalAlpha = 1;
}

/** @type {(context: CanvasRenderingContext2D, x: number, y: number, width: number, share: number, colour?: string) => void} */
export function drawHealthBar(context, x, y, width, share, colour = share > 0.3 ? "good" : "bad") {
    context.fillStyle = themed("edge");
    context.fillRect(x - width / 2 - 1, y - 1, width + 2, 6);
    context.fillStyle = themed("floor");
    context.fillRect(x - width / 2, y, width, 4);
    context.fillStyle = themed(colour);
    context.fillRect(x - width / 2, y, width * Math.min(Math.max(share, 0), 1), 4);
}
