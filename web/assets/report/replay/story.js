/* The viewer of a model that brings none: its runs as text, with the latest values of their events' fields. */

import {number, words} from "shared/format.js";
import {countUntil, eventsOf} from "shared/replay/recording.js";
import {table} from "shared/widgets.js";

const USUAL = ["time", "kind", "actor", "target", "x", "y", "amount", "text"];

/** @type {(runs: import("report/extensions.js").Run[]) => import("shared/replay/recording.js").Viewer} */
export function storyViewer([run]) {
    const events = eventsOf(run.events), fields = Object.keys(run.events).filter(name => !USUAL.includes(name));
    /** @param {number} time */
    const describe = time => {
        const past = events.slice(0, countUntil(events, time)).reverse();
        return [table(null, fields.map(name => {
            const value = past.find(event => event[name] !== null)?.[name] ?? "";
            return [words(name), typeof value === "number" ? number(value) : value];
        }))];
    };
    return {duration: events[events.length - 1]?.time ?? 0, extent: null, events: () => events, draw() {}, describe};
}
