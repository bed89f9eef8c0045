/* One job: how far it is, what can be done with it, and its picture so far. */

import {duration, hasEnded, moment, progressMeter, progressText, rateText, stateChip} from "dashboard/farm.js";
import {Picture} from "dashboard/picture.js";
import {fill, h} from "shared/dom.js";
import {number} from "shared/format.js";
import {call} from "shared/server.js";
import {button} from "shared/widgets.js";

/** @typedef {import("dashboard/farm.js").Job} Job */

/** @param {Job} job */
function figuresOf(job) {
    const isRunning = job.state === "running";
    const figures = {
        "Done": progressText(job),
        "Time left": isRunning && job.seconds_left !== null && duration(job.seconds_left),
        "Cells": `${number(job.cells_done)} of ${number(job.cells)}`,
        "Runs": number(job.runs_done),
        "Failed runs": (job.failed_runs > 0 || job.max_failures) && `${number(job.failed_runs)} (${job.max_failures || 0} may)`,
        "Runs a second": isRunning && rateText(job.runs_per_second),
        "Workers": isRunning && number(job.workers),
        "CPU time": duration(3600 * job.cpu_hours),
        "Priority": job.priority !== 0 && String(job.priority),
    };
    return h("dl", "facts", Object.entries(figures).map(([name, text]) => text && h("div", {}, h("dt", "small soft", name), h("dd", {}, text))));
}

/** @param {Job} job */
const originOf = job => [job.id, job.label && job.name, job.overrides, job.model && `${job.model} ${job.version}`, job.owner && `from ${job.owner}`, moment(job.submitted)]
    .filter(Boolean).join(" \u00b7 ");

export class JobPanel {
    /** @param {() => unknown} refresh */
    constructor(refresh) {
        this.refresh = refresh;
        this.summary = h("div", "stack");
        this.actions = h("div", "row");
        this.actionsKey = "";
        this.picture = new Picture();
        this.element = h("section", {class: "card stack", id: "job"}, this.summary, this.actions, this.picture.element);
    }

    /** @type {(route: string, query: Record<string, string>) => Promise<void>} */
    async change(route, query) {
        await call(`${route}?${new URLSearchParams(query)}`, {});
        await this.refresh();
    }

    /** @param {Job} job */
    actionsOf(job) {
        const isDone = job.state === "done", stem = job.name.replace(/^.*\/|\.ya?ml$/g, "");
        const allowance = h("input", {type: "text", name: "max_failures", size: 6, value: job.max_failures, placeholder: "0"});
        return [
            !hasEnded(job) && button("Cancel", () => this.change("cancel", {job: job.id})),
            hasEnded(job) && !isDone && button("Resume", () => this.change("resume", {job: job.id, max_failures: allowance.value}), {class: "primary"}),
            job.state === "failed" && job.failed_runs > 0 && h("label", "row small soft", "with runs that may fail:", allowance),
            job.cells > 0 && h("a", {class: isDone ? "download primary" : "download", href: `result?job=${job.id}`, download: `${stem}${isDone ? "" : "-partial"}.h5`},
                isDone ? "Download the result" : "Download what is finished"),
        ];
    }

    /** @param {Job} [job] */
    show(job) {
        const key = job ? `${job.id} ${hasEnded(job) && job.state} ${job.cells} ${job.max_failures}` : "";
        if (key !== this.actionsKey)
            fill(this.actions, job && this.actionsOf(job));
        this.actionsKey = key;
        this.picture.follow(job);
        if (!job)
            return fill(this.summary, h("p", "soft", "Send a job with ", h("code", {}, "playfarm submit"), ", and it appears here."));
        if (getSelection()?.type === "Range" && getSelection()?.containsNode(this.summary, true))
            return;
        fill(this.summary,
            h("div", {}, h("div", "row", h("h2", "grow", job.label || job.name), stateChip(job)), h("p", "small soft", originOf(job))),
            progressMeter(job), figuresOf(job), job.message && h("pre", `message ${job.state}`, job.message));
    }
}
