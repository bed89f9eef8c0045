/* The workers that are connected. */

import {rateText} from "dashboard/farm.js";
import {fill, h} from "shared/dom.js";
import {counted, number} from "shared/format.js";
import {table} from "shared/widgets.js";

const MOST_LISTED = 200;

export class WorkerList {
    constructor() {
        this.list = h("div", "worker-list");
        this.element = h("section", {class: "card stack tight", id: "workers"}, h("h3", {}, "Workers"), this.list);
    }

    /** @param {import("dashboard/farm.js").Worker[]} workers */
    show(workers) {
        const rows = workers.slice(0, MOST_LISTED).map(({name, tags, threads, tasks, runs_per_second: rate}) =>
            [h("span", "row", name, tags.map(tag => h("span", "chip", tag))), number(threads), number(tasks), rateText(rate)]);
        fill(this.list, rows.length > 0 ? table(["Name", "Threads", "Tasks", "Runs/s"], rows) : h("p", "small soft", "None. Start one with ", h("code", {}, "playfarm worker"), "."),
            workers.length > MOST_LISTED && h("p", "small soft", `And ${counted(workers.length - MOST_LISTED, "more worker")}.`));
    }
}
