/* The queue, and under it the jobs that have ended. */

import {duration, hasEnded, moment, progressMeter, progressText, stateChip} from "dashboard/farm.js";
import {fill, h} from "shared/dom.js";
import {counted, number} from "shared/format.js";

/** @typedef {import("dashboard/farm.js").Job} Job */

const MOST_LISTED = 100;

/** @param {Job} job */
const searchText = job => [job.id, job.name, job.label, job.owner, job.state, job.model, job.version, job.overrides].join(" ").toLowerCase();

/** @param {Job} job */
function contentOf(job) {
    const timing = hasEnded(job) ? moment(job.ended) : job.state === "running" && job.seconds_left !== null && `${duration(job.seconds_left)} left`;
    return [
        h("span", "row", h("b", "grow", job.label || job.name), stateChip(job)),
        job.state !== "done" && progressMeter(job),
        h("span", "row small soft", h("span", "grow", [job.label && job.name, job.owner].filter(Boolean).join(" \u00b7 ")),
            job.failed_runs > 0 && h("span", "failures", `${number(job.failed_runs)} failed`),
            [job.state !== "done" && progressText(job), timing].filter(Boolean).join(" \u00b7 ")),
    ];
}

export class JobList {
    /** @param {(id: string) => void} choose */
    constructor(choose) {
        this.choose = choose;
        /** @type {Job[]} */
        this.jobs = [];
        this.chosen = "";
        /** @type {Map<string, HTMLElement>} They are kept, since a click is lost on one that is replaced meanwhile. */
        this.buttons = new Map();
        this.search = h("input", {type: "search", name: "search", placeholder: "Search by label, person, version or state", "aria-label": "Search jobs",
            oninput: () => this.show(this.jobs, this.chosen)});
        this.list = h("div", "stack tight job-list");
        this.order = "";
        this.element = h("section", {class: "card stack", id: "jobs"}, this.search, this.list);
    }

    /** @param {Job} job */
    buttonOf(job) {
        const element = this.buttons.get(job.id) || h("button", {type: "button", class: "job stack tight", name: `job ${job.id}`, onclick: () => this.choose(job.id)});
        this.buttons.set(job.id, element);
        element.setAttribute("aria-pressed", String(job.id === this.chosen));
        fill(element, contentOf(job));
        return element;
    }

    /** @param {Job[]} jobs @param {string} chosen */
    show(jobs, chosen) {
        [this.jobs, this.chosen] = [jobs, chosen];
        const terms = this.search.value.toLowerCase().split(" ");
        const found = jobs.filter(job => terms.every(term => searchText(job).includes(term)));
        const groups = Object.entries({
            Queue: found.filter(job => !hasEnded(job)),
            History: found.filter(hasEnded).reverse().sort((a, b) => (b.ended ?? "").localeCompare(a.ended ?? "")),
        });
        const parts = groups.flatMap(([title, group]) => [
            h("h3", {}, title), ...group.slice(0, MOST_LISTED).map(job => this.buttonOf(job)),
            group.length === 0 && h("p", "small soft", "No jobs."),
            group.length > MOST_LISTED && h("p", "small soft", `Search for the other ${counted(group.length - MOST_LISTED, "job")}.`)]);
        const order = JSON.stringify(groups.map(([, group]) => group.map(({id}) => id)));
        if (order !== this.order)
            fill(this.list, parts);
        this.order = order;
    }
}
