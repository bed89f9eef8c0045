/* The controls that narrow a map by outcome and time. A grid is offered only the cuts that the result stores. */

import {slicesOf} from "models/level/page/report/map_cells.js";
import {OUTCOMES} from "models/level/page/report/trails.js";
import {h} from "shared/dom.js";
import {clock} from "shared/format.js";
import {field, select, slider} from "shared/widgets.js";

/** @typedef {import("models/level/page/report/map_cells.js").Filter} Filter */

/** @type {(filter: Filter, name: string) => boolean} Whether it leaves part of that grid out. */
export const narrows = ({outcome, from, until}, name) =>
    (outcome !== "all" && slicesOf(name, "outcome").length > 0) || ((from > 0 || until < Infinity) && slicesOf(name, "time_slice").length > 1);

/** @type {(label: string, filter: Filter, outcomes: unknown[], onChange: () => void) => HTMLElement} */
export const outcomeControl = (label, filter, outcomes, onChange) => field(label,
    select("outcome", [["all", "All"], ...outcomes.map(String).map(name => [name, OUTCOMES[name]?.label ?? name])], filter.outcome, outcome => {
        filter.outcome = outcome;
        onChange();
    }));

/** @type {(label: string, filter: Filter, max: number, step: number, onChange: () => void) => HTMLElement} */
export function timeControl(label, filter, max, step, onChange) {
    filter.from = Math.min(step * Math.floor(filter.from / step), max - step);
    filter.until = filter.until >= max ? Infinity : step * Math.ceil(filter.until / step);
    const text = () => `${label}: ${clock(filter.from).slice(0, -2)} to ${filter.until < max ? clock(filter.until).slice(0, -2) : "the end"}`;
    const caption = h("span", {}, text());
    const ends = ["from", "until"].map((end, isLast) => slider(end, {max, step}, isLast ? Math.min(filter.until, max) : filter.from, time => {
        ends[1 - isLast].valueAsNumber = (isLast ? Math.min : Math.max)(ends[1 - isLast].valueAsNumber, time + (isLast ? -step : step));
        [filter.from, filter.until] = ends.map(({valueAsNumber}, i) => i && valueAsNumber >= max ? Infinity : valueAsNumber);
        caption.textContent = text();
        onChange();
    }));
    return h("div", "field", caption, ends);
}
